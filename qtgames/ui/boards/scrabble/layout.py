"""Where the board, the rack and its slots lie."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from qtgames.games.scrabble.rules.board import SIZE
from qtgames.games.scrabble.rules.tiles import RACK_SIZE
from qtgames.ui.boards.geometry import Geometry

_RIM = 0.56
_SLOT = 1.4
_GAP = 0.14
_LIP = 0.2
"""These four are in squares."""
_WIDE = SIZE + 2 * _RIM
_HIGH = _WIDE + _GAP + _SLOT + 2 * _LIP
ASPECT = _WIDE / _HIGH


class Layout(NamedTuple):
    board: Geometry
    slots: QRectF
    """The seven places of the rack."""

    @classmethod
    def fitted(cls, size: QSizeF, ratio: float) -> "Layout":
        def whole(length: float) -> float:  # Tiles are crisp only on whole device pixels.
            return math.floor(length * ratio) / ratio

        cell = max(4.0, whole(min((size.width() - 2) / _WIDE, (size.height() - 2) / _HIGH)))
        span, slot = cell * SIZE, whole(cell * _SLOT)
        left = whole((size.width() - span) / 2)
        top = whole((size.height() - cell * _HIGH) / 2 + cell * _RIM)
        slots = QRectF(
            whole((size.width() - slot * RACK_SIZE) / 2),
            whole(top + span + cell * (_RIM + _GAP + _LIP * 0.7)),
            slot * RACK_SIZE,
            slot,
        )
        return cls(Geometry(SIZE, cell, whole(cell * _RIM), QRectF(left, top, span, span)), slots)

    @property
    def rack(self) -> QRectF:
        lip = self.board.cell * _LIP
        return self.slots.adjusted(-lip * 1.5, -lip * 0.7, lip * 1.5, lip * 1.3)

    def slot(self, index: int) -> QRectF:
        side = self.slots.height()
        return QRectF(self.slots.left() + index * side, self.slots.top(), side, side)

    def slot_near(self, point: QPointF) -> int | None:
        """Anywhere under the board counts as the rack, so a drop need not be exact."""
        if point.y() < self.board.frame.bottom():
            return None
        index = math.floor((point.x() - self.slots.left()) / self.slots.height())
        return max(0, min(RACK_SIZE - 1, index))
