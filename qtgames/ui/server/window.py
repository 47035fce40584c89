"""The window of a running server: the address to give out, its sessions, and a way to stop it."""

from __future__ import annotations

import asyncio

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication

from qtgames.client.values import Address, Listing
from qtgames.common.i18n import _, ngettext
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.settings import load_settings
from qtgames.ui.lobby.joiner import Joiner
from qtgames.ui.lobby.rows import session_row
from qtgames.ui.lobby.sessions import SessionList
from qtgames.ui.navigator import Navigator
from qtgames.ui.server.classic import ClassicSwitches
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import STRETCH, action, button, column, heading, label, panel, row
from qtgames.ui.toolkit.window import Window


class ServerWindow(Window):
    @classmethod
    async def started(cls, navigator: Navigator, parent: Window) -> ServerWindow:
        server = Server(ServerConfig(port=min(max(load_settings().port, 1), 65_535)))
        await dialogs.with_progress(parent, _("Starting the server\u2026"), server.start())
        return cls(navigator, server)

    def __init__(self, navigator: Navigator, server: Server) -> None:
        super().__init__("server", QSize(620, 560))
        self.set_title(_("Server"), "qtgames")
        self.server, self.jobs = server, Jobs(self)
        self._navigator, self._joiner = navigator, Joiner(navigator, self)
        # A table from the server's last run may still be open there, waiting for this one.
        self._source = navigator.sources.add(server.own_address, server.transport, _("Your server"))
        self._stopping = False
        self.address, self.routes = heading("", 2.4), label(muted=True, wrap=True)
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        key = label(_("Its key is {key}.").format(key=server.key), muted=True)
        key.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.problem, self.count = label(wrap=True), label(muted=True)
        self.problem.setProperty("refusal", True)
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
            self.routes,
            key,
            self.problem,
            heading(_("Sessions")),
            (self.sessions, 1),
            row(self.count, STRETCH, self.watch, self.end),
            heading(_("Classic protocols (not encrypted)")),
            self.classic,
            row(button(_("Show &Lobby"), navigator.show_lobby), STRETCH, self.stop),
            margin=16,
        )
        self.setCentralWidget(panel(whole))
        self.addAction(action(self, "", self.close, "Ctrl+W"))
        self.addAction(action(self, "", navigator.ask_to_quit, "Ctrl+Q"))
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
        await self._navigator.drop_source(self._source)
        self.closed.emit()

    async def _follow(self) -> None:
        self._navigator.offer_source(self._source)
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
        self.routes.setText("\n".join(notes))
        self.problem.setText(self.server.trouble)
        self.problem.setVisible(bool(self.server.trouble))
        rows = [session_row(one, one) for one in self.server.sessions()]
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
            password = await self._joiner.ask_password(listing.name) if listing.secure else ""
            await self._joiner.join(self._source, listing, password, watch=True)

    async def _close_session(self) -> None:
        if isinstance(listing := self.sessions.chosen, Listing):
            question = _("Close \u201c{session}\u201d for good? Its players will be told.")
            await dialogs.choose(
                self, question.format(session=listing.name), _("&Close"), safe=True
            )
            self.server.close_session(listing.name)

    def _host_in_person(self, port: int) -> None:
        address = Address("ttt", self.server.addresses()[0].host, port, path="host")
        source = self._navigator.sources.add(address, lambda: self.server.ttt_host(port))
        self.jobs.run(lambda: self._joiner.join_the_only_session(source))
