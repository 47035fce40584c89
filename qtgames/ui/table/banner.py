"""A banner for a problem or a question. It lies in the side column, so the board never moves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QPushButton

from qtgames.ui.boards.base import Board
from qtgames.ui.toolkit.flow_layout import FlowLayout
from qtgames.ui.toolkit.widgets import button, column, label


class BannerButton(NamedTuple):
    label: str
    press: Callable[[], object]


class BannerFrame(QFrame):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._board = board
        self.text = label(wrap=True)
        self.text.setMinimumWidth(1)  # A long address must not widen the window.
        self._row = FlowLayout()
        self.setLayout(column(self.text, self._row, margin=8, spacing=6))
        self._buttons: list[QPushButton] = []
        self._wanted: Sequence[BannerButton] = ()
        self._shown: tuple[str, ...] = ("",)
        self.hide()

    def show_banner(self, text: str, buttons: Sequence[BannerButton] = ()) -> None:
        """An empty text takes the banner away."""
        self._wanted = buttons
        if (wanted := (text, *(one.label for one in buttons))) == self._shown:
            return
        self._shown = wanted
        if self.isAncestorOf(self.window().focusWidget()):
            self._board.setFocus()
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = [button(o.label, partial(self._press, i)) for i, o in enumerate(buttons)]
        for place, new in enumerate(self._buttons):
            self._row.addWidget(new)
            self.setTabOrder(self._buttons[place - 1] if place else self._board, new)
            new.show()
        self.text.setText(text)
        self.setVisible(bool(text))
        if text:
            self._board.announce(text)

    def _press(self, index: int) -> None:
        if index < len(self._wanted):
            self._wanted[index].press()
