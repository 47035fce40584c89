"""How a verdict looks. Each has a sign as well as a colour."""

from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter

from qtgames.games.appraisal import Verdict
from qtgames.ui.boards.materials import icon_of

COLOURS: dict[Verdict, str] = {
    "best": "#1b8046",
    "good": "#66707d",
    "mistake": "#b86a00",
    "blunder": "#c2301f",
}
"""White text can be read on each."""
_SIGNS: dict[Verdict, str] = {"best": "\u2605", "good": "\u2713", "mistake": "?", "blunder": "??"}


def paint_disc(painter: QPainter, rect: QRectF, colour: str, text: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawEllipse(rect)
    paint_sign(painter, rect, text)


def paint_sign(painter: QPainter, rect: QRectF, text: str) -> None:
    font = painter.font()
    font.setBold(True)
    font.setPixelSize(max(6, round(rect.height() * (0.66 if len(text) < 2 else 0.52))))
    painter.setFont(font)
    painter.setPen(QColor("white"))
    painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)


def paint_verdict(painter: QPainter, rect: QRectF, verdict: Verdict) -> None:
    paint_disc(painter, rect, COLOURS[verdict], _SIGNS[verdict])


@cache
def verdict_icon(verdict: Verdict) -> QIcon:
    return icon_of(lambda painter, cell: paint_verdict(painter, cell, verdict))
