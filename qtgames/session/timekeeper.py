"""The referee's two timers, kept in step: the game's deadline, and the mover's running time."""

from typing import NamedTuple

from msgspec import UnsetType
from msgspec.structs import replace

from qtgames.games.base import AnyGame
from qtgames.session.clock import Clock
from qtgames.session.game_clock import Stopwatch
from qtgames.session.state import SessionState, paused


class Times(NamedTuple):
    """As an event and a copy carry them."""

    clock_ms: int | None
    running_ms: int | UnsetType


class Timekeeper:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.countdown = Clock()
        self.stopwatch = Stopwatch(game)

    @property
    def times(self) -> Times:
        return Times(self.countdown.left_ms, self.stopwatch.running_ms)

    @property
    def next_looks_s(self) -> tuple[float | None, float | None]:
        return self.countdown.next_look_s, self.stopwatch.next_look_s

    def look(self, now_s: float) -> None:
        self.countdown.look(now_s)
        self.stopwatch.look(now_s)

    def resume(self, copy: SessionState) -> None:
        """Take up the times that another referee left in the copy."""
        self.countdown.resume(self._game.deadline(copy.state), copy.clock_ms)
        self.stopwatch.resume(copy.state, copy.running_ms)

    def follow(self, copy: SessionState) -> Times:
        running = copy.host is not None and not paused(self._game, copy)
        self.countdown.follow(self._game.deadline(copy.state), running=running)
        self.stopwatch.follow(copy.state, running=running)
        return self.times

    def up_to_date(self, copy: SessionState) -> SessionState:
        return replace(copy, **self.times._asdict())


def same_but_for_times(one: SessionState, other: SessionState) -> bool:
    return replace(one, clock_ms=other.clock_ms, running_ms=other.running_ms) == other
