"""The table's menus and toolbar. ``client.commands`` says when each command is on offer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from qtgames.client.commands import Command, available_commands
from qtgames.common.i18n import _, pgettext
from qtgames.games.catalogue import entry
from qtgames.games.values import LEVELS
from qtgames.storage.settings import load_settings
from qtgames.ui.boards.base import Board
from qtgames.ui.menus.shared import SharedMenus
from qtgames.ui.navigator import Navigator
from qtgames.ui.table.commands import TableCommands
from qtgames.ui.table.players import PlayerList
from qtgames.ui.table.toolbar import TableToolbar
from qtgames.ui.toolkit.icons import line_icon
from qtgames.ui.toolkit.jobs import Job
from qtgames.ui.toolkit.widgets import action, literal
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import level_name

_Keys = QKeySequence.StandardKey
_FEW_BUTTONS = 3
"""A board with more has a menu of its own, or Game would be taller than a small screen."""


class MenuExtras(NamedTuple):
    """The commands that other parts of the window carry out."""

    messages: Sequence[QAction]
    steps: Sequence[QAction]
    write: QAction
    status_bar: QAction
    big_screen: Callable[[], None]
    invite_phone: Job


class TableMenus:
    def __init__(
        self,
        window: Window,
        navigator: Navigator,
        do: TableCommands,
        board: Board,
        players: PlayerList,
        go_to_lobby: Job,
        extras: MenuExtras,
    ) -> None:
        self._window, self._commands, self._board, self._players = window, do, board, players
        self._icons: dict[QAction, str] = {}
        local, first = do.local, do.local.first
        single_match = first.traits.single_match
        leave = _("&Disconnect") if single_match else _("&Back to Lobby")
        self.back = self._action(leave, go_to_lobby, "Ctrl+L", "lobby")
        self.save = self._action(_("&Save Game\u2026"), do.save, _Keys.Save)
        self.load = self._action(_("&Load Game\u2026"), do.load)
        self.export = self._action(_("&Export Record\u2026"), do.export, "Ctrl+E")
        self.start = self._play(
            _("Start &New Game"), lambda: local.acting_host.start(), _Keys.New, "start"
        )
        self.stop = self._action(_("St&op Game"), do.stop)
        self.end_game = self._action(_("End Game"), do.stop)
        self.sit = self._play(_("&Join In"), lambda: local.active.sit(), "Ctrl+J")
        self.stand = self._play(_("Stand Up to Watch"), lambda: local.active.stand())
        self.rematch = self._play(
            _("Rematch"), lambda: local.acting_host.ask_rematch(), "Ctrl+Shift+N"
        )
        self.review = self._action(_("Review"), do.review, "Ctrl+Shift+R")
        self.another_game = self._action(
            _("Another &Game\u2026"), do.another_game, "Ctrl+Shift+G", "another"
        )
        self.another_game.setIconText(_("Another Game"))
        for offer in (self.start, self.sit, self.rematch):
            offer.setProperty("primary", True)
        self.resign = self._action(_("&Resign"), do.resign, "Ctrl+R", "resign")
        self.take_back = self._play(_("&Take Back"), local.take_back, "Ctrl+Backspace", "takeback")
        self.hint = self._play(_("&Hint"), do.hint, "Ctrl+T", "hint")
        self.add_bot = self._play(
            _("Add Bot"), lambda: do.add_bot(load_settings().level), "Ctrl+B", "bot"
        )
        self.bots = QMenu(_("Add &Bot"), window)
        self.bots.aboutToShow.connect(lambda: self.fill_bots(self.bots))
        self.add_player = self._action(
            _("&Add Player on This Computer\u2026"), do.add_player, "Ctrl+Shift+A", "person"
        )
        self.invite = self._action(_("&Invite\u2026"), do.invite, "", "invite")
        self.invite_phone = self._action(
            _("Invite a Phone\u2026"), extras.invite_phone, "Ctrl+Shift+I", "phone"
        )
        self.invite_phone.setIconText(_("Invite a Phone"))
        self.copy_invitation = self._action(_("Cop&y Invitation"), do.copy_invitation, "Ctrl+I")
        self.options = self._action(_("O&ptions\u2026"), do.edit_options, "", "options")
        self.pause = self._play(
            _("Paus&e"),
            lambda: local.acting_host.set_paused(not first.copy.held),
            "Ctrl+P",
            "pause",
        )
        self.allow_chat = self._play(
            _("Allow &Chat"), lambda: local.acting_host.allow_chat(not first.copy.chat)
        )
        self.kick = self._action(
            _("Re&move Selected Player"), lambda: do.kick(players.chosen or "")
        )
        self.end_match = self._play(_("&Quit Match"), lambda: first.play("quit"))
        self.end_match.setIconText(_("Quit"))
        for switch in (self.pause, self.allow_chat):
            switch.setCheckable(True)
        self.start.setIconText(_("Start"))
        self.invite.setIconText(_("Invite"))
        self.add_player.setIconText(_("Add Player"))
        self.back.setIconText(_("Disconnect") if single_match else _("Lobby"))
        window.addAction(self.add_bot)
        self._by_command = {
            Command.SAVE: self.save,
            Command.LOAD: self.load,
            Command.EXPORT: self.export,
            Command.START: self.start,
            Command.STOP: self.stop,
            Command.END_GAME: self.end_game,
            Command.SIT: self.sit,
            Command.STAND: self.stand,
            Command.REMATCH: self.rematch,
            Command.REVIEW: self.review,
            Command.ANOTHER_GAME: self.another_game,
            Command.RESIGN: self.resign,
            Command.QUIT_MATCH: self.end_match,
            Command.TAKE_BACK: self.take_back,
            Command.HINT: self.hint,
            Command.ADD_BOT: self.add_bot,
            Command.CHOOSE_BOT: self.bots.menuAction(),
            Command.ADD_PLAYER: self.add_player,
            Command.INVITE: self.invite,
            Command.INVITE_PHONE: self.invite_phone,
            Command.OPTIONS: self.options,
            Command.PAUSE: self.pause,
            Command.ALLOW_CHAT: self.allow_chat,
            Command.KICK: self.kick,
        }

        shared = SharedMenus(navigator, window, do.jobs)
        shared.fill_file([self.save, self.load, self.export], extras.messages, [self.back])
        self._fill_game_menu(shared, extras)
        big_screen = action(window, _("&Big Screen"), extras.big_screen, "F11")
        big_screen.setAutoRepeat(False)
        shared.add(_("&View")).addAction(big_screen)
        # Those that come and go with the turn are first, so that the others stay in place.
        tools = [self.hint, self.take_back, self.resign, self.pause, self.add_bot, self.add_player]
        tools += [self.invite, self.invite_phone, self.options, self.another_game, self.back]
        self.toolbar = TableToolbar(window, tools)
        window.switches += [self.toolbar.switch, extras.status_bar]
        shared.fill_settings(self.toolbar.switch, extras.status_bar)
        shared.fill_help(first.game.id)
        self.restyle()

    def _action(self, text: str, job: Job, keys: str | _Keys = "", icon: str = "") -> QAction:
        """A command whose failure is worth a dialog."""
        return self._dressed(
            action(self._window, text, lambda: self._commands.jobs.run(job), keys), icon
        )

    def _play(self, text: str, job: Job, keys: str | _Keys = "", icon: str = "") -> QAction:
        """A command whose refusal goes in the status line."""
        return self._dressed(
            action(self._window, text, lambda: self._commands.attempt(job), keys), icon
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

    def _fill_game_menu(self, shared: SharedMenus, extras: MenuExtras) -> None:
        board, menu = self._board, shared.add(_("&Game"))
        buttons, commands = board.buttons, board.commands
        if len(buttons) > _FEW_BUTTONS:
            own = shared.add(pgettext("menu", "&Play"))
            own.addActions(buttons)
            own.addSeparator()
            own.addActions(commands)
            buttons, commands = [], []
        steps = QMenu(_("Earlier Mo&ves"), menu)
        steps.addActions(extras.steps)
        steps.menuAction().setVisible(board.has_move_list)
        for group in (
            [*buttons, self.hint, self.take_back, self.resign, self.end_match],
            [
                self.start,
                self.rematch,
                self.review,
                self.another_game,
                self.stop,
                self.end_game,
                self.pause,
            ],
            [steps.menuAction(), *commands, self.options],
            [self.sit, self.stand, self.bots.menuAction(), self.add_player, self.kick],
            [self.invite, self.invite_phone, self.copy_invitation, extras.write, self.allow_chat],
        ):
            menu.addActions(group)
            menu.addSeparator()

    def fill_bots(self, menu: QMenu, instead_of: str | None = None) -> None:
        commands = self._commands
        choices = [(level_name(level), level, "") for level in LEVELS]
        if entry(commands.local.first.game.id).engine_bot:
            choices += [(literal(name), "hard", name) for name in load_settings().engines]
        menu.clear()
        for text, level, name in choices:
            job = partial(commands.add_bot, level, name, instead_of)
            menu.addAction(action(menu, text, partial(commands.attempt, job)))

    def refresh(self) -> None:
        local = self._commands.local
        available = available_commands(
            local, has_takeback=self._board.has_takeback, selected=self._players.chosen
        )
        for command, one in (*self._by_command.items(), (Command.INVITE, self.copy_invitation)):
            one.setVisible(available[command].visible)
            one.setEnabled(available[command].enabled)
            one.setChecked(available[command].checked)
        self.toolbar.refresh()
