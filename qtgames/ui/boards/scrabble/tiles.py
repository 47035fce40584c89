"""Tiles, drawn as vectors and kept as pixmaps."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPixmap,
    QTransform,
)

from qtgames.games.scrabble.tile_sets import BLANK, plain
from qtgames.ui.boards.materials import faded, inset, pen, rendered


class Finish(NamedTuple):
    lit: str
    shaded: str
    edge: str
    ink: str = "#33261a"
    ring: str = ""


class Look(Enum):
    PLAIN = Finish("#fdf0cf", "#f1d9a2", "#b8934f")
    LATEST = Finish("#ffe08a", "#f7c452", "#b07d1c")
    DRAFT = Finish("#ffffff", "#e6f6f1", "#1c8577", "#0f4a43", ring="#22a08f")
    JUDGED = Finish("#f6f0ff", "#e0d4f7", "#7a5fb8", "#35245e", ring="#8a6fcb")
    BACK = Finish("#d9bd88", "#c9a96d", "#96743a")


class TileFace(NamedTuple):
    letter: str
    """Lower case for a blank that stands for a letter; empty for the back of a tile."""
    value: int
    look: Look


def lettering(font: QFont, text: str, height: float, weight: QFont.Weight) -> QPainterPath:
    """Text whose capitals are ``height`` tall, with the middle of its capitals at the origin."""
    return QTransform.fromScale(height, height).map(_outline(font.family(), text, weight))


@lru_cache(maxsize=256)
def _outline(family: str, text: str, weight: QFont.Weight) -> QPainterPath:
    """With capitals that are 1 tall."""
    font = QFont(family)
    font.setPixelSize(100)
    font.setWeight(weight)
    model, path = QPainterPath(), QPainterPath()
    model.addText(0, 0, font, "H")
    path.addText(0, 0, font, text)
    tall = model.boundingRect().height() or 70
    path.translate(-path.boundingRect().center().x(), tall / 2)
    return QTransform.fromScale(1 / tall, 1 / tall).map(path)


def write(
    painter: QPainter,
    text: str,
    centre: QPointF,
    height: float,
    colour: QColor | str,
    widest: float = 0,
) -> None:
    """Bold capitals, narrowed if they would be wider than ``widest``."""
    path = lettering(painter.font(), text, height, QFont.Weight.Bold)
    if widest and (width := path.boundingRect().width()) > widest:
        path = QTransform.fromScale(widest / width, 1).map(path)
    painter.fillPath(path.translated(centre), QColor(colour))


def paint_tile(painter: QPainter, cell: QRectF, face: TileFace) -> None:
    side, finish = cell.width(), face.look.value
    body, radius = inset(cell, max(0.5, side * 0.025)), side * 0.14
    top = body.adjusted(0, 0, 0, -side * 0.06)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(finish.edge))
    painter.drawRoundedRect(body, radius, radius)
    light = QLinearGradient(top.topLeft(), top.bottomLeft())
    light.setColorAt(0, QColor(finish.lit))
    light.setColorAt(1, QColor(finish.shaded))
    width = max(1.5, side * 0.055) if finish.ring else max(0.6, side * 0.015)
    painter.setBrush(light)
    painter.setPen(pen(finish.ring or faded(finish.edge, 0.7), width))
    painter.drawRoundedRect(inset(top, width / 2), radius - width / 2, radius - width / 2)
    if face.letter.islower() or face.letter == BLANK:
        _paint_blank(painter, top, face)
    elif face.letter:
        digits = len(str(face.value))
        centre = top.center() - QPointF(side * (0.03 + 0.03 * digits), side * 0.02)
        letters = plain(face.letter)
        height, widest = (0.44, 0.52) if len(letters) == 1 else (0.35, 0.6)
        write(painter, letters, centre, side * height, finish.ink, side * widest)
        corner = top.bottomRight() - QPointF(side * (0.12 + 0.045 * digits), side * 0.18)
        write(painter, str(face.value), corner, max(5, side * 0.17), finish.ink, side * 0.24)


def _paint_blank(painter: QPainter, top: QRectF, face: TileFace) -> None:
    """A ring where the others have a value, so that colour is not the only cue."""
    side, ink = top.width(), "#b3362b"
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(faded(ink, 0.3 if face.letter == BLANK else 0.8), max(1, side * 0.04)))
    painter.drawEllipse(top.center(), side * 0.35, side * 0.35)
    if face.letter != BLANK:
        letters = plain(face.letter.upper())
        height = 0.38 if letters.isascii() and len(letters) == 1 else 0.3
        write(painter, letters, top.center(), side * height, ink, side * 0.48)
    if face.value:
        corner = top.bottomRight() - QPointF(side, side) * 0.13
        write(painter, str(face.value), corner, side * 0.15, ink, side * 0.2)


class Sprites:
    """Cleared by its owner whenever the sizes change."""

    def __init__(self) -> None:
        self._made: dict[tuple[TileFace, float, float], QPixmap] = {}

    def clear(self) -> None:
        self._made.clear()

    def draw(self, painter: QPainter, place: QRectF, face: TileFace, side: float) -> None:
        """``side`` is the size at which it is kept; ``place`` differs only while it moves."""
        ratio = painter.device().devicePixelRatioF()
        if (sprite := self._made.get((face, side, ratio))) is None:
            sprite = rendered(QSizeF(side, side), ratio, lambda on, at: paint_tile(on, at, face))
            self._made[face, side, ratio] = sprite
        painter.drawPixmap(place, sprite, QRectF(sprite.rect()))
