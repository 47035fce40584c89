"""The maze from above."""

import math
import re
from collections.abc import Callable, Hashable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPixmap

from qtgames.client.mazewar.motion import Burst, Figure, Kind, Scene
from qtgames.games.mazewar.rules.maze import Maze
from qtgames.ui.boards.materials import faded, pen, rendered
from qtgames.ui.boards.mazewar import sprites
from qtgames.ui.boards.mazewar.sprites import NEON, around, polygon

_RIM_CELLS = 0.3
_LARGEST_CELL = 96
_SMALLEST_SPRITE = 13
"""In a smaller cell than this, a figure overlaps the walls rather than vanish."""
_ANGLE_STEP = 10
_BURST_FRAMES = 20


def aspect(maze: Maze) -> float:
    return (maze.width + 2 * _RIM_CELLS) / (maze.height + 2 * _RIM_CELLS)


class Overhead:
    def __init__(self, maze: Maze, area: QRectF, ratio: float, *, from_afar: bool = False) -> None:
        self._maze, self._area, self._ratio = maze, area, ratio
        fit = min(area.width(), area.height() * aspect(maze)) / (maze.width + 2 * _RIM_CELLS)
        self._cell = max(1, math.floor(min(fit, _LARGEST_CELL) * ratio)) / ratio
        self._unit = max(self._cell, _SMALLEST_SPRITE)
        share, most = (0.55, area.width() / 32) if from_afar else (0.34, 13)
        self._name_pixels = round(max(7, min(most, self._cell * share)))
        corner = area.center() - QPointF(maze.width, maze.height) * self._cell / 2
        self._corner = QPointF((corner * ratio).toPoint()) / ratio
        self._stamps: dict[Hashable, QPixmap] = {}

    def point(self, x: float, y: float) -> QPointF:
        return self._corner + QPointF(x + 0.5, y + 0.5) * self._cell

    def paint_maze(self, painter: QPainter, *, dark: bool) -> None:
        """The part that stays the same from frame to frame."""
        floor = QLinearGradient(self._area.topLeft(), self._area.bottomLeft())
        floor.setColorAt(0, QColor("#101a2c" if dark else "#182741"))
        floor.setColorAt(1, QColor("#0a111e" if dark else "#101b30"))
        painter.fillRect(self._area, floor)
        painter.setPen(pen(faded(NEON, 0.16), max(1, self._cell * 0.06)))
        painter.drawPoints([self.point(*cell) for cell in self._maze.exits])
        pixels = max(1, round(self._cell * 0.085 * self._ratio))
        # A line that is an odd number of pixels wide is crisp only down the middle of one.
        walls = self._walls().translated(QPointF(0.5, 0.5) * (pixels % 2) / self._ratio)
        for width, opacity in ((4.2, 0.045), (2.4, 0.09)):
            painter.strokePath(walls, pen(faded(NEON, opacity), width * pixels / self._ratio))
        painter.strokePath(walls, pen("#5aa9d0", pixels / self._ratio))

    def _walls(self) -> QPainterPath:
        path, rows = QPainterPath(), self._maze.walls
        columns = ["".join(column) for column in zip(*rows, strict=True)]
        for lines, order in ((rows, 1), (columns, -1)):
            for across, line in enumerate(lines[::2]):
                for run in re.finditer("#+", line):
                    ends = run.start() / 2 - 0.5, run.end() / 2 - 0.999
                    path.moveTo(self.point(*(ends[0], across - 0.5)[::order]))
                    path.lineTo(self.point(*(ends[1], across - 0.5)[::order]))
        return path

    def paint(self, painter: QPainter, scene: Scene, colours: Mapping[str, str]) -> None:
        shown = sorted(scene.figures, key=lambda figure: figure.kind is Kind.ME)
        painter.save()
        painter.setClipRect(self._area)
        for shot in scene.shots:
            self._stamp(
                painter, *shot.pose[:2], 0.6, _paint_shot, colours[shot.name], shot.pose.angle
            )
        self._paint_names(painter, shown, colours)
        for figure in shown:
            angle = round(figure.pose.angle / _ANGLE_STEP) * _ANGLE_STEP % 360
            colour = colours[figure.player.name]
            self._stamp(painter, *figure.pose[:2], 0.7, _paint_figure, figure.kind, colour, angle)
            if figure.arrival < 1:
                self._paint_arrival(painter, figure, colour)
        for name, x, y, fatal, age in scene.bursts:
            still = Burst("", 0, 0, fatal, round(age * _BURST_FRAMES) / _BURST_FRAMES)
            self._stamp(painter, x, y, _burst_cells(still), _paint_burst, still, colours[name])
        painter.restore()

    def _stamp(
        self,
        painter: QPainter,
        x: float,
        y: float,
        radius: float,
        paint: Callable[..., None],
        *details: Hashable,
    ) -> None:
        """Copy a small picture that ``paint`` draws once, in cells about the origin."""
        half = math.ceil(radius * self._unit * self._ratio) / self._ratio
        if (paint, details) not in self._stamps:

            def paint_in_cells(painter: QPainter, area: QRectF) -> None:
                painter.translate(area.center())
                painter.scale(self._unit, self._unit)
                painter.setPen(Qt.PenStyle.NoPen)
                paint(painter, *details)

            self._stamps[paint, details] = rendered(
                QSizeF(half, half) * 2, self._ratio, paint_in_cells
            )
        painter.drawPixmap(self.point(x, y) - QPointF(half, half), self._stamps[paint, details])

    def _paint_arrival(self, painter: QPainter, figure: Figure, colour: str) -> None:
        """A closing ring leads the eye to where they have reappeared."""
        mine = figure.kind is Kind.ME
        radius = self._unit * (0.4 + (2.6 if mine else 0.7) * (1 - figure.arrival) ** 2)
        painter.setPen(pen(faded(colour, 1 - figure.arrival**2), 2 if mine else 0))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self.point(*figure.pose[:2]), radius, radius)

    def _paint_names(
        self, painter: QPainter, figures: Sequence[Figure], colours: Mapping[str, str]
    ) -> None:
        """Above each figure, or below it if that is off the map or under another name."""
        pixels, gap = self._name_pixels, QPointF(0, self._unit * 0.42)
        taken: list[QRectF] = []
        for figure in reversed(figures):
            name = sprites.tag(figure.player.name, colours[figure.player.name], pixels, self._ratio)
            centre = self.point(*figure.pose[:2])
            place = sprites.placed(name, centre - gap, self._area)
            if place.top() <= self._area.top() or any(map(place.intersects, taken)):
                place = sprites.placed(name, centre + gap + QPointF(0, place.height()), self._area)
            taken.append(place)
            painter.drawPixmap(place.topLeft(), name)


def _paint_shot(painter: QPainter, colour: str, angle: float) -> None:
    sprites.paint_glow(painter, around(QPointF(), 0.42), colour)
    painter.rotate(angle)
    painter.setBrush(faded(colour, 0.75))
    painter.drawConvexPolygon(polygon((-0.085, 0), (0.085, 0), (0, 0.55)))
    painter.setBrush(QColor("white"))
    painter.drawEllipse(QPointF(), 0.085, 0.11)


def _paint_figure(painter: QPainter, kind: Kind, colour: str, angle: float) -> None:
    glow = 0.6 if kind is Kind.ME else 0.3
    sprites.paint_glow(painter, around(QPointF(), 0.7), colour, glow)
    painter.rotate(angle)
    painter.scale(0.35, 0.35)
    sprites.paint_marker(painter, kind, colour)


def _paint_burst(painter: QPainter, burst: Burst, colour: str) -> None:
    sprites.paint_burst(painter, QPointF(), _burst_cells(burst), burst, colour)


def _burst_cells(burst: Burst) -> float:
    return 1.2 if burst.fatal else 0.45
