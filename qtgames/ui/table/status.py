"""The line under the board, and the status bar under everything."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QStatusBar

from qtgames.client.local_players import LocalPlayers
from qtgames.client.status import connection_text, head_count_text, role_text, where_text
from qtgames.ui.toolkit.widgets import ElidedLabel, label, scaled

_REMARK_MS = 6_000


class StatusLine(ElidedLabel):
    """The game's status, which gives way for a while to a refusal or a hint."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("status")
        self.setMinimumHeight(2 * self.fontMetrics().height() + 2)
        self.setFont(scaled(self.font(), 1.2, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._status = ""
        self._position: object = None
        self._timer = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._timer.timeout.connect(self._revert)

    def show_status(self, status: str, position: object) -> None:
        if (status, position) != (self._status, self._position):
            self._status, self._position = status, position
            self._revert()

    def remark(self, text: str, *, refusal: bool = False) -> None:
        self._show(text, refusal)
        self._timer.start()

    def _revert(self) -> None:
        self._timer.stop()
        self._show(self._status, False)

    def _show(self, text: str, refusal: bool) -> None:
        self.setText(text)
        if refusal != bool(self.property("refusal")):
            self.setProperty("refusal", refusal)
            self.style().polish(self)


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__(sizeGripEnabled=False)
        self.where = ElidedLabel()
        self.heads, self.clock, self.connection, self.role = (label() for _each in range(4))
        self.where.setContentsMargins(8, 0, 0, 0)
        self.addWidget(self.where, 1)
        for part in (self.heads, self.clock, self.connection, self.role):
            part.setContentsMargins(7, 0, 7, 0)
            self.addPermanentWidget(part)

    def show_membership(self, local: LocalPlayers) -> None:
        self.where.setText(where_text(local))
        self.heads.setText(head_count_text(local))
        self.role.setText(role_text(local))

    def show_connection(self, local: LocalPlayers) -> None:
        self.connection.setText(connection_text(local))
