"""The dialog in which an organiser sets a tournament up."""

from collections.abc import Callable
from typing import Any, get_args

from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox, QWidget

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.games.catalogue import entry
from qtgames.hosting.server.tournaments.folder import Timing
from qtgames.tournament.changes import new_tournament, tournament_games
from qtgames.tournament.state import MOST_SWISS_ROUNDS, System, Tournament
from qtgames.tournament.wording import system_title
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.game_picker import GamePicker
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import fields, label, line_up, row


class NewTournamentDialog(dialogs.Form):
    def __init__(
        self, parent: QWidget, jobs: Jobs, name: str, check: Callable[[Tournament], Any]
    ) -> None:
        self.name = QLineEdit(name, maxLength=limits.PLAYER_NAME_CHARS)
        self.picker = GamePicker(jobs, {game: entry(game) for game in tournament_games()})
        self.system = QComboBox()
        for system in get_args(System):
            self.system.addItem(system_title(system), system)
        self.rounds = QSpinBox(maximum=MOST_SWISS_ROUNDS)
        self.rounds.setSpecialValueText(_("To suit the field"))
        self.turn_up = QSpinBox(minimum=1, maximum=24 * 60, suffix=_(" min"))
        self.turn_up.setValue(int(Timing().turn_up_s) // 60)
        self.turn_up.setToolTip(_("Whoever keeps a table waiting for this long forfeits"))
        self.move_time = QSpinBox(minimum=1, maximum=600, suffix=_(" s"))
        self.move_time.setValue(int(Timing().move_s))
        self._about = label(muted=True)
        top = fields((_("&Name:"), self.name))
        left = fields((_("&Pairing:"), self.system), (_("Roun&ds:"), self.rounds))
        right = fields(
            (_("&Time to turn up:"), self.turn_up), (_("A pro&gram's move:"), self.move_time)
        )
        line_up(top, left)
        parts = top, (self.picker, 1), row((left, 1), right, spacing=18), self._about
        super().__init__(
            parent, _("New Tournament"), *parts, check=lambda: check(self.tournament())
        )
        self.buttons.button(dialogs.Standard.Ok).setText(_("&Open for Entries"))
        self.system.currentIndexChanged.connect(lambda: self._follow_system())
        self._follow_system()
        self.name.selectAll()
        self.setMinimumWidth(max(560, self.minimumSizeHint().width()))

    def tournament(self) -> Tournament:
        """Raises the reason if there can be none like this."""
        return new_tournament(
            self.name.text(),
            self.picker.cards.game,
            self.picker.checked_options(),
            system=self.system.currentData(),
            swiss_rounds=self.rounds.value(),
        )

    def timing(self) -> Timing:
        return Timing(turn_up_s=60 * self.turn_up.value(), move_s=self.move_time.value())

    def _follow_system(self) -> None:
        abouts = {
            "swiss": _(
                "A few rounds, each against someone with a similar score. Best for a class."
            ),
            "round-robin": _("Everyone plays everyone once. Best for up to eight."),
            "double-round-robin": _("Everyone plays everyone twice, once with each side."),
        }
        self.rounds.setEnabled(self.system.currentData() == "swiss")
        self._about.setText(abouts[self.system.currentData()])
