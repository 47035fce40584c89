"""The board at one size: where its three cards lie, and a picture of all that does not move."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPixmap, QRegion

from qtgames.games.mazewar.rules.maze import Walls, maze_of
from qtgames.ui.boards.materials import inset, pen, rendered
from qtgames.ui.boards.mazewar.corridor import Corridor
from qtgames.ui.boards.mazewar.dashboard import Dashboard
from qtgames.ui.boards.mazewar.overhead import Overhead, aspect
from qtgames.ui.toolkit.theme import Colours

_GAP = 8
_RADIUS = 10
_CORRIDOR_ASPECT = 2.0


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
        self.large, self.small, card = _arranged(inputs, aspect(maze))
        self.map_area, self.corridor_area = (self.large, self.small)[
            :: -1 if inputs.first_person else 1
        ]
        self.overhead = Overhead(maze, self.map_area, inputs.ratio)
        self.corridor = Corridor(inputs.walls, self.corridor_area, inputs.ratio)
        self.dashboard = Dashboard(card, inputs.colours)
        self._cards = self.large, self.small, card
        whole = QSizeF(inputs.size)
        self._frame = rendered(whole, inputs.ratio, self._paint_frame)
        backdrop = rendered(whole, inputs.ratio, self._paint_backdrop)
        # With no alpha channel, drawing it is a plain copy.
        self._backdrop = QPixmap(backdrop.toImage().convertToFormat(QImage.Format.Format_RGB32))
        everything = QRegion(0, 0, inputs.size.width(), inputs.size.height())
        self._outside_corridor = everything - QRegion(self.corridor_area.toRect())
        self._rims = QRegion()
        for view in (self.large, self.small):
            self._rims += QRegion(view.toRect()) - QRegion(inset(view, _RADIUS / 2).toRect())

    def paint_under(self, painter: QPainter) -> None:
        _draw(painter, self._backdrop, self._outside_corridor)

    def paint_over(self, painter: QPainter) -> None:
        """Rounds the corners of the views, which is much quicker than clipping to them."""
        _draw(painter, self._frame, self._rims)

    def _paint_backdrop(self, painter: QPainter, area: QRectF) -> None:
        self.overhead.paint_maze(painter, dark=self.inputs.dark)
        self.dashboard.paint_card(painter, seated=self.inputs.seated)
        painter.drawPixmap(0, 0, self._frame)

    def _paint_frame(self, painter: QPainter, area: QRectF) -> None:
        colours, mask = self.inputs.colours, QPainterPath()
        mask.addRect(inset(area, -1))
        for card in self._cards:
            mask.addRoundedRect(card, _RADIUS, _RADIUS)
        painter.fillPath(mask, QColor(colours.window))
        painter.setPen(pen(colours.border, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for card in self._cards if self.inputs.dark else self._cards[-1:]:
            painter.drawRoundedRect(inset(card, 0.5), _RADIUS - 0.5, _RADIUS - 0.5)


def _draw(painter: QPainter, picture: QPixmap, region: QRegion) -> None:
    painter.save()
    painter.setClipRegion(region)
    painter.drawPixmap(0, 0, picture)
    painter.restore()


def _arranged(inputs: LayoutInputs, map_aspect: float) -> tuple[QRectF, QRectF, QRectF]:
    """The large view across the top, and under it the small one beside the dashboard."""
    width, height = max(60, inputs.size.width()), max(60, inputs.size.height()) - _GAP
    if inputs.first_person:
        lower = min(height * 0.36, max(100, width * 0.6 / map_aspect))
        small = lower * map_aspect
    else:
        lower = max(min(height * 0.36, 100), height * 0.27, height - width / map_aspect)
        lower = min(lower, height * 0.5)
        small = min(lower * _CORRIDOR_ASPECT, width * 0.55)
    lower, small = round(lower), round(max(width * 0.25, min(small, width * 0.6)))
    top = height - lower + _GAP
    return (
        QRectF(0, 0, width, height - lower),
        QRectF(0, top, small, lower),
        QRectF(small + _GAP, top, width - small - _GAP, lower),
    )
