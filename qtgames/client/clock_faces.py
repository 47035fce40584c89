"""What the players' clocks show, and when that next changes."""

import math
from typing import NamedTuple

from qtgames.client.membership import Membership
from qtgames.games.base import AnyGame
from qtgames.games.clocks import Clocks, clocks_of
from qtgames.games.values import Pace
from qtgames.session.game_clock import charged, running_seat, seconds_left
from qtgames.session.state import SessionState

LOW_TIME_S = 10
_MOST_LOW_TIME_S = 60


class ClockFace(NamedTuple):
    seconds: int
    """Negative in overtime."""
    running: bool
    low: bool
    penalty: int = 0
    """The points that overtime has cost so far, until the score includes them."""


class ClockFaces(NamedTuple):
    turn: ClockFace | None = None
    """The mover's time for this turn."""
    game: dict[str, ClockFace] = {}  # noqa: RUF012 (it is never changed)
    """By name."""
    change_in_s: float | None = None
    """None while no clock runs."""

    def of(self, name: str, *, to_move: bool) -> tuple[ClockFace, ...]:
        return tuple(filter(None, (self.game.get(name), self.turn if to_move else None)))


NO_CLOCKS = ClockFaces()


def low_time_s(clocks: Clocks) -> float:
    """A tenth of the whole time, within bounds."""
    return min(max(clocks.start_ms / 10_000, LOW_TIME_S), _MOST_LOW_TIME_S)


def clock_faces(member: Membership) -> ClockFaces:
    copy = member.copy if member.gone else member.copy_now()
    return faces_of(member.game, copy, ticking=not (member.view.paused or member.gone))


def faces_of(game: AnyGame, copy: SessionState, *, ticking: bool) -> ClockFaces:
    if game.pace is not Pace.TURNS:
        return NO_CLOCKS
    turn, faces, running_s = None, {}, []
    if copy.clock_ms is not None:
        left_s = copy.clock_ms / 1000
        turn = ClockFace(math.ceil(left_s), ticking, left_s <= LOW_TIME_S)
        running_s.append(left_s)
    if clocks := clocks_of(copy.state):
        state, running_ms = copy.state, copy.running_ms or 0
        mover, playing = running_seat(game, state), game.playing(state)
        left = seconds_left(game, state, running_ms / 1000)
        if min(left.values(), default=0) < 0:  # Only a penalty needs a new state, which is slow.
            state = charged(game, state, running_ms)
        for seat, player in enumerate(state.players):
            left_s = left[player.name]
            # Away from zero, so that the first moment of overtime shows with its penalty.
            seconds = math.floor(left_s) if left_s < 0 else math.ceil(left_s)
            penalty = game.overtime_penalty(state, seat) if player in playing else 0
            running = ticking and seat == mover
            faces[player.name] = ClockFace(seconds, running, left_s <= low_time_s(clocks), penalty)
            running_s += [left_s] * running
    waits_s = [left_s % 1 or 1 for left_s in running_s if ticking]
    return ClockFaces(turn, faces, min(waits_s, default=None))


def game_warning_in_s(member: Membership, here: list[str]) -> float | None:
    """Until someone at this screen runs low, goes into overtime, or has a minute of that left."""
    game, state = member.game, member.copy.state
    clocks, seat = clocks_of(state), running_seat(game, state)
    if clocks is None or seat is None or member.view.paused or member.gone:
        return None
    if (name := state.players[seat].name) not in here:
        return None
    marks_s = [min(low_time_s(clocks), clocks.start_ms / 2_000)]
    marks_s += [0, _MOST_LOW_TIME_S - game.overtime_s] if game.overtime_s else []
    left_s = member.clocks()[name]
    return min((left_s - mark_s for mark_s in marks_s if left_s > mark_s), default=None)
