"""Which sound, if any, a change at the table calls for."""

import enum
from collections.abc import Sequence

from qtgames.client.clock_faces import LOW_TIME_S
from qtgames.client.transcript import Message
from qtgames.client.update import Update
from qtgames.client.view import View
from qtgames.games.values import Pace
from qtgames.session.changes import Played

_LEAST_NOTICE_S = 2
"""A turn that begins nearer than this to the warning gets it halfway through instead."""


class Cue(enum.IntEnum):
    """Of those that come together, only the greatest is heard."""

    MOVE = enum.auto()
    MESSAGE = enum.auto()
    YOUR_TURN = enum.auto()
    LOW_TIME = enum.auto()
    END = enum.auto()


def cue_for(
    update: Update, before: View, view: View, pace: Pace, here: Sequence[str]
) -> Cue | None:
    """``here`` names the people at this screen.

    Only a move that arrives as it is made is heard. Earlier ones come in a snapshot.
    """
    changes = update.step.changes if update.step else ()
    played = pace is not Pace.REALTIME and any(isinstance(one, Played) for one in changes)
    moved = played and view.last_move is not None and _position(before) != _position(view)
    # A game without turns is never over: a win is just a move that has a winner.
    if (view.over and not before.over) or (moved and view.winners and pace is Pace.FREE):
        return Cue.END
    if _to_move(view, here) and not _to_move(before, here):
        return Cue.YOUR_TURN
    if any(isinstance(line, Message) and line.sender not in here for line in update.lines):
        return Cue.MESSAGE
    return Cue.MOVE if moved else None


class LowTime:
    """Says when to warn of the clock: once in a turn, and only the person whose turn it is."""

    def __init__(self) -> None:
        self._turn: object = None
        self._warn_at_s: float | None = None

    def wait_s(self, view: View, here: Sequence[str], left_s: float | None) -> float | None:
        """How long until the warning; None while there is none to come."""
        if left_s is None or view.turn not in here:
            self._turn = None
            return None
        if self._turn != _position(view):
            self._turn = _position(view)
            self._warn_at_s = LOW_TIME_S if left_s > LOW_TIME_S + _LEAST_NOTICE_S else left_s / 2
        if self._warn_at_s is None or not _to_move(view, here):
            return None
        return max(0.0, left_s - self._warn_at_s)

    def warned(self) -> None:
        self._warn_at_s = None


def _position(view: View) -> object:
    return view.board, view.last_move, view.turn


def _to_move(view: View, here: Sequence[str]) -> bool:
    return view.turn in here and not view.paused and not view.over
