"""Things that slide to where they belong. The game never waits for them."""

import math
import time
from collections.abc import Hashable, Mapping

from PySide6.QtCore import QRectF

_SETTLING_S = 0.045
_LONGEST_FRAME_S = 0.04


class TileAnimation:
    def __init__(self) -> None:
        self.moving = False
        self._places: dict[Hashable, QRectF] = {}
        self._stepped_s = 0.0

    def put(self, thing: Hashable, place: QRectF) -> None:
        self._places[thing] = place

    def finish(self) -> None:
        self._places.clear()

    def step(self, goals: Mapping[Hashable, QRectF]) -> Mapping[Hashable, QRectF]:
        """Where to draw each thing now. One that was never put anywhere starts at its goal."""
        now_s = time.monotonic()
        passed_s = min(now_s - self._stepped_s, _LONGEST_FRAME_S) if self.moving else 0.012
        share, self._stepped_s = 1 - math.exp(-passed_s / _SETTLING_S), now_s
        self._places = {
            thing: _towards(self._places.get(thing, goal), goal, share)
            for thing, goal in goals.items()
        }
        self.moving = self._places != goals
        return self._places


def _towards(place: QRectF, goal: QRectF, share: float) -> QRectF:
    corner, size = goal.topLeft() - place.topLeft(), goal.size() - place.size()
    if corner.manhattanLength() + abs(size.width()) < 1:
        return goal
    return QRectF(place.topLeft() + corner * share, place.size() + size * share)
