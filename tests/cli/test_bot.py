"""``qtgames bot`` as a real process."""

import asyncio
import sys
from asyncio.subprocess import PIPE

import pytest

import qtgames
from qtgames.hosting.classic.listeners import serve_gomoku
from tests.processes import STOPPABLE, ask_to_stop
from tests.transports.classic.peers import HOST, lab, offered, play
from tests.waiting import PATIENCE_S, until, view_where

__all__ = ["lab"]


@pytest.fixture
async def start():
    started = []

    async def start(*words):
        command = sys.executable, "-m", "qtgames", *words
        options = {"stdout": PIPE, "stderr": PIPE, **STOPPABLE}
        started.append(await asyncio.create_subprocess_exec(*command, **options))
        return started[-1]

    yield start
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def result(process):
    out, err = await asyncio.wait_for(process.communicate(), 2 * PATIENCE_S)
    return process.returncode, out.decode(), err.decode()


async def test_it_plays_tic_tac_toe_taking_turns_to_open_until_the_server_quits(lab, start):
    door = await lab.door("TTT V0.1\n")
    bot = await start("bot", f"ttt://{HOST}:{door.port}", "--verbose")
    client = await door.caller()
    opening = await client.line()
    assert sorted(opening) == sorted("BX--------")
    assert await client.ask("N") == "N"
    assert sorted(await client.ask("B----X----")) == sorted("BXO-------")
    assert sorted(await client.ask("N")) == sorted("BX--------")
    client.send("Q\n")
    status, out, err = await result(bot)
    assert status == 0 and "The server quit." in out
    assert f"sent to {HOST}: {opening}" in err and f"received from {HOST}: Q" in err


async def test_it_says_what_was_wrong_with_a_bad_line_and_fails(lab, start):
    door = await lab.door("TTT V0.1\nBXX\n")
    status, _out, err = await result(await start("bot", f"ttt://{HOST}:{door.port}"))
    assert status == 1 and err.startswith("qtgames: “BXX” is not a board")


async def test_stopping_it_quits_politely(lab, start):
    door = await lab.door("TTT V0.1\n")
    bot = await start("bot", f"ttt://{HOST}:{door.port}")
    client = await door.caller()
    line = await client.line()
    ask_to_stop(bot)
    while line != "Q":  # The signal may take longer than a reply to arrive.
        assert line
        line = await client.ask("N")
    client.send("Q\n")
    assert (await result(bot))[::2] == (0, "")


@pytest.mark.parametrize("bot_is_first", [True, False])
async def test_it_plays_gomoku_in_either_role_until_the_other_side_ends(lab, start, bot_is_first):
    listener = await lab.serve(serve_gomoku)
    address = f"gomoku://{HOST}:{listener.port}?size=9"
    alice = None if bot_is_first else await lab.join(address)
    bot = await start("bot", address, "--level", "easy")
    await until(lambda: listener.callers)
    alice = alice or await lab.join(address)
    while await until(lambda: alice.view.over or alice.view.turn == "Alice") and alice.view.turn:
        rows = enumerate(alice.view.board, 1)
        free = [f"{'abcdefghi'[c]}{r}" for r, row in rows for c in range(9) if row[c] == "."]
        await alice.play(free[len(free) // 3])
    if alice.view.winner == "Alice":
        await offered(alice, "continue", "end")
        await alice.play("continue")
    await until(lambda: alice.view.state.number == 2 and alice.view.turn == "Alice")
    await alice.leave()
    assert (await result(bot))[::2] == (0, "")


async def test_serve_runs_both_classic_protocols(lab, start, tmp_path):
    ports = ["--port=0", "--ttt-port=0", "--gomoku-port=0", "--spar=second", "--no-announce"]
    server = await start("serve", "--bind", HOST, "--data", str(tmp_path), *ports)
    addresses = {}
    while len(addresses) < 2:
        line = (await asyncio.wait_for(server.stdout.readline(), PATIENCE_S)).decode()
        assert line
        if line.startswith("Classic"):
            addresses[line.split()[-1].partition(":")[0]] = line.split()[-1]
    for scheme in ("ttt", "gomoku"):
        alice = await lab.join(addresses[scheme])
        await play(alice, "b2" if scheme == "ttt" else "a1")
        await until(lambda alice=alice: len(alice.view.state.placed) >= 2)
        await alice.leave()
    ask_to_stop(server)
    assert (await result(server))[2] == ""


async def test_it_finds_a_nearby_session_plays_and_leaves_when_alone(start):
    async with qtgames.connect("p2p", name="Alice") as lobby:
        session = await lobby.create("Friday", game="tictactoe")
        bot = await start("bot", "p2p", "--join", "Friday", "--name", "Robo", "--level", "hard")
        while not (view := await view_where(session, lambda v: v.over or v.turn == "Alice")).over:
            row, column = divmod("".join(view.board).index("."), 3)
            await session.play(f"{'abc'[column]}{row + 1}")
        assert view.winner == "Robo"
    status, out, _err = await result(bot)
    assert status == 0 and "Playing in “Friday” as Robo." in out


async def test_it_starts_the_next_game_once_it_has_become_the_host(start):
    async with qtgames.connect("p2p", name="Alice") as lobby:
        session = await lobby.create("Friday", game="tictactoe")
        await start("bot", "p2p", "--join", "Friday")
        await view_where(session, lambda view: view.turn == "Alice")
        await session.play("resign")
        await session.leave()
        session = await lobby.join("Friday")
        view = await view_where(session, lambda view: view.turn == "Alice")
        assert (view.host, view.scores) == ("Computer", {"Alice": 0, "Computer": 1})


async def test_it_says_when_there_is_no_session_to_join(start):
    status, _out, err = await result(await start("bot", "p2p"))
    assert status == 1 and "No session with a free seat" in err
