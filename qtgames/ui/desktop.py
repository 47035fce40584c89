"""The running application: it opens and retires the windows, and is their ``Navigator``."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qtgames.client.sources import LOCAL, NEARBY, SessionSource, SessionSources, remembered_servers
from qtgames.client.unfinished import UnfinishedGame
from qtgames.client.values import Address, Listing
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.storage.settings import load_settings
from qtgames.ui.first_steps import take_first_steps
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.controller import LobbyController
from qtgames.ui.lobby.joiner import Joiner
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs, remember
from qtgames.ui.toolkit.window import Window

if TYPE_CHECKING:
    from qtgames.client.connection import LobbyConnection
    from qtgames.client.local_players import LocalPlayers
    from qtgames.client.membership import Membership
    from qtgames.client.tournaments import TournamentListing
    from qtgames.games.record import Record
    from qtgames.ui.server.window import ServerWindow
    from qtgames.ui.table.window import TableWindow
    from qtgames.ui.tournament.window import TournamentWindow


class Desktop:
    def __init__(self, window: LobbyWindow) -> None:
        self.stop = asyncio.Event()
        """Set to end at once, keeping every seat."""
        self.sources = SessionSources(lambda: self.lobby.redraw())
        self.lobby = LobbyController(self, window)
        self.tables: list[TableWindow] = []
        self.tournaments: list[TournamentWindow] = []
        self.server_window: ServerWindow | None = None
        self._windows: dict[Window, Jobs] = {}
        self._chores = Tasks()
        self._adopt(window, self.lobby.jobs)

    @property
    def typed_name(self) -> str:
        return self.lobby.window.player.text()

    @property
    def front(self) -> Window:
        """The window that a dialog about no window in particular belongs to."""
        shown = [window for window in self._windows if window.isVisible()] or [self.lobby.window]
        return next((window for window in shown if window.isActiveWindow()), shown[-1])

    async def run(self, launch: Launch, notices: Sequence[str] = ()) -> None:
        """Until the last window closes, or ``stop`` is set."""
        try:
            if launch.file is not None:
                try:
                    await self.open_file(launch.file)
                except Error as error:
                    if not launch.from_desktop:
                        raise
                    notices = [*notices, str(error)]
                    self.show_lobby()
            else:
                self._list_sources(launch)
            self.lobby.once(partial(take_first_steps, self, launch, notices))
            await self.stop.wait()
        finally:
            await self._close_everything()

    def _list_sources(self, launch: Launch) -> None:
        if launch.address in (None, "p2p"):
            self.sources.at(NEARBY).show_in_lobby()
        for address in () if launch.address else remembered_servers():
            self.sources.at(address).show_in_lobby()

    # The lobby

    def connect_to(self, address: Address) -> None:
        self.show_lobby()
        self.lobby.once(lambda: self.lobby.go_to(address, keep=True))

    def offer_source(self, source: SessionSource) -> None:
        self.lobby.offer_source(source)

    def history_changed(self) -> None:
        self.lobby.read_history()

    def preferences_changed(self, *, new_name: str | None) -> None:
        if new_name is not None:
            self.lobby.window.player.setText(new_name)
        self.lobby.follow_preferences()

    def address_for_friends(self, address: Address) -> Address:
        server = self.server_window.server if self.server_window else None
        if server is None or address != server.own_address:
            return address
        best = server.addresses()[0]
        return Address(address.scheme, best.host, best.port)

    async def drop_source(self, source: SessionSource) -> None:
        used = [table.local.source for table in self.tables]
        used += (window.source for window in self.tournaments)
        await self.sources.drop(source, keep_open=source in used)

    # Windows

    def show_lobby(self) -> None:
        if not self.sources.listed:
            self._list_sources(Launch())
        self.lobby.read_history()
        _raise(self.lobby.window)

    def open_table(self, source: SessionSource, member: Membership) -> LocalPlayers:
        from qtgames.client.another_game import on_moving_on
        from qtgames.client.local_players import LocalPlayers
        from qtgames.ui.table.window import TableWindow

        table = TableWindow(self, LocalPlayers(source, member))
        on_moving_on(member, partial(self._follow_host, table))
        self.tables.append(table)
        table.left.connect(lambda to_lobby: self._chores.start(self._leave(table, to_lobby)))
        self.show(table, table.jobs)
        self.lobby.window.hide()
        return table.local

    def show_table(self, instance: str) -> bool:
        for table in self.tables:
            if table.local.first.copy.instance == instance and not table.local.first.gone:
                _raise(table)
                return True
        return False

    def replace_table(self, old: LocalPlayers, new: LocalPlayers) -> None:
        windows = {table.local: table for table in self.tables}
        if old in windows and new in windows:
            _take_place(windows[new], windows[old])
            windows[old].left.emit(False)

    async def resume(self, parent: Window, game: UnfinishedGame) -> None:
        await Joiner(self, parent).resume(game.seats)

    def return_to_original(self, local: LocalPlayers, original: Listing) -> None:
        async def change_tables(table: TableWindow) -> None:
            members = list(local.members)
            await self._leave(table, to_lobby=True)
            await self.lobby.joiner.rejoin(original, members)

        for table in self.tables:
            if table.local is local:
                self.lobby.once(partial(change_tables, table))

    async def another_game(
        self, parent: Window, local: LocalPlayers, game: str, options: Mapping[str, Any]
    ) -> None:
        from qtgames.client.another_game import lead_on

        (table,) = (table for table in self.tables if table.local is local)
        await self._change_table(table, partial(lead_on, local, game=game, options=options))

    def _follow_host(self, table: TableWindow, listing: Listing) -> None:
        from qtgames.client.another_game import first_for_seats, follow_on

        if table in self.tables and table.local.host is None:
            first = table.local.first
            seated = first_for_seats(first.copy, listing.game, first.came_in_order)
            way = partial(follow_on, table.local, listing=listing, seated=seated)
            table.jobs.run(partial(self._change_table, table, way))

    async def _change_table(
        self, table: TableWindow, way: Callable[[LobbyConnection], Awaitable[list[Membership]]]
    ) -> None:
        """The old table stays until the new one is open, so a failure strands nobody."""
        source = self.sources.at(self.sources.with_login(table.local.first.address), typed=False)

        async def enter() -> list[Membership]:
            return await way(await source.ready())

        first, *others = await dialogs.with_progress(table, _("Changing games\u2026"), enter())
        local = self.open_table(source, first)
        for member in others:
            local.add(member)
        _take_place(self.tables[-1], table)
        try:
            await self.tables[-1].phones.take_over(table.phones)
        finally:
            table.left.emit(False)

    async def open_file(self, path: Path, name: str = "", *, review: bool = False) -> None:
        from qtgames.storage.records import read_games

        game, records = await asyncio.to_thread(read_games, path)
        self.view(name or path.name, game, records, review=review)

    def view(self, name: str, game: str, records: Sequence[Record], *, review: bool) -> None:
        from qtgames.ui.viewer.window import Viewer

        viewer = Viewer(self, name, game, records)
        self.show(viewer, viewer.jobs)
        if review:
            viewer.menus.review.trigger()

    async def play_from(self, game: str, state: Any, side: str) -> None:
        from qtgames.client.review.play_from import play_from

        source, level = self.sources.at(LOCAL), load_settings().level
        player = player_name(self.typed_name.strip() or side)
        lobby = await source.ready()
        member = await play_from(lobby, game, state, side=side, player=player, level=level)
        self.open_table(source, member)

    def members(self) -> list[Membership]:
        return [member for table in self.tables for member in table.local.members]

    async def run_server(self) -> None:
        from qtgames.ui.server.window import ServerWindow

        if self.server_window is None:
            self.server_window = window = await ServerWindow.started(self, self.front)
            self.lobby.window.player.textChanged.connect(window.rename_owner)
            self.show(window, window.jobs)
        _raise(self.server_window)

    async def open_tournament(
        self, source: SessionSource, listing: TournamentListing, *, enter: bool
    ) -> None:
        from qtgames.ui.tournament.entrant_window import EntrantWindow

        windows = (one for one in self.tournaments if isinstance(one, EntrantWindow))
        window = next((one for one in windows if one.id == listing.id), None)
        self._show_tournament(window := window or EntrantWindow(self, source, listing))
        self.lobby.window.hide()
        if enter:
            window.jobs.once(window.take_part)

    async def organise_tournaments(self) -> None:
        from qtgames.ui.tournament.organiser_window import OrganiserWindow, ask_for_tournament

        if (home := self.server_window) is None:
            return
        while problems := home.server.tournaments.unreadable:
            await dialogs.tell(home, problems.pop())
        if not home.server.tournaments.listings():
            await ask_for_tournament(home, home.jobs, home.server)
        window = next((one for one in self.tournaments if isinstance(one, OrganiserWindow)), None)
        source = self.sources.at(home.server.own_address)
        self._show_tournament(
            window or OrganiserWindow(self, home.server, source, home.projector.open)
        )

    def _show_tournament(self, window: TournamentWindow) -> None:
        if window not in self.tournaments:
            self.tournaments.append(window)
            self.show(window, window.jobs)
        _raise(window)

    def show(self, window: Window, jobs: Jobs) -> None:
        self._adopt(window, jobs)
        window.restore_layout(load_settings().windows)
        window.show()

    def ask_to_quit(self) -> None:
        async def leave_each() -> None:
            for table in self.tables:
                await table.commands.settle_before_leaving()
            if self.server_window is not None:
                await self.server_window.confirm_stopping()
            self.stop.set()

        self._windows[self.front].run(leave_each)

    def _adopt(self, window: Window, jobs: Jobs) -> None:
        self._windows[window] = jobs
        window.file_dropped.connect(lambda path: jobs.run(partial(self.open_file, path)))
        window.closed.connect(lambda: self._chores.start(self._retire(window)))

    async def _leave(self, table: TableWindow, to_lobby: bool) -> None:
        if table not in self.tables:
            return
        self.tables.remove(table)
        if to_lobby:
            fixture = table.local.first.copy.fixture
            came_from = [
                one for one in self.tournaments if fixture and one.id == fixture.tournament
            ]
            _raise(came_from[-1] if came_from else self.lobby.window)
        table.hide()
        await table.local.leave()
        source = table.local.source
        if source in self.sources.all and not source.listed:
            await self.drop_source(source)
        if self.lobby.window.isVisible():
            self.show_lobby()
        await self._retire(table)

    async def _retire(self, window: Window) -> None:
        _remember_layout(window)
        self.tournaments = [one for one in self.tournaments if one is not window]
        if window is self.server_window:
            self.server_window = None
        if window is not self.lobby.window and window in self._windows:
            await self._windows.pop(window).aclose()
            window.deleteLater()
        if not any(other.isVisible() for other in self._windows):
            self.stop.set()

    async def _close_everything(self) -> None:
        for window in self._windows:
            if window.isVisible():
                _remember_layout(window)
            window.hide()
        await asyncio.gather(*(jobs.aclose() for jobs in self._windows.values()))
        await asyncio.gather(*(table.local.leave() for table in self.tables))
        await self._chores.aclose()
        await self.sources.aclose()
        if self.server_window is not None:
            await self.server_window.server.stop()
        for window in self._windows:
            window.deleteLater()


def _raise(window: Window) -> None:
    window.show()
    window.raise_()
    window.activateWindow()


def _take_place(new: TableWindow, old: TableWindow) -> None:
    new.restoreGeometry(old.saveGeometry())
    if old.on_big_screen:
        new.show_big_screen()


def _remember_layout(window: Window) -> None:
    layout = window.remembered_layout()
    remember(lambda settings: settings._replace(windows={**settings.windows, **layout}))
