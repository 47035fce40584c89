"""What a tournament's window does for anyone: it opens a game, live or past."""

from functools import partial

from PySide6.QtCore import QSize

from qtgames.client import tournament_texts as texts
from qtgames.client.local_players import LocalPlayers
from qtgames.client.sources import SessionSource
from qtgames.client.tournaments import TournamentListing, Tournaments
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.tournament.state import Slot
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import action, button
from qtgames.ui.toolkit.window import Window
from qtgames.ui.tournament.fault_dialog import FaultDialog
from qtgames.ui.tournament.scoreboard import Scoreboard


class TournamentWindow(Window):
    def __init__(self, kind: str, navigator: Navigator, source: SessionSource) -> None:
        super().__init__(kind, QSize(1040, 640))
        self.jobs, self.source = Jobs(self), source
        self.id = ""
        """Of the tournament on show."""
        self.board = Scoreboard()
        self.splitters.append(self.board.splitter)
        self.setCentralWidget(self.board)
        self._navigator = navigator
        self.open_game = button("", lambda: self._open(self.board.chosen_game))
        self.report = button(_("&Fault…"), lambda: self.jobs.once(self._show_faults))
        self.report.setToolTip(_("Why the program lost, and all that passed between it and us"))
        for one in (self.report, self.open_game):
            self.board.game_buttons.addWidget(one)
        self.board.game_activated.connect(self._open)
        self.board.choice_changed.connect(self._enable_buttons)
        self.addAction(action(self, "", self.close, "Ctrl+W"))
        self.addAction(action(self, "", navigator.ask_to_quit, "Ctrl+Q"))

    @property
    def listing(self) -> TournamentListing:
        if self.board.listing is None:
            raise Refused(_("That tournament is no longer on the server."))
        return self.board.listing

    async def _tournaments(self) -> Tournaments:
        return Tournaments(await self.source.ready())

    def _show(self, listing: TournamentListing, me: str = "") -> None:
        self.id = listing.id
        self.set_title(*filter(None, (listing.tournament.name, me, _("Tournament"))))
        self.board.show_listing(listing, me)

    def _enable_buttons(self) -> None:
        listing, slot = self.board.listing, self.board.chosen_game
        pairing = listing.tournament.pairing(slot) if listing and slot else None
        live = pairing.result is None if pairing else bool(listing and listing.tables)
        self.open_game.setText(_("&Watch") if live else _("Re&view"))
        self.open_game.setEnabled(bool(pairing and pairing.second))
        self.report.setVisible(bool(listing and slot in listing.faults))

    def _open(self, slot: Slot | None) -> None:
        if slot is not None:
            self.jobs.once(partial(self._open_game, slot))

    async def _open_game(self, slot: Slot) -> None:
        listing, tournaments = self.listing, await self._tournaments()
        pairing, opening = listing.tournament.pairing(slot), _("Opening the game…")
        if pairing is None or pairing.second is None:
            return
        if (table := listing.table_at(slot)) is not None:
            if not self._navigator.show_table(table.instance):
                watching = tournaments.watch(listing, table, self._watcher_name())
                member = await dialogs.with_progress(self, opening, watching)
                self._watching(self._navigator.open_table(self.source, member))
            return
        past = await dialogs.with_progress(self, opening, tournaments.past_game(listing.id, slot))
        if past.record is None:
            raise Refused(_("That game was not played."))
        title = texts.game_title(pairing, slot)
        self._navigator.view(title, listing.tournament.game, [past.record], review=True)

    def _watcher_name(self) -> str:
        return player_name(self._navigator.typed_name)

    def _watching(self, local: LocalPlayers) -> None:
        """A table has been opened to watch."""

    async def _show_faults(self) -> None:
        if (slot := self.board.chosen_game) is not None:
            asking = (await self._tournaments()).past_game(self.listing.id, slot)
            faults = (await dialogs.with_progress(self, _("Opening the game…"), asking)).faults
            causes = "\n".join(map(texts.fault_heading, faults))
            await dialogs.shown(FaultDialog(self, causes, texts.fault_text(faults)))
