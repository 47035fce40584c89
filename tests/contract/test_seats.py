"""Standing up, sitting down, hints, rematches and the tally, on every general transport."""

import pytest

import qtgames
from qtgames.client.roster import roster_of
from tests.contract.club import advance
from tests.waiting import in_step, until, view_where


def roster(session):
    return {one.name: one for one in roster_of(session.view, session._membership.copy)}


async def test_someone_who_stands_up_has_made_a_table_for_others(club):
    alice = await club.create("Alice", "gomoku")
    await alice.stand()
    bob, carol = await club.join("Bob"), await club.join("Carol")
    await advance(bob, carol, alice)
    assert (alice.view.host, alice.view.seats) == ("Alice", ("Bob", "Carol"))
    with pytest.raises(qtgames.Refused, match="between games"):
        await bob.stand()
    with pytest.raises(qtgames.Refused, match="no free seat"):
        await alice.sit()
    await bob.play("resign")
    await bob.stand()
    await alice.sit()
    assert set(alice.view.seats) == {"Alice", "Carol"} and not alice.view.over


async def test_a_hint_is_a_legal_move_and_only_against_bots(club):
    alice = await club.create("Alice", "tictactoe")
    await alice.add_bot("easy")
    await alice.play(await alice.hint())
    with pytest.raises(qtgames.Refused, match="your turn"):
        await alice.hint()
    await alice.kick("Computer")
    await club.join("Bob")
    await view_where(alice, lambda view: not view.over)
    with pytest.raises(qtgames.Refused, match="against the computer"):
        await alice.hint()


async def test_a_rematch_begins_when_every_player_has_asked_and_the_tally_goes_on(club):
    alice = await club.create("Alice", "scrabble")
    await alice.stand()
    bob, carol = await club.join("Bob"), await club.join("Carol")
    await in_step(alice, bob, carol)
    await alice.start()
    for games in 1, 2:
        await in_step(alice, bob, carol)
        await bob.play("resign")
        await bob._membership.ask_rematch()
        await in_step(alice, bob, carol)
        assert carol.view.over and roster(carol)["Bob"].wants_rematch
        assert [roster(alice)[name].wins for name in ("Bob", "Carol")] == [0, games]
        await carol._membership.ask_rematch()
        assert not carol.view.over and not roster(carol)["Bob"].wants_rematch
    assert roster(await club.join("Dave"))["Carol"].wins == 2


async def test_each_win_at_take_4_is_tallied_once(club):
    alice, bob = await club.playing("take4")
    for square in "a1", "a2", "a3":
        await alice.play(f"mark {square}")
    for move in "mark a4", "mark a4", "clear":
        await bob.play(move)
    assert [roster(bob)[name].wins for name in ("Alice", "Bob")] == [0, 1]


async def test_the_computer_can_be_given_the_first_move(club):
    alice = await club.create("Alice", "tictactoe")
    await alice._membership.start_against_bots("easy", first=False)
    await until(lambda: alice.view.turn == "Alice")
    assert alice.view.seats == ("Computer", "Alice") and "".join(alice.view.board).count("X") == 1
