"""Brings the lobby's widgets to life, once they have been painted."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QMenu

from qtgames.client.people import invite
from qtgames.client.sources import SessionSource, check_address, remembered_servers
from qtgames.client.unfinished import UnfinishedGame, unfinished_games
from qtgames.client.values import Address, parse_address, parse_invitation
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.games.catalogue import all_games
from qtgames.storage.settings import load_settings
from qtgames.ui.lobby import rows
from qtgames.ui.lobby.choices import Choices
from qtgames.ui.lobby.invitations import Invitations
from qtgames.ui.lobby.joiner import Joiner
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.navigator import Navigator
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs, remember
from qtgames.ui.toolkit.widgets import action

_TYPING_PAUSE_MS = 500
_INVITATION = re.compile(r"(p2p|\w+://[^\s#]+|[\w-]+[.:][\w.:-]+)#\S+")


class LobbyController:
    def __init__(self, navigator: Navigator, window: LobbyWindow) -> None:
        self.window = window
        self.jobs = Jobs(window)
        self.joiner = Joiner(navigator, window)
        self._navigator, self._sources = navigator, navigator.sources
        self._unfinished: list[UnfinishedGame] = []
        self.choices = Choices(window.form)
        self.invitations = Invitations(window, self._sources)
        self.once = self.jobs.once
        self._welcoming = False
        self._announced: list[str] = []
        typing = QTimer(window, singleShot=True, interval=_TYPING_PAUSE_MS)
        typing.timeout.connect(self.appear)
        window.player.textEdited.connect(lambda: typing.start())
        form = window.form
        window.join.clicked.connect(partial(self._join, watch=False))
        window.watch.clicked.connect(partial(self._join, watch=True))
        window.sessions.itemDoubleClicked.connect(lambda: window.join.click())
        for key in ("Return", "Enter"):
            enter = action(window.sessions, "", window.join.click, key)
            enter.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            window.sessions.addAction(enter)
        window.people.enter_pressed.connect(window.invite.click)
        form.new.clicked.connect(lambda: self.once(self._create))
        window.invite.clicked.connect(form.new.click)
        window.invitation.join.clicked.connect(self._accept_invitation)
        form.computer.clicked.connect(lambda: self.once(self._play_computer))
        form.more.clicked.connect(lambda: self.once(self.choices.ask_for_more))
        window.add.clicked.connect(lambda: self.once(self._add))
        window.run_server.clicked.connect(lambda: self.once(navigator.run_server))
        window.quit.clicked.connect(navigator.ask_to_quit)
        window.missing_link.linkActivated.connect(lambda: self.once(self._explain_missing_sessions))
        form.session_name.returnPressed.connect(form.new.click)
        for field in (form.session_name, window.player):
            field.textEdited.connect(partial(self._catch_pasted_invitation, field))
        window.password.returnPressed.connect(self._on_password_entered)
        for field in (window.player, window.password):
            field.textChanged.connect(lambda: self._suggest_name())
        window.player.editingFinished.connect(self._on_player_edited)
        window.shown_or_hidden.connect(self._on_shown_or_hidden)
        form.cards.picked.connect(self._on_game_picked)
        form.where.currentIndexChanged.connect(lambda: self._suggest_name())
        window.sessions.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        window.sessions.customContextMenuRequested.connect(self._offer_to_forget)
        window.addAction(action(window, "", self._paste, QKeySequence.StandardKey.Paste))
        self.appear()

    def finish_loading(self) -> None:
        """What can wait until the first sessions have been asked for."""
        from qtgames.ui.menus.shared import SharedMenus

        window = self.window
        window.form.cards.offer(all_games())
        self.choices.show_usual()
        self._show_note()
        menus = SharedMenus(self._navigator, window, self.jobs, window.menus)
        menus.fill_file()
        menus.fill_settings()
        menus.fill_help()
        self.read_history()

    def read_history(self) -> None:
        self._unfinished = unfinished_games(self.window.player.text().strip(), whole_screen=True)
        self.redraw()

    def redraw(self) -> None:
        window = self.window
        sources = self._sources.listed
        shown = rows.rows(self._unfinished, self._sources, window.player.text().strip())
        advice = _(
            "No sessions yet. Make one with New, and friends on this network will see it here."
        )
        window.sessions.show_rows(shown, "" if any(row.target for row in shown) else advice)
        self._alert(rows.announcements(self._sources))
        self.invitations.redraw()
        self._suggest_name()
        wheres = {source.address.in_full(): source.title for source in sources}
        for source in sources:
            wheres |= rows.announced_titles(source, self._sources)
        wheres.setdefault("local", _("This computer"))
        if list(wheres) != [
            window.form.where.itemData(i) for i in range(window.form.where.count())
        ]:
            chosen = window.form.where.currentData()
            window.form.where.clear()
            for address, text in wheres.items():
                window.form.where.addItem(text, address)
            window.form.where.setCurrentIndex(max(0, window.form.where.findData(chosen)))

    def offer_source(self, source: SessionSource) -> None:
        """List it, and offer to make new sessions there."""
        source.show_in_lobby()
        self.redraw()
        self.window.form.where.setCurrentIndex(
            self.window.form.where.findData(source.address.in_full())
        )

    def appear(self) -> None:
        """Be seen in other lobbies for as long as this one is shown."""
        name = ""
        if self.window.isVisible():
            with suppress(Refused):  # Making or joining a session says what is wrong with it.
                name = player_name(self.window.player.text())
        self._sources.appear(name)

    def follow_preferences(self) -> None:
        self.choices.show_usual()
        self.appear()
        self.read_history()
        self._show_note()

    def welcome(self) -> None:
        """On the first start. A dialog would stand between a newcomer and their first game."""
        self._welcoming = True
        self.window.note.setText(_("Welcome! Type the name that others will see."))
        self.window.form.session_name.deselect()
        self.window.player.setFocus()
        self.window.player.selectAll()

    async def go_to(self, address: Address, session: str = "", *, keep: bool = False) -> None:
        """Open an address as the command line would. With ``keep``, remember it for next time."""
        if address.scheme == "gomoku":
            from qtgames.client.classic_size import saved_size, with_size

            address = with_size(address, saved_size())
        address = self._sources.with_login(address)
        source = self._sources.at(address)
        if not (await self.joiner.connect(source)).has_lobby:
            await self.joiner.join_the_only_session(source)
            return
        if keep and address.host:
            # A qtgames server remembers who has given its class password.
            kept = (
                replace(address, user="", password="") if address.scheme == "qtgames" else address
            )
            servers = {str(one): one.in_full() for one in (*remembered_servers(), kept)}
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
        elif isinstance(chosen, rows.ListedTournament):
            self.once(partial(self._open_tournament, chosen, watch=watch))
        elif isinstance(chosen, rows.LockedServer):
            self.window.password.clear()  # Or it would lock the next new session.
            self.once(partial(self.joiner.unlock, *chosen, password))
        elif isinstance(chosen, rows.GameToContinue):
            if watch and chosen.live is not None:
                self.once(partial(self.joiner.join_chosen, *chosen.live, password, watch=True))
            else:
                self.once(partial(self.joiner.resume, chosen.game.seats, password))

    async def _open_tournament(self, chosen: rows.ListedTournament, *, watch: bool) -> None:
        """On a connection of its own to the server, which outlasts the server's restart."""
        source, listing = chosen
        if server := source.server_of(listing):
            source = self._sources.at(parse_address(server), typed=False)
        await self.joiner.connect(source)
        may_play = bool(listing.mine) or not listing.tournament.closed
        await self._navigator.open_tournament(source, listing, enter=may_play and not watch)

    def _accept_invitation(self) -> None:
        if (received := self.invitations.received) is not None:
            source, listing, password = (
                received.source,
                received.listing,
                self.window.password.text(),
            )
            self.once(partial(self.joiner.join_chosen, source, listing, password, watch=False))

    async def _create(self) -> None:
        window, (game, options) = self.window, self.choices.settle()
        address, _session = parse_invitation(window.form.where.currentData())
        name, password = window.form.session_name.text(), window.password.text()
        source = self._sources.at(address, typed=False)
        guests, watching = self.invitations.chosen_at(source), self.choices.watching
        member = await self.joiner.create(source, name, game, password, options)
        window.people.clearSelection()
        self.choices.stop_watching()
        try:
            if watching:
                await member.stand()
            if guests:
                invite(source, member, guests)
        except Refused as error:  # The lobby is hidden by now.
            from qtgames.client.transcript import Notice

            member.tell(Notice(str(error)))

    async def _play_computer(self) -> None:
        form, (game, options) = self.window.form, self.choices.settle()
        level, first = form.level.currentData(), form.side.currentData()
        await self.joiner.play_computer(game, level, options, first=first)

    def _on_shown_or_hidden(self) -> None:
        self.appear()
        if self._welcoming and not self.window.isVisible():
            self._remember_name()

    def _on_game_picked(self) -> None:
        self.choices.show_usual()
        self._suggest_name(refill=True)

    def _suggest_name(self, *, refill: bool = False) -> None:
        taken = [game.name for game in self._unfinished]
        taken += (one.name for source in self._sources.all for one in source.listings)
        # A session's name is public, and a secure one should not give away its maker's.
        player = "" if self.window.password.text() else self.window.player.text()
        self.window.form.suggest_name(player, taken, refill=refill)

    def _alert(self, announced: list[str]) -> None:
        if set(announced) - set(self._announced):
            self.window.sessions.scrollToTop()
            QApplication.alert(self.window)
        self._announced = announced

    def _show_note(self) -> None:
        hidden = not load_settings().visible
        self.window.note.setText(_("You are hidden from other lobbies.") if hidden else "")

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
        from qtgames.client.network import why_sessions_go_missing

        await dialogs.tell(self.window, why_sessions_go_missing(), error=False)

    def _paste(self) -> bool:
        text = QGuiApplication.clipboard().text().strip()
        if invited := bool(_INVITATION.fullmatch(text)):
            self.once(lambda: self.go_to(*parse_invitation(text)))
        return invited

    def _catch_pasted_invitation(self, field: QLineEdit, text: str) -> None:
        pasted = QGuiApplication.clipboard().text().strip()
        if pasted and pasted[: field.maxLength()] in text and self._paste():
            field.undo()

    def _on_password_entered(self) -> None:
        window = self.window
        (window.join if window.join.isEnabled() else window.form.new).click()

    def _on_player_edited(self) -> None:
        if self.window.player.isModified():
            self.window.player.setModified(False)
            self._remember_name()
            self.appear()
            self.read_history()

    def _remember_name(self) -> None:
        if name := self.window.player.text().strip():
            remember(lambda settings: settings._replace(name=name))
            self._welcoming = False
            self._show_note()

    def _offer_to_forget(self, point: QPoint) -> None:
        sessions = self.window.sessions
        subject = sessions.about(sessions.itemAt(point))
        if isinstance(subject, rows.GameToContinue):
            text, job = _("&Do Not Continue This Game"), partial(self._give_up, subject.game)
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
