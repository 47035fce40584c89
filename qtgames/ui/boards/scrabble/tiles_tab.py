"""The Tiles tab: looking a word up, the bag, the unseen tiles and the keys."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSizePolicy, QWidget

from qtgames.client.scrabble.word_list_judge import WordListJudge
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import SIZE
from qtgames.ui.boards.scrabble.counters import TileCounts
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    ElidedLabel,
    column,
    label,
    panel,
    row,
    scrolling,
    set_flag,
)

_KEYS = (
    (_("Space"), _("turns the arrow")),
    (_("Shift"), _("uses a blank")),
    (_("Esc"), _("takes tiles back")),
    (_("Enter"), _("plays the word")),
)


class TilesTab(QWidget):
    left = Signal()
    """The keyboard should go back to the board."""

    def __init__(self, judge: WordListJudge, parent: QWidget) -> None:
        super().__init__(parent)
        self._judge = judge
        self.counts = TileCounts()
        self.query, self.answer = QLineEdit(maxLength=2 * SIZE), ElidedLabel()
        self.query.setAcceptDrops(False)
        self.query.setPlaceholderText(_("Look up a word"))
        self.query.setAccessibleName(_("Look up a word"))
        self.query.textChanged.connect(self.look_up)
        # The answer has its room before it comes, so that the field stays where it is.
        self.answer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.answer.setMinimumHeight(2 * self.fontMetrics().height())
        legend = QFormLayout()
        legend.setContentsMargins(0, 6, 0, 0)
        legend.setVerticalSpacing(2)
        for key, effect in _KEYS:
            legend.addRow(label(key), label(effect, muted=True, wrap=True))
        self.keys = panel(legend)
        looking = row((self.query, 1), (self.answer, 1))
        area = scrolling()
        area.setWidget(panel(column((self.counts, 100), looking, self.keys, STRETCH, margin=4)))
        area.setMinimumHeight(24)
        self.setLayout(column(area))
        self.query.textEdited.connect(lambda: area.ensureWidgetVisible(self.query, 0, 0))

    def look_up(self) -> None:
        text, found = self._judge.look_up(self.query.text())
        if text != self.answer.text():
            self.answer.setText(text)
            set_flag(self.answer, "refusal", not found)
            self.query.setAccessibleDescription(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.query.clear()
            self.left.emit()
