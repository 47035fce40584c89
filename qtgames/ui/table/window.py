"""The table: a board, and beside it the players, the moves and the chat."""

import math
import time
from collections import deque
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QFontDatabase, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from qtgames.client.banner import banner_for
from qtgames.client.clock_faces import clock_faces
from qtgames.client.commands import board_buttons, has_chat, why_no_chat
from qtgames.client.ending import ending_of
from qtgames.client.local_players import LocalPlayers
from qtgames.client.roster import roster_of
from qtgames.client.status import is_my_turn, looking_back_text, status_text
from qtgames.client.transcript import Message, TranscriptLine
from qtgames.client.update import Update
from qtgames.client.values import TransportNotice, shown_name
from qtgames.common import limits
from qtgames.common.errors import Error, Finished
from qtgames.common.i18n import _
from qtgames.games.catalogue import title
from qtgames.games.values import Pace
from qtgames.ui.boards.text import board_for
from qtgames.ui.navigator import Navigator
from qtgames.ui.sounds.table_sounds import TableSounds
from qtgames.ui.table.action_bar import ActionBar
from qtgames.ui.table.banner import BannerFrame
from qtgames.ui.table.banner_buttons import BannerButtons
from qtgames.ui.table.chat import ChatPane, Log, as_text
from qtgames.ui.table.commands import TableCommands
from qtgames.ui.table.empty_seat import EmptySeat
from qtgames.ui.table.ending import EndingPanel
from qtgames.ui.table.layout import TableLayout
from qtgames.ui.table.look_back import LookBack
from qtgames.ui.table.menus import MenuExtras, TableMenus
from qtgames.ui.table.moves import MoveList
from qtgames.ui.table.notices import Notices
from qtgames.ui.table.phones import TablePhones
from qtgames.ui.table.players import PlayerList
from qtgames.ui.table.status import StatusBar, StatusLine
from qtgames.ui.table.tabs import SideTabs
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Jobs
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import action, column, panel, remeasure
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import duration

