"""Take 4: red counters on an inlaid wooden board."""

from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from qtgames.client.view import View
from qtgames.common.i18n import _
from qtgames.games.lines import SquareLine
from qtgames.games.squares import Square
from qtgames.games.take4.rules import GAME, Take4State
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.grid import GridBoard
from qtgames.ui.boards.materials import faded, paint_stone, paint_wood, pen
from qtgames.ui.toolkit.widgets import action


class Take4Board(GridBoard):
    def __init__(self) -> None:
        super().__init__()
        self.buttons = [action(self, _("Clear"), lambda: self.moved.emit("clear"), "Ctrl+K")]

    def move_at(self, square: Square) -> str:
        return f"{'unmark' if square in self.pieces else 'mark'} {square}"

    def ghost(self, view: View) -> str:
        return "X"

    def lines(self, view: View) -> Sequence[SquareLine]:
        state: Take4State = view.state
        return state.lines

    def piece_name(self, piece: str) -> str:
        return _("marked")

    def spoken_move(self, view: View) -> str:
        return "".join(line.text for line in GAME.moves(view.state)[-1:])

    def paint_board(self, painter: QPainter, geometry: Geometry) -> None:
        dark = self.theme.dark
        paint_wood(painter, geometry.frame, "#5f3f27" if dark else "#8a5a33", geometry.rim * 0.45)
        paint_wood(painter, geometry.grid, "#cfb583" if dark else "#f1dcb2", 0)
        for column, row in product(range(geometry.size), repeat=2):
            if (column + row) % 2:
                painter.fillRect(geometry.rect(Square(column, row)), faded("#8a5a1e", 0.17))
        painter.setPen(pen(faded("#2e1a08", 0.6), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(geometry.grid)
        geometry.paint_coordinates(painter, QColor("#f6e7c8"))

    def paint_piece(self, painter: QPainter, cell: QRectF, piece: str) -> None:
        paint_stone(painter, cell, "#ff8168", "#9c1712", fill=0.76)
