"""A sheet over the board, on which the better move and the verdict are drawn."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.review.game_review import ReviewedMove
from qtgames.client.view import View
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.materials import faded, inset, pen
from qtgames.ui.viewer.verdicts import COLOURS, paint_sign, paint_verdict

_LARGEST = 64
"""A mark is no larger than this, however large a square is."""


class AdviceSheet(QWidget):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._board = board
        self._shown: tuple[View, ReviewedMove] | None = None
        board.installEventFilter(self)
        self.hide()

    def show_advice(self, before: View | None, move: ReviewedMove | None) -> None:
        self._shown = None if before is None or move is None else (before, move)
        self.setGeometry(self._board.rect())
        self.setVisible(self._shown is not None)
        self.raise_()
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.setGeometry(watched.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        before, (_position, _player, move, appraisal) = self._shown
        made = self._board.squares_of(before, move)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if appraisal.is_error and appraisal.best:
                taken = [rect for rect, _text in made]
                for step, later in enumerate(appraisal.line, 2):
                    for rect, _text in self._board.squares_of(before, later):
                        if rect not in taken:
                            _paint_mark(painter, rect, str(step), bold=step % 2 == 1, faint=True)
                for rect, text in self._board.squares_of(before, appraisal.best):
                    _paint_mark(painter, rect, text or ("1" if appraisal.line else "\u2605"))
            if made and appraisal.verdict:
                first = made[0][0]
                side = min(26, max(14, first.width() * 0.55))
                badge = QRectF(first.left() - side * 0.3, first.top() - side * 0.3, side, side)
                paint_verdict(painter, badge, appraisal.verdict)


def _paint_mark(
    painter: QPainter, square: QRectF, text: str, *, bold: bool = True, faint: bool = False
) -> None:
    """The mover's own steps are ``bold``, and the replies are not."""
    rect = inset(
        square, max(square.width() * (0.16 if faint else 0.05), (square.width() - _LARGEST) / 2)
    )
    painter.setPen(pen(QColor("white"), 1.2))
    painter.setBrush(faded(COLOURS["best" if bold else "good"], 0.8 if faint else 1))
    painter.drawRoundedRect(rect, rect.width() * 0.2, rect.width() * 0.2)
    paint_sign(painter, rect, text)
