"""The dialog in which the host picks another game for the table."""

from typing import Any

from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _
from qtgames.games.catalogue import all_games, entry
from qtgames.games.options import changed_options
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.game_cards import Cards
from qtgames.ui.toolkit.options_form import OptionsForm, usual_options
from qtgames.ui.toolkit.widgets import label, scrolling


class GameChooser(dialogs.Form):
    def __init__(self, parent: QWidget, now: str) -> None:
        games = {game: about for game, about in all_games().items() if game != now}
        self.cards = Cards(games, "")
        self._blurb, self._area = label(muted=True, wrap=True), scrolling()
        self._area.setMinimumHeight(120)
        note = label(_("Everyone at this table comes along."), wrap=True)
        parts = note, self.cards, self._blurb, (self._area, 1)
        super().__init__(parent, _("Another Game"), *parts, check=self._check_options)
        self.buttons.button(dialogs.Standard.Ok).setText(_("&Play"))
        self.cards.picked.connect(self._show_game)
        self._show_game(self.cards.game)
        self.resize(480, 420)

    @property
    def options(self) -> dict[str, Any]:
        return self._form.values()

    def _check_options(self) -> None:
        changed_options(usual_options(self.cards.game), self.options)

    def _show_game(self, game: str) -> None:
        self._blurb.setText(entry(game).blurb)
        self._form = OptionsForm(usual_options(game), brief=True)
        self._area.setWidget(self._form)
