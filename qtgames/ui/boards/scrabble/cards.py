"""The cards beside the board: a play's score, news, the words to judge and the best plays."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QSizePolicy,
    QTreeWidgetItem,
)

from qtgames.client.scrabble.blanks import marked_plays
from qtgames.client.scrabble.breakdown import Breakdown
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.scrabble.rules.score_sheet import Turn
from qtgames.games.scrabble.tile_sets import plain
from qtgames.ui.boards.scrabble.keys import ENTER
from qtgames.ui.toolkit.widgets import (
    ElidedLabel,
    Item,
    Rows,
    button,
    column,
    heading,
    label,
    row,
    scaled,
    set_flag,
)

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ACCENTS = 2
"""How far the accent on a capital can stand above its line."""


class Card(QFrame):
    def fill(self, *items: Item) -> None:
        self.setProperty("slip", True)
        self.setLayout(column(*items, margin=6, spacing=2))


def _list(name: str, columns: int) -> Rows:
    rows = Rows(name, columns=columns, wide=0)
    rows.setMinimumHeight(2 * rows.fontMetrics().height() + 12)
    rows.setMaximumHeight(10 * rows.fontMetrics().height())
    rows.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return rows


class BreakdownCard(Card):
    """Its height never changes, so that nothing moves as tiles are laid."""

    def __init__(self) -> None:
        super().__init__()
        self.breakdown = Breakdown("")
        self._title, self.words, self._total = ElidedLabel(), ElidedLabel(), heading("", 1.9)
        self._title.setFont(scaled(self.font(), 1, bold=True))
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setContentsMargins(0, _ACCENTS, 0, 0)
        self.words.setFixedHeight(2 * self.fontMetrics().height() + _ACCENTS)
        for text in (self._title, self.words):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._total.setObjectName("total")
        self.fill(row((column(self._title, self.words, spacing=0), 1), self._total))

    def show_breakdown(self, breakdown: Breakdown) -> None:
        if breakdown == self.breakdown:
            return
        self.breakdown = breakdown
        words = " \u00b7 ".join(f"{item.text}\u00a0{item.points}" for item in breakdown.items)
        self._title.setText(breakdown.title)
        self._total.setText(breakdown.total)
        self._total.setVisible(bool(breakdown.total))
        self.words.setText("\n".join(filter(None, (words, breakdown.note))))
        self.words.setToolTip("\n".join(f"{one.text} {one.points}" for one in breakdown.items))
        set_flag(self.words, "refusal", any(item.tone == "bad" for item in breakdown.items))


class NewsCard(Card):
    """What has just come of a play: a challenge, or a refusal that the host can overrule."""

    allowed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.title, self.text = heading("", 1), label()
        for one in (self.title, self.text):
            one.setWordWrap(True)
            one.setMinimumWidth(1)
        self.allow = button(_("Allo&w"), self.allowed.emit)
        self.allow.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.fill(row((column(self.title, self.text, spacing=0), 1), self.allow))
        self.setObjectName("banner")
        self.hide()

    def show_news(self, title: str = "", text: str = "", *, can_allow: bool = False) -> None:
        self.title.setText(title)
        self.text.setText(text)
        self.text.setVisible(bool(text))
        self.allow.setVisible(can_allow)
        self.setVisible(bool(title))


class JudgingCard(Card):
    """Every word starts ticked. It is no dialog, so the rest of the table stays live."""

    answered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.words = _list(_("Words to judge"), 1)
        self._ask = ElidedLabel()
        self._ask.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._confirm = button(_("Confirm"), self._answer, primary=True)
        self._play: Turn | None = None
        words = column(heading(_("Judge the words"), 1), self._ask, spacing=0)
        self.fill(row((words, 1), self._confirm), (self.words, 1))
        self.setObjectName("banner")
        self.words.itemChanged.connect(self._show_outcome)

    def show_play(self, play: Turn | None) -> None:
        self.setHidden(play is None)
        if play != self._play:
            self._play = play
            self.words.clear()
            for word in dict.fromkeys(play.words if play else ()):
                QTreeWidgetItem(self.words, [plain(word)]).setCheckState(0, Qt.CheckState.Checked)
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
            text = marked_plays(hint.move) if worth else hint.text
            line = QTreeWidgetItem(self.plays, [text, worth])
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
