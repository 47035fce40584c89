"""Asking which letter a blank stands for."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from qtgames.common.i18n import _
from qtgames.games.scrabble.tile_sets import TileSet, plain
from qtgames.ui.boards.scrabble.keys import ComposedText
from qtgames.ui.boards.scrabble.tiles import Look
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import button, label

_COLUMNS = 7


class BlankDialog(dialogs.Form):
    def __init__(self, parent: QWidget, tiles: TileSet) -> None:
        grid = QGridLayout()
        ask = label(_("Click or type the letter that the blank stands for."), wrap=True)
        super().__init__(parent, _("Blank Tile"), ask, grid, buttons=dialogs.Standard.Cancel)
        self.letter, self._tiles = "", tiles
        composed = ComposedText(self, lambda text, _shift: self._type(text))
        grid.setSpacing(4)
        for index, letter in enumerate(tiles.letters):
            one = button(plain(letter), partial(self._choose, letter))
            one.setProperty("tile", True)
            one.setFixedSize(46, 46)
            grid.addWidget(one, *divmod(index, _COLUMNS))
        for one in self.findChildren(QPushButton):
            composed.listen_to(one, tiles)
        finish = Look.PLAIN.value
        self.setStyleSheet(
            f'QPushButton[tile="true"] {{ background: {finish.lit}; color: {finish.ink};'
            f" border: 1px solid {finish.edge}; border-bottom-width: 3px; padding: 0;"
            " font-size: 20px; font-weight: bold; }"
            'QPushButton[tile="true"]:hover, QPushButton[tile="true"]:focus'
            f" {{ background: {Look.LATEST.value.lit}; }}"
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._type(event.text()):
            super().keyPressEvent(event)

    def _type(self, text: str) -> bool:
        if is_letter := len(letter := self._tiles.spell(text) or "") == 1:
            self._choose(letter)
        return is_letter

    def _choose(self, letter: str) -> None:
        self.letter = letter
        self.accept()
