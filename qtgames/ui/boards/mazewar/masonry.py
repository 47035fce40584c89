"""Walls of stone blocks, at little more than the cost of a plain fill.

Mapping a picture onto each wall would take several frames' time. But a course of blocks has one
colour from top to bottom, so only a single row of pixels for each course is put into perspective,
and that row is the brush for the whole course.
"""

import math
from functools import cache
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from qtgames.client.mazewar.visibility import Eye, VisibleWalls, WallFace
from qtgames.ui.boards.materials import faded
from qtgames.ui.boards.mazewar.sprites import NIGHT

HALF_HEIGHT = 0.33

_COURSES = 6
_BLOCKS_A_CELL = 4
_CELLS, _TEXELS = 8, 240
"""How many cells the pattern runs for before it repeats, and the pixels that it has for each."""
_JOINT = 0.014
"""Half the height of the mortar between courses, where the wall runs from -1 to 1."""
_STONE = QColor(92, 132, 172)
_MORTAR = QBrush(QColor(12, 21, 36))
_SHADED_EDGE, _LIT_EDGE = QPen(faded(_MORTAR.color(), 0.85), 0), QPen(faded(_STONE, 0.5), 0)
_LAMPLIGHT = (0.9, 1.0, 0.97, 0.88, 0.77, 0.62)
"""On each course, from the top."""
_NIGHT, _PLAIN_STONE = QColor(NIGHT), _STONE.darker(135)
_SIDE_LIGHT = {True: 1.0, False: 0.8}
"""Walls that run north are lighter, which marks corners and helps with finding one's way."""
_NARROWEST_FACE, _SMALLEST_CELL = 8, 70
"""In pixels. The blocks of a wall that looks smaller would only shimmer, so it is plain."""


class Masonry:
    def __init__(self, area: QRectF, focal: float, ratio: float) -> None:
        self._area, self._focal, self._ratio = area, focal, ratio
        self._pixels = math.ceil((area.right() + 4) * ratio)
        joints = [2 * course / _COURSES - 1 for course in range(1, _COURSES)]

        def level(height: float) -> QTransform:
            """Puts the walls' outline at a height: -1 at the ceiling and 1 at the floor."""
            return QTransform(1, 0, 0, height, 0, area.center().y())

        self._tops = [level(-1), *(level(joint + _JOINT) for joint in joints)]
        self._bottoms = [*(level(joint - _JOINT) for joint in joints), level(1)]

    def paint(self, painter: QPainter, eye: Eye, visible: VisibleWalls) -> None:
        middle, focal = self._area.center().x(), self._focal
        outline, pieces = QPainterPath(), QPainterPath()
        for face in visible.faces:
            first, last = (
                QPointF(middle + edge.slope * focal, HALF_HEIGHT * focal / edge.depth)
                for edge in (face.edges[0], face.edges[-1])
            )
            (outline.lineTo if outline.elementCount() else outline.moveTo)(first)
            outline.lineTo(last)
            if last.x() - first.x() >= _NARROWEST_FACE:
                pieces.moveTo(first)
                pieces.lineTo(last)
        back = outline.toReversed()

        def fill(top: QTransform, bottom: QTransform, brush: QBrush) -> None:
            band = top.map(outline)
            band.connectPath(bottom.map(back))
            painter.fillPath(band, brush)

        # Smoothing is slow, so the fills go without, and thin lines cover their rough edges.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for top, bottom, row in zip(
            self._tops, self._bottoms, self._rows(eye, visible), strict=True
        ):
            fill(top, bottom, row)
        joints = list(zip(self._bottoms, self._tops[1:], strict=False))
        for above, below in joints:
            fill(above, below, _MORTAR)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for above, below in joints:
            painter.strokePath(above.map(pieces), _SHADED_EDGE)
            painter.strokePath(below.map(pieces), _LIT_EDGE)

    def _rows(self, eye: Eye, visible: VisibleWalls) -> list[QBrush]:
        rows = QImage(self._pixels, _COURSES, QImage.Format.Format_RGB32)
        rows.fill(NIGHT)
        with QPainter(rows) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for face in visible.faces:
                self._paint_face(painter, eye, face)
        brushes = []
        for course in range(_COURSES):
            row = rows.copy(0, course, self._pixels, 1)
            row.setDevicePixelRatio(self._ratio)
            brushes.append(QBrush(row))
        return brushes

    def _paint_face(self, painter: QPainter, eye: Eye, face: WallFace) -> None:
        first, last = face.edges[0], face.edges[-1]
        middle, focal = self._area.center().x() * self._ratio, self._focal * self._ratio
        left, right = middle + first.slope * focal, middle + last.slope * focal
        whole = QRectF(left, 0, right - left, _COURSES)
        if right - left < _NARROWEST_FACE or focal / min(first.depth, last.depth) < _SMALLEST_CELL:
            painter.fillRect(whole, _PLAIN_STONE)
        else:
            perspective = _perspective(eye, face, middle, focal)
            for course, blocks in enumerate(_courses()):
                blocks.setTransform(perspective)
                painter.fillRect(QRectF(left, course, right - left, 1), blocks)
        painter.fillRect(whole, _gloom(face, left, right))


