"""Earlier positions of the game at a table.

They go on a board of their own, which is joined to nothing: it cannot play, and the live board
keeps its draft and goes on following the game.
"""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from qtgames.client.local_players import LocalPlayers
from qtgames.client.replay import Playback
from qtgames.common.i18n import _
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.text import board_for
from qtgames.ui.table.moves import MoveList
from qtgames.ui.toolkit.icons import line_icon
from qtgames.ui.toolkit.widgets import action


class LookBack(QStackedWidget):
    changed = Signal()
    objected = Signal(str)

    def __init__(self, local: LocalPlayers, board: Board, moves: MoveList) -> None:
        super().__init__()
        self._local, self._live, self._moves = local, board, moves
        self.past: Board | None = None
        self.made: int | None = None
        """How many moves the position on show has; None for the present one."""
        self._state: object = None
        self._number = 0
        self.addWidget(board)
        self.begin = action(self, _("Step Through Moves"), self._begin)
        self.previous = action(self, _("Previous Move"), lambda: self._step(-1), "Alt+Left")
        self.next = action(self, _("Next Move"), lambda: self._step(1), "Alt+Right")
        self.back = action(self, _("Back to Game"), self.end)
        self.back.setProperty("primary", True)
        self.commands = [self.begin, self.previous, self.next, self.back]
        moves.itemSelectionChanged.connect(self._on_move_chosen)
        moves.escaped.connect(self.end)
        for command in board.buttons:
            command.triggered.connect(lambda: self.past and self.end())

    def restyle(self) -> None:
        self.previous.setIcon(line_icon("previous"))
        self.next.setIcon(line_icon("next"))

    def follow(self) -> None:
        """Call it once the list of moves is up to date. A new game or a take-back ends a look."""
        state, lines = self._local.active.copy.state, self._moves.lines
        if self.made is not None and state is not self._state:
            gone = state.number != self._number or not lines or lines[-1].number <= self.made
            if gone or not self._show(self._playback(), self.made):
                self.end()
        if self.made is None and state is not self._state:
            self._state = state
            self._moves.select(-1, quietly=True)  # The last move, if chosen, is last no more.
        self._enable()

    def end(self) -> None:
        past, self.past, self.made = self.past, None, None
        self._moves.select(-1, quietly=True)
        if past is not None:
            self.setCurrentWidget(self._live)
            self.removeWidget(past)
            past.deleteLater()
            self._moves.scrollToBottom()
            self._enable()
            self.changed.emit()
        self._live.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The keys of the board that shows the past."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.end()
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._step(-1 if event.key() == Qt.Key.Key_Left else 1)
        else:
            return False
        return True

    def _enable(self) -> None:
        has_moves, looking = bool(self._moves.lines), self.past is not None
        self.begin.setEnabled(has_moves and not looking)
        self.previous.setEnabled(has_moves)
        for one in (self.next, self.back):
            one.setEnabled(looking)
        for one in self.commands:
            one.setVisible(self._live.has_move_list)

    def _playback(self) -> Playback:
        member = self._local.active
        return Playback(member.game, member.copy, member.me.key)

    def _begin(self) -> None:
        playback = self._playback()
        self._go(playback, playback.moves_made(0) if len(playback) > 1 else -1)
        (self.past or self._live).setFocus()

    def _step(self, by: int) -> None:
        playback = self._playback()
        now = None if self.made is None else playback.position_at(self.made)
        position = (len(playback) - 1 if now is None else now) + by
        if position >= len(playback) - 1:
            self.end()
        elif position >= 0:
            self._go(playback, playback.moves_made(position))

    def _on_move_chosen(self) -> None:
        if (line := self._moves.chosen) is None:
            return
        if line != self._moves.lines[-1]:
            self._go(self._playback(), line.number)
        elif self.past is not None:
            self.end()

    def _go(self, playback: Playback, made: int) -> None:
        if not self._show(playback, made):
            self.end()
            self.objected.emit(_("That position was not kept."))

    def _show(self, playback: Playback, made: int) -> bool:
        if (position := playback.position_at(made)) is None:
            return False
        copy = self._local.active.copy
        if self.past is None:
            self.past = board_for(copy.game)
            self.past.live = False
            for command in (*self.past.buttons, *self.past.commands):
                command.setShortcuts([])  # They are the live board's.
            self.past.installEventFilter(self)
            self.addWidget(self.past)
        self.made, self._state, self._number = made, copy.state, copy.state.number
        self.past.show_view(playback.view(position))
        self.setCurrentWidget(self.past)
        self._moves.select(playback.last_row(position), quietly=True)
        self._enable()
        self.changed.emit()
        return True
