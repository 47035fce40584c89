"""The running application: its windows, the places that they play at, and when it ends."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from qtgames.client.venue import Venue
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Error
from qtgames.common.names import player_name
from qtgames.games.catalogue import DEFAULT_GAME
from qtgames.games.options import as_mapping
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address, parse_invitation
from qtgames.transports.base import Transport
from qtgames.transports.listing import Listing
from qtgames.ui import dialogs
from qtgames.ui.jobs import Jobs, remember
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.controller import LobbyController
from qtgames.ui.lobby.entering import password_from_environment
from qtgames.ui.lobby.places import Place, remembered_servers
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.options_form import usual_options
from qtgames.ui.window import Window

if TYPE_CHECKING:
    from qtgames.client.membership import Membership
    from qtgames.ui.menus import SharedMenus
    from qtgames.ui.server.window import ServerWindow
    from qtgames.ui.table.window import TableWindow

NEARBY = Address("p2p")


class Desktop:
    def __init__(self, window: LobbyWindow) -> None:
        self.stop = asyncio.Event()
        """Set to end at once, keeping every seat."""
        self.places: dict[Address, Place] = {}
        self.lobby = LobbyController(self, window)
        self.tables: list[TableWindow] = []
        self.server_window: ServerWindow | None = None
        self._windows: dict[Window, Jobs] = {}
        self._chores = Tasks()
        self._adopt(window, self.lobby.jobs)

    @property
    def player(self) -> str:
        return player_name(self.lobby.window.player.text())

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
                self._list_places(launch)
            self.lobby.once(partial(self._begin, launch, notices))
            await self.stop.wait()
        finally:
            await self._close_everything()

    def _list_places(self, launch: Launch) -> None:
        if launch.address in (None, "p2p"):
            self.place(NEARBY).show_in_lobby()
        for address in () if launch.address else remembered_servers():
            self.place(address).show_in_lobby()

    async def _begin(self, launch: Launch, notices: Sequence[str]) -> None:
        lobby = self.lobby
        if nearby := self.places.get(NEARBY):
            with suppress(Error):  # The list says why.
                await nearby.ready()
                await asyncio.sleep(0.03)  # The first answers are drawn before the rest loads.
        lobby.finish_loading()
        for notice in notices:
            await dialogs.tell(self.front, notice)
        if launch.file is None and launch.address is None and not load_settings().name:
            await lobby.ask_name()
        if launch.address is None:
            return
        address, invited = parse_invitation(launch.address)
        address = self.with_login(address)
        try:
            if address != NEARBY:
                await lobby.go_to(address)
        finally:
            if not self.tables and not self.place(address).listed:
                self.show_lobby()
        place, password = self.place(address), password_from_environment()
        if self.tables:
            return
        if launch.new:
            game = launch.game or DEFAULT_GAME
            options = as_mapping(usual_options(game))
            await lobby.entering.create(place, launch.new, game, password, options)
        elif launch.join:
            await lobby.entering.join(place, launch.join, password, watch=launch.watch)
        elif invited:
            await lobby.entering.follow_invitation(place, invited, password, watch=launch.watch)

    # Places

    def place(self, address: Address, *, typed: bool = True) -> Place:
        if address not in self.places:
            pinned = None if typed else self._pinned(address)
            self.places[address] = Place(address, self.lobby.redraw, transport=pinned)
        return self.places[address]

    def _pinned(self, address: Address) -> Callable[[], Transport] | None:
        """A server that announced itself is held to the key in its beacon, which is not stored."""
        nearby = self.places.get(NEARBY)
        if nearby is None or not (key := nearby.announced.get(str(address))):
            return None
        from qtgames.transports.server.transport import ServerTransport

        return partial(ServerTransport, address, key=key)

    def with_login(self, address: Address) -> Address:
        """Invitations and saved games hold no login, but their server may be known with one."""
        if address.user or address.password or not address.host:
            return address
        working = [place.address for place in self.places.values() if place.venue]
        proven = (*working, *remembered_servers())
        known = filter(address.same_server, (*proven, *self.places))
        best = min(
            known, key=lambda one: (one not in proven, one.path != address.path), default=address
        )
        return replace(address, user=best.user, password=best.password)

    def for_friends(self, address: Address) -> Address:
        """This computer reaches its own server at an address that is no use to anyone else."""
        server = self.server_window.server if self.server_window else None
        if server is None or address != server.own_address:
            return address
        best = server.addresses()[0]
        return Address(address.scheme, best.host, best.port)

    async def drop_place(self, place: Place) -> None:
        """Take it out of the lobby, and close it unless a table is using it."""
        place.listed = False
        self.lobby.redraw()
        if all(table.party.venue is not place.venue for table in self.tables):
            self.places.pop(place.address, None)
            await place.aclose()

    # Windows

    def menus(self, window: Window, jobs: Jobs, made: Sequence[QMenu] = ()) -> SharedMenus:
        from qtgames.ui.menus import SharedMenus

        return SharedMenus(self, window, jobs, made)

    def show_lobby(self) -> None:
        if not any(place.listed for place in self.places.values()):
            self._list_places(Launch())
        self.lobby.read_history()
        _raise(self.lobby.window)

    def open_table(self, venue: Venue, member: Membership) -> TableWindow:
        from qtgames.ui.table.party import Party
        from qtgames.ui.table.window import TableWindow

        table = TableWindow(self, Party(venue, member))
        self.tables.append(table)
        table.left.connect(lambda to_lobby: self._chores.start(self._leave(table, to_lobby)))
        self.show(table, table.jobs)
        self.lobby.window.hide()
        return table

    def go_back(self, table: TableWindow, original: Listing) -> None:
        """Leave a game that went on separately, for the one that it left behind."""

        async def change_tables() -> None:
            members = list(table.party.members)
            await self._leave(table, to_lobby=True)
            await self.lobby.entering.rejoin(original, members)

        if table in self.tables:
            self.lobby.once(change_tables)

    async def open_file(self, path: Path, name: str = "") -> None:
        from qtgames.storage.records import read_game
        from qtgames.ui.viewer import Viewer

        game, record = await asyncio.to_thread(read_game, path)
        viewer = Viewer(self, name or path.name, game, record)
        self.show(viewer, viewer.jobs)

    async def run_server(self) -> None:
        from qtgames.ui.server.window import ServerWindow

        if self.server_window is None:
            self.server_window = window = await ServerWindow.started(self)
            self.show(window, window.jobs)
        _raise(self.server_window)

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
            _raise(self.lobby.window)
        table.hide()
        await table.party.leave()
        for place in list(self.places.values()):
            if place.venue is table.party.venue and not place.listed:
                await self.drop_place(place)
        if self.lobby.window.isVisible():
            self.show_lobby()
        await self._retire(table)

    async def _retire(self, window: Window) -> None:
        _remember_layout(window)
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
        await asyncio.gather(*(table.party.leave() for table in self.tables))
        await self._chores.aclose()
        await asyncio.gather(*(place.aclose() for place in self.places.values()))
        if self.server_window is not None:
            await self.server_window.server.stop()
        for window in self._windows:
            window.deleteLater()


def _raise(window: Window) -> None:
    window.show()
    window.raise_()
    window.activateWindow()


def _remember_layout(window: Window) -> None:
    layout = window.remembered_layout()
    remember(lambda settings: settings._replace(windows={**settings.windows, **layout}))
