"""The window of a running server: the address to give out, its sessions, and a way to stop it."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication

from qtgames.common.i18n import _, ngettext
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address
from qtgames.transports.classic.ttt_transport import TttHost
from qtgames.transports.listing import Listing
from qtgames.ui import dialogs
from qtgames.ui.jobs import Jobs
from qtgames.ui.lobby.entering import Entering
from qtgames.ui.lobby.places import Place
from qtgames.ui.lobby.rows import cells_of
from qtgames.ui.lobby.sessions import Row, SessionList
from qtgames.ui.server.classic import ClassicSwitches
from qtgames.ui.widgets import STRETCH, action, button, column, heading, label, panel, row
from qtgames.ui.window import Window

if TYPE_CHECKING:
    from qtgames.ui.desktop import Desktop


class ServerWindow(Window):
    @classmethod
    async def started(cls, desktop: Desktop) -> ServerWindow:
        server = Server(ServerConfig(port=min(max(load_settings().port, 1), 65_535)))
        await dialogs.with_progress(desktop.front, _("Starting the server\u2026"), server.start())
        return cls(desktop, server)

    def __init__(self, desktop: Desktop, server: Server) -> None:
        super().__init__("server", QSize(620, 560))
        self.set_title(_("Server"), "qtgames")
        self.server, self.jobs = server, Jobs(self)
        self._desktop, self._entering = desktop, Entering(desktop, self)
        self._place = Place(
            server.own_address,
            desktop.lobby.redraw,
            transport=server.transport,
            title=_("Your server"),
        )
        self._stopping = False
        self.address, self.reach = heading("", 2.4), label(muted=True, wrap=True)
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        key = label(_("Its key is {key}.").format(key=server.key), muted=True)
        key.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.trouble, self.count = label(wrap=True), label(muted=True)
        self.trouble.setProperty("refusal", True)
        self.sessions = SessionList()
        self.watch = button(_("&Watch"), lambda: self.jobs.run(self._watch))
        self.end = button(_("&Close"), lambda: self.jobs.run(self._close_session))
        self.classic = ClassicSwitches(server, self.jobs, self._host_in_person)
        self.stop = button(_("Stop Se&rver"), self.close)
        copy = button(_("C&opy"), lambda: QGuiApplication.clipboard().setText(self.address.text()))
        whole = column(
            label(
                _("Friends nearby see this server by themselves. Others can add this address:"),
                wrap=True,
            ),
            row(self.address, STRETCH, copy),
            self.reach,
            key,
            self.trouble,
            heading(_("Sessions")),
            (self.sessions, 1),
            row(self.count, STRETCH, self.watch, self.end),
            heading(_("Classic protocols (not encrypted)")),
            self.classic,
            row(button(_("Show &Lobby"), desktop.show_lobby), STRETCH, self.stop),
            margin=16,
        )
        self.setCentralWidget(panel(whole))
        self.addAction(action(self, "", self.close, "Ctrl+W"))
        self.addAction(action(self, "", desktop.ask_to_quit, "Ctrl+Q"))
        self.sessions.itemSelectionChanged.connect(self._enable_buttons)
        self._refresh()
        self.jobs.run(self._follow)

    async def confirm_stopping(self) -> None:
        """May be ``Cancelled``."""
        if playing := self.server.playing:
            question = ngettext(
                "{count} person is playing on this server. Stop it? "
                "Unfinished turn-based games are kept, and go on when it runs again.",
                "{count} people are playing on this server. Stop it? "
                "Unfinished turn-based games are kept, and go on when it runs again.",
                playing,
            )
            await dialogs.choose(self, question.format(count=playing), _("&Stop"), safe=True)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        if not self._stopping:
            self._stopping = True
            self.jobs.run(self._stop)

    async def _stop(self) -> None:
        try:
            await self.confirm_stopping()
        finally:
            self._stopping = False
        self.hide()
        await self.server.stop()
        await self._desktop.drop_place(self._place)
        self.closed.emit()

    async def _follow(self) -> None:
        # A table from the server's last run may still be open there, waiting for this one.
        self._place = self._desktop.places.setdefault(self._place.address, self._place)
        self._place.show_in_lobby()
        self._desktop.lobby.prefer(self._place)
        server = self.server
        async for _state in server.changes.values(
            lambda: (server.sessions(), server.playing, server.trouble)
        ):
            self._refresh()
            await asyncio.sleep(0.1)

    def _refresh(self) -> None:
        best, *others = self.server.addresses()
        self.address.setText(best.address)
        notes = (f"{one.address}: {one.note}" for one in (best, *others))
        self.reach.setText("\n".join(notes))
        self.trouble.setText(self.server.trouble)
        self.trouble.setVisible(bool(self.server.trouble))
        rows = [Row(one.name, cells_of(one), one.game, one) for one in self.server.sessions()]
        self.sessions.show_rows(rows, "" if rows else _("No sessions yet."))
        playing = self.server.playing
        self.count.setText(
            ngettext("{count} person is here", "{count} people are here", playing).format(
                count=playing
            )
        )
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for one in (self.watch, self.end):
            one.setEnabled(self.sessions.chosen is not None)

    async def _watch(self) -> None:
        if isinstance(listing := self.sessions.chosen, Listing):
            password = await self._entering.ask_password(listing.name) if listing.secure else ""
            await self._entering.join(self._place, listing, password, watch=True)

    async def _close_session(self) -> None:
        if isinstance(listing := self.sessions.chosen, Listing):
            question = _("Close \u201c{session}\u201d for good? Its players will be told.")
            await dialogs.choose(
                self, question.format(session=listing.name), _("&Close"), safe=True
            )
            self.server.close_session(listing.name)

    def _host_in_person(self, port: int) -> None:
        address = Address("ttt", self.server.addresses()[0].host, port, path="host")
        place = Place(address, lambda: None, transport=lambda: TttHost(self.server.bind, port))
        place = self._desktop.places.setdefault(address, place)
        self.jobs.run(lambda: self._entering.join_the_only_session(place))
