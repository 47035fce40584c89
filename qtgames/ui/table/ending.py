"""The end of a game: who won, the scores, the tally, and what to do next."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from qtgames.client.ending import Ending
from qtgames.common.i18n import _
from qtgames.ui.boards.base import Board
from qtgames.ui.toolkit.flow_layout import FlowLayout
from qtgames.ui.toolkit.widgets import ActionButton, column, heading, label


class EndingPanel(QFrame):
    def __init__(self, board: Board, commands: Sequence[QAction]) -> None:
        super().__init__()
        self.setObjectName("ending")
        self.setAccessibleName(_("Result"))
        self._board = board
        self.ending: Ending | None = None
        self.result, self.rematch = heading("", 1.45), heading("", 1)
        self.scores, self.tally = label(), label()
        self._labels = (self.result, self.scores, self.tally, self.rematch)
        for one in self._labels:
            one.setWordWrap(True)
            one.setMinimumWidth(1)
            one.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for one in (self.result, self.rematch):
            one.setObjectName("result")
        buttons = FlowLayout()
        for command in commands:
            buttons.addWidget(ActionButton(command, self, only_if_enabled=True))
        self.setLayout(column(column(*self._labels, spacing=1), buttons, margin=9, spacing=7))
        self.hide()

    def show_ending(self, ending: Ending | None) -> None:
        if ending == self.ending:
            return
        before, self.ending = self.ending, ending
        if ending is None and self.isAncestorOf(self.window().focusWidget()):
            self._board.setFocus()
        for one, text in zip(self._labels, ending or (), strict=False):
            one.setText(text)
            one.setVisible(bool(text))
        self.setVisible(ending is not None)
        if ending and ending.rematch and not (before and before.rematch == ending.rematch):
            self._board.announce(ending.rematch)
