"""The marks that boards share: the last move, wins, hints, forbidden points and the cursor."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from qtgames.games.lines import SquareLine
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.materials import faded, inset, pen

_GOLD = "#ffd23f"


def paint_glow(painter: QPainter, geometry: Geometry, lines: Sequence[SquareLine]) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    radius = geometry.cell * (0.8 if geometry.size > 8 else 0.6)
    for square in {square for line in lines for square in line}:
        glow = QRadialGradient(geometry.rect(square).center(), radius)
        glow.setColorAt(0.5, faded(_GOLD, 0.9 if geometry.size > 3 else 0.4))
        glow.setColorAt(1, faded(_GOLD, 0))
        painter.setBrush(glow)
        painter.drawEllipse(glow.center(), radius, radius)


def paint_strikes(painter: QPainter, geometry: Geometry, lines: Sequence[SquareLine]) -> None:
    if not lines:
        return
    width = max(2.5, min(geometry.cell * 0.1, geometry.grid.width() * 0.018))
    strikes = [
        QLineF(geometry.rect(run[0]).center(), geometry.rect(run[-1]).center()) for run in lines
    ]
    for colour, thickness in ((faded("#4a2c00", 0.8), width + 2), (QColor(_GOLD), width)):
        painter.setPen(pen(colour, thickness))
        for strike in strikes:
            painter.drawLine(strike)


def paint_dot(painter: QPainter, cell: QRectF, colour: QColor) -> None:
    painter.setPen(pen(colour, max(1.5, cell.width() * 0.055)))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(inset(cell, cell.width() * 0.33))


def paint_ring(painter: QPainter, cell: QRectF, colour: QColor) -> None:
    dashed = pen(colour, max(1.5, min(4, cell.width() * 0.05)))
    dashed.setDashPattern([2, 2.4])
    painter.setPen(dashed)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(inset(cell, cell.width() * 0.1))


def paint_cross(painter: QPainter, cell: QRectF) -> None:
    box = inset(cell, cell.width() * 0.33)
    width = max(2.0, cell.width() * 0.08)
    for colour, thickness in ((faded("white", 0.6), width + 2), (QColor("#b3140e"), width)):
        painter.setPen(pen(colour, thickness))
        painter.drawLine(box.topLeft(), box.bottomRight())
        painter.drawLine(box.topRight(), box.bottomLeft())


def paint_cursor(painter: QPainter, cell: QRectF) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    corner = cell.width() * 0.14
    for colour, width in (("white", 4.5), ("#0a5bd3", 2.5)):
        painter.setPen(pen(colour, width))
        painter.drawRoundedRect(inset(cell, 1.5), corner, corner)
