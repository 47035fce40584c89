"""The games to pick from, each a card with a picture of its board."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QSizePolicy, QToolButton, QWidget

from qtgames.games.catalogue import GameEntry
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.widgets import literal

_ACROSS = 5


class Cards(QWidget):
    picked = Signal(str)

    def __init__(self, games: Mapping[str, GameEntry], chosen: str) -> None:
        super().__init__()
        self.cards: dict[str, QToolButton] = {}
        self._picture_size = QSize(44, 44)
        self._group = QButtonGroup(self)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        self.offer(games)
        self._group.buttonToggled.connect(self._on_toggled)
        self.cards.get(chosen, next(iter(self.cards.values()))).setChecked(True)

    @property
    def game(self) -> str:
        return next(game for game, card in self.cards.items() if card.isChecked())

    def offer(self, games: Mapping[str, GameEntry]) -> None:
        for game, entry in games.items():
            if game not in self.cards:
                card = QToolButton()
                card.setObjectName("card")
                card.setCheckable(True)
                card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
                card.setIconSize(self._picture_size)
                card.setText(literal(entry.title))
                card.setIcon(picture(game))
                card.setAccessibleName(entry.title)
                card.setAccessibleDescription(entry.blurb)
                card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
                card.setSizePolicy(QSizePolicy.Policy.MinimumExpanding, QSizePolicy.Policy.Fixed)
                line, place = divmod(len(self.cards), _ACROSS)
                self._group.addButton(card)
                self._grid.addWidget(card, line, place)
                self._grid.setColumnStretch(place, 1)
                self.cards[game] = card

    def set_picture_size(self, pixels: int) -> None:
        self._picture_size = QSize(pixels, pixels)
        for card in self.cards.values():
            card.setIconSize(self._picture_size)

    def _on_toggled(self, card: QToolButton, checked: bool) -> None:
        # The arrows pick a game only when they start from the chosen card, so Tab must land there.
        card.setFocusPolicy(Qt.FocusPolicy.TabFocus if checked else Qt.FocusPolicy.NoFocus)
        if checked:
            self.picked.emit(self.game)
