"""How long a search may go on: in seconds on a given clock, in positions, or both."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

_NODES_BETWEEN_LOOKS = 32


class SearchLimit(NamedTuple):
    seconds: float = math.inf
    nodes: float = math.inf
    clock: Callable[[], float] = time.perf_counter


class BudgetSpent(Exception):
    """Unwinds a search whose limit is used up."""


class Budget:
    def __init__(self, limit: SearchLimit) -> None:
        self.nodes = 0
        self._limit = limit
        self._started = limit.clock()
        self._next_look = 0

    def used(self) -> float:
        """The share of the limit that has gone."""
        seconds, nodes, clock = self._limit
        if seconds <= 0 or nodes <= 0:
            return 1.0
        return max((clock() - self._started) / seconds, self.nodes / nodes)

    def spend(self) -> None:
        self.nodes += 1
        if self.nodes > self._next_look:
            if self.used() >= 1:
                raise BudgetSpent
            self._next_look = self.nodes + _NODES_BETWEEN_LOOKS
