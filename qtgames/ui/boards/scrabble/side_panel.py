"""What a turn needs in sight: the words to judge, or the hints, or else the score of a play."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.scrabble.breakdown import Breakdown
from qtgames.ui.boards.scrabble.cards import BreakdownCard, HintCard, JudgingCard, NewsCard
from qtgames.ui.toolkit.widgets import column


class SidePanel(QWidget):
    left = Signal()
    """The keyboard should go back to the board."""

    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self._board = board
        self.breakdown, self.judging, self.hints = BreakdownCard(), JudgingCard(), HintCard()
        self.news = NewsCard()
        self.setLayout(column(self.news, self.judging, self.hints, self.breakdown, spacing=6))
        self.judging.hide()
        self.hide()

    def show_breakdown(self, breakdown: Breakdown, *, drafting: bool) -> None:
        """Call it after the other cards have been given theirs, since it gives way to them."""
        others = not (self.judging.isHidden() and self.hints.isHidden())
        others = others or not (self.news.isHidden() or drafting)
        self.breakdown.show_breakdown(breakdown)
        self.breakdown.setHidden(others)
        # Until a table has taken it into its side column, it would lie over the squares.
        placed = self.parentWidget() is not self._board
        self.setVisible(placed and (others or bool(breakdown.title)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
