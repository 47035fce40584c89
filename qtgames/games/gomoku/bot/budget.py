"""How long a search may go on: in seconds on a given clock, in positions, or both."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

_NODES_BETWEEN_LOOKS = 64


class SearchLimit(NamedTuple):
    seconds: float = math.inf
    nodes: float = math.inf
    clock: Callable[[], float] = time.perf_counter


class BudgetSpent(Exception):
    """Unwinds a search whose share of the limit is used up."""


class Budget:
    def __init__(self, limit: SearchLimit, tidy: Callable[[], None]) -> None:
        """``tidy`` is called now and then, to keep the memory of a long search bounded."""
        self.nodes = 0
        self._limit = limit
        self._tidy = tidy
        self._started = limit.clock()
        self._share = 1.0
        self._next_look = 0

    def used(self) -> float:
        """The share of the limit that has gone."""
        seconds, nodes, clock = self._limit
        if seconds <= 0 or nodes <= 0:
            return 1.0
        return max((clock() - self._started) / seconds, self.nodes / nodes)

    def allow(self, share: float) -> None:
        """Raise ``BudgetSpent`` once this much more of the limit has gone, or all of it."""
        self._share = min(1.0, self.used() + share)

    def spend(self) -> None:
        self.nodes += 1
        if self.nodes > self._next_look:
            if self.used() >= self._share:
                raise BudgetSpent
            self._next_look = self.nodes + _NODES_BETWEEN_LOOKS
            self._tidy()
