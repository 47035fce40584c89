"""The Tiles tab: looking a word up, the bag, the unseen tiles and the keys."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QSizePolicy, QWidget

from qtgames.client.scrabble.keyboard import ACCENT, key_of, marked_letters
from qtgames.client.scrabble.table_words import Answer, TableWords
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import SIZE
from qtgames.games.scrabble.tile_sets import TileSet
from qtgames.ui.boards.scrabble.counters import TileCounts
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    ElidedLabel,
    button,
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
    options_chosen = Signal(dict)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._words: TableWords | None = None
        self._answer = Answer()
        self.counts = TileCounts()
        self.query, self.answer = QLineEdit(maxLength=3 * SIZE), ElidedLabel()
        self.query.setAcceptDrops(False)
        self.query.setPlaceholderText(_("Look up a word"))
        self.query.setAccessibleName(_("Look up a word"))
        self.query.textChanged.connect(self._look_up)
        # The answer has its room before it comes, so that the field stays where it is.
        self.answer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.answer.setMinimumHeight(2 * self.fontMetrics().height())
        self.definition, self.in_force = label(wrap=True), label(muted=True, wrap=True)
        for text in (self.definition, self.in_force):
            text.setMinimumWidth(1)
        self.overrule = button("", self._overrule)
        for one in (self.definition, self.overrule):
            one.hide()
        self._legend = legend = QFormLayout()
        legend.setContentsMargins(0, 6, 0, 0)
        legend.setVerticalSpacing(2)
        for key, effect in _KEYS:
            legend.addRow(label(key), label(effect, muted=True, wrap=True))
        self._accent = label(muted=True, wrap=True)
        legend.insertRow(0, label(ACCENT), self._accent)
        self.keys = panel(legend)
        looking = row((self.query, 1), (self.answer, 1))
        self._found = panel(row((self.definition, 100), STRETCH, column(self.overrule, STRETCH)))
        self._found.hide()
        parts = (self.counts, 100), looking, self._found, self.in_force, self.keys, STRETCH
        self._area = area = scrolling()
        area.setWidget(panel(column(*parts, margin=4, spacing=6)))
        area.setMinimumHeight(24)
        self.setLayout(column(area))
        self.query.textEdited.connect(self._scroll_to_answer)

    def show_words(self, words: TableWords, tiles: TileSet) -> None:
        self._words = words
        self.in_force.setText(f"{tiles.title} \u00b7 {words.in_force}")
        marked = marked_letters(tiles)[:1]
        self._legend.setRowVisible(self._accent, bool(marked))
        if marked:
            text = _("turns {plain} into {marked}")
            self._accent.setText(text.format(plain=key_of(marked), marked=marked))
        if words.secret:
            self.query.clear()
        self.query.setEnabled(not words.secret)
        self._look_up()

    def ask(self, word: str = "") -> None:
        if word:
            self.query.setText(word)
        self.query.setFocus()
        self.query.selectAll()
        self._scroll_to_answer()

    def _look_up(self) -> None:
        answer = self._words.look_up(self.query.text()) if self._words else Answer()
        if answer == self._answer:
            return
        self._answer = answer
        self.answer.setText(answer.text)
        set_flag(self.answer, "refusal", not answer.good)
        self.query.setAccessibleDescription(
            " ".join(filter(None, (answer.text, answer.definition)))
        )
        self.definition.setText(answer.definition)
        self.definition.setVisible(bool(answer.definition))
        self.overrule.setText(answer.offer.label if answer.offer else "")
        self.overrule.setVisible(answer.offer is not None)
        self._found.setVisible(bool(answer.definition or answer.offer))

    def _scroll_to_answer(self) -> None:
        def scroll() -> None:
            for one in (self._found, self.query):
                if one.isVisible():
                    self._area.ensureWidgetVisible(one, 0, 0)

        QTimer.singleShot(0, self, scroll)  # Once the answer has been given its room.

    def _overrule(self) -> None:
        if self._answer.offer is not None:
            self.options_chosen.emit(self._answer.offer.changes)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.query.clear()
            self.left.emit()
