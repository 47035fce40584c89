"""What never moves: the wooden frame, the squares with their premiums, and the rack."""

import math
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import CENTRE, SIZE, Premium, premium
from qtgames.games.squares import Square
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.materials import faded, inset, paint_wood
from qtgames.ui.boards.scrabble.layout import Layout
from qtgames.ui.boards.scrabble.tiles import write


class _SquareStyle(NamedTuple):
    kind: str
    light: tuple[str, str]
    """Its colour, and that of its label."""
    dark: tuple[str, str]


_SQUARES = {
    Premium(): _SquareStyle("", ("#e2e3d8", ""), ("#2f353d", "")),
    Premium(2, 1): _SquareStyle(_("DL"), ("#b4d8e8", "#27596f"), ("#35586b", "#bfe2f2")),
    Premium(3, 1): _SquareStyle(_("TL"), ("#3f82b3", "#ffffff"), ("#27649c", "#e3f1ff")),
    Premium(1, 2): _SquareStyle(_("DW"), ("#f2bfb5", "#8a3527"), ("#74464a", "#ffd5cf")),
    Premium(1, 3): _SquareStyle(_("TW"), ("#c9503e", "#ffffff"), ("#a83c31", "#ffece8")),
}
_ENGRAVED = "#f3e3c6"
_WOOD = ("#7d5636", "#4d3625")
"""In the light theme, and in the dark."""


def paint_background(painter: QPainter, layout: Layout, *, dark: bool) -> None:
    paint_squares(painter, layout.board, dark=dark)
    paint_coordinates(painter, layout.board)
    _paint_rack(painter, layout, _WOOD[dark])


def paint_squares(painter: QPainter, board: Geometry, *, dark: bool) -> None:
    cell = board.cell
    paint_wood(painter, board.frame, _WOOD[dark], cell * 0.35)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#1b1e23" if dark else "#faf8f1"))
    gap = max(0.5, round(cell * 0.06) / 2)
    painter.drawRoundedRect(inset(board.grid, -gap), cell * 0.14, cell * 0.14)
    for square in (Square(*pair) for pair in product(range(SIZE), repeat=2)):
        style, place = _SQUARES[premium(square)], board.rect(square)
        fill, ink = style.dark if dark else style.light
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(inset(place, gap), cell * 0.12, cell * 0.12)
        if square == CENTRE:
            painter.setBrush(QColor(ink))
            painter.drawPolygon(star(place.center(), cell * 0.34))
        elif style.kind:
            write(painter, style.kind, place.center(), cell * 0.26, ink, cell * 0.7)


def star(centre: QPointF, radius: float) -> QPolygonF:
    angles = ((math.pi * n / 5, 0.42 if n % 2 else 1) for n in range(10))
    return QPolygonF(
        [centre + QPointF(math.sin(a), -math.cos(a) + 0.07) * radius * far for a, far in angles]
    )


def paint_coordinates(painter: QPainter, board: Geometry) -> None:
    height, ink, out = (
        max(6, min(board.rim, board.cell * 0.6) * 0.42),
        faded(_ENGRAVED, 0.85),
        board.rim * 0.53,
    )
    for index in range(SIZE):
        centre = board.rect(Square(index, index)).center()
        for y in (board.grid.top() - out, board.grid.bottom() + out):
            write(painter, chr(ord("A") + index), QPointF(centre.x(), y), height, ink)
        for x in (board.grid.left() - out, board.grid.right() + out):
            write(painter, str(index + 1), QPointF(x, centre.y()), height, ink, board.rim * 0.68)


def _paint_rack(painter: QPainter, layout: Layout, wood: str) -> None:
    rack, radius = layout.rack, layout.board.cell * 0.3
    paint_wood(painter, rack, wood, radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded("black", 0.24))
    painter.drawRoundedRect(inset(layout.slots, -1), radius * 0.8, radius * 0.8)
    if layout.upright:
        return
    ledge = QRectF(layout.slots.bottomLeft(), QPointF(layout.slots.right(), rack.bottom()))
    painter.setBrush(faded("white", 0.16))
    painter.drawRoundedRect(inset(ledge, ledge.height() * 0.38), 1, 1)
