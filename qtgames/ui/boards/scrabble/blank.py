"""Asking which letter a blank stands for."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from qtgames.common.i18n import _
from qtgames.ui.boards.scrabble.tiles import Look
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import button, label

_COLUMNS = 7


def letter_of(event: QKeyEvent) -> str:
    """The capital that a key types, or nothing."""
    text = event.text().upper()
    return text if len(text) == 1 and text in ascii_uppercase else ""


class BlankDialog(dialogs.Form):
    def __init__(self, parent: QWidget) -> None:
        grid = QGridLayout()
        ask = label(_("Click or type the letter that the blank stands for."), wrap=True)
        super().__init__(parent, _("Blank Tile"), ask, grid, buttons=dialogs.Standard.Cancel)
        self.letter = ""
        grid.setSpacing(4)
        for index, letter in enumerate(ascii_uppercase):
            one = button(letter, partial(self._choose, letter))
            one.setProperty("tile", True)
            one.setFixedSize(46, 46)
            grid.addWidget(one, *divmod(index, _COLUMNS))
        finish = Look.PLAIN.value
        self.setStyleSheet(
            f'QPushButton[tile="true"] {{ background: {finish.lit}; color: {finish.ink};'
            f" border: 1px solid {finish.edge}; border-bottom-width: 3px; padding: 0;"
            " font-size: 20px; font-weight: bold; }"
            'QPushButton[tile="true"]:hover, QPushButton[tile="true"]:focus'
            f" {{ background: {Look.LATEST.value.lit}; }}"
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if letter := letter_of(event):
            self._choose(letter)
        else:
            super().keyPressEvent(event)

    def _choose(self, letter: str) -> None:
        self.letter = letter
        self.accept()
