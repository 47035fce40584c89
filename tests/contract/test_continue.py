"""Unfinished games, and seats whose players are away, on every general transport."""

import asyncio

import pytest

import qtgames
from tests.contract.club import SESSION, advance
from tests.waiting import in_step, until, view_where


async def test_an_unfinished_game_is_listed_and_goes_on_with_the_same_racks(club):
    alice, bob = await club.playing("scrabble", "tea")
    await advance(alice, bob, moves=2)
    before = [(one.view.board, one.view.rack) for one in (alice, bob)]
    await asyncio.gather(alice.leave(), bob.leave())
    resumed = []
    for name in "Alice", "Bob":
        lobby = await club.lobby(name)
        (game,) = await lobby.unfinished()
        described = game.name, game.game, game.players, game.secure
        assert described == (SESSION, "scrabble", alice.view.seats, True)
        with pytest.raises(qtgames.WrongPassword):
            await lobby.resume(game, password="coffee")
        resumed.append(await lobby.resume(game, password="tea"))
    await until(lambda: not any(one.view.paused for one in resumed))
    assert [(one.view.board, one.view.rack) for one in resumed] == before
    await advance(*resumed, moves=2)
    await resumed[0].stop()
    await in_step(*resumed)
    await resumed[1].leave()
    assert await (await club.lobby("Bob")).unfinished() == []
    with pytest.raises(qtgames.Refused, match="can no longer be continued"):
        await lobby.resume(game, password="tea")


@pytest.mark.parametrize(
    ("heir", "seats"), [({"to": "Carol"}, {"Carol"}), ({"bot": "easy"}, {"Computer"}), ({}, set())]
)
async def test_the_host_gives_away_the_seat_of_a_player_who_is_away(club, heir, seats):
    alice, bob = await club.playing("gomoku")
    await club.join("Carol", watch=True)
    with pytest.raises(qtgames.Refused, match="not away"):
        await alice.give_seat("Bob", **heir)
    await bob.leave()
    await view_where(alice, lambda view: view.away == ("Bob",))
    with pytest.raises(qtgames.Refused, match="not to both"):
        await alice.give_seat("Bob", to="Carol", bot="easy")
    await alice.give_seat("Bob", **heir)
    assert (set(alice.view.seats), alice.view.away) == ({"Alice", *seats}, ())


async def test_a_seat_key_opens_the_racks_of_no_other_session_of_that_name(club):
    keys = set()
    for password in "tea", "tea", "":
        alice = await club.create("Alice", "scrabble", password=password)
        await alice.start()
        assert len(alice.view.rack) == 7
        keys.add(alice._membership.replica.seat_key)
        await alice.stop()
        await alice.leave()
    assert len(keys | {alice._membership.me.seat_key}) == 4
