"""The board at one size: where its three cards lie, and a picture of all that does not move."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPixmap, QRegion

from qtgames.games.mazewar.rules.maze import Walls, maze_of
from qtgames.ui.boards.materials import inset, pen, rendered
from qtgames.ui.boards.mazewar.corridor import Corridor
from qtgames.ui.boards.mazewar.dashboard import Dashboard
from qtgames.ui.boards.mazewar.overhead import Overhead, aspect
from qtgames.ui.theme import Colours

_GAP = 8
_RADIUS = 10
_CORRIDOR_ASPECT = 2.0


class Setting(NamedTuple):
    """Everything that a stage depends on."""

    size: QSize
    ratio: float
    walls: Walls
    first_person: bool
    """That view is the large one."""
    seated: bool
    dark: bool
    colours: Colours


class Stage:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        maze = maze_of(setting.walls)
        self.large, self.small, card = _arranged(setting, aspect(maze))
        self.map_area, self.corridor_area = (self.large, self.small)[
            :: -1 if setting.first_person else 1
        ]
        self.overhead = Overhead(maze, self.map_area, setting.ratio)
        self.corridor = Corridor(setting.walls, self.corridor_area, setting.ratio)
        self.dashboard = Dashboard(card, setting.colours)
        self._cards = self.large, self.small, card
        whole = QSizeF(setting.size)
        self._frame = rendered(whole, setting.ratio, self._paint_frame)
        backdrop = rendered(whole, setting.ratio, self._paint_backdrop)
        # With no alpha channel, drawing it is a plain copy.
        self._backdrop = QPixmap(backdrop.toImage().convertToFormat(QImage.Format.Format_RGB32))
        everything = QRegion(0, 0, setting.size.width(), setting.size.height())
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
        self.overhead.paint_maze(painter, dark=self.setting.dark)
        self.dashboard.paint_card(painter, seated=self.setting.seated)
        painter.drawPixmap(0, 0, self._frame)

    def _paint_frame(self, painter: QPainter, area: QRectF) -> None:
        colours, mask = self.setting.colours, QPainterPath()
        mask.addRect(inset(area, -1))
        for card in self._cards:
            mask.addRoundedRect(card, _RADIUS, _RADIUS)
        painter.fillPath(mask, QColor(colours.window))
        painter.setPen(pen(colours.border, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for card in self._cards if self.setting.dark else self._cards[-1:]:
            painter.drawRoundedRect(inset(card, 0.5), _RADIUS - 0.5, _RADIUS - 0.5)


def _draw(painter: QPainter, picture: QPixmap, region: QRegion) -> None:
    painter.save()
    painter.setClipRegion(region)
    painter.drawPixmap(0, 0, picture)
    painter.restore()


def _arranged(setting: Setting, map_aspect: float) -> tuple[QRectF, QRectF, QRectF]:
    """The large view across the top, and under it the small one beside the dashboard."""
    width, height = max(60, setting.size.width()), max(60, setting.size.height()) - _GAP
    if setting.first_person:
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
