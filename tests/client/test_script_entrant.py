"""A script in a server's tournament. Whatever goes wrong in one game, it plays the next."""

import asyncio
from dataclasses import replace

import pytest

import qtgames
from qtgames.client import script_entrant
from qtgames.client.tournaments import Tournaments
from qtgames.hosting.server.tournaments import table
from tests.hosting.tournaments.conftest import club as club
from tests.waiting import until


async def first_gap(session):
    async for view in session.views():
        if view.turn == view.me:
            row, column = divmod("".join(view.board).index("."), 3)
            await session.play(f"{'abc'[column]}{row + 1}")


async def crash(session):
    raise KeyError("lost my board")


async def cheat(session):
    await session.play("z9")


async def leave(session):
    pass


async def hang(session):
    await asyncio.Event().wait()


async def entered(club, name, play):
    async with qtgames.connect(f"127.0.0.1:{club.config.port}", name=name) as lobby:
        return await lobby.enter_tournament("cup", play)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (crash, "KeyError: 'lost my board' (test_script_entrant.py, line"),
        (cheat, "IllegalMove"),
        (leave, "returned before the game was over"),
        (hang, "It made no move within"),
    ],
)
async def test_a_fault_loses_that_game_alone_and_is_logged(club, fault, cause, caplog, monkeypatch):
    monkeypatch.setattr(script_entrant, "_LAST_WORDS_S", 0)
    monkeypatch.setattr(table, "_SCRIPT_SLACK_S", 0)
    await club.open(system="double-round-robin", move_s=1.5)

    async def play(session):
        await (first_gap if session.view.seats[0] == "Ann" else fault)(session)

    scripts = asyncio.gather(entered(club, "Ann", play), entered(club, "Bob", first_gap))
    await until(lambda: len(club.listing.tournament.entrants) == 2)
    await club.organiser.set_automatic(True)
    await club.organiser.start_round()
    assert await scripts == [{"Ann": 1, "Bob": 1}] * 2
    assert cause in caplog.text


async def test_chat_and_an_opponent_who_drops_out_cost_a_script_nothing(club, caplog):
    await club.open("Bob", move_s=60)
    thinking, decided = asyncio.Event(), asyncio.Event()

    async def play(session):
        async for view in session.views():
            if view.turn == view.me:
                thinking.set()
                await until(lambda: session.view.paused)
                decided.set()
                await session.play("a1")

    script = asyncio.create_task(entered(club, "Ann", play))
    await until(lambda: len(club.listing.tournament.entrants) == 2)
    (bob,) = await club.begin("Bob")
    if bob.view.turn == "Bob":
        await bob.play("c3")
    await thinking.wait()
    await bob.say("Good luck")
    await bob.leave()
    await decided.wait()
    bob = await club.sit("Bob")
    await until(lambda: bob.view.last_move == "a1")
    await bob.resign()
    assert await script == {"Ann": 1, "Bob": 0}
    assert not caplog.text


async def test_a_wrong_name_is_answered_with_those_that_there_are(club, monkeypatch):
    monkeypatch.setattr(script_entrant, "LOOK_FOR_S", 0.5)
    await club.open()
    async with qtgames.connect(f"127.0.0.1:{club.config.port}", name="Ann") as lobby:
        with pytest.raises(qtgames.NoSuchSession, match="These are: Cup"):
            await lobby.enter_tournament("Cap", first_gap)


async def test_a_script_that_waits_for_its_server_says_why(club, caplog, monkeypatch):
    await club.open()
    waiting, my_tables = asyncio.Event(), Tournaments.my_tables
    monkeypatch.setattr(Tournaments, "my_tables", lambda *given: waiting.set() or my_tables(*given))
    script = asyncio.create_task(entered(club, "Ann", first_gap))
    await until(waiting.is_set)  # To be removed before it has heard that it is in ends a script.
    (ann,) = club.server.people.present()
    club.server.moderation.remove(ann)
    await until(lambda: "removed you from this server. Still trying" in caplog.text)
    script.cancel()
    await asyncio.wait([script])


async def test_a_script_that_found_its_server_nearby_is_listed_there(club):
    await club.stop()
    club.config = replace(club.config, announce=True)
    await club.start()
    await club.open()
    async with qtgames.connect("p2p", name="Ann") as lobby:
        script = asyncio.create_task(lobby.enter_tournament("Cup", first_gap))
        await until(lambda: [one.name for one in club.server.people.present()] == ["Ann"])
        script.cancel()
        await asyncio.wait([script])
