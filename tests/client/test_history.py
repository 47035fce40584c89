"""What a member keeps on disk as it plays, and continuing from it."""

import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack

import pytest

from qtgames.client.connection import LobbyConnection
from qtgames.client.transcript import Notice
from qtgames.common.errors import Refused
from qtgames.games.catalogue import load_game
from qtgames.storage import history
from qtgames.transports.address import Address
from tests.contract.club import Club, advance
from tests.contract.moves import TURN_BASED
from tests.waiting import until

PLAY_AND_HANG = """
import asyncio, contextlib, sys
from tests.contract.club import Club, advance
async def main():
    club = Club("p2p", contextlib.AsyncExitStack())
    pair = await club.playing(sys.argv[1], "tea")
    await advance(*pair, moves=3)
    print([(one.view.board, one.view.rack) for one in pair], flush=True)
    await asyncio.sleep(120)
asyncio.run(main())
"""


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


def kept():
    return {entry.saved.player: entry.saved for entry in history.unfinished()}


async def connection(stack):
    return await stack.enter_async_context(LobbyConnection(Address("p2p")))


@pytest.mark.parametrize("game", TURN_BASED)
async def test_a_game_goes_on_with_the_same_racks_after_everyone_has_crashed(stack, game):
    with subprocess.Popen(
        [sys.executable, "-c", PLAY_AND_HANG, game], stdout=subprocess.PIPE
    ) as both:
        try:
            shown = (await asyncio.to_thread(both.stdout.readline)).decode().strip()
            moves = load_game(game).moves
            await until(lambda: [len(moves(one.copy.state)) for one in kept().values()] == [3, 3])
        finally:
            both.kill()
    saves = kept()
    pair = await asyncio.gather(
        *[
            (await connection(stack)).resume(saves[name], password="tea")
            for name in ("Alice", "Bob")
        ]
    )
    await until(lambda: not any(one.view.paused for one in pair))
    assert str([(one.view.board, one.view.rack) for one in pair]) == shown


async def test_a_joiner_brings_the_move_that_the_first_to_continue_never_saw(stack):
    alice, bob = await Club("p2p", stack).playing("gomoku")
    await until(lambda: len(kept()) == 2)
    early = kept()["Alice"]
    await advance(alice, bob, moves=2)
    await asyncio.gather(alice.leave(), bob.leave())
    resumed = await (await connection(stack)).resume(early, password="")
    assert resumed.view.last_move is None
    await (await connection(stack)).join("Friday", "Bob", password="")
    await until(lambda: resumed.view.last_move == "b1" and not resumed.view.paused)


async def test_a_game_that_is_open_in_another_window_is_not_opened_twice(stack):
    await Club("p2p", stack).playing("gomoku")
    await until(lambda: len(kept()) == 2)
    with pytest.raises(Refused, match="already open"):
        await (await connection(stack)).resume(kept()["Alice"], password="")


async def test_a_kicked_player_is_not_offered_the_game_to_continue(stack):
    alice, bob = await Club("p2p", stack).playing("gomoku")
    await advance(alice, bob)
    await alice.kick("Bob")
    await until(lambda: not kept())
    assert len(list(history.entries())) == 2


async def test_a_history_that_cannot_be_written_is_reported_once_and_play_goes_on(stack, home):
    (home / "history").touch()
    alice, bob = await Club("local", stack).playing("gomoku")
    await advance(alice, bob, moves=4)
    await alice.leave()
    notices = [line.text for line in alice._membership.transcript if isinstance(line, Notice)]
    assert sum("not being saved" in text for text in notices) == 1
    assert bob.view.last_move == "d1"
