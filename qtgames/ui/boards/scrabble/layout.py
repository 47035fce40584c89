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
_BOARD = SIZE + 2 * _RIM
_WITH_RACK = _BOARD + _GAP + _SLOT + 2 * _LIP
_LOW = 500
"""In a canvas lower than this, the rack stands beside the board and leaves it the whole height."""


def widest_at(height: int) -> int:
    return math.ceil(height * (_WITH_RACK / _BOARD if height < _LOW else _BOARD / _WITH_RACK))


class Layout(NamedTuple):
    board: Geometry
    slots: QRectF
    """The seven places of the rack."""

    @classmethod
    def fitted(cls, size: QSizeF, ratio: float) -> "Layout":
        def whole(length: float) -> float:  # Tiles are crisp only on whole device pixels.
            return math.floor(length * ratio) / ratio

        # It is worked out with the rack below, and turned over if the rack is to stand beside.
        upright = size.height() < min(_LOW, size.width())
        room = size.transposed() if upright else size
        along, across = room.width(), room.height()
        cell = max(4.0, whole(min((along - 2) / _BOARD, (across - 2) / _WITH_RACK)))
        span, slot = cell * SIZE, whole(cell * _SLOT)
        left = whole((along - span) / 2)
        top = whole((across - cell * _WITH_RACK) / 2 + cell * _RIM)
        squares = QRectF(left, top, span, span)
        slots = QRectF(
            whole((along - slot * RACK_SIZE) / 2),
            whole(top + span + cell * (_RIM + _GAP + _LIP * 0.7)),
            slot * RACK_SIZE,
            slot,
        )
        if upright:
            squares, slots = _turned(squares), _turned(slots)
        return cls(Geometry(SIZE, cell, whole(cell * _RIM), squares), slots)

    @property
    def upright(self) -> bool:
        return self.slots.height() > self.slots.width()

    @property
    def tile_side(self) -> float:
        """Of a tile on the rack."""
        return min(self.slots.width(), self.slots.height())

    @property
    def rack(self) -> QRectF:
        lip = self.board.cell * _LIP
        if self.upright:
            return self.slots.adjusted(-lip * 0.7, -lip * 1.5, lip * 0.7, lip * 1.5)
        return self.slots.adjusted(-lip * 1.5, -lip * 0.7, lip * 1.5, lip * 1.3)

    def slot(self, index: int) -> QRectF:
        side = self.tile_side
        step = QPointF(0, side) if self.upright else QPointF(side, 0)
        return QRectF(self.slots.topLeft() + step * index, QSizeF(side, side))

    def slot_near(self, point: QPointF) -> int | None:
        """Anywhere past the board's edge counts as the rack, so a drop need not be exact."""
        frame, into = self.board.frame, point - self.slots.topLeft()
        if point.x() < frame.right() if self.upright else point.y() < frame.bottom():
            return None
        index = math.floor((into.y() if self.upright else into.x()) / self.tile_side)
        return max(0, min(RACK_SIZE - 1, index))


def _turned(rect: QRectF) -> QRectF:
    return QRectF(rect.y(), rect.x(), rect.height(), rect.width())
