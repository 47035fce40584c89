"""The status line with its buttons: under the board, or in the side column of a low window."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QToolButton, QWidget

from qtgames.client.commands import BoardButtons
from qtgames.ui.table.look_back import LookBack
from qtgames.ui.table.menus import TableMenus
from qtgames.ui.table.status import StatusLine
from qtgames.ui.toolkit.flow_layout import FlowLayout
from qtgames.ui.toolkit.widgets import ActionButton, row


class ActionBar(QWidget):
    def __init__(
        self,
        status: StatusLine,
        menus: TableMenus,
        boards: Sequence[QAction],
        look_back: LookBack,
    ) -> None:
        """``boards`` are the game's own buttons."""
        super().__init__()
        self.setObjectName("actions")
        self._status, self._stacked, self._ended = status, False, False
        offers = menus.sit, menus.start, menus.end_match, menus.end_game
        self._offers = [ActionButton(one, self, only_if_enabled=True) for one in offers]
        self._boards = [ActionButton(one, self) for one in boards]
        self._steps = [step_button(one) for one in (look_back.previous, look_back.next)]
        back = ActionButton(look_back.back, self, only_if_enabled=True)
        self._buttons = (*self._offers, *self._boards, *self._steps, back)
        self._flow, self._row = FlowLayout(), row(*self._buttons, spacing=5)
        self._box = row((status, 1), self._row, spacing=4)
        self._box.addLayout(self._flow)
        self.setLayout(self._box)

    def offer(self, buttons: BoardButtons, *, over: bool, looking_back: bool) -> None:
        sit, start, _end_match, end_game = self._offers
        sit.offer(not looking_back)
        end_game.offer(not looking_back)
        start.offer(not over)  # The ending has Rematch.
        for one in self._boards:
            offered = buttons is not BoardButtons.NONE and not looking_back
            one.offer(offered, only_if_enabled=buttons is BoardButtons.ENABLED)
        for step in self._steps:
            step.setVisible(looking_back)
        self._ended = over and not looking_back
        self._status.show_only_remarks(self._stacked and self._ended)

    def stack(self, stacked: bool) -> None:
        """Put the buttons under the status, where they may take several lines."""
        if stacked != self._stacked:
            self._stacked = stacked
            old, new = (self._row, self._flow) if stacked else (self._flow, self._row)
            for one in self._buttons:
                old.removeWidget(one)
                new.addWidget(one)
            self._status.show_only_remarks(stacked and self._ended)
            ways = QBoxLayout.Direction
            self._box.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)
            self._box.setSpacing(1 if stacked else 4)


def step_button(step: QAction) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setDefaultAction(step)
    made.setAccessibleName(step.iconText())
    return made
