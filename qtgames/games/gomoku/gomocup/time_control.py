"""How long ``qtgames pbrain`` may think, by what its manager has said."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.gomocup.protocol import UNLIMITED_MS

_MOVES_TO_PLAN_FOR = 15
_SHARE_OF_TURN = 0.95
_RESERVE_S = 0.03
"""The manager's clock also counts the pipes, and the freeing of the search's tables."""


class TimeControl:
    def __init__(self, clock: Callable[[], float], stopped: Callable[[], bool]) -> None:
        """While ``stopped``, a search finds its time gone."""
        self._clock, self._stopped = clock, stopped
        self._turn_s, self._increment_s = 1.0, 0.0
        self._match_s = self._left_s = UNLIMITED_MS / 1000
        self._nodes = math.inf
        self._left_is_fresh = False

    def note(self, key: str, value: int) -> None:
        match key:
            case "TIMEOUT_TURN":
                self._turn_s = value / 1000
            case "TIMEOUT_MATCH":
                self._match_s = self._left_s = (value or UNLIMITED_MS) / 1000
            case "TIME_LEFT":
                self._left_s, self._left_is_fresh = value / 1000, True
            case "TIME_INCREMENT":
                self._increment_s = max(0, value) / 1000
            case "MAX_NODE":
                self._nodes = value if value > 0 else math.inf

    def new_game(self) -> None:
        """Yixin-Board starts afresh for each move, just after it has given the time left."""
        if not self._left_is_fresh:
            self._left_s = self._match_s

    @contextmanager
    def turn(self) -> Iterator[SearchLimit]:
        """The limit for one answer, whose time is then charged."""
        started_s = self._clock()
        share_s = min(self._left_s / _MOVES_TO_PLAN_FOR + self._increment_s / 2, self._left_s / 4)
        seconds = min(self._turn_s, share_s) * _SHARE_OF_TURN - _RESERVE_S
        hurry_s = 0.0

        def clock() -> float:
            nonlocal hurry_s
            hurry_s += abs(seconds) * self._stopped()
            return self._clock() + hurry_s

        yield SearchLimit(seconds, self._nodes, clock)
        self._left_s += self._increment_s - (self._clock() - started_s)
        self._left_is_fresh = False
