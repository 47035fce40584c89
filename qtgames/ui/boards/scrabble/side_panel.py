"""The panel beside the board."""

from string import Template

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from qtgames.client.scrabble.word_list_judge import WordListJudge
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import SIZE
from qtgames.ui.boards.scrabble.cards import BreakdownCard, HintCard, JudgingCard
from qtgames.ui.boards.scrabble.counters import Countdown, TileCounts
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import ElidedLabel, column

_STYLE = Template("""
QFrame[card="true"] { background: $base; border: 1px solid $border; border-radius: 8px; }
JudgingCard[card="true"] { background: $notice; border-color: $notice_border; }
QTreeView { background: transparent; border: 1px solid transparent; padding: 0; }
JudgingCard QTreeView { background: $notice; }
QTreeView:focus { border-color: $accent; }
QTreeView::item { padding: 2px 0; }
QTreeView::indicator:unchecked { border: 1px solid $muted; border-radius: 2px; background: $base; }
QLabel#figure { color: $accent; }
QProgressBar { background: $hover; border: none; border-radius: 2px; }
QProgressBar::chunk { background: $accent; border-radius: 2px; }
QProgressBar[refusal="true"]::chunk { background: $danger; }
""")


class SidePanel(QWidget):
    left = Signal()
    """The keyboard should go back to the board."""

    def __init__(self, judge: WordListJudge, parent: QWidget) -> None:
        super().__init__(parent)
        self._judge = judge
        self.countdown, self.breakdown, self.judging = Countdown(), BreakdownCard(), JudgingCard()
        self.hints, self.counts = HintCard(), TileCounts()
        self.query, self.answer = QLineEdit(maxLength=2 * SIZE), ElidedLabel()
        self.query.setAcceptDrops(False)
        self.query.setPlaceholderText(_("Look up a word"))
        self.query.setAccessibleName(_("Look up a word"))
        self.query.textChanged.connect(self.look_up)
        cards = (
            self.countdown,
            (self.judging, 1),
            (self.breakdown, 1),
            (self.hints, 1),
            self.counts,
        )
        self.setLayout(column(*cards, self.query, self.answer, spacing=6))
        self.judging.hide()
        self.answer.hide()
        self.restyle()

    def restyle(self) -> None:
        self.setStyleSheet(_STYLE.substitute(theme().colours._asdict()))

    def look_up(self) -> None:
        text, found = self._judge.look_up(self.query.text())
        if text != self.answer.text():
            self.answer.setText(text)
            self.answer.setVisible(bool(text))
            self.answer.setProperty("refusal", not found)
            self.answer.style().polish(self.answer)
            self.query.setAccessibleDescription(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.counts.letters.setFixedHeight(max(66, min(150, (self.height() - 120) // 4)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that a field here has no use for must not reach the board and play."""
        if event.key() == Qt.Key.Key_Escape:
            self.query.clear()
            self.left.emit()
