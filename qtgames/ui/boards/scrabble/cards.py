"""The cards beside the board: the score of a play, the host's list of words, and the best plays."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QFormLayout,
    QFrame,
    QSizePolicy,
    QTreeWidgetItem,
)

from qtgames.client.scrabble.breakdown import Breakdown
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.scrabble.rules.score_sheet import Turn
from qtgames.ui.boards.scrabble.keys import ENTER
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import (
    ElidedLabel,
    Item,
    Rows,
    button,
    column,
    heading,
    label,
    panel,
    row,
    scaled,
)

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOM_FOR_HELP = 19
"""In lines of text."""
_HELP = (
    (_("Click"), _("a square, and type")),
    (_("Space"), _("turns the arrow")),
    (_("Shift"), _("uses a blank")),
    (_("Esc"), _("takes tiles back")),
    (_("Enter"), _("plays the word")),
)


class Card(QFrame):
    def fill(self, *items: Item) -> None:
        self.setProperty("card", True)
        self.setLayout(column(*items, margin=8, spacing=3))


def _list(name: str, columns: int) -> Rows:
    rows = Rows(name, columns=columns, wide=0)
    rows.setMinimumHeight(24)
    rows.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return rows


class BreakdownCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self.breakdown = Breakdown("")
        self._title, self._total = ElidedLabel(), heading("", 1.7)
        self._title.setFont(scaled(self.font(), 1, bold=True))
        self._title.setFixedHeight(2 * self._title.fontMetrics().height() - 2)
        self._total.setObjectName("figure")
        self._note, self._rows = label(muted=True, wrap=True), _list(_("Words and scores"), 2)
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._rows.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self._rows.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        legend = QFormLayout()
        legend.setContentsMargins(0, 6, 0, 0)
        legend.setVerticalSpacing(2)
        for key, effect in _HELP:
            legend.addRow(label(key), label(effect, muted=True, wrap=True))
        self._help, self._help_wanted = panel(legend), False
        self._help.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._help.hide()
        self.fill(
            row((self._title, 1), self._total), (self._rows, 100), (self._note, 1), self._help
        )

    def offer_help(self, wanted: bool) -> None:
        """The keys are listed only where they take no room from the words."""
        self._help_wanted = wanted
        roomy = self.height() >= _ROOM_FOR_HELP * self.fontMetrics().height()
        self._help.setVisible(wanted and roomy)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.offer_help(self._help_wanted)

    def show_breakdown(self, breakdown: Breakdown) -> None:
        self.breakdown, colours = breakdown, theme().colours
        inks = {"strong": colours.accent, "muted": colours.muted, "bad": colours.danger}
        self._title.setText(breakdown.title)
        self._total.setText(breakdown.total)
        self._note.setText(breakdown.note)
        self._note.setVisible(bool(breakdown.note))
        self._rows.setVisible(bool(breakdown.items))
        self._rows.clear()
        for item in breakdown.items:
            line = QTreeWidgetItem(self._rows, [item.text, item.points])
            line.setTextAlignment(1, _RIGHT)
            for cell in (0, 1):
                line.setForeground(cell, QColor(inks.get(item.tone, colours.text)))
                line.setFont(cell, scaled(self.font(), 1, bold=item.tone == "strong"))


class JudgingCard(Card):
    """Every word starts ticked. It is no dialog, so the rest of the table stays live."""

    answered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.words = _list(_("Words to judge"), 1)
        self._ask = label(muted=True, wrap=True)
        self._confirm = button(_("Confirm"), self._answer, primary=True)
        self._play: Turn | None = None
        self.fill(heading(_("Judge the words"), 1), self._ask, (self.words, 1), self._confirm)
        self.words.itemChanged.connect(self._show_outcome)

    def show_play(self, play: Turn | None) -> None:
        self.setVisible(play is not None)
        if play != self._play:
            self._play = play
            self.words.clear()
            for word in dict.fromkeys(play.words if play else ()):
                QTreeWidgetItem(self.words, [word]).setCheckState(0, Qt.CheckState.Checked)
            if (first := self.words.topLevelItem(0)) is not None:
                self.words.setCurrentItem(first)
                QApplication.alert(self)
            self._show_outcome()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self._answer()
        else:
            event.ignore()

    def _unticked(self) -> list[str]:
        items = map(self.words.topLevelItem, range(self.words.topLevelItemCount()))
        return [i.text(0) for i in items if i and i.checkState(0) != Qt.CheckState.Checked]

    def _show_outcome(self) -> None:
        bad = self._unticked()
        self._ask.setText(_("This rejects the play.") if bad else _("Untick any bad word."))

    def _answer(self) -> None:
        bad = self._unticked()
        self.answered.emit(" ".join(["decline", *bad]) if bad else "accept")


class HintCard(Card):
    chosen = Signal(str)
    taken = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.plays = _list(_("Best plays"), 2)
        self._hints: Sequence[Hint] = ()
        self.fill(heading(_("Best plays"), 1), (self.plays, 1))
        self.plays.currentItemChanged.connect(self._choose)
        self.plays.itemClicked.connect(self._choose)
        self.hide()

    def show_hints(self, hints: Sequence[Hint], points: Sequence[str]) -> None:
        self._hints = ()
        self.plays.clear()
        for hint, worth in zip(hints, points, strict=True):
            line = QTreeWidgetItem(self.plays, [hint.move if worth else hint.text, worth])
            line.setTextAlignment(1, _RIGHT)
            line.setData(0, Qt.ItemDataRole.AccessibleTextRole, hint.text)
        self._hints = hints
        self.setVisible(bool(hints))
        if (first := self.plays.topLevelItem(0)) is not None:
            self.plays.setCurrentItem(first)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.taken.emit()
        else:
            event.ignore()

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item is not None and self._hints:
            self.chosen.emit(self._hints[self.plays.indexOfTopLevelItem(item)].move)
