"""A person's initial on a disc of their colour."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap

from qtgames.client.colours import colour_of, initial_of

_PIXELS = 84


@lru_cache(maxsize=256)
def avatar(name: str) -> QIcon:
    """When selected it shows a tick, so that colour is not the only cue."""
    icon = QIcon()
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
        pixmap = QPixmap(_PIXELS, _PIXELS)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            _paint(painter, name, ticked=mode is QIcon.Mode.Selected)
        icon.addPixmap(pixmap, mode)
    return icon


@lru_cache(maxsize=256)
def plain_avatar(name: str) -> QIcon:
    """For a list in which choosing a row is not choosing the person."""
    icon, pixmap = QIcon(), avatar(name).pixmap(_PIXELS)
    for mode in (QIcon.Mode.Normal, QIcon.Mode.Selected):
        icon.addPixmap(pixmap, mode)
    return icon


def _paint(painter: QPainter, name: str, *, ticked: bool) -> None:
    disc = QRectF(0, 0, _PIXELS, _PIXELS)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour_of(name, ())))
    painter.drawEllipse(disc)
    painter.setPen(QPen(QColor("white"), _PIXELS / 10, c=Qt.PenCapStyle.RoundCap))
    if ticked:
        corners = (0.29, 0.52), (0.44, 0.67), (0.71, 0.36)
        painter.drawPolyline([QPointF(x, y) * _PIXELS for x, y in corners])
    else:
        font = painter.font()
        font.setPixelSize(_PIXELS // 2)
        font.setBold(True)
        painter.setFont(font)
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, initial_of(name))
