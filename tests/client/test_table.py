"""What a table offers and says, with no window."""

from contextlib import AsyncExitStack

import pytest
from msgspec.structs import replace

from qtgames.client.banner import Banner, Remedy, banner_for, seat_takers
from qtgames.client.commands import (
    Command,
    Leaving,
    available_commands,
    leaving,
    why_no_chat,
)
from qtgames.client.local_players import LocalPlayers
from qtgames.client.personal import Personal
from qtgames.client.roster import roster_of
from qtgames.client.saved_games import seats_to_fill
from qtgames.client.sources import LOCAL, SessionSources
from qtgames.client.status import connection_text, role_text, where_text
from qtgames.client.values import Choice
from qtgames.client.view import Question
from tests.waiting import until


@pytest.fixture
async def source():
    sources = SessionSources(lambda: None)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(sources.aclose)
        yield sources.at(LOCAL)


async def create(source, player, game="tictactoe"):
    connection = await source.ready()
    member = await connection.create("Friday", player, game=game, password="", options={})
    return LocalPlayers(source, member)


async def join(source, player):
    return LocalPlayers(source, await (await source.ready()).join("Friday", player, password=""))


@pytest.fixture
async def pair(source):
    alice, bob = await create(source, "Alice"), await join(source, "Bob")
    await until(lambda: alice.view.turn == bob.view.turn == "Alice")
    return alice, bob


def enabled(local, selected=None):
    commands = available_commands(local, has_takeback=True, selected=selected)
    return {command for command, one in commands.items() if one.visible and one.enabled}


def banner(local, question=lambda view: None):
    return banner_for(local, question, out_of_step=False)


async def test_only_the_host_is_offered_the_hosts_commands(pair):
    alice, bob = pair
    hosts = {Command.SAVE, Command.STOP, Command.PAUSE, Command.ALLOW_CHAT}
    assert hosts <= enabled(alice)
    assert enabled(bob) == {Command.RESIGN, Command.INVITE_PHONE}
    await alice.first.play("a1")
    assert Command.TAKE_BACK in enabled(alice)
    assert (role_text(alice), role_text(bob)) == ("Host", "Player")


async def test_the_host_can_remove_anyone_else(pair):
    alice, bob = pair
    assert [Command.KICK in enabled(alice, name) for name in ("Bob", "Alice", None)] == [
        True,
        False,
        False,
    ]
    assert Command.KICK not in enabled(bob, "Alice")


async def test_hints_are_only_for_those_who_play_the_computer(source):
    alice = await create(source, "Alice")
    await alice.first.start_against_bots("easy")
    assert Command.HINT in enabled(alice)
    assert [one.level for one in roster_of(alice.view, alice.first.copy)] == [None, "easy"]


async def test_a_pause_is_shown_to_all_and_only_the_host_may_end_it(pair):
    alice, bob = pair
    await alice.first.set_paused(True)
    await until(lambda: bob.view.paused)
    assert [offer.remedy for offer in banner(alice).offers] == [Remedy.RESUME]
    assert banner(bob) == Banner("Paused")
    assert available_commands(alice, has_takeback=True)[Command.PAUSE].checked


async def test_an_absent_player_is_awaited_and_a_watcher_can_have_the_seat(source, pair):
    alice, bob = pair
    carol = await join(source, "Carol")
    await bob.leave()
    await until(lambda: alice.view.away and carol.view.away)
    assert banner(carol) == Banner("Waiting for Bob")
    assert [one.remedy for one in banner(alice).offers] == [Remedy.GIVE_SEAT, Remedy.GO_ON_WITHOUT]
    assert seat_takers(alice.first) == (True, ("Carol",))


async def test_one_who_was_removed_is_offered_only_the_lobby(pair):
    alice, bob = pair
    await alice.first.kick("Bob")
    await until(lambda: bob.first.gone)
    assert [offer.remedy for offer in banner(bob).offers] == [Remedy.LEAVE]
    assert (connection_text(bob), why_no_chat(bob)) == ("Ended", "Session ended")
    assert enabled(bob) == set()


async def test_at_a_shared_screen_moves_and_answers_go_to_whoever_is_due(source):
    sofa = await create(source, "Alice")
    sofa.add(bob := await sofa.join("Bob"))
    await until(lambda: sofa.first.view.turn == "Alice")
    await sofa.active.play("a1")
    await until(lambda: sofa.active is bob)
    assert (sofa.names, sofa.others) == (["Alice", "Bob"], [])
    assert (sofa.mover("b2", {"clear"}), sofa.mover("clear", {"clear"})) == (bob, sofa.first)
    asked = Question("Well?", (Choice("accept", "Yes"),))
    (offer,) = banner(sofa, lambda view: asked if view.me == "Bob" else None).offers
    assert (offer.member, offer.move) == (bob, "accept")


async def test_leaving_asks_only_when_there_is_a_game_worth_keeping(pair):
    alice, bob = pair
    assert leaving(alice) is Leaving.DISCARDS_GAME
    await alice.first.play("a1")
    assert leaving(alice) is Leaving.KEEP_SEAT_OR_RESIGN
    await bob.first.resign()
    await until(lambda: alice.view.over)
    assert leaving(alice) is Leaving.FREELY


async def test_chat_follows_the_hosts_switch(pair):
    alice, _bob = pair
    assert (why_no_chat(alice), where_text(alice)) == ("", "This computer \u00b7 open")
    await alice.first.allow_chat(False)
    assert why_no_chat(alice) == "Chat is off"


async def test_a_loaded_game_needs_a_newcomer_for_each_missing_player(source, pair):
    alice, bob = pair
    saved = alice.first.copy
    assert seats_to_fill(alice.first, saved) == ([], [])
    await alice.first.stop()
    await bob.leave()
    await until(lambda: alice.view.members == ("Alice",))
    assert seats_to_fill(alice.first, saved) == ([], [])
    await join(source, "Carol")
    await until(lambda: "Carol" in alice.view.seats)
    assert seats_to_fill(alice.first, saved) == (["Bob"], ["Carol"])


async def test_the_time_played_leaves_out_pauses_and_begins_again_with_each_game(pair):
    copy, personal = pair[0].first.copy, Personal(played_s=60, rack_order=(1, 0))
    personal.follow(copy, 100, paused=False)
    personal.follow(copy, 110, paused=True)
    personal.follow(copy, 500, paused=False)
    assert (personal.played_s(505), personal.rack_order) == (75, (1, 0))
    following = replace(copy, state=replace(copy.state, number=copy.state.number + 1))
    personal.follow(following, 600, paused=False)
    assert (personal.played_s(601), personal.rack_order) == (1, ())
