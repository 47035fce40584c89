"""The view down the corridor, through one player's eyes."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPen

from qtgames.games.mazewar.rules.maze import Walls
from qtgames.ui.boards.materials import faded
from qtgames.ui.boards.mazewar import creatures, sprites
from qtgames.ui.boards.mazewar.motion import Burst, Figure, Scene, Shot
from qtgames.ui.boards.mazewar.sprites import COLOURS, NEON, NIGHT, around
from qtgames.ui.boards.mazewar.visibility import Edge, Eye, VisibleWalls, WallFace, look

_HALF_HEIGHT = 0.33
_NEAREST = 0.5
_LAMP_RANGE = 8
_LAMP_AND_POOL = ((0.09, -_HALF_HEIGHT, "#f2fdff"), (0.26, _HALF_HEIGHT, "#35608f"))
_BANDS = ((0.13, 0.15, NEON, 0.16), (0.84, 1, NIGHT, 0.3))
"""A stripe and a skirting, by their share of the way down the wall."""
_BODY = 0.2
_WALL_TONES = {True: (50, 92, 134), False: (36, 70, 110)}
"""Walls that run north are lighter, which marks corners and helps with finding one's way."""
_DARK = tuple(bytes.fromhex(NIGHT[1:]))


class Corridor:
    def __init__(self, walls: Walls, area: QRectF, ratio: float) -> None:
        self._walls, self._area, self._ratio = walls, area, ratio
        self._focal = max(1.0, min(area.height() * 1.02, area.width() * 0.68))
        self._x, self._y = area.center().x(), area.center().y()
        self._widest = (area.width() / 2 + 4) / self._focal
        self._backdrop = self._by_height("#0f1a2c", NIGHT, "#1b2c46", 0.03)
        self._trim = self._by_height(NEON, "#1c3a52", NEON, 0.02)

    def _by_height(self, top: str, horizon: str, bottom: str, haze: float) -> QBrush:
        """On the floor and the ceiling, what is nearer the horizon is further off in the dark."""
        shade = QLinearGradient(self._area.topLeft(), self._area.bottomLeft())
        for place, colour in ((0.25, top), (0.5 - haze, horizon)):
            shade.setColorAt(place, QColor(colour))
        for place, colour in ((0.5 + haze, horizon), (0.8, bottom)):
            shade.setColorAt(place, QColor(colour))
        return QBrush(shade)

    def paint(self, painter: QPainter, scene: Scene, viewer: Figure | None) -> None:
        painter.save()
        painter.setClipRect(self._area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(self._area, self._backdrop)
        if viewer is not None:
            eye = Eye(viewer.pose)
            visible = look(self._walls, eye, self._widest)
            self._paint_maze(painter, eye, visible)
            things = sorted(self._things(painter, scene, viewer, eye), key=lambda one: -one[1])
            for x, depth, radius, paint in things:
                if gap := visible.opening((x - radius) / depth, (x + radius) / depth, depth):
                    left, right = (self._x + slope * self._focal for slope in gap)
                    strip = QRectF(left, self._area.top(), right - left, self._area.height())
                    painter.setClipRect(strip & self._area)
                    paint(self._project(x, depth, 0), self._focal / depth)
        painter.restore()

    def _project(self, x: float, depth: float, drop: float) -> QPointF:
        scale = self._focal / depth
        return QPointF(self._x + x * scale, self._y + drop * scale)

    def _upright(self, edge: Edge) -> QLineF:
        x, half = self._x + edge.slope * self._focal, _HALF_HEIGHT * self._focal / edge.depth
        return QLineF(x, self._y - half, x, self._y + half)

    # The maze

    def _paint_maze(self, painter: QPainter, eye: Eye, visible: VisibleWalls) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_lamps(painter, eye, visible)
        # Smoothing is slow, and the trim covers the rough edges.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        outlines = [(self._upright(f.edges[0]), self._upright(f.edges[-1])) for f in visible.faces]
        ends = [end for outline in outlines for end in outline]
        painter.setBrush(self._shading(visible))
        painter.drawPolygon([end.p1() for end in ends] + [end.p2() for end in reversed(ends)])
        for top, bottom, colour, opacity in _BANDS:
            painter.setBrush(faded(colour, opacity))
            band = [end.pointAt(top) for end in ends] + [end.pointAt(bottom) for end in ends[::-1]]
            painter.drawPolygon(band)
        painter.setPen(QPen(faded(NIGHT, 0.3), 0))
        joints = [edge for face in visible.faces for edge in face.edges[1:-1]]
        painter.drawLines([self._upright(edge) for edge in joints if edge.depth < _LAMP_RANGE])
        for one, other in pairwise(visible.faces):
            corner = min(one.edges[-1], other.edges[0], key=lambda edge: edge.depth)
            painter.setPen(QPen(faded(NEON, 0.12 + 0.6 * _light(corner.depth)), 0))
            painter.drawLine(self._upright(corner))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        trim = [QLineF(left.p1(), right.p1()) for left, right in outlines]
        trim += [QLineF(left.p2(), right.p2()) for left, right in outlines]
        painter.setPen(QPen(self._trim, 0))
        for pixel in range(round(1.4 * self._ratio + 0.2)):  # Far quicker than one wide line.
            painter.drawLines([line.translated(0, (pixel - 0.5) / self._ratio) for line in trim])

    def _paint_lamps(self, painter: QPainter, eye: Eye, visible: VisibleWalls) -> None:
        """One in the ceiling of each cell with its light below, to count the cells by."""
        diagonals = [
            eye.locate(eye.x + x, eye.y + y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        for column, row in visible.cells:
            right, depth = eye.locate(column, row)
            for half, drop, colour in _LAMP_AND_POOL if _NEAREST < depth < _LAMP_RANGE else ():
                painter.setBrush(faded(colour, (1 - depth / _LAMP_RANGE) ** 1.5))
                corners = [(right + x * half, depth + z * half) for x, z in diagonals]
                painter.drawConvexPolygon([self._project(x, z, drop) for x, z in corners])

    def _shading(self, visible: VisibleWalls) -> QBrush:
        """A wall has one colour from top to bottom, so one row of pixels shades all of them."""
        pixels = math.ceil((self._area.right() + 4) * self._ratio)
        row = QImage(pixels, 1, QImage.Format.Format_RGB32)
        row.fill(NIGHT)
        with QPainter(row) as painter:
            for face in visible.faces:
                first, last = face.edges[0], face.edges[-1]
                left, right = (self._upright(edge).x1() * self._ratio for edge in (first, last))
                painter.fillRect(QRectF(left, 0, right - left, 1), _shade(face, left, right))
        row.setDevicePixelRatio(self._ratio)
        return QBrush(row)

    # What is in it

    def _things(
        self, painter: QPainter, scene: Scene, viewer: Figure, eye: Eye
    ) -> Iterator[tuple[float, float, float, Callable[[QPointF, float], None]]]:
        """For each: how far right, how far ahead, how wide, and how to paint it at a scale."""
        things = [
            (*one.pose[:2], 0.4, partial(self._paint_figure, painter, one, eye))
            for one in scene.figures
            if one is not viewer
        ]
        things += [(*one.pose[:2], 0.2, partial(_paint_shot, painter, one)) for one in scene.shots]
        things += [(one.x, one.y, 0.4, partial(_paint_burst, painter, one)) for one in scene.bursts]
        for x, y, radius, paint in things:
            right, depth = eye.locate(x, y)
            if depth > _NEAREST:
                yield right, depth, radius, paint

    def _paint_figure(
        self, painter: QPainter, figure: Figure, eye: Eye, centre: QPointF, scale: float
    ) -> None:
        bearing = math.degrees(math.atan2(centre.x() - self._x, self._focal))
        colour, radius = COLOURS[figure.kind], _BODY * scale * min(1, 0.5 + 2 * figure.arrival)
        floor = centre + QPointF(0, _HALF_HEIGHT * scale)
        pool = QPointF(0.36, 0.06) * scale
        sprites.paint_glow(painter, QRectF(floor - pool, floor + pool), colour, 0.7)
        painter.save()
        painter.translate(centre + QPointF(0, 0.04 * scale))
        painter.scale(radius, radius)
        creatures.paint(painter, figure.kind, figure.pose.angle - eye.angle - bearing)
        painter.restore()
        pixels = round(max(8, min(15, scale * 0.06)))
        name = sprites.tag(figure.player.name, colour, pixels, self._ratio)
        place = sprites.placed(name, centre - QPointF(0, 0.22 * scale + 2), self._area)
        if painter.clipBoundingRect().contains(centre):
            painter.setClipRect(self._area)
            painter.drawPixmap(place.topLeft(), name)


def _paint_shot(painter: QPainter, shot: Shot, centre: QPointF, scale: float) -> None:
    centre += QPointF(0, 0.09 * scale)
    sprites.paint_glow(painter, around(centre, 0.2 * scale + 2), COLOURS[shot.kind])
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, radius in ((COLOURS[shot.kind], 0.05), ("white", 0.035)):
        painter.setBrush(QColor(colour))
        painter.drawEllipse(around(centre, radius * scale + 0.5))


def _paint_burst(painter: QPainter, burst: Burst, centre: QPointF, scale: float) -> None:
    centre += QPointF(0, (0.04 if burst.fatal else 0.09) * scale)
    sprites.paint_burst(painter, centre, (0.4 if burst.fatal else 0.16) * scale, burst)


def _light(depth: float) -> float:
    return 1 / (1 + 0.2 * depth + 0.06 * depth * depth)


def _shade(face: WallFace, left: float, right: float) -> QColor | QLinearGradient:
    first, last = face.edges[0].depth, face.edges[-1].depth
    if right - left < 4 or abs(_light(first) - _light(last)) < 0.02:
        return _wall_colour(face, (first + last) / 2)
    shade = QLinearGradient(left, 0, right, 0)
    for place in (0, 0.2, 0.5, 0.8, 1):
        shade.setColorAt(place, _wall_colour(face, 1 / ((1 - place) / first + place / last)))
    return shade


def _wall_colour(face: WallFace, depth: float) -> QColor:
    light, tones = _light(depth), zip(_DARK, _WALL_TONES[face.runs_north], strict=True)
    red, green, blue = (round(dark + (lit - dark) * light) for dark, lit in tones)
    return QColor(red, green, blue)
