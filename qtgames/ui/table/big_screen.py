"""A table's board and scores over the whole screen, for a room in which the racks are on phones."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.banner import banner_for
from qtgames.client.clock_faces import clock_faces
from qtgames.client.local_players import LocalPlayers
from qtgames.client.public_view import PublicView, public_view
from qtgames.client.update import Update
from qtgames.common.i18n import _
from qtgames.common.names import joined
from qtgames.games.values import Pace, Phase
from qtgames.ui.table.board_tile import BoardTile
from qtgames.ui.table.menus import BIG_SCREEN_KEY, TableMenus
from qtgames.ui.table.status import StatusLine
from qtgames.ui.toolkit.widgets import STRETCH, ActionButton, action, button, column, row

_CLOCKS_MS = 200


class BigScreen(QWidget):
    """It lies over the table, which goes on as ever and is there again when this closes."""

    def __init__(
        self, table: QWidget, local: LocalPlayers, menus: TableMenus, status: StatusLine
    ) -> None:
        super().__init__(table, Qt.WindowType.Window)
        self._local, self._menus, self._status = local, menus, status
        self._shown: PublicView | None = None
        self._stop_watching: Callable[[], None] = lambda: None
        self.tile = BoardTile(local.first.game.id)
        _stand, self._start, self._rematch, self._another = buttons = [
            ActionButton(command, self, only_if_enabled=True)
            for command in (menus.stand, menus.start, menus.rematch, menus.another_game)
        ]
        leave = button(_("Leave Big Screen (Esc)"), self.close)
        leave.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column((self.tile, 1), row(STRETCH, *buttons, leave), margin=14))
        for key in ("Esc", BIG_SCREEN_KEY):
            self.addAction(close := action(self, "", self.close, key))
            close.setAutoRepeat(False)
        self._clocks = QTimer(self, interval=_CLOCKS_MS)
        self._clocks.timeout.connect(self._refresh)

    def open(self) -> None:
        table = self.parentWidget()
        assert table is not None
        self.setWindowTitle(table.windowTitle())
        self.setGeometry(table.screen().geometry())
        self.showFullScreen()
        self.activateWindow()
        self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._stop_watching()
        self._stop_watching = self._local.first.watch(self._on_update)
        self._clocks.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop_watching()
        self._clocks.stop()

    def _on_update(self, _update: Update) -> None:
        self._refresh()

    def _refresh(self) -> None:
        first = self._local.first
        if self._shown is None or self._shown.copy is not first.copy:
            self._shown = public_view(first.game, first.copy)
        view = self._shown.view
        self.tile.show_game(self._shown, clock_faces(first), self._note())
        self._start.offer(not view.over)
        self._rematch.offer(view.over)
        self._another.offer(view.state.phase is not Phase.PLAYING)

    def _note(self) -> str:
        """What the room cannot tell from the game: trouble, and what this computer must do."""
        local, first = self._local, self._local.first
        if first.gone or local.outage or first.cut_off or not first.in_step or first.status.banner:
            return banner_for(local, lambda view: None, out_of_step=not first.in_step).text
        if self._status.property("refusal"):
            return self._status.text()
        seated = [name for name in local.names if name in first.view.seats]
        if seated and self._menus.stand.isEnabled() and not first.view.over:
            text = _("To play from a phone, stand up and free the seat of {names}.")
            return text.format(names=joined(seated))
        judging = local.host is not None and getattr(first.view.state, "pending", None)
        if first.game.pace is Pace.TURNS and (first.view.turn in seated or judging):
            return _("Press Escape to play at this computer.")
        return ""
