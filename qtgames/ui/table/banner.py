"""The board, with a banner over it for problems and questions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from qtgames.ui.boards.base import Board
from qtgames.ui.toolkit.widgets import STRETCH, button, column, label, row

_MARGIN = 6
_WIDEST = 560


class BannerButton(NamedTuple):
    label: str
    press: Callable[[], object]


class BannerOverlay(QWidget):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self._column = column(board)
        self.setLayout(self._column)
        self._above = False
        self._board = board
        self.banner = QFrame(self)
        self.banner.setObjectName("banner")
        self.banner.hide()
        self.text = label(wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._row = row(STRETCH, STRETCH, spacing=6)
        self.banner.setLayout(column(self.text, self._row, margin=8, spacing=6))
        self._buttons: list[QPushButton] = []
        self._wanted: Sequence[BannerButton] = ()
        self._shown: tuple[str, ...] = ("",)

    def show_banner(
        self, text: str, buttons: Sequence[BannerButton] = (), *, above: bool = False
    ) -> None:
        """An empty text takes the banner away. With ``above``, the board shrinks to clear it."""
        self._wanted = buttons
        if (above := above and bool(text)) != self._above:
            self._above = above
            self._place()
        if (wanted := (text, *(one.label for one in buttons))) == self._shown:
            return
        self._shown = wanted
        if self.banner.isAncestorOf(self.focusWidget()):
            self._board.setFocus()
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = [button(o.label, partial(self._press, i)) for i, o in enumerate(buttons)]
        for place, new in enumerate(self._buttons, 1):
            self._row.insertWidget(place, new)
            self.setTabOrder(self._buttons[place - 2] if place > 1 else self._board, new)
            new.show()
        self.text.setText(text)
        self.banner.setVisible(bool(text))
        self._place()
        if text:
            self._board.announce(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _press(self, index: int) -> None:
        if index < len(self._wanted):
            self._wanted[index].press()

    def _place(self) -> None:
        wanted = self.text.fontMetrics().horizontalAdvance(self.text.text()) + 40
        width = max(min(wanted, _WIDEST), self._row.sizeHint().width() + 20)
        width = min(width, self.width() - 2 * _MARGIN)
        height = self.banner.heightForWidth(width)
        self.banner.setGeometry((self.width() - width) // 2, _MARGIN, width, height)
        least = self._board.minimumSizeHint().expandedTo(self._board.minimumSize())
        room = min(height + 2 * _MARGIN, max(0, self.height() - least.height()))
        self._column.setContentsMargins(0, room if self._above else 0, 0, 0)
        self.banner.raise_()