if TYPE_CHECKING:
    from qtgames.ui.table.big_screen import BigScreen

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
        board.options_fixed = first.traits.single_match
        self.status, self.bar, self.banner = StatusLine(), StatusBar(), BannerFrame(board)
        self.players, self.moves = PlayerList(), MoveList(board.listed_move)
        self.tabs, self.chat, self.notices = SideTabs(), ChatPane(), Notices(board, self.bar)
        self.transcript: deque[TranscriptLine] = deque(maxlen=limits.CHAT_LINES)
        self.look_back = LookBack(local, board, self.moves)
        self.traffic = Log(_("Traffic (not encrypted)"))
        self.traffic.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.commands = TableCommands(self, navigator, local, self.jobs, board, self.status)
        self.phones = TablePhones(self, first, self.jobs, BannerFrame(board))
        go_to_lobby = partial(self.leave, to_lobby=True)
        self.menus = menus = TableMenus(
            self, navigator, self.commands, board, self.players, go_to_lobby, self._menu_extras()
        )
        self._banner_buttons = BannerButtons(self, self.commands, menus)
        self.ending = EndingPanel(board, (menus.rematch, menus.review, menus.another_game))
        self._actions = ActionBar(self.status, menus, board.buttons, self.look_back)
        self.empty_seat = EmptySeat(menus.invite_phone, self)
        self._turn_panel = panel(column(*filter(None, [board.side_panel])))
        self._lay_out()
        self._sounds = TableSounds(self, local)
        self.big_screen: BigScreen | None = None
        self._leaving = False
        self._my_turn = self._was_over = False
        self._in_step_s = time.monotonic()
        self._soon = QTimer(self, singleShot=True, interval=_SURROUNDINGS_MS)
        self._clock = QTimer(self, singleShot=True)
        self._connect()
        self._add_lines(first.transcript)
        for notice in first.traffic:
            self._show_traffic(notice)
        self._on_update(Update())
        self._restyle()
        remeasure(self.status)  # Some of the buttons beside it have just been hidden.
        self.board.setFocus()

    def _menu_extras(self) -> MenuExtras:
        def save() -> None:
            self.jobs.run(partial(self.commands.save_messages, as_text(self.transcript)))

        messages = [
            action(self, _("Save &Messages\u2026"), save),
            action(self, _("Clea&r Messages"), self._clear_messages),
        ]
        write = action(self, _("&Write a Message"), self.focus_chat, "Ctrl+M")
        status_bar = action(self, _("&Status Bar"), lambda: None, checkable=True)
        status_bar.setObjectName("status")
        status_bar.setChecked(True)
        status_bar.toggled.connect(self.bar.setVisible)
        steps, big_screen = self.look_back.commands, self.switch_big_screen
        return MenuExtras(messages, steps, write, status_bar, big_screen, self.phones.invite)

    def _lay_out(self) -> None:
        board, tabs, first = self.board, self.tabs, self.local.first
        if first.traits.plain_text:
            tabs.add(_("Traffic"), self.traffic)
        tabs.add(_("Moves"), self.moves, offered=False)
        tabs.add(_("Chat"), self.chat, offered=has_chat(self.local))
        for name, page in board.side_tabs.items():
            tabs.add(name, page)
        tabs.add(_("Events"), self.notices.log, offered=False)
        # A stray click must not take the keys from the board.
        for pane in (self.players, tabs, tabs.tabBar()):
            pane.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if first.game.pace is Pace.REALTIME:
            for log in (self.chat.log, self.notices.log):
                log.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.chat.entry.returnPressed.connect(board.setFocus)
        self._whole = whole = TableLayout(
            self,
            board,
            self.look_back,
            self._actions,
            *(self.players, self.empty_seat, self.notices.banner, self.phones.banner),
            *(self.banner, self.ending, (tabs, 1)),
            self._turn_panel,
            footer=self.bar,
            moved_aside=self._actions.stack,
        )
        whole.height_changed.connect(self.players.fit)
        self.splitters = [whole.splitter]

    def _connect(self) -> None:
        self.local.on_update = self._on_update
        self._soon.timeout.connect(self._show_surroundings)
        self._clock.timeout.connect(self._show_clocks)
        self.board.moved.connect(self._play)
        self.board.said.connect(self.status.remark)
        self.board.moves_reworded.connect(self.moves.reword)
        self.board.objected.connect(partial(self.status.remark, refusal=True))
        self.board.job_wanted.connect(self.jobs.run)
        self.board.quit_wanted.connect(self._quit_game)
        self.board.chat_wanted.connect(self.focus_chat)
        self.board.panel_wanted.connect(self._bring_up)
        self.look_back.changed.connect(self._show_actions)
        self.look_back.objected.connect(partial(self.status.remark, refusal=True))
        self.board.options_chosen.connect(self._configure)
        self.chat.sent.connect(self._say)
        self.chat.done.connect(self.board.setFocus)
        self.players.itemSelectionChanged.connect(self._on_player_chosen)
        menu, players = QMenu(self), self.players
        menu.addAction(self.menus.kick)
        players.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        players.customContextMenuRequested.connect(lambda at: menu.popup(players.mapToGlobal(at)))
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

    @property
    def on_big_screen(self) -> bool:
        return self.big_screen is not None and not self.big_screen.isHidden()

    def show_big_screen(self) -> None:
        if self.big_screen is None:
            from qtgames.ui.table.big_screen import BigScreen

            self.big_screen = BigScreen(self, self.local, self.menus, self.status, self.phones)
            self.big_screen.left.connect(self.board.setFocus)
        self.big_screen.open()

    def switch_big_screen(self) -> None:
        if self.big_screen is not None and self.on_big_screen:
            self.big_screen.leave()
        else:
            self.show_big_screen()

    def remembered_layout(self) -> dict[str, str]:
        """The next table is not to open over the whole screen."""
        return {} if self.on_big_screen else super().remembered_layout()

    def focus_chat(self) -> None:
        self.tabs.bring_up(self.chat)
        if self.tabs.currentWidget() is self.chat:
            self.chat.entry.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.menus.toolbar.refresh()
        if self.big_screen is not None:
            self.big_screen.setGeometry(self.rect())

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
        self.local.pick(self.players.chosen or "")

    def _bring_up(self, page: QWidget) -> None:
        if page is not self.board.side_panel:
            self.tabs.bring_up(page)
        elif self.look_back.past is not None:
            self.look_back.end()

    def _clear_messages(self) -> None:
        self.transcript.clear()
        self.chat.log.empty()
        self.notices.log.empty()
        self._show_surroundings()

    # From the session

    def _on_update(self, update: Update) -> None:
        local, first = self.local, self.local.first
        if isinstance(first.error, Finished):
            self.left.emit(False)
            return
        view = local.view
        self.board.live, self.board.shared = not first.gone, local.shared
        self.board.personal = local.active.personal
        self.board.show_view(view)
        self._show_status()
        self._add_lines(update.lines)
        self._sounds.hear(update)
        if update.traffic is not None:
            self._show_traffic(update.traffic)
        if first.in_step:
            self._in_step_s = math.inf
        elif self._in_step_s == math.inf:
            self._in_step_s = time.monotonic()
        if not self._soon.isActive():
            self._soon.start()

    def _add_lines(self, lines: Iterable[TranscriptLine]) -> None:
        for line in lines:
            self.transcript.append(line)
            if isinstance(line, Message):
                self.chat.add(line)
                self.tabs.add_unread(self.chat, line.sender not in self.local.names)
            else:
                self.notices.add(line)

    def _show_traffic(self, notice: TransportNotice) -> None:
        arrow = {"sent": "\u2192 ", "received": "\u2190 "}.get(notice.kind, "! ")
        self.traffic.add(
            (arrow, "name"), (notice.text, "fault" if notice.kind == "fault" else "plain")
        )

    def _restyle(self) -> None:
        self.menus.restyle()
        self.look_back.restyle()
        self._show_surroundings()

    def _show_status(self) -> None:
        local, made = self.local, self.look_back.made
        view = local.active.view
        if made is None:
            text = status_text(view, shared=local.shared)
        else:
            text = looking_back_text(view, made, self.moves.lines[-1].number)
        self.status.show_status(text, (local.active.copy.stamp, view.paused), mine=is_my_turn(view))

    def _show_actions(self) -> None:
        buttons = board_buttons(self.local, has_hosts_moves=bool(self.board.hosts_moves))
        looking_back = self.look_back.past is not None
        crowded = self._whole.low and bool(self.local.active.view.away)
        has_panel = self.board.side_panel is not None
        self._turn_panel.setVisible(has_panel and not looking_back and not crowded)
        self._actions.offer(buttons, over=self.local.active.view.over, looking_back=looking_back)
        self._show_status()

    def _show_surroundings(self) -> None:
        local, member = self.local, self.local.active
        view, copy = member.view, member.copy
        self.set_title(shown_name(copy), " & ".join(local.names), title(copy.game))
        if self.board.has_move_list:
            self.moves.show_moves(member.game.moves(copy.state))
        self.look_back.follow()
        self.tabs.offer(
            self.moves, bool(self.moves.lines), in_front=not local.first.traits.plain_text
        )
        self.tabs.offer(self.notices.log, not self.notices.log.document().isEmpty())
        self.chat.offer(local.others, why_no_chat(local))
        self.bar.show_membership(local)
        self.menus.refresh()
        self.empty_seat.follow(member, cramped=self._whole.low)
        self._show_actions()
        self.ending.show_ending(ending_of(view, roster_of(view, copy, local.names)))
        if self._was_over and member.is_playing:
            self.raise_()  # A review of the last game may be hiding a clock that now runs.
        self._was_over = view.over
        my_turn = is_my_turn(view)
        if my_turn and not self._my_turn and not self.isActiveWindow():
            QApplication.alert(self)
        self._my_turn = my_turn
        self._show_clocks()

    def _show_clocks(self) -> None:
        """All that changes with time alone."""
        local, member, now_s = self.local, self.local.active, time.monotonic()
        played_s = member.personal.played_s(now_s)
        left_s = member.clock_left_s() if member.game.pace is Pace.TURNS else None
        self.board.show_clock(left_s)
        self.bar.clock.setText(duration(played_s))
        roster, clocks = roster_of(member.view, member.copy, local.names), clock_faces(member)
        self.players.show_players(roster, self.board.badge, clocks)
        self.bar.show_connection(local)
        out_of_step = now_s - self._in_step_s > _BLIP_S
        banner = banner_for(local, self.board.question, out_of_step=out_of_step)
        self.notices.hold(self._whole.low and bool(banner.text))
        self.banner.show_banner(banner.text, self._banner_buttons.buttons_for(banner))
        to_next_s = clocks.change_in_s or member.personal.to_next_second_s(now_s)
        self._clock.start(max(50, round(to_next_s * 1000) + 30))
