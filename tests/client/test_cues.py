"""Which sound each change at a real table calls for."""

from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

import qtgames
from qtgames.client.clock_faces import LOW_TIME_S
from qtgames.client.cues import Cue, LowTime, cue_for
from qtgames.client.update import Update
from qtgames.games.values import Pace
from qtgames.session.replica import Advanced
from tests.waiting import until


class Listener:
    def __init__(self, session, *beside):
        self.session, self._cues = session, []
        self._here, self._view = [session.view.me, *beside], session.view
        session._membership.watch(self._hear)

    def _hear(self, update):
        before, self._view = self._view, self.session.view
        pace = self.session._membership.game.pace
        self._cues += filter(None, [cue_for(update, before, self._view, pace, self._here)])

    async def heard(self, other):
        """Since last asked, and up to the event that ``other`` has seen."""
        await until(lambda: self.session.view.seq >= other.view.seq)
        cues, self._cues = self._cues, []
        return cues


@pytest.fixture
async def enter():
    async with AsyncExitStack() as stack:

        async def enter(name, game=None, **more):
            lobby = await stack.enter_async_context(qtgames.connect("local", name=name))
            return await (lobby.create("Cues", game=game) if game else lobby.join("Cues", **more))

        yield enter


async def test_a_duel_has_moves_turns_and_one_end_and_a_latecomer_hears_no_history(enter):
    ann = await enter("Ann", "tictactoe")
    anns, shared = Listener(ann), Listener(ann, "Bob")
    bob = await enter("Bob")
    assert await anns.heard(bob) == await shared.heard(bob) == [Cue.YOUR_TURN]
    await ann.play("a1")
    await bob.play("b1")
    assert await anns.heard(bob) == [Cue.MOVE, Cue.YOUR_TURN]
    assert await shared.heard(bob) == [Cue.MOVE, Cue.MOVE]
    watcher = Listener(await enter("Cy", watch=True))
    assert await watcher.heard(bob) == []
    for player, square in ((ann, "a2"), (bob, "b2"), (ann, "a3")):
        await player.play(square)
    assert await watcher.heard(ann) == [Cue.MOVE, Cue.MOVE, Cue.END]


async def test_only_a_message_from_another_screen_is_heard(enter):
    ann, bob = await enter("Ann", "take4"), await enter("Bob")
    anns, bobs = Listener(ann), Listener(bob)
    await bob.say("Hello")
    assert (await anns.heard(bob), await bobs.heard(bob)) == ([Cue.MESSAGE], [])


async def test_take4_ends_with_the_winning_mark_and_a_snapshot_is_silent(enter):
    ann = await enter("Ann", "take4")
    anns, empty = Listener(ann), ann.view
    for square in ("a1", "a2", "a3", "a4", "h8"):
        await ann.play(f"mark {square}")
    assert await anns.heard(ann) == [*[Cue.MOVE] * 3, Cue.END, Cue.MOVE]
    copy = ann._membership.copy
    assert cue_for(Update(Advanced(copy, copy)), empty, ann.view, Pace.FREE, ["Ann"]) is None


async def test_mazewar_is_silent_until_its_end(enter):
    ann = await enter("Ann", "mazewar")
    anns = Listener(ann)
    await ann.play("left")
    await ann.play("fire")
    await ann.stop()
    assert await anns.heard(ann) == [Cue.END]


async def test_low_time_warns_the_mover_once_a_turn_and_waits_out_a_pause(enter):
    await enter("Ann", "tictactoe")
    view, low = (await enter("Bob")).view, LowTime()
    assert low.wait_s(view, ["Bob"], 60) is None
    assert low.wait_s(view, ["Ann"], None) is None
    assert low.wait_s(view, ["Ann"], 60) == 60 - LOW_TIME_S
    assert low.wait_s(replace(view, paused=True), ["Ann"], 11) is None
    assert low.wait_s(view, ["Ann"], 11) == 1
    low.warned()
    assert low.wait_s(view, ["Ann"], 9) is None
    assert low.wait_s(replace(view, last_move="b2"), ["Ann"], 8) == 4
