"""What is drawn over the board and the rack: the arrow, outlines, the score and the cover."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from qtgames.games.squares import Square
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.materials import faded, inset, pen
from qtgames.ui.boards.scrabble.tiles import write
from qtgames.ui.toolkit.theme import Colours

_ARROW = ((-5, -1.6), (0, -1.6), (0, -5), (5.6, 0), (0, 5), (0, 1.6), (-5, 1.6))


def paint_caret(
    painter: QPainter, cell: QRectF, colours: Colours, *, across: bool, free: bool
) -> None:
    """On a tile the arrow shrinks to a corner, so that the letter can still be read."""
    side, centre = cell.width(), cell.center()
    painter.setPen(pen(colours.accent, max(2, side * 0.07)))
    painter.setBrush(QColor(colours.accent) if free else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(inset(cell, side * 0.05), side * 0.12, side * 0.12)
    unit = side * (0.052 if free else 0.024)
    painter.setPen(Qt.PenStyle.NoPen)
    if not free:
        centre = cell.topRight() + QPointF(-side, side) * 0.1
        painter.setBrush(QColor(colours.accent))
        painter.drawEllipse(centre, side * 0.21, side * 0.21)
    painter.setBrush(QColor(colours.on_accent))
    points = (QPointF(x, y) if across else QPointF(y, x) for x, y in _ARROW)
    painter.drawPolygon(QPolygonF([centre + point * unit for point in points]))


def paint_target(painter: QPainter, cell: QRectF, colour: str, strength: float) -> None:
    painter.setPen(pen(faded(colour, strength), max(1.5, cell.width() * 0.06)))
    painter.setBrush(faded(colour, strength * 0.3))
    painter.drawRoundedRect(inset(cell, 1.5), cell.width() * 0.12, cell.width() * 0.12)


def paint_outline(
    painter: QPainter, board: Geometry, words: Iterable[tuple[Square, ...]], colour: str
) -> None:
    """One line around all the words of a play."""
    shape, radius = QPainterPath(), board.cell * 0.16
    for squares in words:
        one = QPainterPath()
        one.addRoundedRect(board.rect(squares[0]).united(board.rect(squares[-1])), radius, radius)
        shape = shape.united(one)
    painter.strokePath(shape, pen(colour, max(1.5, board.cell * 0.06)))


def paint_score(
    painter: QPainter, board: Geometry, square: Square, points: int, fill: str, ink: str
) -> None:
    """A tag on the upper right corner of a word's last square."""
    text, height = str(points), max(14.0, board.cell * 0.5)
    tag = QRectF(0, 0, height * (0.65 + 0.42 * len(text)), height)
    tag.moveCenter(board.rect(square).topRight() + QPointF(height * 0.2, -height * 0.08))
    tag.moveRight(min(tag.right(), board.frame.right()))
    painter.setPen(pen(faded(ink, 0.9), 1))
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(tag, height / 2, height / 2)
    write(painter, text, tag.center(), height * 0.5, ink)


def paint_shadow(painter: QPainter, tile: QRectF) -> None:
    """Under a tile that is in the air."""
    side = tile.width()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded("black", 0.07))
    for spread in (0.0, 0.03, 0.06, 0.09):
        shade = inset(tile, side * (0.03 - spread)).translated(side * 0.03, side * 0.1)
        painter.drawRoundedRect(shade, side * (0.14 + spread), side * (0.14 + spread))


def paint_notice(painter: QPainter, area: QRectF, text: str, colours: Colours | None) -> None:
    """Words on the rack. With ``colours`` they look like the button that they are."""
    if area.height() > area.width():
        painter.save()
        painter.translate(area.topRight())
        painter.rotate(90)
        paint_notice(painter, QRectF(0, 0, area.height(), area.width()), text, colours)
        painter.restore()
        return
    font = painter.font()
    font.setPixelSize(max(10, round(area.height() * 0.3)))
    font.setBold(colours is not None)
    painter.setFont(font)
    metrics = painter.fontMetrics()
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, int(area.width() * 0.9))
    if colours is not None:
        pill = QRectF(
            0, 0, metrics.horizontalAdvance(text) + area.height() * 0.5, area.height() * 0.6
        )
        pill.moveCenter(area.center())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent))
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
    painter.setPen(QColor(colours.on_accent if colours else "#f3e3c6"))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
