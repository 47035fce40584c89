"""The dialog in which the host picks another game for the table."""

from typing import Any

from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _
from qtgames.games.catalogue import all_games
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.game_picker import GamePicker
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import label


class GameChooser(dialogs.Form):
    def __init__(self, parent: QWidget, jobs: Jobs, now: str) -> None:
        games = {game: about for game, about in all_games().items() if game != now}
        self._picker = picker = GamePicker(jobs, games)
        self.cards = picker.cards
        note = label(_("Everyone at this table comes along."), wrap=True)
        super().__init__(parent, _("Another Game"), note, (picker, 1), check=picker.checked_options)
        self.buttons.button(dialogs.Standard.Ok).setText(_("&Play"))
        self.resize(520, self.sizeHint().height())

    @property
    def options(self) -> dict[str, Any]:
        return self._picker.draft.values
