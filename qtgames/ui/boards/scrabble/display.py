"""The Scrabble board for a whole room to look at. It has no rack."""

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from qtgames.client.view import View
from qtgames.games.scrabble.rules.board import SIZE, place
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.materials import rendered
from qtgames.ui.boards.scrabble.background import paint_coordinates, paint_squares
from qtgames.ui.boards.scrabble.played import paint_last_score, played_faces
from qtgames.ui.boards.scrabble.tiles import Sprites

_RIM_SHARE = 0.035
_TAGGED_CELL = 20
"""On smaller squares the tag with a play's score would hide its letters."""


class ScrabbleDisplay(Board):
    def __init__(self) -> None:
        super().__init__()
        self._sprites = Sprites()
        self._background: tuple[object, QPixmap] | None = None

    def widest_at(self, height: int) -> int:
        return height

    def view_changed(self, before: View | None, view: View) -> None:
        if before is None or before.state is not view.state:
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.view is None:
            return
        state: ScrabbleState = self.view.state
        squares = Geometry.fitted(QRectF(self.rect()), SIZE, self.devicePixelRatioF(), _RIM_SHARE)
        board = place(state.board, state.pending.draft) if state.pending else state.board
        background = self._background_for(squares)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, background)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for square, face in played_faces(state, board).items():
                self._sprites.draw(painter, squares.rect(square), face, squares.cell)
            if squares.cell >= _TAGGED_CELL:
                paint_last_score(painter, squares, state)

    def _paint_squares(self, painter: QPainter, squares: Geometry) -> None:
        paint_squares(painter, squares, dark=self.theme.dark)
        if squares.has_coordinates:
            paint_coordinates(painter, squares)

    def _background_for(self, squares: Geometry) -> QPixmap:
        dark, ratio = self.theme.dark, self.devicePixelRatioF()
        if self._background is None or self._background[0] != (squares, ratio, dark):
            picture = rendered(
                QSizeF(self.size()), ratio, lambda on, _area: self._paint_squares(on, squares)
            )
            self._background = (squares, ratio, dark), picture
            self._sprites.clear()
        return self._background[1]
