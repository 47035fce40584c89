"""The window of a running server: the address to give out, who is there, and the owner's say."""

from __future__ import annotations

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QLineEdit, QTabWidget, QWidget

from qtgames.client.values import Address
from qtgames.common.errors import Error
from qtgames.common.i18n import _, ngettext
from qtgames.common.limits import ANNOUNCEMENT_CHARS
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.settings import load_settings
from qtgames.ui.lobby.joiner import Joiner
from qtgames.ui.navigator import Navigator
from qtgames.ui.projector.window import Projector
from qtgames.ui.server.browsers import BrowserSwitch
from qtgames.ui.server.classic import ClassicSwitches
from qtgames.ui.server.header import ServerHeader
from qtgames.ui.server.people import PeoplePanel
from qtgames.ui.server.rules import RuleSwitches
from qtgames.ui.server.sessions import SessionsPanel
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.widgets import (
    STRETCH,
    action,
    button,
    column,
    heading,
    label,
    panel,
    row,
    scrolling,
)
from qtgames.ui.toolkit.window import Window

_REDRAW_S = 0.1


class ServerWindow(Window):
    @classmethod
    async def started(cls, navigator: Navigator, parent: Window) -> ServerWindow:
        server = Server(ServerConfig(port=min(max(load_settings().port, 1), 65_535)))
        await dialogs.with_progress(parent, _("Starting the server\u2026"), server.start())
        return cls(navigator, server)

    def __init__(self, navigator: Navigator, server: Server) -> None:
        super().__init__("server", QSize(880, 620))
        self.set_title(_("Server"), "qtgames")
        self.server, self.jobs = server, Jobs(self)
        self._navigator, self._joiner = navigator, Joiner(navigator, self)
        # A table from the server's last run may still be open there, waiting for this one.
        self._source = navigator.sources.add(server.own_address, server.transport, _("Your server"))
        self._stopping = self._stopped = False
        self.rename_owner(navigator.typed_name)
        self.header = ServerHeader()
        self.problem, self.summary = label(wrap=True), label(muted=True, wrap=True)
        self.problem.setProperty("refusal", True)
        self.sessions = SessionsPanel(server, self.jobs, self._joiner, self._source)
        self.people = PeoplePanel(server, self.jobs)
        self.projector = Projector(server)
        self.destroyed.connect(self.projector.deleteLater)
        self.people.watch_wanted.connect(self._project)
        self.rules = RuleSwitches(server.moderation, self.jobs)
        self.classic = ClassicSwitches(server, self.jobs, self._host_in_person)
        self.browsers = BrowserSwitch(server, self.jobs)
        self.header.add(self.browsers.invite)
        self.stop = button(_("Stop Se&rver"), self.close)
        self.tabs = QTabWidget()
        self.tabs.setObjectName("server")
        self.tabs.setAccessibleName(_("Panels"))
        self.tabs.tabBar().setAccessibleName(_("Panels"))
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self._room(), _("Room"))
        self.tabs.addTab(self._settings(), _("Settings"))
        organise = partial(self.jobs.run, navigator.organise_tournaments)
        buttons = row(
            button(_("Show &Lobby"), navigator.show_lobby),
            button(_("Pro&jector"), self._project),
            button(_("To&urnament\u2026"), organise),
        )
        foot = row(buttons, (self.summary, 1), self.stop, spacing=12)
        self.setCentralWidget(
            panel(column(self.header, self.problem, (self.tabs, 1), foot, margin=12))
        )
        self.addAction(action(self, "", self.close, "Ctrl+W"))
        self.addAction(action(self, "", navigator.ask_to_quit, "Ctrl+Q"))
        self._refresh()
        self.jobs.run(self._follow)

    def rename_owner(self, name: str) -> None:
        """Follow the lobby's Playing as. While that is no name, the last one stands."""
        with suppress(Error):
            if name.strip() and not self._stopped:
                self.server.moderation.set_owner(name)

    def _room(self) -> QWidget:
        self.announcement = QLineEdit(maxLength=ANNOUNCEMENT_CHARS)
        self.announcement.setAccessibleName(_("Announcement"))
        self.announcement.setPlaceholderText(_("Tell everyone, at the tables and in the lobby"))
        send = button(_("&Announce"), lambda: self.jobs.run(self._announce))
        send.setEnabled(False)
        self.announcement.textChanged.connect(lambda text: send.setEnabled(bool(text.strip())))
        self.announcement.returnPressed.connect(send.click)
        lists = row((self.sessions, 1), (self.people, 1), spacing=16)
        page = column((lists, 1), row((self.announcement, 1), send))
        page.setContentsMargins(0, 8, 0, 0)
        return panel(page)

    def _settings(self) -> QWidget:
        key = label(_("Its key is {key}.").format(key=self.server.key), muted=True)
        key.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        open_to_all = label(_("Classic callers are asked for no password."), muted=True)
        whole = column(
            column(heading(_("Rules")), self.rules),
            column(heading(_("Phones and other browsers")), self.browsers),
            column(heading(_("Classic protocols (not encrypted)")), self.classic, open_to_all),
            column(heading(_("This server")), key),
            STRETCH,
            margin=10,
            spacing=20,
        )
        page = scrolling()
        page.setWidget(panel(whole))
        return page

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
        self._stopped = True
        self.hide()
        self.projector.close()
        await self.server.stop()
        await self._navigator.drop_source(self._source)
        self.closed.emit()

    async def _follow(self) -> None:
        self._navigator.offer_source(self._source)
        while True:
            changed = self.server.changes.upcoming()
            self._refresh()
            await asyncio.sleep(_REDRAW_S)
            await changed.wait()

    def _refresh(self) -> None:
        server, rules = self.server, self.server.moderation.rules
        self.header.show_addresses(server.addresses())
        self.problem.setText(server.trouble)
        self.problem.setVisible(bool(server.trouble))
        for part in (self.sessions, self.people, self.rules):
            part.refresh()
        in_force = {
            _("Class password"): server.moderation.asks_password,
            _("Only you make sessions"): rules.owner_only,
            _("Chat is muted"): not rules.chat,
        }
        self.summary.setText(" \u00b7 ".join(text for text, holds in in_force.items() if holds))

    async def _announce(self) -> None:
        self.server.moderation.announce(self.announcement.text())
        told = _("Announced: {text}").format(text=self.announcement.text())
        self.announcement.clear()
        self.announcement.setPlaceholderText(told)

    def _project(self, enlarged: Hashable = None) -> None:
        self.projector.open(self)
        self.projector.enlarge(enlarged)

    def _host_in_person(self, port: int) -> None:
        address = Address("ttt", self.server.addresses()[0].host, port, path="host")
        source = self._navigator.sources.add(address, lambda: self.server.ttt_host(port))
        self.jobs.run(lambda: self._joiner.join_the_only_session(source))
