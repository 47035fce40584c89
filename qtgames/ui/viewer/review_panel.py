"""What a review says in words: of the move on show, and of each player."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QProgressBar

from qtgames.client.review.game_review import VERDICT_NAMES, GameReview, ReviewedMove
from qtgames.common.i18n import _
from qtgames.ui.table.chat import Log
from qtgames.ui.toolkit.flow_layout import FlowLayout
from qtgames.ui.toolkit.widgets import ActionButton, column, heading, label, panel, row
from qtgames.ui.viewer.verdicts import verdict_icon

_ICON = QSize(22, 22)
_SQUARE = re.compile(r"\b[a-z][0-9]{1,2}\b")


class ReviewPanel(QFrame):
    def __init__(
        self, cancel: QAction, commands: Sequence[QAction], worded: Callable[[str], str]
    ) -> None:
        """``worded`` gives a move as the list of moves shows it, to match the board's rim."""
        super().__init__()
        self._worded = worded
        self.setAccessibleName(_("Review"))
        self._icon, self.verdict, self.reason = label(), heading(""), label(wrap=True)
        self.verdict.setWordWrap(True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reason.setContentsMargins(0, 2, 0, 0)  # The dots of an Ü rise above the line.
        for text in (self.verdict, self.reason):
            text.setMinimumWidth(1)
        # Room for a usual reason, so that the buttons stay under the pointer from move to move.
        self.reason.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._words = panel(column(row(self._icon, (self.verdict, 1)), self.reason, spacing=2))
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumHeight(8)
        self.progress.setAccessibleName(_("Reviewing"))
        stop = ActionButton(cancel, self)
        self._working = panel(
            row(label(_("Reviewing\u2026"), muted=True), (self.progress, 1), stop)
        )
        buttons = FlowLayout()
        for command in commands:
            buttons.addWidget(ActionButton(command, self))
        self.setLayout(column(self._working, self._words, buttons, spacing=5))

    def show_review(
        self, review: GameReview | None, move: ReviewedMove | None, *, running: bool
    ) -> None:
        self._working.setVisible(running)
        self._words.setVisible(review is not None)
        if review is None:
            return
        self.progress.setRange(0, review.total)
        self.progress.setValue(review.done)
        verdict = move.appraisal.verdict if move else None
        self._icon.setVisible(verdict is not None)
        if verdict:
            self._icon.setPixmap(verdict_icon(verdict).pixmap(_ICON, self.devicePixelRatioF()))
        name = VERDICT_NAMES[verdict] if verdict else _("Not judged")
        text = _("{verdict}: {player}, {move}")
        self.verdict.setText(
            text.format(verdict=name, player=move.player, move=self._worded(move.caption))
            if move
            else " "
        )
        reason = move.appraisal.reason if move else ""
        self.reason.setText(_SQUARE.sub(lambda square: self._worded(square[0]), reason))


class SummaryLog(Log):
    def __init__(self) -> None:
        super().__init__(_("Summary"))

    def show_review(self, review: GameReview | None) -> None:
        self.empty()
        for summary in review.summaries() if review else ():
            self.add((summary.name, "name"))
            self.add((summary.text, "plain"))
