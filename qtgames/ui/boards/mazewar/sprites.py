"""The colour that is each player's own, and the shapes that tell you, people and robots apart."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QIcon,
    QPainter,
    QPixmap,
    QPolygonF,
    QRadialGradient,
    QTransform,
)

from qtgames.client.colours import colours_of
from qtgames.client.mazewar.motion import Burst, Kind
from qtgames.ui.boards.materials import faded, icon_of, pen, rendered

NIGHT = "#080d18"
NEON = "#6fd8f2"
PALE = "#d5deea"

_NAME_EMS = 9


@lru_cache(maxsize=8)
def player_colours(members: tuple[str, ...]) -> Mapping[str, str]:
    """Those of their cards, made bright enough for a dark maze. Whoever has left is pale."""
    cards = {name: QColor(colour) for name, colour in colours_of(members).items()}
    lit = {name: QColor.fromHsv(c.hue(), c.saturation(), 240).name() for name, c in cards.items()}
    return defaultdict(lambda: PALE, lit)


def polygon(*points: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


_SPARKS = [
    QTransform()
    .rotate(12 + 30 * spark)
    .scale(1, 1 - 0.14 * (spark % 3))
    .map(polygon((0, 1), (0.035, 0.85), (0, 0.55), (-0.035, 0.85)))
    for spark in range(12)
]


def around(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


def paint_marker(painter: QPainter, kind: Kind, tint: str) -> None:
    """Seen from above and facing up, with radius 1: an arrowhead, an eyeball or a tank."""
    colour = QColor(tint)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if kind is Kind.ME:
        painter.drawPolygon(polygon((0, -1.05), (0.88, 0.9), (0, 0.42), (-0.88, 0.9)))
        painter.setBrush(faded("white", 0.45))
        painter.drawPolygon(polygon((0, -1.05), (0, 0.42), (-0.88, 0.9)))
    elif kind is Kind.PERSON:
        painter.drawPolygon(polygon((0, -1.1), (0.62, -0.28), (-0.62, -0.28)))
        painter.drawEllipse(QPointF(0, 0.18), 0.77, 0.77)
        painter.setBrush(QColor("white"))
        painter.drawEllipse(QPointF(0, -0.08), 0.42, 0.42)
        painter.setBrush(QColor(NIGHT))
        painter.drawEllipse(QPointF(0, -0.24), 0.22, 0.22)
    else:
        painter.drawRect(QRectF(-0.15, -1.1, 0.3, 0.9))
        painter.drawRoundedRect(QRectF(-0.6, -0.42, 1.2, 1.2), 0.12, 0.12)
        painter.setBrush(colour.darker(150))
        for left in (-0.9, 0.56):
            painter.drawRoundedRect(QRectF(left, -0.58, 0.34, 1.5), 0.12, 0.12)
        painter.setBrush(QColor("#fff1c9"))
        painter.drawRect(QRectF(-0.38, -0.24, 0.76, 0.26))


@lru_cache(maxsize=32)
def badge(kind: Kind, colour: str) -> QIcon:
    def paint(painter: QPainter, area: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(NIGHT))
        painter.drawRoundedRect(area, 14, 14)
        painter.translate(area.center())
        painter.scale(24, 24)
        paint_marker(painter, kind, colour)

    return icon_of(paint)


@lru_cache(maxsize=16)
def _glow(colour: str) -> QPixmap:
    def paint(painter: QPainter, area: QRectF) -> None:
        light = QRadialGradient(area.center(), area.width() / 2)
        for place, opacity in ((0, 0.85), (0.3, 0.42), (0.65, 0.1), (1, 0)):
            light.setColorAt(place, faded(colour, opacity))
        painter.fillRect(area, light)

    return rendered(QSizeF(256, 256), 1, paint)


def paint_glow(painter: QPainter, area: QRectF, colour: str, opacity: float = 1) -> None:
    glow = _glow(colour)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Or Qt scales it the slow way.
    painter.setOpacity(opacity)
    painter.drawPixmap(area, glow, QRectF(glow.rect()))
    painter.restore()


def paint_burst(painter: QPainter, centre: QPointF, size: float, burst: Burst, colour: str) -> None:
    """A flash, and sparks that fly out to ``size``."""
    left = 1 - burst.age
    reach = size * (0.25 + 0.75 * (1 - left**3))
    paint_glow(painter, around(centre, reach), colour, left)
    paint_glow(painter, around(centre, size * 0.5 * left), "white", left)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(QColor(colour).lighter(135), left))
    painter.save()
    painter.translate(centre)
    painter.scale(reach, reach)
    for spark in _SPARKS[:: 1 if burst.fatal else 2]:
        painter.drawConvexPolygon(spark)
    painter.restore()


@lru_cache(maxsize=128)
def tag(text: str, colour: str, pixels: int, ratio: float, ems: int = _NAME_EMS) -> QPixmap:
    """Text on a dark pill, which reads against any part of the maze."""
    font = QFont()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold)
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, ems * pixels)
    size = QSizeF(metrics.horizontalAdvance(text) + pixels, metrics.height() + pixels * 0.2)

    def paint(painter: QPainter, area: QRectF) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(NIGHT, 0.74))
        painter.drawRoundedRect(area, area.height() / 2, area.height() / 2)
        painter.setFont(font)
        painter.setPen(pen(QColor(colour).lighter(125), 1))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)

    return rendered(size, ratio, paint)


def placed(picture: QPixmap, foot: QPointF, within: QRectF) -> QRectF:
    """Where a picture goes to stand on ``foot``, moved as far as it must to stay ``within``."""
    size = picture.deviceIndependentSize()
    left = max(within.left(), min(foot.x() - size.width() / 2, within.right() - size.width()))
    top = max(within.top(), min(foot.y() - size.height(), within.bottom() - size.height()))
    return QRectF(QPointF(round(left), round(top)), size)
