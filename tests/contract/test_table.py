"""Chat, the host's powers and the limits work alike on every general transport."""

import asyncio

import pytest

import qtgames
from qtgames.common import limits
from tests.contract.club import advance
from tests.contract.moves import GAMES
from tests.waiting import in_step, view_where


def chat(session):
    return [(message.sender, message.text, message.private) for message in session.messages]


async def test_private_chat_reaches_only_its_sender_and_its_reader(club):
    alice, bob = await club.playing("take4")
    carol = await club.join("Carol")
    await bob.say("<b>hello</b>")
    await bob.say("psst", to="Carol")
    await in_step(alice, bob, carol)
    assert chat(alice) == [("Bob", "<b>hello</b>", False)]
    assert chat(bob) == chat(carol) == [*chat(alice), ("Bob", "psst", True)]


@pytest.mark.parametrize(
    ("text", "to", "cause"),
    [("x" * 2_001, None, "2,000"), (" ", None, "empty"), ("hi", "Zed", "Zed")],
)
async def test_bad_chat_is_refused_with_the_cause(club, text, to, cause):
    alice = await club.create("Alice")
    with pytest.raises(qtgames.Refused, match=cause):
        await alice.say(text, to)
    await alice.say("李" * 2_000)
    assert chat(alice) == [("Alice", "李" * 2_000, False)]


async def test_the_hosts_commands_are_refused_to_others(club, tmp_path):
    _alice, bob = await club.playing("gomoku")
    for command in (
        bob.start(),
        bob.stop(),
        bob.add_bot(),
        bob.kick("Alice"),
        bob.configure({"size": 9}),
        bob.save(tmp_path / "game"),
    ):
        with pytest.raises(qtgames.Refused, match="host, Alice"):
            await command


async def test_a_change_of_options_reaches_everyone_and_later_joiners(club):
    alice = await club.create("Alice", "gomoku", options={"exact_five": True})
    await alice.configure({"size": 9})
    bob = await club.join("Bob")
    later = {"renju": False, "opening": "free", "clock_seconds": 0, "increment_seconds": 0}
    assert bob.view.options == {"size": 9, "exact_five": True, **later}
    assert bob.view.board == ("." * 9,) * 9
    with pytest.raises(qtgames.Refused, match="between games"):
        await alice.configure({"size": 11})


@pytest.mark.parametrize("game", GAMES)
async def test_a_kicked_member_is_told_and_stays_out(club, game):
    alice, bob = await club.playing(game)
    await alice.kick("Bob")
    with pytest.raises(qtgames.Refused, match="removed"):
        await view_where(bob, lambda view: False)
    await bob.leave()
    with pytest.raises(qtgames.Refused, match="removed"):
        await club.join("Bob")
    await view_where(alice, lambda view: view.members == ("Alice",) and not view.paused)


async def test_leaving_ends_the_views_and_refuses_further_moves(club):
    alice = await club.create("Alice")
    await alice.leave()
    assert [view.me async for view in alice.views()] == ["Alice"]
    with pytest.raises(qtgames.Refused, match="left"):
        await alice.play("clear")


async def test_a_flood_of_requests_meets_the_limit_and_the_others_play_on(club):
    alice, bob = await club.playing("take4")
    answers = await asyncio.gather(*(bob.play("clear") for _ in range(900)), return_exceptions=True)
    refusals = [answer for answer in answers if answer is not None]
    assert 300 <= len(refusals) <= 900 - limits.REQUESTS.burst + 20
    assert all(isinstance(one, qtgames.Refused) and "Too many" in str(one) for one in refusals)
    await advance(alice, bob)
    assert bob.view.status == "Alice moved"


async def test_a_reader_far_behind_skips_to_the_latest_view(club, monkeypatch):
    monkeypatch.setattr(limits, "VIEWS_BEHIND", 10)
    alice = await club.create("Alice")
    views = alice.views()
    first = await anext(views)
    for _ in range(11):
        await alice.play("clear")
    assert (await anext(views)).seq == alice.view.seq == first.seq + 11
    await views.aclose()
