"""Brings the lobby's widgets to life, once they have been painted."""

import re
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from qtgames.client.sources import SessionSource, check_address, remembered_servers
from qtgames.client.unfinished import UnfinishedGame, unfinished_games
from qtgames.client.values import Address, parse_invitation
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.games.catalogue import all_games, load_game
from qtgames.games.options import changed_options, default_options
from qtgames.ui.lobby import rows
from qtgames.ui.lobby.joiner import Joiner
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Job, Jobs, remember
from qtgames.ui.toolkit.options_form import OptionsForm, usual_options
from qtgames.ui.toolkit.widgets import action

_INVITATION = re.compile(r"(p2p|\w+://[^\s#]+|[\w-]+[.:][\w.:-]+)#\S+")


class LobbyController:
    def __init__(self, navigator: Navigator, window: LobbyWindow) -> None:
        self.window = window
        self.jobs = Jobs(window)
        self.joiner = Joiner(navigator, window)
        self._navigator, self._sources = navigator, navigator.sources
        self._unfinished: list[UnfinishedGame] = []
        self._form: OptionsForm | None = None
        self._busy = False
        window.join.clicked.connect(partial(self._join, watch=False))
        window.watch.clicked.connect(partial(self._join, watch=True))
        window.sessions.itemDoubleClicked.connect(lambda: window.join.click())
        for key in ("Return", "Enter"):
            enter = action(window.sessions, "", window.join.click, key)
            enter.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            window.sessions.addAction(enter)
        window.new.clicked.connect(lambda: self.once(self._create))
        window.computer.clicked.connect(lambda: self.once(self._play_computer))
        window.add.clicked.connect(lambda: self.once(self._add))
        window.run_server.clicked.connect(lambda: self.once(navigator.run_server))
        window.quit.clicked.connect(navigator.ask_to_quit)
        window.missing_link.linkActivated.connect(lambda: self.once(self._explain_missing_sessions))
        window.session_name.returnPressed.connect(window.new.click)
        window.session_name.textEdited.connect(self._on_name_edited)
        window.password.returnPressed.connect(self._on_password_entered)
        window.player.editingFinished.connect(self._on_player_edited)
        window.cards.picked.connect(self.show_options)
        window.sessions.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        window.sessions.customContextMenuRequested.connect(self._offer_to_forget)
        window.addAction(action(window, "", self._paste, QKeySequence.StandardKey.Paste))

    def finish_loading(self) -> None:
        """What can wait until the first sessions have been asked for."""
        from qtgames.ui.menus.shared import SharedMenus

        window = self.window
        window.cards.offer(all_games())
        self.show_options()
        menus = SharedMenus(self._navigator, window, self.jobs, window.menus)
        menus.fill_file()
        menus.fill_settings()
        menus.fill_help()
        self.read_history()

    def read_history(self) -> None:
        self._unfinished = unfinished_games()
        self.redraw()

    def redraw(self) -> None:
        window = self.window
        sources = self._sources.listed
        shown = list(rows.rows(self._unfinished, self._sources, window.player.text().strip()))
        advice = _(
            "No sessions yet. Make one with New, and friends on this network will see it here."
        )
        window.sessions.show_rows(
            shown, "" if any(source.listings for source in sources) else advice
        )
        window.refresh()
        wheres = {source.address.in_full(): source.title for source in sources}
        for source in sources:
            wheres |= rows.announced_titles(source, self._sources)
        wheres.setdefault("local", _("This computer"))
        if list(wheres) != [window.where.itemData(i) for i in range(window.where.count())]:
            chosen = window.where.currentData()
            window.where.clear()
            for address, text in wheres.items():
                window.where.addItem(text, address)
            window.where.setCurrentIndex(max(0, window.where.findData(chosen)))

    def offer_source(self, source: SessionSource) -> None:
        """List it, and offer to make new sessions there."""
        source.show_in_lobby()
        self.redraw()
        self.window.where.setCurrentIndex(self.window.where.findData(source.address.in_full()))

    def show_options(self) -> None:
        game = self.window.cards.game
        self._form = OptionsForm(usual_options(game), brief=True)
        self.window.show_options(self._form)

    def once(self, job: Job) -> None:
        """One thing at a time, however often the button is clicked."""

        async def guarded() -> None:
            try:
                await job()
            finally:
                self._busy = False

        if not self._busy:
            self._busy = True
            self.jobs.run(guarded)

    async def ask_name(self) -> None:
        note = _("Other players will see it. You can change it at the top of the lobby.")
        prompt, offered = _("What is your &name?"), self.window.player.text()
        name = await dialogs.ask_text(
            self.window, _("Welcome to qtgames"), prompt, text=offered, note=note, check=player_name
        )
        self.window.player.setText(player_name(name))
        remember(lambda settings: settings._replace(name=player_name(name)))

    async def go_to(self, address: Address, session: str = "", *, keep: bool = False) -> None:
        """Open an address as the command line would. With ``keep``, remember it for next time."""
        address = self._sources.with_login(address)
        source = self._sources.at(address)
        if not (await self.joiner.connect(source)).has_lobby:
            await self.joiner.join_the_only_session(source)
            return
        if keep and address.host:
            servers = {str(one): one.in_full() for one in (*remembered_servers(), address)}
            remember(lambda settings: settings._replace(servers=list(servers.values())))
        for other in self._sources.all:
            if other is not source and str(other.address) == str(address):
                await self._navigator.drop_source(other)  # It has a login that this one replaces.
        self.offer_source(source)
        if session:
            await self.joiner.follow_invitation(source, session, self.window.password.text())

    def _join(self, *_signal: object, watch: bool) -> None:
        chosen, password = self.window.sessions.chosen, self.window.password.text()
        if isinstance(chosen, rows.ListedSession):
            source, listing = chosen.source, chosen.listing
            self.once(lambda: self.joiner.join_chosen(source, listing, password, watch=watch))
        elif isinstance(chosen, UnfinishedGame):
            self.once(partial(self.joiner.resume, chosen.seats))

    def _choices(self) -> tuple[str, dict[str, Any]]:
        """The game and its options, which are remembered."""
        game, level = self.window.cards.game, self.window.level.currentData()
        options = self._form.values() if self._form else {}
        changed_options(default_options(load_game(game)), options)
        remember(lambda s: s._replace(game=game, level=level, options={**s.options, game: options}))
        return game, options

    async def _create(self) -> None:
        window, (game, options) = self.window, self._choices()
        address, _session = parse_invitation(window.where.currentData())
        name, password = window.session_name.text(), window.password.text()
        source = self._sources.at(address, typed=False)
        await self.joiner.create(source, name, game, password, options)

    async def _play_computer(self) -> None:
        game, options = self._choices()
        await self.joiner.play_computer(game, self.window.level.currentData(), options)

    async def _add(self) -> None:
        text = await dialogs.ask_text(
            self.window,
            _("Add a Server"),
            _("&Address or invitation:"),
            note=_("For example 192.168.1.20, club.example.org:24442 or nats://example.org/room"),
            check=check_address,
        )
        await self.go_to(*parse_invitation(text), keep=True)

    async def _explain_missing_sessions(self) -> None:
        from qtgames.client.network_advice import why_sessions_go_missing

        await dialogs.tell(self.window, why_sessions_go_missing(), error=False)

    def _paste(self) -> bool:
        text = QGuiApplication.clipboard().text().strip()
        if invited := bool(_INVITATION.fullmatch(text)):
            self.once(lambda: self.go_to(*parse_invitation(text)))
        return invited

    def _on_name_edited(self, text: str) -> None:
        pasted = QGuiApplication.clipboard().text().strip()
        field = self.window.session_name
        if text.strip() and text.strip() == pasted[: field.maxLength()] and self._paste():
            field.clear()

    def _on_password_entered(self) -> None:
        window = self.window
        (
            window.new if window.new.isEnabled() and not window.join.isEnabled() else window.join
        ).click()

    def _on_player_edited(self) -> None:
        field = self.window.player
        if field.isModified() and (name := field.text().strip()):
            remember(lambda settings: settings._replace(name=name))
            self.redraw()

    def _offer_to_forget(self, point: QPoint) -> None:
        sessions = self.window.sessions
        subject = sessions.about(sessions.itemAt(point))
        if isinstance(subject, UnfinishedGame):
            text, job = _("&Do Not Continue This Game"), partial(self._give_up, subject)
        elif isinstance(subject, SessionSource) and subject.listed and subject.address.host:
            text, job = _("&Forget This Server"), partial(self._forget, subject)
        else:
            return
        menu = QMenu(sessions)
        menu.addAction(action(menu, text, partial(self.once, job)))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(sessions.viewport().mapToGlobal(point))

    async def _give_up(self, game: UnfinishedGame) -> None:
        game.give_up()
        self.read_history()

    async def _forget(self, source: SessionSource) -> None:
        others = [one.in_full() for one in remembered_servers() if one != source.address]
        remember(lambda settings: settings._replace(servers=others))
        await self._navigator.drop_source(source)
