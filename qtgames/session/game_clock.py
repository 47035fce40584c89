"""Running the players' clocks.

The state holds each clock as of the last change to the game. The time since then is *running*: the
referee measures it, every event and copy says how much there is, and the next change charges it.
"""

from collections.abc import Hashable
from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from qtgames.games.base import AnyGame
from qtgames.games.clocks import TimedState, clocks_of, new_clocks
from qtgames.games.values import Phase

_LOOK_EVERY_S = 0.5
_LATE_S = 0.25
"""A look that comes later than this shows that the referee stalled, which costs nobody any time."""
_MOST_LAG_S = 2.0
"""How much less than the referee measured a mover may say that they took."""
_GRACE_S = 0.3
"""How long the referee waits, once the time is up, for a move that was made before."""


def running_seat(game: AnyGame, state: Any) -> int | None:
    """Whose clock runs, unless play is paused."""
    timed = clocks_of(state) is not None and state.phase is Phase.PLAYING
    return game.on_the_clock(state) if timed else None


def set_up(state: Any) -> Any:
    """A game that has just begun, with the clocks that its options ask for."""
    if not isinstance(state, TimedState):
        return state
    clocks = new_clocks(state.options, len(state.players))
    return state if clocks is UNSET and not clocks_of(state) else replace(state, clocks=clocks)


def charged(game: AnyGame, state: Any, spent_ms: int) -> Any:
    if not spent_ms or (seat := running_seat(game, state)) is None:
        return state
    return replace(state, clocks=state.clocks.charged(seat, spent_ms))


def credited(game: AnyGame, before: Any, after: Any) -> Any:
    """``after``, with the time of any move since ``before`` noted and its increment added."""
    seat, clocks = running_seat(game, before), clocks_of(after)
    if clocks is None:
        return after
    was, moves = game.move_count(before), game.move_count(after)
    if moves < was:
        clocks = clocks.rewound(moves)
    elif seat is not None and moves > was:
        clocks = clocks.after_move(seat, moves, last=after.phase is not Phase.PLAYING)
    elif running_seat(game, after) not in (seat, None) and seat is not None:
        clocks = replace(clocks, turn_ms=0)
    return replace(after, clocks=clocks)


def seconds_left(game: AnyGame, state: Any, running_s: float) -> dict[str, float]:
    """By name. It is negative only in a game that has overtime."""
    if (clocks := clocks_of(state)) is None:
        return {}
    running = running_seat(game, state)
    return {
        player.name: max(0 - game.overtime_s, left_ms / 1000 - running_s * (seat == running))
        for seat, (player, left_ms) in enumerate(zip(state.players, clocks.left_ms, strict=False))
    }


class Stopwatch:
    """The referee's measure of the running time."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._token: Hashable = None
        self._limit_s: float | None = None
        """How much running time loses the game; None if nobody is on the clock."""
        self._running_s = 0.0
        self._ticking = False
        self._looked_s = 0.0

    @property
    def running_ms(self) -> int | UnsetType:
        return UNSET if self._limit_s is None else round(min(self._running_s, self._limit_s) * 1000)

    @property
    def expired(self) -> bool:
        return self._ticking and self._left_s <= 1e-6 - _GRACE_S

    @property
    def next_look_s(self) -> float | None:
        if not self._ticking:
            return None
        return self._looked_s + min(_LOOK_EVERY_S, max(0.0, self._left_s + _GRACE_S))

    @property
    def _left_s(self) -> float:
        return (self._limit_s or 0.0) - self._running_s

    def look(self, now_s: float) -> None:
        if (due_s := self.next_look_s) is not None and now_s < due_s + _LATE_S:
            self._running_s += now_s - self._looked_s
        self._looked_s = now_s

    def spent_ms(self, claimed_ms: int | UnsetType) -> int | None:
        """What a move costs, or None if it came too late.

        The mover's own reading leaves out the network, and the referee's wait for its disk.
        """
        spent_s = self._running_s
        if claimed_ms is not UNSET:
            spent_s = min(spent_s, max(claimed_ms / 1000, spent_s - _MOST_LAG_S))
        if self._limit_s is None:
            return 0
        return round(spent_s * 1000) if spent_s < self._limit_s else None

    def follow(self, state: Any, *, running: bool) -> None:
        """Go on measuring, or start afresh if the time so far has been charged."""
        seat = running_seat(self._game, state)
        token = None if seat is None else (state.number, seat, state.clocks)
        if token != self._token:
            self._token, self._running_s, self._limit_s = token, 0.0, None
            if seat is not None:
                self._limit_s = max(0.0, state.clocks.left_ms[seat] / 1000 + self._game.overtime_s)
        self._ticking = running and seat is not None

    def resume(self, state: Any, running_ms: int | UnsetType) -> None:
        """Take up a measurement that another referee began."""
        self.follow(state, running=False)
        self._running_s = (running_ms or 0) / 1000

    def stop(self) -> None:
        self._ticking = False
