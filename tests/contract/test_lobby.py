"""Finding, making and entering sessions works alike on every general transport."""

import asyncio

import pytest

import qtgames
from tests.contract.club import SESSION, advance
from tests.contract.moves import GAMES
from tests.waiting import in_step, listed, until


@pytest.mark.parametrize("game", GAMES)
async def test_a_session_is_listed_from_its_creation_until_its_last_member_leaves(club, game):
    lobby = await club.lobby("Carol")
    assert await lobby.sessions() == []
    alice = await club.create("Alice", game)
    (listing,) = await listed(lobby, lambda found: found and found[0].members == 1)
    assert (listing.name, listing.game, listing.secure) == (SESSION, game, False)
    assert listing.free_seats > 0
    await alice.leave()
    await listed(lobby, lambda found: not found)


async def test_a_lobby_that_opens_later_lists_the_session_at_once(club):
    await club.create("Alice", password="tea")
    await club.join("Bob", password="tea")
    lobby = await club.lobby("Carol")
    assert [(one.name, one.secure) for one in await lobby.sessions()] == [(SESSION, True)]
    await listed(lobby, lambda found: found[0].members == 2)


async def test_a_listed_name_cannot_be_taken_again(club):
    await club.create("Alice")
    with pytest.raises(qtgames.NameTaken, match=SESSION):
        await club.create("Bob", "gomoku")


async def test_a_name_is_free_as_soon_as_its_last_member_has_left(club):
    lobby = await club.lobby("Alice")
    first = await lobby.create(SESSION)
    await first.play("mark a1")
    await listed(lobby, lambda found: found)
    await first.leave()
    assert (await lobby.create(SESSION)).view.board[0][0] == "."


async def test_any_true_value_asks_to_watch(club):
    await club.create("Alice", "gomoku")
    view = (await club.join("Bob", watch=1)).view
    assert (view.members, view.seats) == (("Alice", "Bob"), ("Alice",))


async def test_an_argument_of_the_wrong_type_is_named(club):
    lobby = await club.lobby("Alice")
    session = await lobby.create(SESSION)
    for argument, call in [
        ("address", qtgames.connect(None).__aenter__),
        ("name", lambda: club.lobby(5)),
        ("name", lambda: lobby.create(None)),
        ("game", lambda: lobby.create("Other", game=["take4"])),
        ("password", lambda: lobby.create("Other", password=None)),
        ("options", lambda: lobby.create("Other", options=[1])),
        ("name", lambda: lobby.join(5)),
        ("password", lambda: lobby.join(SESSION, password=1234)),
        ("text", lambda: session.say(5)),
        ("to", lambda: session.say("Hello", to=5)),
        ("name", lambda: session.kick(None)),
        ("options", lambda: session.configure(None)),
    ]:
        with pytest.raises(TypeError, match=f"^{argument} must be"):
            await call()


async def test_joining_what_is_not_there_says_so(club, monkeypatch):
    monkeypatch.setattr("qtgames.client.connection.LOOK_FOR_S", 0.3)
    with pytest.raises(qtgames.NoSuchSession, match=SESSION):
        await club.join("Bob")


async def test_join_waits_for_a_session_that_is_about_to_appear(club):
    joining = asyncio.ensure_future((await club.lobby("Bob")).join(SESSION))
    await club.create("Alice")
    assert (await joining).view.members == ("Alice", "Bob")


@pytest.mark.parametrize("wrong", ["", "TEA", "tea "])
async def test_a_secure_session_turns_the_wrong_password_away_and_plays_on(club, wrong):
    alice = await club.create("Alice", password="tea")
    lobby = await club.lobby("Bob")
    with pytest.raises(qtgames.WrongPassword):
        await lobby.join(SESSION, password=wrong)
    assert alice.view.members == ("Alice",)
    bob = await lobby.join((await lobby.sessions())[0], password="tea")
    await advance(alice, bob)
    assert bob.view.me == "Bob"


async def test_a_password_is_the_same_however_its_accents_were_typed(club):
    await club.create("Alice", password="th\u00e9")
    assert (await club.join("Bob", password="the\u0301")).view.host == "Alice"


async def test_a_password_leads_by_name_only_to_a_secure_session(club, monkeypatch):
    monkeypatch.setattr("qtgames.client.connection.LOOK_FOR_S", 1.0)
    alice, lobby = await club.create("Alice"), await club.lobby("Bob")
    (listing,) = await listed(lobby, len)
    with pytest.raises(qtgames.NoSuchSession, match="There is an open one"):
        await lobby.join(SESSION, password="anything")
    assert alice.view.members == ("Alice",)
    assert (await lobby.join(listing, password="anything")).view.host == "Alice"


async def test_a_second_alice_is_numbered_whether_from_this_computer_or_another(
    club, tmp_path, monkeypatch
):
    first = await club.create("Alice")
    second = await club.join("Alice")
    monkeypatch.setenv("QTGAMES_HOME", str(tmp_path / "another computer"))
    third = await club.join("alice")
    await in_step(first, second, third)
    assert first.view.members == ("Alice", "Alice (2)", "alice (3)")
    assert [one.view.me for one in (first, second, third)] == list(first.view.members)


async def test_names_in_any_script_stay_as_typed(club):
    session = await (await club.lobby("李雷")).create("<b>x</b> *.> #1/é")
    other = await (await club.lobby("Zoë")).join("<b>x</b> *.> #1/é")
    await until(lambda: session.view.members == other.view.members == ("李雷", "Zoë"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"name": " "}, "empty"),
        ({"name": "x" * 65}, "64"),
        ({"name": "a\u202eb"}, "direction"),
        ({"name": "A", "game": "chess"}, "chess"),
        ({"name": "A", "game": "gomoku", "options": {"size": 8}}, "size"),
        ({"name": "A", "options": {"colour": 1}}, "colour"),
    ],
)
async def test_a_bad_new_session_is_refused_with_the_cause(club, arguments, cause):
    lobby = await club.lobby("Alice")
    with pytest.raises(qtgames.Refused, match=cause):
        await lobby.create(**arguments)
    assert await lobby.sessions() == []


async def test_a_listing_names_the_seated_unless_it_is_secure(club):
    await club.create("Alice", "gomoku")
    await club.join("Carol", watch=True)
    await club.join("Bob")
    lobby = await club.lobby("Dora")
    await lobby.create("Shut", password="tea")
    expected = [(SESSION, ("Alice", "Bob")), ("Shut", ())]
    await listed(lobby, lambda found: [(one.name, one.players) for one in found] == expected)


async def test_open_lobbies_see_each_other_only_among_peers(club):
    await club.lobby("Alice")
    bob = await club.lobby("Bob")
    among_peers = club.address.startswith(("p2p", "nats"))
    assert await bob.people() == ["Alice"] * among_peers
