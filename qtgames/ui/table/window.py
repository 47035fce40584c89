"""The table: a board, and around it the players, the moves and the chat."""

import math
import time
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QFontDatabase
from PySide6.QtWidgets import QApplication

from qtgames.client.banner import banner_for
from qtgames.client.commands import waits_for_host, why_no_chat
from qtgames.client.local_players import LocalPlayers
from qtgames.client.roster import roster_of
from qtgames.client.update import Update
from qtgames.client.values import TransportNotice
from qtgames.common.errors import Error, Finished
from qtgames.common.i18n import _
from qtgames.games.catalogue import title
from qtgames.games.values import Pace, Phase
from qtgames.ui.boards.text import board_for
from qtgames.ui.navigator import Navigator
from qtgames.ui.sounds.table_sounds import TableSounds
from qtgames.ui.table.banner import BannerOverlay
from qtgames.ui.table.banner_buttons import BannerButtons
from qtgames.ui.table.chat import ChatPane, Log
from qtgames.ui.table.commands import TableCommands
from qtgames.ui.table.menus import TableMenus
from qtgames.ui.table.moves import MoveList
from qtgames.ui.table.players import PlayerList
from qtgames.ui.table.status import StatusBar, StatusLine
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import (
    ActionButton,
    column,
    label,
    panel,
    remeasure,
    row,
    splitter,
    titled,
)
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import duration

_SURROUNDINGS_MS = 25
"""The board is painted first. What surrounds it follows, once for a burst of events."""
_BLIP_S = 0.6
"""A change of referee quicker than this is not worth a banner."""


