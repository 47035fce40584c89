"""Where the squares of a grid lie in a widget."""

import math
from string import ascii_lowercase
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from qtgames.games.squares import Square

_RIM_SHARE, _LEAST_RIM = 0.05, 15.0
_MINIATURE = 200
"""A smaller board is only ever looked at, and its squares need the room of the coordinates."""


class Geometry(NamedTuple):
    """The largest board that fits, in the middle, with a rim for the coordinates."""

    size: int
    """Squares across."""
    cell: float
    rim: float
    grid: QRectF

    @classmethod
    def fitted(
        cls,
        area: QRectF,
        size: int,
        ratio: float,
        rim_share: float = _RIM_SHARE,
        *,
        rows: int | None = None,
    ) -> "Geometry":
        def whole(length: float) -> float:  # Lines are crisp only on whole device pixels.
            return math.floor(length * ratio) / ratio

        rows = rows or size
        across, down = area.width() - 2, area.height() - 2
        side = min(across, down)
        rim = whole(max(_LEAST_RIM if side >= _MINIATURE else 3.0, side * rim_share))
        cell = max(1.0, whole(min((across - 2 * rim) / size, (down - 2 * rim) / rows)))
        width, height = cell * size, cell * rows
        corner = area.center() - QPointF(width, height) / 2
        return cls(size, cell, rim, QRectF(whole(corner.x()), whole(corner.y()), width, height))

    @property
    def rows(self) -> int:
        return round(self.grid.height() / self.cell)

    @property
    def has_coordinates(self) -> bool:
        return self.rim > _MINIATURE * _RIM_SHARE

    @property
    def frame(self) -> QRectF:
        return self.grid.adjusted(-self.rim, -self.rim, self.rim, self.rim)

    def rect(self, square: Square) -> QRectF:
        cell, grid = self.cell, self.grid
        return QRectF(grid.x() + square.column * cell, grid.y() + square.row * cell, cell, cell)

    def under(self, area: QRect) -> tuple[range, range]:
        """The columns and the rows that it touches. They may run past the board's edge."""

        def span(start: float, length: int) -> range:
            return range(
                math.floor((start - 1) / self.cell), math.ceil((start + length + 1) / self.cell)
            )

        left, top = area.x() - self.grid.x(), area.y() - self.grid.y()
        return span(left, area.width()), span(top, area.height())

    def square_at(self, point: QPointF) -> Square | None:
        offset = (point - self.grid.topLeft()) / self.cell
        square = Square(math.floor(offset.x()), math.floor(offset.y()))
        return square if square.within(self.size, self.rows) else None

    def paint_coordinates(
        self,
        painter: QPainter,
        colour: QColor,
        *,
        capitals: bool = False,
        from_bottom: bool = False,
    ) -> None:
        if not self.has_coordinates:
            return
        font = painter.font()
        font.setPixelSize(max(7, round(min(self.rim * 0.5, self.cell * 0.5, 18))))
        painter.setFont(font)
        painter.setPen(colour)
        grid, rim, cell, middle = self.grid, self.rim, self.cell, Qt.AlignmentFlag.AlignCenter
        for index in range(self.size):
            letter = ascii_lowercase[index].upper() if capitals else ascii_lowercase[index]
            for y in (grid.top() - rim, grid.bottom()):
                painter.drawText(QRectF(grid.left() + index * cell, y, cell, rim), middle, letter)
        for index in range(self.rows):
            for x in (grid.left() - rim, grid.right()):
                place = QRectF(x, grid.top() + index * cell, rim, cell)
                painter.drawText(
                    place, middle, str(self.rows - index if from_bottom else index + 1)
                )
