"""A table's board and scores over the whole screen, for a room in which the racks are on phones."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from qtgames.client.banner import banner_for
from qtgames.client.clock_faces import clock_faces
from qtgames.client.commands import has_free_seat
from qtgames.client.local_players import LocalPlayers
from qtgames.client.public_view import PublicView, public_view
from qtgames.client.update import Update
from qtgames.common.i18n import _
from qtgames.common.names import joined
from qtgames.games.values import Pace, Phase
from qtgames.ui.table.board_tile import BoardTile
from qtgames.ui.table.menus import TableMenus
from qtgames.ui.table.phones import TablePhones
from qtgames.ui.table.status import StatusLine
from qtgames.ui.toolkit.join_code import JoinCode
from qtgames.ui.toolkit.widgets import STRETCH, ActionButton, button, column, row

_CLOCKS_MS = 200


class BigScreen(QWidget):
    """It covers the table's window. In one of its own, a dialog would raise the rack over it."""

    left = Signal()

    def __init__(
        self,
        table: QMainWindow,
        local: LocalPlayers,
        menus: TableMenus,
        status: StatusLine,
        phones: TablePhones,
    ) -> None:
        super().__init__(table)
        self.setAutoFillBackground(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._table = table
        self._local, self._menus, self._status, self._phones = local, menus, status, phones
        self._shown: PublicView | None = None
        self._news = ""
        """What the game last had to say, such as how a challenge came out."""
        self._stop_watching: Callable[[], None] = lambda: None
        self.tile = BoardTile(local.first.game.id)
        self.join_code = JoinCode()
        self.tile.set_corner(self.join_code)
        self._invite = ActionButton(menus.invite_phone, self, only_if_enabled=True)
        _stand, self._start, self._rematch, self._another = buttons = [
            ActionButton(command, self, only_if_enabled=True)
            for command in (menus.stand, menus.start, menus.rematch, menus.another_game)
        ]
        leave = button(_("Leave Big Screen (Esc)"), self.leave)
        leave.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(
            column((self.tile, 1), row(STRETCH, self._invite, *buttons, leave), margin=14)
        )
        self._clocks = QTimer(self, interval=_CLOCKS_MS)
        self._clocks.timeout.connect(self._refresh)

    def open(self) -> None:
        table = self._table
        self._cover(True)
        self._news = ""
        self._stop_watching = self._local.first.watch(self._on_update)
        self._clocks.start()
        self._refresh()
        table.setWindowState(table.windowState() | Qt.WindowState.WindowFullScreen)
        self.setGeometry(table.rect())
        self.raise_()
        self.setFocus()

    def leave(self) -> None:
        self._stop_watching()
        self._clocks.stop()
        self._cover(False)
        self._table.setWindowState(self._table.windowState() & ~Qt.WindowState.WindowFullScreen)
        self.left.emit()

    def event(self, event: QEvent) -> bool:
        """Escape is taken ahead of the table's own shortcuts."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            if event.type() == QEvent.Type.KeyPress:
                self.leave()
            return True
        return super().event(event)

    def _cover(self, covered: bool) -> None:
        self.setVisible(covered)
        if (usual := self._table.centralWidget()) is not None:
            usual.setHidden(covered)
            usual.setDisabled(covered)  # Or it could still take the keys.

    def _on_update(self, update: Update) -> None:
        game, step = self._local.first.game, update.step
        if step and step.before and game.pace is Pace.TURNS:
            before, after = step.before.state, step.after.state
            if step.replaced or after.phase is not Phase.PLAYING:
                self._news = ""
            elif before is not after:
                self._news = " ".join(game.notices(before, after))
        self._refresh()

    def _refresh(self) -> None:
        first = self._local.first
        if self._shown is None or self._shown.copy is not first.copy:
            self._shown = public_view(first.game, first.copy)
        view = self._shown.view
        self.tile.show_game(self._shown, clock_faces(first), self._note() or self._news)
        link, has_room = self._phones.link, has_free_seat(first)
        if link is not None:
            self.join_code.show_link(*link)
        self.tile.show_corner(link is not None and has_room)
        self._invite.offer(link is None and has_room)
        self._start.offer(not view.over)
        self._rematch.offer(view.over)
        self._another.offer(view.state.phase is not Phase.PLAYING)

    def _note(self) -> str:
        """What the room cannot tell from the game: trouble, and what this computer must do."""
        local, first = self._local, self._local.first
        if first.gone or local.outage or first.cut_off or not first.in_step or first.status.banner:
            return banner_for(local, lambda view: None, out_of_step=not first.in_step).text
        if (invitation := self._phones.invitation) and invitation.claims:
            text = _("Another browser asks for the seat of {name}. Press Escape to answer.")
            return text.format(name=invitation.claims[0].name)
        if self._status.property("refusal"):
            return self._status.text()
        seated = [name for name in local.names if name in first.view.seats]
        begun = first.game.pace is Pace.TURNS and first.view.state.phase is Phase.PLAYING
        if seated and self._menus.stand.isEnabled() and not (begun or first.view.over):
            text = _("To play from a phone, stand up and free the seat of {names}.")
            return text.format(names=joined(seated))
        judging = local.host is not None and getattr(first.view.state, "pending", None)
        if first.game.pace is Pace.TURNS and (first.view.turn in seated or judging):
            return _("Press Escape to play at this computer.")
        return ""
