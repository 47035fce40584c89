"""The server's sessions, and the owner's buttons for them."""

from PySide6.QtWidgets import QWidget

from qtgames.client.sources import SessionSource
from qtgames.client.unfinished import unfinished_games
from qtgames.client.values import Listing
from qtgames.common.i18n import _
from qtgames.games.values import Pace, Phase
from qtgames.hosting.server.server import Server
from qtgames.ui.lobby.joiner import Joiner
from qtgames.ui.lobby.rows import session_row
from qtgames.ui.lobby.sessions import SessionList
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import STRETCH, button, column, heading, row


class SessionsPanel(QWidget):
    def __init__(self, server: Server, jobs: Jobs, joiner: Joiner, source: SessionSource) -> None:
        super().__init__()
        self._server, self._joiner, self._source = server, joiner, source
        self.list = SessionList()
        self.watch = button(_("&Watch"), lambda: jobs.run(self._watch), primary=True)
        self.stop = button(_("Stop &Game"), lambda: jobs.run(self._stop_game))
        self.end = button(_("&Close"), lambda: jobs.run(self._close_session))
        title = heading(_("Sess&ions"))
        title.setBuddy(self.list)
        buttons = row(STRETCH, self.watch, self.stop, self.end)
        self.setLayout(column(title, (self.list, 1), buttons, spacing=6))
        self.list.itemSelectionChanged.connect(self._enable_buttons)
        self.list.itemDoubleClicked.connect(lambda: self.watch.click())

    def refresh(self) -> None:
        rows = [session_row(one, one) for one in self._server.sessions()]
        advice = _("No sessions yet. Press Show Lobby to make one.")
        self.list.show_rows(rows, "" if rows else advice)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        chosen = self.list.chosen
        self.watch.setEnabled(chosen is not None)
        self.end.setEnabled(chosen is not None)
        self.stop.setEnabled(isinstance(chosen, Listing) and self._can_stop(chosen.name))

    def _can_stop(self, name: str) -> bool:
        if (session := self._server.session(name)) is None or session.game.pace is Pace.FREE:
            return False
        return session.copy.state.phase is Phase.PLAYING

    def _counts(self, listing: Listing) -> bool:
        """A tournament is waiting for its result."""
        tables = (table for one in self._server.tournaments.listings() for table in one.tables)
        return any(table.instance == listing.instance for table in tables)

    async def _watch(self) -> None:
        if not isinstance(listing := self.list.chosen, Listing):
            return
        password, owner = self._server.pass_for(listing.name), self._server.moderation.rules.owner
        for game in unfinished_games(owner) if listing.secure else ():
            # A rack opens only with whichever of pass and password its seat was taken with.
            if game.instance == listing.instance and game.is_of(owner):
                await self._joiner.resume(game.seats, password)
                return
        await self._joiner.join(self._source, listing, password, watch=True)

    async def _stop_game(self) -> None:
        if isinstance(listing := self.list.chosen, Listing):
            question = _("Stop the game in \u201c{session}\u201d? Its players can start another.")
            if self._counts(listing):
                question = _(
                    "Stop the game in \u201c{session}\u201d? Neither player scores, unless you "
                    "set a result in the tournament's window."
                )
            await dialogs.choose(self, question.format(session=listing.name), _("&Stop"), safe=True)
            self._server.stop_game(listing.name)

    async def _close_session(self) -> None:
        if isinstance(listing := self.list.chosen, Listing):
            question = _("Close \u201c{session}\u201d for good? Its players will be told.")
            if self._counts(listing):
                question = _(
                    "Close \u201c{session}\u201d? Its game will start again at a new table."
                )
            await dialogs.choose(
                self, question.format(session=listing.name), _("&Close"), safe=True
            )
            self._server.close_session(listing.name)