def light_at(depth: float) -> float:
    return min(1, 1 / (0.9 + 0.16 * depth + 0.07 * depth * depth))


def _perspective(eye: Eye, face: WallFace, middle: float, focal: float) -> QTransform:
    """From the pattern to the screen. It is fixed to the maze, so that blocks stay put."""
    first = face.edges[0]
    right, depth = first.slope * first.depth, first.depth
    x, y = eye.place(right, depth)
    along, across = (y, x) if face.runs_north else (x, y)
    along += 3 * round(across)  # Or facing walls would mirror each other.
    step_right, step_depth = eye.locate(eye.x + (not face.runs_north), eye.y + face.runs_north)
    right, depth = right - along * step_right, depth - along * step_depth
    return QTransform(
        *((middle * step_depth + focal * step_right) / _TEXELS, 0, step_depth / _TEXELS),
        *(0, 1, 0),
        *(middle * depth + focal * right, 0, depth),
    )


def _gloom(face: WallFace, left: float, right: float) -> QColor | QLinearGradient:
    """What distance takes from a wall's light."""
    first, last, side = face.edges[0].depth, face.edges[-1].depth, _SIDE_LIGHT[face.runs_north]
    if right - left < 8 or abs(light_at(first) - light_at(last)) < 0.02:
        return faded(_NIGHT, 1 - side * light_at((first + last) / 2))
    gloom = QLinearGradient(left, 0, right, 0)
    for place in (0, 0.3, 0.7, 1):
        depth = 1 / ((1 - place) / first + place / last)
        gloom.setColorAt(place, faded(_NIGHT, 1 - side * light_at(depth)))
    return gloom


@cache
def _courses() -> list[QBrush]:
    chance = Random(1974)  # The same stones every time.
    return [QBrush(_course(course, chance)) for course in range(_COURSES)]


def _course(course: int, chance: Random) -> QImage:
    """Bevelled blocks of uneven tone, lit most under the lamp in the middle of each cell."""
    block = _TEXELS // _BLOCKS_A_CELL
    tones = [chance.uniform(0.8, 1.08) for _block in range(_CELLS * _BLOCKS_A_CELL)]
    edges = {0: 0.16, 1: 0.3, 2: 1.22, 3: 1.1, block - 2: 0.86, block - 1: 0.66}
    row = QImage(_CELLS * _TEXELS, 1, QImage.Format.Format_RGB32)
    red, green, blue = _STONE.red(), _STONE.green(), _STONE.blue()
    for x in range(row.width()):
        number, within = divmod(x + 1 + course % 2 * block // 2, block)
        lamp = 0.8 + 0.2 * math.cos(math.tau * x / _TEXELS)
        light = tones[number % len(tones)] * edges.get(within, 1) * lamp * _LAMPLIGHT[course]
        row.setPixel(x, 0, int(red * light) << 16 | int(green * light) << 8 | int(blue * light))
    return row
