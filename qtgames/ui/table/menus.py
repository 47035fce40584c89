"""The table's menus and toolbar, and when each command is on offer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from qtgames.common import limits
from qtgames.common.i18n import _
from qtgames.games.catalogue import entry
from qtgames.games.values import LEVELS, Pace, Phase
from qtgames.session import actions
from qtgames.session.state import free_seats, needed
from qtgames.storage.settings import load_settings
from qtgames.transports.base import Feature
from qtgames.ui.icons import line_icon
from qtgames.ui.jobs import Job
from qtgames.ui.table.commands import export_record
from qtgames.ui.widgets import action, literal
from qtgames.ui.wording import level_name

if TYPE_CHECKING:
    from qtgames.ui.table.window import TableWindow

_Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: TableWindow) -> None:
        self._window = window
        self._icons: dict[QAction, str] = {}
        do, party, chat = window.commands, window.party, window.chat
        first = party.first

        def tell_host(request: actions.Action) -> Job:
            return partial(do.as_host, request)

        leave = _("&Back to Lobby") if first.features else _("&Disconnect")
        self.back = self._action(leave, partial(window.leave, to_lobby=True), "Ctrl+L", "lobby")
        self.save = self._action(_("&Save Game\u2026"), do.save, _Keys.Save)
        self.load = self._action(_("&Load Game\u2026"), do.load)
        self.export = self._action(
            _("&Export Record\u2026"),
            lambda: export_record(window, first.game.id, first.copy.state, first.copy.name),
            "Ctrl+E",
        )
        self.start = self._play(
            _("Start &New Game"), tell_host(actions.Start()), _Keys.New, "start"
        )
        self.stop = self._action(_("St&op Game"), do.stop)
        self.sit = self._play(_("&Join In"), lambda: party.active.ask(actions.Sit()), "Ctrl+J")
        self.resign = self._action(_("&Resign"), do.resign, "Ctrl+R", "resign")
        self.take_back = self._play(_("&Take Back"), do.take_back, "Ctrl+Backspace", "takeback")
        self.hint = self._play(_("&Hint"), window.hint, "Ctrl+T", "hint")
        self.add_bot = self._play(
            _("Add Bot"), lambda: do.add_bot(load_settings().level), "Ctrl+B", "bot"
        )
        self.bots = QMenu(_("Add &Bot"), window)
        self.bots.aboutToShow.connect(lambda: self.fill_bots(self.bots))
        self.add_player = self._action(
            _("&Add Player on This Computer\u2026"), do.add_player, "Ctrl+Shift+A", "person"
        )
        self.invite = self._action(
            _("Copy &Invitation"),
            lambda: do.copy_invitation(window.desktop.for_friends(first.address)),
            "Ctrl+I",
            "invite",
        )
        self.options = self._action(_("O&ptions\u2026"), do.edit_options, "", "options")
        self.pause = self._play(
            _("Paus&e"), lambda: do.as_host(actions.Hold(not first.copy.held)), "Ctrl+P", "pause"
        )
        self.allow_chat = self._play(
            _("Allow &Chat"), lambda: do.as_host(actions.AllowChat(not first.copy.chat))
        )
        self.kick = self._action(
            _("Re&move Selected Player"), lambda: do.kick(window.players.chosen or "")
        )
        self.end_match = self._play(_("&Quit Match"), lambda: first.play("quit"))
        self.end_match.setIconText(_("Quit"))
        for switch in (self.pause, self.allow_chat):
            switch.setCheckable(True)
        self.start.setIconText(_("Start"))
        self.add_player.setIconText(_("Add Player"))
        self.back.setIconText(_("Lobby") if first.features else _("Disconnect"))
        window.addAction(self.add_bot)

        shared = window.desktop.menus(window, window.jobs)
        shared.fill_file(
            [self.save, self.load, self.export],
            [
                self._action(
                    _("Save &Messages\u2026"), lambda: do.save_messages(chat.log.toPlainText())
                ),
                action(window, _("Clea&r Messages"), chat.log.empty),
            ],
            [self.back],
        )
        self._fill_game_menu(shared.add(_("&Game")))
        shared.fill_settings(*self._make_toolbar())
        shared.fill_help(first.game.id)
        self.restyle()

    def _action(self, text: str, job: Job, keys: str | _Keys = "", icon: str = "") -> QAction:
        """A command whose failure is worth a dialog."""
        return self._dressed(
            action(self._window, text, lambda: self._window.jobs.run(job), keys), icon
        )

    def _play(self, text: str, job: Job, keys: str | _Keys = "", icon: str = "") -> QAction:
        """A command whose refusal goes in the status line."""
        return self._dressed(
            action(self._window, text, lambda: self._window.attempt(job), keys), icon
        )

    def _dressed(self, made: QAction, icon: str) -> QAction:
        keys = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(f"{made.iconText()} ({keys})" if keys else made.iconText())
        if icon:
            self._icons[made] = icon
        return made

    def restyle(self) -> None:
        for one, icon in self._icons.items():
            one.setIcon(line_icon(icon))

    def _fill_game_menu(self, menu: QMenu) -> None:
        window, board = self._window, self._window.board
        write = action(window, _("&Write a Message"), window.chat.entry.setFocus, "Ctrl+M")
        for group in (
            [*board.buttons, self.sit, self.hint, self.take_back, self.resign, self.end_match],
            [self.start, self.stop, self.pause, *board.commands, self.options],
            [self.bots.menuAction(), self.add_player, self.invite, self.kick],
            [write, self.allow_chat],
        ):
            menu.addActions(group)
            menu.addSeparator()

    def _make_toolbar(self) -> tuple[QAction, QAction]:
        window = self._window
        bar = window.addToolBar(_("&Toolbar"))
        bar.setObjectName("toolbar")
        bar.setAccessibleName(_("Toolbar"))
        bar.setMovable(False)
        bar.setIconSize(QSize(20, 20))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.addAction(self.back)
        bar.addSeparator()
        bar.addActions([self.hint, self.take_back, self.resign, self.pause])
        bar.addActions([self.add_bot, self.add_player, self.invite, self.options])
        status = action(window, _("&Status Bar"), lambda: None, checkable=True)
        status.setChecked(True)
        status.toggled.connect(window.statusBar().setVisible)
        self.status_bar = status
        return bar.toggleViewAction(), status

    def fill_bots(self, menu: QMenu, instead_of: str | None = None) -> None:
        window = self._window
        choices = [(level_name(level), level, "") for level in LEVELS]
        if entry(window.party.first.game.id).engine_bot:
            choices += [(literal(name), "hard", name) for name in load_settings().engines]
        menu.clear()
        for text, level, name in choices:
            job = partial(window.commands.add_bot, level, name, instead_of)
            menu.addAction(action(menu, text, partial(window.attempt, job)))

    def refresh(self) -> None:
        window, party = self._window, self._window.party
        member = party.active
        game, copy, view, features = member.game, member.copy, member.view, member.features
        live, turns = not party.first.gone, game.pace is Pace.TURNS
        hosting = live and party.host is not None and Feature.CREATE in features
        deciding = live and party.decider is not None and Feature.CREATE in features
        hosting = hosting and not member.replica.cut_off
        playing = live and member.me.key in needed(game, copy)
        running = copy.state.phase is Phase.PLAYING
        room = live and free_seats(game, copy, limits.SERVER_MEMBERS) > 0
        has_bot = bool(entry(game.id).bot) and Feature.BOTS in features
        others = [one for one in copy.seated if one.key != member.me.key]
        decider = party.decider.view.me if party.decider else None
        local = member.address.scheme == "local"
        for one, visible, enabled in (
            (self.save, True, hosting),
            (self.load, True, hosting and not (turns and running)),
            (self.export, bool(entry(game.id).records), copy.state.phase is not Phase.WAITING),
            (
                self.start,
                game.pace is not Pace.FREE,
                hosting and game.can_begin(copy.state, len(copy.seated)),
            ),
            (self.stop, game.pace is not Pace.FREE, deciding and running),
            (self.sit, True, room and view.me not in view.seats),
            (self.resign, turns, playing),
            (self.end_match, not features, live),
            (self.take_back, window.board.has_takeback, playing and Feature.TAKEBACK in features),
            (
                self.hint,
                has_bot and game.pace is not Pace.REALTIME and all(one.level for one in others),
                live and view.me in view.seats and (view.turn == view.me or not turns),
            ),
            (self.add_bot, has_bot and (room or not turns), hosting and room),
            (self.bots.menuAction(), True, hosting and room and has_bot),
            (
                self.add_player,
                game.pace is not Pace.REALTIME
                and Feature.WATCH in features
                and (room or view.paused),
                live,
            ),
            (self.invite, not local and Feature.CREATE in features, live),
            (self.options, bool(view.options), hosting and game.can_configure(copy.state)),
            (self.pause, local and game.pace is not Pace.FREE, hosting and (running or copy.held)),
            (self.allow_chat, True, hosting and Feature.CHAT in features),
            (self.kick, True, deciding and window.players.chosen not in (None, decider)),
        ):
            one.setVisible(visible)
            one.setEnabled(enabled)
        self.pause.setChecked(copy.held)
        self.allow_chat.setChecked(copy.chat and Feature.CHAT in features)
        self.start.setIconText(_("Next Game") if view.over else _("Start"))
