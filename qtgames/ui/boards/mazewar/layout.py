"""The board at one size: where its parts lie, and a picture of all that does not move."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPixmap, QRegion

from qtgames.games.mazewar.rules.maze import Walls, maze_of
from qtgames.ui.boards.materials import faded, inset, pen, rendered
from qtgames.ui.boards.mazewar.corridor import Corridor
from qtgames.ui.boards.mazewar.dashboard import Dashboard
from qtgames.ui.boards.mazewar.feed import Feed
from qtgames.ui.boards.mazewar.overhead import Overhead, aspect
from qtgames.ui.boards.mazewar.sprites import NIGHT
from qtgames.ui.toolkit.theme import Colours

_GAP = 8
_RADIUS = 10


class LayoutInputs(NamedTuple):
    """Everything that a layout depends on."""

    size: QSize
    ratio: float
    walls: Walls
    first_person: bool
    """That view is the large one."""
    seated: bool
    dark: bool
    colours: Colours


class MazeLayout:
    def __init__(self, inputs: LayoutInputs) -> None:
        self.inputs = inputs
        maze = maze_of(inputs.walls)
        self.large, self.small, strip = _arranged(inputs, aspect(maze))
        self.map_area, self.corridor_area = (self.large, self.small)[
            :: -1 if inputs.first_person else 1
        ]
        self.overhead = Overhead(maze, self.map_area, inputs.ratio)
        self.corridor = Corridor(inputs.walls, self.corridor_area, inputs.ratio)
        self.dashboard = Dashboard(strip, inputs.ratio, inputs.colours, seated=inputs.seated)
        self.feed = Feed(self.corridor_area, inputs.ratio)
        self._cards = (self.large,) if inputs.first_person else (self.large, self.small)
        self._corner_map = None
        if inputs.first_person:
            self._corner_map = rendered(self.small.size(), inputs.ratio, self._paint_corner_map)
        whole = QSizeF(inputs.size)
        self._frame = rendered(whole, inputs.ratio, self._paint_frame)
        backdrop = rendered(whole, inputs.ratio, self._paint_backdrop)
        # With no alpha channel, drawing it is a plain copy.
        self._backdrop = QPixmap(backdrop.toImage().convertToFormat(QImage.Format.Format_RGB32))
        everything = QRegion(0, 0, inputs.size.width(), inputs.size.height())
        self._outside_corridor = everything - QRegion(self.corridor_area.toRect())
        self._corners = QRegion()
        for view in self._cards:
            across = view.adjusted(0, _RADIUS, 0, -_RADIUS).toRect()
            down = view.adjusted(_RADIUS, 0, -_RADIUS, 0).toRect()
            self._corners += QRegion(view.toRect()) - QRegion(across) - QRegion(down)

    def paint_under(self, painter: QPainter) -> None:
        _draw(painter, self._backdrop, self._outside_corridor)

    def paint_between(self, painter: QPainter) -> None:
        """The maze of a map that lies on top of the corridor."""
        if self._corner_map is not None:
            painter.drawPixmap(self.small.topLeft(), self._corner_map)

    def paint_over(self, painter: QPainter) -> None:
        """Rounds the corners of the views, which is much quicker than clipping to them."""
        _draw(painter, self._frame, self._corners)

    def _paint_backdrop(self, painter: QPainter, area: QRectF) -> None:
        if not self.inputs.first_person:
            self.overhead.paint_maze(painter, dark=self.inputs.dark)
        painter.drawPixmap(0, 0, self._frame)

    def _paint_corner_map(self, painter: QPainter, area: QRectF) -> None:
        def paint_maze(painter: QPainter, area: QRectF) -> None:
            painter.translate(-self.small.topLeft())
            self.overhead.paint_maze(painter, dark=False)

        painter.setBrush(rendered(area.size(), self.inputs.ratio, paint_maze))
        painter.setPen(pen(faded(NIGHT, 0.9), 1))
        painter.drawRoundedRect(inset(area, 0.5), _RADIUS / 2, _RADIUS / 2)

    def _paint_frame(self, painter: QPainter, area: QRectF) -> None:
        colours, mask = self.inputs.colours, QPainterPath()
        mask.addRect(inset(area, -1))
        for card in self._cards:
            mask.addRoundedRect(card, _RADIUS, _RADIUS)
        painter.fillPath(mask, QColor(colours.window))


def _draw(painter: QPainter, picture: QPixmap, region: QRegion) -> None:
    painter.save()
    painter.setClipRegion(region)
    painter.drawPixmap(0, 0, picture)
    painter.restore()


def _arranged(inputs: LayoutInputs, map_aspect: float) -> tuple[QRectF, QRectF, QRectF]:
    """The large view, the small one, and the dashboard under both.

    A large map lies above the corridor. A large corridor takes it all, with the map in a corner.
    """
    width, whole = max(60, inputs.size.width()), max(60, inputs.size.height())
    strip = max(22, min(28, round(width / 90) * 2))
    height = whole - strip - _GAP // 2
    dashboard = QRectF(0, whole - strip, width, strip)
    if inputs.first_person:
        across = min(max(width * 0.3, 230), width * 0.45, height * 0.4 * map_aspect)
        down = max(across / map_aspect, 40)
        corner = QRectF(_GAP, _GAP, round(max(across, 60)), round(down))
        return QRectF(0, 0, width, height), corner, dashboard
    upper = round(max(height * 0.45, min(width / map_aspect, height * 0.62)))
    lower = QRectF(0, upper + _GAP, width, height - upper - _GAP)
    return QRectF(0, 0, width, upper), lower, dashboard
