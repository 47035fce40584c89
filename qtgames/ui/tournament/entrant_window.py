"""A tournament for someone who has entered or is looking on. It takes an entrant to each table."""

import asyncio
from contextlib import aclosing

from PySide6.QtGui import QCloseEvent

from qtgames.client.local_players import LocalPlayers
from qtgames.client.sources import SessionSource
from qtgames.client.tournaments import TournamentListing, is_in
from qtgames.common.i18n import _
from qtgames.common.names import folded, player_name
from qtgames.tournament.state import Slot
from qtgames.ui.lobby.joiner import Joiner
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.widgets import button, literal
from qtgames.ui.tournament.window import TournamentWindow

_REDRAW_S = 0.1


class EntrantWindow(TournamentWindow):
    def __init__(
        self, navigator: Navigator, source: SessionSource, listing: TournamentListing
    ) -> None:
        super().__init__("tournament", navigator, source)
        self.me = ""
        """The name under which this window plays; empty for an onlooker."""
        self._opened: list[LocalPlayers] = []
        self._playing: asyncio.Task[None] | None = None
        self._listed = True
        self._may_close = False
        self.enter = button(_("&Enter"), lambda: self.jobs.once(self.take_part), primary=True)
        self.to_table = button(
            _("Go to My &Table"), lambda: self.jobs.once(self._go_to_table), primary=True
        )
        self.withdraw = button(_("W&ithdraw"), lambda: self.jobs.once(self._withdraw))
        self.unlock = button(
            _("Give the &Password…"), lambda: self.jobs.once(self._unlock), primary=True
        )
        self.unlock.hide()
        for one in (self.unlock, self.enter, self.to_table, self.withdraw):
            self.board.heading_buttons.addWidget(one)
        self.board.heading_buttons.addWidget(button(_("&Lobby"), navigator.show_lobby))
        self._show(listing)
        self.jobs.run(self._follow)

    async def take_part(self) -> None:
        """Enter, or take up an entry that was made earlier."""
        tournaments = await self._tournaments()
        listing = tournaments.find(self.id) or self.listing
        name = self.me or await self._name_to_play_under(listing)
        if not (listing.tournament.closed and name in listing.mine):
            name = await dialogs.with_progress(
                self, _("Entering…"), tournaments.enter(self.id, name)
            )
        self.me = name
        self._navigator.sources.appear_as_entrant(self.source, name)
        self._show(tournaments.find(self.id) or listing, name)
        await self._go_to_table()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_close or not self._is_in:
            self._navigator.sources.appear_as_entrant(self.source, "")
            self._navigator.show_lobby()
            super().closeEvent(event)
        else:
            event.ignore()
            self.jobs.once(self._ask_to_close)

    @property
    def _is_in(self) -> bool:
        return bool(self.me) and is_in(self.listing, self.me) and self._listed

    async def _name_to_play_under(self, listing: TournamentListing) -> str:
        typed = player_name(self._navigator.typed_name)
        for name in listing.mine:
            if folded(name) == folded(typed):
                return name
        if listing.tournament.closed and listing.mine:
            return listing.mine[0]
        names = [name for name in listing.mine if is_in(listing, name)][:1]
        if not names:
            return typed
        choice = await dialogs.choose(
            self,
            _("{name} has already entered from this computer.").format(name=names[0]),
            _("&Go On as {name}").format(name=literal(names[0])),
            _("&Also Enter {name}").format(name=literal(typed)),
        )
        return [*names, typed][choice]

    async def _follow(self) -> None:
        tournaments = await self._tournaments()
        async for listing, trouble in tournaments.follow_one(self.id):
            was_out = not is_in(self.listing, self.me)
            self._listed = listing is not None
            self.unlock.setVisible(tournaments.wants_class_password)
            self._enable_buttons()
            if listing is not None:
                self._show(listing, self.me)
                self.board.show_problem("")
                if was_out and self._is_in:  # The organiser has let them back in.
                    await self._go_to_table()
            elif trouble:
                self.board.show_problem(_("{reason} Still trying…").format(reason=trouble))
            else:
                self.board.show_problem(_("That tournament is no longer on the server."))
            await asyncio.sleep(_REDRAW_S)

    async def _unlock(self) -> None:
        await Joiner(self._navigator, self).unlock(self.source, str(self.source.address), "")

    async def _go_to_table(self) -> None:
        """This round's, even if it was left, and from then on each round's."""
        table = self.listing.table_of(self.me)
        showing = table is not None and self._navigator.show_table(table.instance)
        if self._playing is not None and not self._playing.done():
            if showing:
                return
            self._playing.cancel()
            await asyncio.wait([self._playing])
        self._playing = self.jobs.run(self._play)

    async def _play(self) -> None:
        already_at = [one.copy.instance for one in self._navigator.members() if not one.gone]
        tables = (await self._tournaments()).my_tables(self.id, self.me, already_at=already_at)
        async with aclosing(tables):
            async for member in tables:
                self._take_seat(self._navigator.open_table(self.source, member))

    def _take_seat(self, local: LocalPlayers) -> None:
        for earlier in self._opened:
            self._navigator.replace_table(earlier, local)
        self._opened = [local]
        self._navigator.show_table(local.first.copy.instance)

    def _open(self, slot: Slot | None) -> None:
        if self._listed:
            super()._open(slot)

    def _watcher_name(self) -> str:
        return self.me or super()._watcher_name()

    def _watching(self, local: LocalPlayers) -> None:
        self._opened.append(local)

    async def _withdraw(self) -> None:
        if self.listing.tournament.rounds:
            question = _("Withdraw? You keep your points, and lose any game that you are playing.")
            await dialogs.choose(self, question, _("&Withdraw"), safe=True)
        await self._send_withdrawal()

    async def _send_withdrawal(self) -> None:
        withdrawing = (await self._tournaments()).withdraw(self.id, self.me)
        await dialogs.with_progress(self, _("Withdrawing…"), withdrawing)

    async def _ask_to_close(self) -> None:
        question = _(
            "You are still in this tournament. If you keep your place, open it again from the "
            "lobby in time for your games."
        )
        if await dialogs.choose(self, question, _("&Keep My Place"), _("&Withdraw")):
            await self._send_withdrawal()
        self._may_close = True
        self.close()

    def _enable_buttons(self) -> None:
        super()._enable_buttons()
        if (listing := self.board.listing) is not None:
            playing = bool(self.me) and is_in(listing, self.me)
            self.enter.setVisible(not (playing or listing.tournament.closed))
            self.to_table.setVisible(playing and listing.table_of(self.me) is not None)
            self.withdraw.setVisible(playing)
        for one in (self.enter, self.withdraw, self.report):
            one.setEnabled(self._listed)
        if not self._listed:
            self.open_game.setEnabled(False)