class TableWindow(Window):
    left = Signal(bool)
    """The person is done here: with True to go back to the lobby."""

    def __init__(self, navigator: Navigator, local: LocalPlayers) -> None:
        first = local.first
        board = board_for(first.game.id)
        super().__init__(f"table/{first.game.id}", QSize(980, 720) + board.extra_room)
        self.local = local
        self.jobs = Jobs(self)
        self.board = board
        self.overlay, self.status, self.bar = BannerOverlay(self.board), StatusLine(), StatusBar()
        self.players, self.moves, self.chat = PlayerList(), MoveList(), ChatPane()
        self.starter = label(_("The host starts the next game."), muted=True)
        """Stands in for the host's Next Game button, where a board's own buttons leave room."""
        self.traffic = Log(_("Traffic"))
        self.traffic.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setStatusBar(self.bar)
        self.commands = TableCommands(self, navigator, local, self.jobs, board, self.status)
        go_to_lobby = partial(self.leave, to_lobby=True)
        self.menus = TableMenus(
            self, navigator, self.commands, board, self.players, self.chat, go_to_lobby
        )
        self._banner_buttons = BannerButtons(self, self.commands, self.menus)
        self._lay_out()
        self._sounds = TableSounds(self, local)
        self._leaving = False
        self._my_turn = False
        self._in_step_s = self._began_s = self._ended_s = time.monotonic()
        self._number = first.copy.state.number
        self._soon = QTimer(self, singleShot=True, interval=_SURROUNDINGS_MS)
        self._clock = QTimer(self, singleShot=True)
        self._connect()
        self.chat.add(first.transcript)
        for notice in first.traffic:
            self._show_traffic(notice)
        self._on_update(Update())
        self._show_surroundings()
        remeasure(self.status)  # Some of the buttons beside it have just been hidden.
        self.board.setFocus()

    def _lay_out(self) -> None:
        under = panel(row((self.status, 1), spacing=6))
        offers = [
            ActionButton(one, under, only_if_enabled=True)
            for one in (self.menus.sit, self.menus.start)
        ]
        for offer in offers:
            offer.setProperty("primary", True)
        box = under.layout()
        assert box is not None
        for widget in (self.starter, *offers):
            box.addWidget(widget)
        for command in (*self.board.buttons, self.menus.end_match):
            one = ActionButton(command, under)
            one.setProperty("primary", command.property("primary"))
            one.setToolTip(command.toolTip())
            box.addWidget(one)
        parts = [(titled(_("Players"), self.players), 130 if self.board.has_move_list else 260)]
        if self.local.first.traits.plain_text:
            parts.append((titled(_("Traffic (not encrypted)"), self.traffic), 220))
        if self.board.has_move_list:
            parts.append((titled(_("Moves"), self.moves), 210))
        parts.append((titled(_("Chat"), self.chat), 250))
        if self.local.first.game.pace is Pace.REALTIME:  # A stray click must not take the keys.
            for pane in (self.players, self.chat.log):
                pane.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.chat.entry.returnPressed.connect(self.board.setFocus)
        side = splitter("side", Qt.Orientation.Vertical, *parts)
        side.setMinimumWidth(220)
        middle = panel(column((self.overlay, 1), under, spacing=4))
        whole = splitter("whole", Qt.Orientation.Horizontal, (middle, 660), (side, 300))
        whole.setStretchFactor(0, 1)
        self.splitters = [side, whole]
        self.setCentralWidget(panel(column(whole, margin=8)))

    def _connect(self) -> None:
        self.local.on_update = self._on_update
        self._soon.timeout.connect(self._show_surroundings)
        self._clock.timeout.connect(self._show_clocks)
        self.board.moved.connect(self._play)
        self.board.said.connect(self.status.remark)
        self.board.objected.connect(partial(self.status.remark, refusal=True))
        self.board.job_wanted.connect(self.jobs.run)
        self.board.quit_wanted.connect(self._quit_game)
        self.board.chat_wanted.connect(self.focus_chat)
        self.board.options_chosen.connect(self._configure)
        self.chat.sent.connect(self._say)
        self.chat.done.connect(self.board.setFocus)
        self.players.itemSelectionChanged.connect(self._on_player_chosen)
        self.players.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.players.addAction(self.menus.kick)
        theme().changed.connect(self._restyle)

    # From the person

    async def leave(self, *, to_lobby: bool) -> None:
        if self._leaving:
            return
        self._leaving = True
        try:
            await self.commands.settle_before_leaving()
        finally:
            self._leaving = False
        self.left.emit(to_lobby)

    def focus_chat(self) -> None:
        self.chat.entry.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()  # The desktop takes the window away once the session has been left.
        self.jobs.run(partial(self.leave, to_lobby=False))

    def _play(self, move: str) -> None:
        member = self.local.mover(move, self.board.hosts_moves)

        async def send() -> None:
            try:
                await member.send_move(request)
            except Error as error:
                self.board.refused(move, str(error))
                if self.board.shows_refusals:
                    raise

        request = member.move(move)  # Against the position on show at the click.
        self.commands.attempt(send)

    def _configure(self, changes: dict[str, object]) -> None:
        self.commands.attempt(partial(self.commands.configure, changes))

    def _say(self, text: str, to: str | None) -> None:
        async def send() -> None:
            try:
                await self.local.active.say(text, to)
            except Error:
                self.chat.entry.setText(self.chat.entry.text() or text)
                raise

        self.commands.attempt(send)

    def _quit_game(self) -> None:
        async def ask() -> None:
            if self.local.others:
                question = _("Others are playing. Quit anyway?")
                await dialogs.choose(self, question, _("&Quit"), safe=True)  # Space also fires.
            await self.leave(to_lobby=False)

        self.jobs.run(ask)

    def _on_player_chosen(self) -> None:
        self.chat.address(self.players.chosen)
        self.local.pick(self.players.chosen or "")

    # From the session

    def _on_update(self, update: Update) -> None:
        local, first = self.local, self.local.first
        if isinstance(first.error, Finished):
            self.left.emit(False)
            return
        view = local.view
        self.board.live, self.board.shared = not first.gone, local.shared
        self.board.show_view(view)
        self.status.show_status(view.status, (local.active.copy.stamp, view.paused))
        self.chat.add(update.lines)
        self._sounds.hear(update)
        if update.traffic is not None:
            self._show_traffic(update.traffic)
        if first.in_step:
            self._in_step_s = math.inf
        elif self._in_step_s == math.inf:
            self._in_step_s = time.monotonic()
        if not self._soon.isActive():
            self._soon.start()

    def _show_traffic(self, notice: TransportNotice) -> None:
        arrow = {"sent": "\u2192 ", "received": "\u2190 "}.get(notice.kind, "! ")
        self.traffic.add(
            (arrow, "name"), (notice.text, "fault" if notice.kind == "fault" else "plain")
        )

    def _restyle(self) -> None:
        self.menus.restyle()
        self._show_surroundings()

    def _show_surroundings(self) -> None:
        local, member = self.local, self.local.active
        view, copy = member.view, member.copy
        self.set_title(copy.name, " & ".join(local.names), title(copy.game))
        self.moves.show_moves(member.game.moves(copy.state))
        self.chat.offer(local.others, why_no_chat(local))
        self.bar.show_membership(local)
        self.menus.refresh()
        self.starter.setVisible(waits_for_host(local) and not self.board.buttons)
        my_turn = view.turn == view.me and not view.paused
        if my_turn and not self._my_turn and not self.isActiveWindow():
            QApplication.alert(self)
        self._my_turn = my_turn
        self._show_clocks()

    def _show_clocks(self) -> None:
        """All that changes with time alone."""
        local, member, now_s = self.local, self.local.active, time.monotonic()
        state = member.copy.state
        if state.number != self._number:
            self._number, self._began_s = state.number, now_s
        if state.phase is Phase.PLAYING and not member.gone:
            self._ended_s = now_s
        played_s = max(0.0, self._ended_s - self._began_s)
        left_s = member.clock_left_s() if member.game.pace is Pace.TURNS else None
        self.board.show_clock(left_s)
        countdown = "" if left_s is None else duration(math.ceil(left_s))
        self.bar.clock.setText(
            _("{time} left").format(time=countdown) if countdown else duration(played_s)
        )
        roster = roster_of(member.view, member.copy, local.names)
        self.players.show_players(roster, self.board.badge, countdown)
        self.bar.show_connection(local)
        out_of_step = now_s - self._in_step_s > _BLIP_S
        banner = banner_for(local, self.board.question, out_of_step=out_of_step)
        # The banner of a single match may show while a move is awaited.
        above = member.traits.single_match or member.view.over
        self.overlay.show_banner(banner.text, self._banner_buttons.buttons_for(banner), above=above)
        to_next_s = left_s % 1 if left_s and not member.view.paused else 1 - played_s % 1
        self._clock.start(max(50, round(to_next_s * 1000) + 30))
