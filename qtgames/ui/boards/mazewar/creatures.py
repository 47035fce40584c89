"""Opponents as they look in the corridor: an eyeball for a person, as in 1974, and a robot's head.

Each is drawn about the origin with radius 1. Its eye shows which way it faces, and from behind,
where there is no eye to see, it wears chevrons.
"""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QRadialGradient

from qtgames.client.mazewar.motion import Kind
from qtgames.ui.boards.materials import faded
from qtgames.ui.boards.mazewar.sprites import NIGHT, polygon

_HALF_HEAD = 0.8
_GLANCE = 0.6
"""Radians by which an eye in profile is turned to the viewer, or its pupil would not show."""
_RING = [(math.cos(step * math.tau / 32), math.sin(step * math.tau / 32)) for step in range(32)]
_CHEVRON = polygon((0, -0.3), (0.45, 0.05), (0.45, 0.25), (0, -0.1), (-0.45, 0.25), (-0.45, 0.05))


def paint(painter: QPainter, kind: Kind, colour: str, turn: float) -> None:
    """``turn`` is in degrees: 0 faces away, 90 to the right, and 180 straight at the viewer."""
    painter.setPen(Qt.PenStyle.NoPen)
    paint_body = _paint_robot if kind is Kind.ROBOT else _paint_eyeball
    paint_body(painter, QColor(colour), math.radians(turn))


def _paint_eyeball(painter: QPainter, colour: QColor, turn: float) -> None:
    turn += _GLANCE * math.sin(turn)
    right, towards = math.sin(turn), -math.cos(turn)
    light = QRadialGradient(QPointF(-0.35, -0.45), 1.6)
    for place, tone in ((0, colour.lighter(140)), (0.45, colour), (1, colour.darker(330))):
        light.setColorAt(place, tone)
    painter.setBrush(light)
    painter.drawEllipse(QPointF(), 1, 1)
    if towards < -0.35:
        _paint_back(painter, colour, -right * 0.8, -towards)
        return
    for tone, spread in (
        (colour.darker(260), 0.94),
        (QColor("#fbf7ff"), 0.86),
        (colour.darker(150), 0.5),
        (QColor(NIGHT), 0.27),
    ):
        painter.setBrush(tone)
        painter.drawPolygon(polygon(*_cap(spread, right, towards)))
    painter.setBrush(faded("white", 0.9))
    painter.drawEllipse(QPointF(right * 0.85 - 0.14 * towards, -0.17), 0.1 * abs(towards), 0.1)


def _cap(spread: float, right: float, towards: float) -> list[tuple[float, float]]:
    """The outline of a round patch on the ball. What is past the rim is drawn along the rim."""
    out, radius = math.cos(spread), math.sin(spread)
    points = []
    for across, up in _RING:
        x, y = out * right + radius * across * towards, radius * up
        hidden = out * towards - radius * across * right < 0
        points.append((math.copysign(math.sqrt(1 - y * y), right) if hidden else x, y))
    return points


def _paint_robot(painter: QPainter, colour: QColor, turn: float) -> None:
    painter.setBrush(colour.darker(170))
    painter.drawRect(QRectF(-0.04, -1.05, 0.08, 0.4))
    painter.drawPolygon(polygon((-0.45, 0.7), (0.45, 0.7), (0.22, 1), (-0.22, 1)))
    painter.setBrush(QColor("#fff1c9"))
    painter.drawEllipse(QPointF(0, -1.05), 0.1, 0.1)
    if math.cos(turn) > -0.5:
        _paint_gun(painter, math.sin(turn))
    for side in range(4):
        right, towards = math.sin(turn + side * math.pi / 2), -math.cos(turn + side * math.pi / 2)
        if towards > 0.02:
            painter.save()
            painter.translate(right * _HALF_HEAD, 0)
            painter.scale(towards, 1)
            _paint_panel(painter, colour.darker(round(160 - 60 * towards)), side)
            painter.restore()


def _paint_gun(painter: QPainter, right: float) -> None:
    painter.setBrush(QColor("#aab6c8"))
    painter.drawRect(QRectF(0, 0.26, right * 1.4, 0.24).normalized())
    painter.setBrush(QColor("#e4ebf5"))
    painter.drawRect(QRectF(right * 1.25, 0.2, right * 0.2, 0.36).normalized())


def _paint_panel(painter: QPainter, colour: QColor, side: int) -> None:
    """``side`` counts clockwise from the face."""
    light = QLinearGradient(0, -0.75, 0, 0.75)
    light.setColorAt(0, colour.lighter(118))
    light.setColorAt(1, colour.darker(190))
    painter.setBrush(light)
    painter.drawRoundedRect(QRectF(-_HALF_HEAD, -0.75, 2 * _HALF_HEAD, 1.5), 0.14, 0.14)
    painter.setBrush(QColor(NIGHT))
    if side == 2:
        _paint_back(painter, colour, 0, 1)
    elif side == 0:
        painter.drawRoundedRect(QRectF(-0.66, -0.48, 1.32, 0.5), 0.18, 0.18)
        painter.drawEllipse(QPointF(0, 0.38), 0.22, 0.22)
        painter.setBrush(QColor("#fff1c9"))
        for x in (-0.3, 0.3):
            painter.drawEllipse(QPointF(x, -0.23), 0.16, 0.15)
    else:
        painter.scale(1 if side == 1 else -1, 1)
        painter.drawPolygon(polygon((0.8, -0.48), (0.8, 0.02), (0.1, 0.02), (0.3, -0.48)))
        painter.setBrush(QColor("#fff1c9"))
        painter.drawEllipse(QPointF(0.62, -0.23), 0.12, 0.15)
        painter.setBrush(colour.darker(220))
        painter.drawEllipse(QPointF(-0.35, 0.1), 0.22, 0.22)


def _paint_back(painter: QPainter, colour: QColor, x: float, width: float) -> None:
    painter.translate(x, -0.15)
    painter.scale(width, 1)
    painter.setBrush(colour.darker(260))
    painter.drawPolygon(_CHEVRON)
    painter.drawPolygon(_CHEVRON.translated(0, 0.36))
