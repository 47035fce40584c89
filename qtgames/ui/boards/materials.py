"""Wood and stones, drawn as vectors, and the pixmaps that they are cached in."""

import math
from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QRadialGradient,
)

_GRAIN_STRETCH = 8


def rendered(size: QSizeF, ratio: float, paint: Callable[[QPainter, QRectF], None]) -> QPixmap:
    """A picture at the screen's pixel ratio."""
    pixmap = QPixmap(
        max(1, math.ceil(size.width() * ratio)), max(1, math.ceil(size.height() * ratio))
    )
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )
        paint(painter, QRectF(QPointF(), size))
    return pixmap


def icon_of(paint: Callable[[QPainter, QRectF], None]) -> QIcon:
    pixmap = rendered(QSizeF(64, 64), 1, paint)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


def pen(colour: QColor | str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)


def faded(colour: QColor | str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def inset(area: QRectF, by: float) -> QRectF:
    return area.adjusted(by, by, -by, -by)


def paint_wood(painter: QPainter, area: QRectF, colour: QColor | str, radius: float) -> None:
    tone = QColor(colour)
    outline = QPainterPath()
    outline.addRoundedRect(area, radius, radius)
    light = QLinearGradient(area.topLeft(), area.bottomRight())
    light.setColorAt(0, tone.lighter(106))
    light.setColorAt(1, tone.darker(108))
    painter.fillPath(outline, light)
    painter.save()
    painter.setClipPath(outline)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    # The grain runs down the plank, so it looks the same drawn short and stretched, which is quick.
    short = QSizeF(area.width(), area.height() / _GRAIN_STRETCH)
    ratio = painter.deviceTransform().m11()
    grain = rendered(short, ratio, partial(_paint_grain, ink=tone.darker(190)))
    painter.drawPixmap(area, grain, QRectF(QPointF(), short * ratio))
    painter.restore()
    painter.strokePath(outline, pen(faded(tone.darker(220), 0.55), 1))


def _paint_grain(painter: QPainter, area: QRectF, ink: QColor) -> None:
    grain = Random(7)  # The same plank every time.
    width, height = area.width(), area.height() * _GRAIN_STRETCH
    painter.scale(1, 1 / _GRAIN_STRETCH)
    for _line in range(90):
        x, sway = grain.random() * width, (grain.random() - 0.5) * width * 0.05
        line = QPainterPath(QPointF(x, 0))
        line.cubicTo(
            QPointF(x + sway, height * 0.35),
            QPointF(x - sway, height * 0.7),
            QPointF(x + sway / 2, height),
        )
        faint = faded(ink, 0.02 + grain.random() * 0.05)
        painter.strokePath(line, pen(faint, width * (0.001 + grain.random() ** 3 * 0.007)))


def paint_stone(painter: QPainter, cell: QRectF, lit: str, shaded: str, fill: float = 0.9) -> None:
    """A lens-shaped piece lit from the upper left, with its shadow, within ``cell``."""
    radius = cell.width() * fill / 2
    spare = cell.width() / 2 - radius
    centre = cell.center()
    drop = min(spare / 2, radius * 0.1)
    shadow = QRadialGradient(centre + QPointF(drop, drop), radius + drop)
    shadow.setColorAt(0.82, faded("black", 0.45))
    shadow.setColorAt(1, faded("black", 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shadow)
    painter.drawEllipse(shadow.center(), shadow.radius(), shadow.radius())
    light = QRadialGradient(centre - QPointF(radius, radius) * 0.35, radius * 1.45)
    light.setColorAt(0, QColor(lit))
    light.setColorAt(1, QColor(shaded))
    painter.setBrush(light)
    painter.setPen(pen(faded(QColor(shaded).darker(140), 0.6), 0.7))
    painter.drawEllipse(centre, radius, radius)
