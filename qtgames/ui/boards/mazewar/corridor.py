"""The view down the corridor, through one player's eyes."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPen

from qtgames.client.mazewar.motion import Burst, Figure, Scene
from qtgames.client.mazewar.visibility import FIGURE_RADIUS, NEAREST, Edge, Eye, VisibleWalls, look
from qtgames.games.mazewar.rules.maze import Walls
from qtgames.ui.boards.materials import faded
from qtgames.ui.boards.mazewar import creatures, sprites
from qtgames.ui.boards.mazewar.masonry import HALF_HEIGHT, Masonry, light_at
from qtgames.ui.boards.mazewar.sprites import NEON, NIGHT, around

_LAMP_RANGE = 8
_LAMP_AND_POOL = ((0.09, -HALF_HEIGHT, "#f2fdff"), (0.26, HALF_HEIGHT, "#35608f"))
_BODY = 0.2


class Corridor:
    def __init__(self, walls: Walls, area: QRectF, ratio: float) -> None:
        self._walls, self._area, self._ratio = walls, area, ratio
        self._focal = _focal_length(area.width(), area.height())
        self._masonry = Masonry(area, self._focal, ratio)
        self._x, self._y = area.center().x(), area.center().y()
        self._widest = (area.width() / 2 + 4) / self._focal
        self._backdrop = self._by_height("#0f1a2c", NIGHT, "#1b2c46", 0.03)

    def _by_height(self, top: str, horizon: str, bottom: str, haze: float) -> QBrush:
        """On the floor and the ceiling, what is nearer the horizon is further off in the dark."""
        shade = QLinearGradient(self._area.topLeft(), self._area.bottomLeft())
        for place, colour in ((0.25, top), (0.5 - haze, horizon)):
            shade.setColorAt(place, QColor(colour))
        for place, colour in ((0.5 + haze, horizon), (0.8, bottom)):
            shade.setColorAt(place, QColor(colour))
        return QBrush(shade)

    def paint(
        self, painter: QPainter, scene: Scene, viewer: Figure | None, colours: Mapping[str, str]
    ) -> None:
        painter.save()
        painter.setClipRect(self._area)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(self._area, self._backdrop)
        if viewer is not None:
            eye = Eye(viewer.pose)
            visible = look(self._walls, eye, self._widest)
            self._paint_maze(painter, eye, visible)
            things = self._things(painter, scene, viewer, colours, eye)
            for x, depth, radius, paint in sorted(things, key=lambda one: -one[1]):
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
        x, half = self._x + edge.slope * self._focal, HALF_HEIGHT * self._focal / edge.depth
        return QLineF(x, self._y - half, x, self._y + half)

    # The maze

    def _paint_maze(self, painter: QPainter, eye: Eye, visible: VisibleWalls) -> None:
        self._paint_lamps(painter, eye, visible)
        self._masonry.paint(painter, eye, visible)
        self._paint_trim(painter, visible)

    def _paint_trim(self, painter: QPainter, visible: VisibleWalls) -> None:
        """A lit line along each corner, and where the walls meet the floor and the ceiling."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for one, other in pairwise(visible.faces):
            corner = min(one.edges[-1], other.edges[0], key=lambda edge: edge.depth)
            painter.setPen(_trim_pen(round(corner.depth)))
            painter.drawLine(self._upright(corner))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for face in visible.faces:
            first, last = face.edges[0], face.edges[-1]
            left, right = self._upright(first), self._upright(last)
            painter.setPen(_trim_pen(round(min(first.depth, last.depth))))
            painter.drawLine(left.p1(), right.p1())
            painter.drawLine(left.p2(), right.p2())

    def _paint_lamps(self, painter: QPainter, eye: Eye, visible: VisibleWalls) -> None:
        """One in the ceiling of each cell with its light below, to count the cells by."""
        diagonals = [
            eye.locate(eye.x + x, eye.y + y) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        places = [eye.locate(*cell) for cell in visible.cells]
        painter.setPen(Qt.PenStyle.NoPen)
        for half, drop, colour in _LAMP_AND_POOL:
            # Smoothing is slow, and a pool is too dim to need it.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, drop < 0)
            for right, depth in places:
                if NEAREST < depth < _LAMP_RANGE:
                    painter.setBrush(faded(colour, (1 - depth / _LAMP_RANGE) ** 1.5))
                    corners = [(right + x * half, depth + z * half) for x, z in diagonals]
                    painter.drawConvexPolygon([self._project(x, z, drop) for x, z in corners])

    # What is in it

    def _things(
        self, painter: QPainter, scene: Scene, viewer: Figure, colours: Mapping[str, str], eye: Eye
    ) -> Iterator[tuple[float, float, float, Callable[[QPointF, float], None]]]:
        """For each: how far right, how far ahead, how wide, and how to paint it at a scale."""
        things = [
            (*one.pose[:2], FIGURE_RADIUS, partial(self._paint_figure, painter, one, colours, eye))
            for one in scene.figures
            if one is not viewer
        ]
        things += [
            (*one.pose[:2], 0.2, partial(_paint_shot, painter, colours[one.name]))
            for one in scene.shots
        ]
        things += [
            (one.x, one.y, 0.4, partial(_paint_burst, painter, one, colours[one.name]))
            for one in scene.bursts
        ]
        for x, y, radius, paint in things:
            right, depth = eye.locate(x, y)
            if depth > NEAREST:
                yield right, depth, radius, paint

    def _paint_figure(
        self,
        painter: QPainter,
        figure: Figure,
        colours: Mapping[str, str],
        eye: Eye,
        centre: QPointF,
        scale: float,
    ) -> None:
        bearing = math.degrees(math.atan2(centre.x() - self._x, self._focal))
        colour, radius = (
            colours[figure.player.name],
            _BODY * scale * min(1, 0.5 + 2 * figure.arrival),
        )
        floor = centre + QPointF(0, HALF_HEIGHT * scale)
        pool = QPointF(0.36, 0.06) * scale
        sprites.paint_glow(painter, QRectF(floor - pool, floor + pool), colour, 0.7)
        painter.save()
        painter.translate(centre + QPointF(0, 0.04 * scale))
        painter.scale(radius, radius)
        creatures.paint(painter, figure.kind, colour, figure.pose.angle - eye.angle - bearing)
        painter.restore()
        pixels = round(max(8, min(15, scale * 0.06)))
        name = sprites.tag(figure.player.name, colour, pixels, self._ratio)
        place = sprites.placed(name, centre - QPointF(0, 0.22 * scale + 2), self._area)
        if painter.clipBoundingRect().contains(centre):
            painter.setClipRect(self._area)
            painter.drawPixmap(place.topLeft(), name)


def _focal_length(width: float, height: float) -> float:
    """A wall straight ahead leaves floor and ceiling in sight, unless the view is a mere strip."""
    return max(1.0, min(height * 0.92, width * 0.56), min(height * 1.25, width * 0.3))


@cache
def _trim_pen(depth: int) -> QPen:
    return QPen(faded(NEON, 0.12 + 0.7 * light_at(depth)), 0)


def _paint_shot(painter: QPainter, colour: str, centre: QPointF, scale: float) -> None:
    centre += QPointF(0, 0.09 * scale)
    sprites.paint_glow(painter, around(centre, 0.2 * scale + 2), colour)
    painter.setPen(Qt.PenStyle.NoPen)
    for tone, radius in ((colour, 0.05), ("white", 0.035)):
        painter.setBrush(QColor(tone))
        painter.drawEllipse(around(centre, radius * scale + 0.5))


def _paint_burst(
    painter: QPainter, burst: Burst, colour: str, centre: QPointF, scale: float
) -> None:
    centre += QPointF(0, (0.04 if burst.fatal else 0.09) * scale)
    sprites.paint_burst(painter, centre, (0.4 if burst.fatal else 0.16) * scale, burst, colour)
