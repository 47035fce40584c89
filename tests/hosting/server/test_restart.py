"""A real server process that is killed, stopped or replaced."""

import asyncio
import shutil

import pytest

import qtgames
from qtgames.storage import history
from qtgames.storage.database import FILE
from tests.contract.club import SESSION, advance
from tests.contract.moves import TURN_BASED
from tests.hosting.server.callers import banner, club_at, venue_at
from tests.hosting.server.serving import Served, run
from tests.waiting import in_step, listed, until, view_where


async def back(*sessions):
    await until(lambda: all(one._membership.replica.in_step for one in sessions))
    await until(lambda: not any(banner(one) or one.view.paused for one in sessions))


async def test_both_players_finish_a_game_whose_server_was_killed(tmp_path):
    async with Served(tmp_path) as served, club_at(served.address) as club:
        alice, bob = await club.playing("tictactoe", "tea")
        for player, move in ((alice, "a1"), (bob, "b1"), (alice, "a2")):
            await in_step(alice, bob)
            await player.play(move)
        served.kill()
        await until(lambda: "Trying again" in banner(alice) and "Trying again" in banner(bob))
        await served.start()
        await back(alice, bob)
        assert bob.view.board == ("XO.", "X..", "...")
        await bob.play("b2")
        await in_step(alice, bob)
        await alice.play("a3")
        assert (await view_where(bob, lambda view: view.over)).winner == "Alice"


@pytest.mark.parametrize("game", TURN_BASED)
async def test_every_acknowledged_move_is_on_the_server_with_no_help_from_clients(tmp_path, game):
    async with Served(tmp_path) as served:
        async with club_at(served.address) as club:
            alice, bob = await club.playing(game)
            await advance(alice, bob, moves=3)
            served.kill()
            before = alice.view, bob.view
        await served.start()
        assert "1 session was restored" in served.printed
        async with club_at(served.address) as club:
            stranger = await club.join("Carol")
            assert (stranger.view.board, stranger.view.paused) == (before[0].board, True)
            alice, bob = await club.join("Alice"), await club.join("Bob")
            await back(alice, bob)
            assert (alice.view.rack, bob.view.rack) == (before[0].rack, before[1].rack)
            await advance(alice, bob)


async def test_requests_in_flight_at_a_kill_take_effect_exactly_once(tmp_path):
    async with Served(tmp_path) as served, club_at(served.address) as club:
        alice = await club.create("Alice", "gomoku")
        first = alice.view.seq
        sizes = asyncio.gather(*(alice.configure({"size": 9 + n % 2}) for n in range(200)))
        await view_where(alice, lambda view: view.seq > first)
        served.kill()
        await served.start()
        await sizes
        assert (alice._membership.copy.stamp.changes, alice.view.options["size"]) == (200, 10)


async def test_a_stopped_server_says_so_and_its_players_bring_back_what_it_did_not_store(tmp_path):
    async with Served(tmp_path) as served, club_at(served.address) as club:
        alice, bob = await club.playing("take4", "tea")
        await advance(alice, bob, moves=2)
        board = alice.view.board
        assert await served.stop() == 0
        await until(lambda: "has been stopped" in banner(alice) and "stopped" in banner(bob))
        await served.start()
        await until(lambda: not banner(alice) and len(alice.view.seats) == 2 and not banner(bob))
        await back(alice, bob)
        assert alice.view.board == bob.view.board == board
        await advance(alice, bob)
        with pytest.raises(qtgames.WrongPassword):
            await club.join("Carol", password="coffee")
    assert served.log.read_text() == ""


async def test_a_changed_key_stops_everyone_until_it_is_forgotten(tmp_path):
    async with Served(tmp_path) as served, club_at(served.address) as club:
        lobby = await club.lobby("Alice")
        alice = await lobby.create(SESSION, password="tea")
        served.kill()
        shutil.rmtree(served.data)
        await served.start()
        with pytest.raises(qtgames.ServerKeyChanged, match=f"qtgames forget {served.address}"):
            await view_where(alice, lambda view: False)
        refused = await run("list", served.address)
        assert (refused.returncode, "has changed" in refused.stderr) == (1, True)
        forgotten = await run("forget", f"qtgames://{served.address}")
        assert (forgotten.returncode, "is forgotten" in forgotten.stdout) == (0, True)
        await club.create("Bob")
        await listed(lobby, lambda found: found and not found[0].secure)


async def test_a_lost_game_whose_name_is_in_use_says_so_and_goes_on_once_it_is_free(tmp_path):
    async with Served(tmp_path) as served, club_at(served.address) as club:
        alice, bob = await club.playing("gomoku", "tea")
        await advance(alice, bob, moves=2)
        board, port = alice.view.board, served.port
        await served.stop()
        (served.data / FILE).unlink()
        served.port = 0  # Strangers get there first, while it is out of the players' reach.
        await served.start()
        async with club_at(served.address) as strangers:
            await strangers.create("Carol", "gomoku")
            await strangers.join("Dan")
            await served.stop()
        served.port = port
        await served.start()

        await until(lambda: "no longer has this game" in banner(alice))
        assert "kept under Continue" in banner(alice) and "Join" not in banner(alice)
        await bob.leave()
        (saved,) = [e.saved for e in history.unfinished() if e.saved.player == "Bob"]
        async with venue_at(served.address) as connection:
            with pytest.raises(qtgames.NameTaken, match="kept under Continue"):
                await connection.resume(saved, password="tea")
            async with club_at(served.address) as strangers:
                await (await strangers.join("Carol")).play("resign")
            await until(lambda: not banner(alice))
            bob = qtgames.Session(await connection.resume(saved, password="tea"))
            await back(alice, bob)
            assert alice.view.board == bob.view.board == board
            await advance(alice, bob)
