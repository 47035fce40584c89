"""Gomoku: shaded black and white stones on the intersections of a wooden board."""

from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QActionGroup, QColor, QPainter
from PySide6.QtWidgets import QMenu

from qtgames.client.view import View
from qtgames.common.i18n import _
from qtgames.games.squares import Square
from qtgames.games.values import Phase
from qtgames.ui.boards import highlights
from qtgames.ui.boards.duel import DuelBoard
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.materials import faded, paint_stone, paint_wood, pen
from qtgames.ui.toolkit.widgets import action

_SIZES = range(9, 20)
_INK = "#3b2710"
_STONES = {"X": ("#6c717b", "#07080a"), "O": ("#ffffff", "#c4c1b8")}


class GomokuBoard(DuelBoard):
    def __init__(self) -> None:
        super().__init__()
        menu, group = QMenu(_("Board Si&ze"), self), QActionGroup(self)
        self._sizes = {
            size: action(
                group, f"{size} \u00d7 {size}", partial(self._choose, size), checkable=True
            )
            for size in _SIZES
        }
        menu.addActions(list(self._sizes.values()))
        self.commands = [menu.menuAction()]

    def _choose(self, size: int) -> None:
        self.options_chosen.emit({"size": size})

    def view_changed(self, before: View | None, view: View) -> None:
        super().view_changed(before, view)
        self._sizes[view.options["size"]].setChecked(True)
        self.commands[0].setEnabled(view.hosting and view.state.phase is not Phase.PLAYING)

    def piece_name(self, piece: str) -> str:
        return _("black") if piece == "X" else _("white")

    def paint_board(self, painter: QPainter, geometry: Geometry) -> None:
        wood = "#b98c4e" if self.theme.dark else "#e2b673"
        paint_wood(painter, geometry.frame, wood, geometry.rim * 0.45)
        last, ratio = geometry.size - 1, self.devicePixelRatioF()
        width = max(1, round(geometry.cell * ratio / 40))

        def point(column: int, row: int) -> QPointF:  # On whole pixels, so lines are crisp.
            centre = geometry.rect(Square(column, row)).center() * ratio
            return QPointF(int(centre.x()) + width % 2 / 2, int(centre.y()) + width % 2 / 2) / ratio

        for index in range(geometry.size):
            painter.setPen(pen(faded(_INK, 1 if index in (0, last) else 0.72), width / ratio))
            painter.drawLine(QLineF(point(index, 0), point(index, last)))
            painter.drawLine(QLineF(point(0, index), point(last, index)))
        edge = 3 if geometry.size > 11 else 2
        stars = list(product((edge, last - edge), repeat=2))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(_INK))
        for column, row in stars + [(last // 2, last // 2)] * (geometry.size % 2):
            painter.drawEllipse(point(column, row), geometry.cell * 0.1, geometry.cell * 0.1)
        geometry.paint_coordinates(painter, faded(_INK, 0.85))

    def paint_piece(self, painter: QPainter, cell: QRectF, piece: str) -> None:
        paint_stone(painter, cell, *_STONES[piece])

    def paint_last(self, painter: QPainter, cell: QRectF, piece: str) -> None:
        highlights.paint_dot(painter, cell, QColor("white" if piece == "X" else "black"))
