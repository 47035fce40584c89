import pytest

import qtgames
from qtgames.client.another_game import first_for_seats, follow_on, lead_on, next_name, on_moving_on
from qtgames.client.local_players import LocalPlayers
from tests.contract.conftest import club as club
from tests.waiting import in_step, until


@pytest.mark.parametrize(
    ("name", "taken", "expected"),
    [
        ("Alice's Gomoku", ["Alice's Gomoku"], "Alice's Mazewar"),
        ("Friday", ["Friday"], "Friday (2)"),
        ("Friday (2)", ["Friday (2)"], "Friday"),
        ("F" * 64, ["F" * 64], "F" * 60 + " (2)"),
    ],
)
def test_the_next_session_is_named_after_this_one(name, taken, expected):
    assert next_name(name, "gomoku", "mazewar", taken) == expected


async def test_everyone_follows_the_host_with_the_password_their_roles_and_the_bots(club):
    lobbies = [await club.lobby(name) for name in ("Alice", "Bob", "Wes")]
    alice = await lobbies[0].create("Friday", game="scrabble", password="tea")
    bob = await lobbies[1].join("Friday", password="tea")
    wes = await lobbies[2].join("Friday", password="tea", watch=True)
    await alice.add_bot("easy")
    await alice.start()
    host, *guests = (LocalPlayers(None, one._membership) for one in (alice, bob, wes))
    named = []
    for guest in guests:
        on_moving_on(guest.first, named.append)
    with pytest.raises(qtgames.Refused, match="Finish or stop"):
        await lead_on(host, lobbies[0]._connection, game="mazewar", options={})
    await alice.stop()
    (first,) = await lead_on(host, lobbies[0]._connection, game="mazewar", options={"width": 5})
    await until(lambda: len(named) == 2)
    for guest, lobby, listing in zip(guests, lobbies[1:], named, strict=True):
        seated = first_for_seats(guest.first.copy, listing.game)
        await follow_on(guest, lobby._connection, listing=listing, seated=seated)
    await until(lambda: len(first.view.members) == 4)
    assert (first.view.game, first.view.options["width"], first.password) == ("mazewar", 5, "tea")
    assert [m.level or m.name for m in first.copy.seated] == ["Alice", "easy", "Bob"]
    await in_step(alice, bob)
    assert first.copy.name in bob.messages[-1].text


async def test_too_few_seats_go_to_those_who_came_first_and_robots_stay_behind(club):
    lobbies = [await club.lobby(name) for name in ("Alice", "Bob", "Carol")]
    alice = await lobbies[0].create("Friday", game="mazewar")
    bob, carol = [await lobby.join("Friday") for lobby in lobbies[1:]]
    await alice.add_bot("easy")
    await in_step(alice, bob, carol)
    host, *guests = (LocalPlayers(None, one._membership) for one in (alice, bob, carol))
    named = []
    on_moving_on(guests[0].first, named.append)
    (first,) = await lead_on(host, lobbies[0]._connection, game="gomoku", options={})
    await until(lambda: named)
    seated = first_for_seats(guests[0].first.copy, "gomoku")
    (third,) = await follow_on(guests[1], lobbies[2]._connection, listing=named[0], seated=seated)
    await follow_on(guests[0], lobbies[1]._connection, listing=named[0], seated=seated)
    await until(lambda: len(first.view.members) == 3)
    assert list(first.view.seats) == ["Alice", "Bob"]
    assert any("not enough seats" in line.text for line in third.transcript)


async def test_the_order_and_the_wish_for_a_seat_last_from_game_to_game(club):
    lobbies = [await club.lobby(name) for name in ("Alice", "Bob", "Carol", "Wes")]
    sessions = [await lobbies[0].create("Friday")]
    sessions += [await lobby.join("Friday", watch=lobby is lobbies[3]) for lobby in lobbies[1:]]
    members = [session._membership for session in sessions]

    async def seats_in(game):
        """The last to have come is the quickest to follow."""
        await until(lambda: all(len(one.view.members) == 4 for one in members))
        named = []
        on_moving_on(members[1], named.append)
        host = LocalPlayers(None, members[0])
        (members[0],) = await lead_on(host, lobbies[0]._connection, game=game, options={})
        await until(lambda: named)
        for place in (3, 2, 1):
            old, connection = members[place], lobbies[place]._connection
            seated = first_for_seats(old.copy, game, old.came_in_order)
            local = LocalPlayers(None, old)
            (members[place],) = await follow_on(local, connection, listing=named[0], seated=seated)
        if members[0].game.id == "gomoku":
            await until(lambda: members[0].is_playing)
            await members[0].stop()
        await in_step(*members)
        return sorted(members[0].view.seats)

    assert await seats_in("scrabble") == ["Alice", "Bob", "Carol"]
    assert await seats_in("gomoku") == ["Alice", "Bob"]
    assert await seats_in("scrabble") == ["Alice", "Bob", "Carol"]
    assert await seats_in("gomoku") == ["Alice", "Bob"]
    await members[1].stand()
    await members[2].sit()
    (warning,) = (line for line in members[2].transcript if line.important)
    assert any(line.ends == warning.text for line in members[2].transcript)


@pytest.mark.parametrize("people", [1, 2])
async def test_a_robot_comes_along_only_to_make_up_the_numbers(club, people):
    lobby = await club.lobby("Alice")
    alice = await lobby.create("Friday", game="mazewar")
    if people == 2:
        await (await club.lobby("Bob")).join("Friday")
    for _ in range(3):
        await alice.add_bot("easy")
    host = LocalPlayers(None, alice._membership)
    (first,) = await lead_on(host, lobby._connection, game="scrabble", options={})
    assert sum(one.level is not None for one in first.copy.members) == 2 - people
