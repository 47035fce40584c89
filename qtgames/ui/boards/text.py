"""The board of a game that brings none: its text, and a box to type moves in."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QLineEdit, QWidget

from qtgames.client.view import View
from qtgames.common.i18n import _
from qtgames.common.loading import BrokenPlugin, blamed_on, load
from qtgames.games.catalogue import entry
from qtgames.ui.boards.base import Board
from qtgames.ui.toolkit.widgets import caption, column, label, row, scaled


def board_for(game: str) -> Board:
    if path := entry(game).board:
        with suppress(BrokenPlugin), blamed_on(path):
            board: Board = load(path)()
            return board
    return TextBoard()


def display_for(game: str) -> Board:
    board: Board | None = None
    if path := entry(game).board:
        with suppress(BrokenPlugin), blamed_on(path):
            make = load(path)
            board = getattr(make, "display", make)()
    board = board or TextBoard.display()
    board.live = False
    return board


class TextBoard(Board):
    def __init__(self) -> None:
        super().__init__()
        self._text, self._move = label(), QLineEdit()
        self._text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._text.setFont(
            scaled(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont), 1.6)
        )
        self._move.returnPressed.connect(self._send)
        self.setLayout(column((self._text, 1), row(caption(_("Move:"), self._move), self._move)))
        self.setFocusProxy(self._move)

    @classmethod
    def display(cls) -> Board:
        board = cls()
        for part in board.findChildren(QWidget):
            part.setVisible(part is board._text)
        return board

    def view_changed(self, before: View | None, view: View) -> None:
        self._text.setText("\n".join((*view.board, view.rack)))
        self._move.setEnabled(self.live)

    def _send(self) -> None:
        self.moved.emit(self._move.text())
        self._move.clear()
