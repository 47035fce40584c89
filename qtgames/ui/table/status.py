"""The line under the board, and the small print at the foot of the side column."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from qtgames.client.local_players import LocalPlayers
from qtgames.client.status import connection_text, head_count_text, role_text, where_text
from qtgames.ui.toolkit.widgets import ElidedLabel, column, label, row, scaled, set_flag

_REMARK_MS = 6_000


class StatusLine(ElidedLabel):
    """The game's status, which gives way for a while to a refusal or a hint."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("status")
        self.setMinimumHeight(2 * self.fontMetrics().height() + 2)
        self.setFont(scaled(self.font(), 1.2, bold=True))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._status = self._text = ""
        self._position: object = None
        self._remarks_only = False
        self._timer = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._timer.timeout.connect(self._revert)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """A label's own would have the window laid out again, ahead of the board's paint."""
        self._text = text
        self.setAccessibleName(text)
        self.update()

    def show_status(self, status: str, position: object, *, mine: bool = False) -> None:
        """``mine`` is for the turn of the person who is looking."""
        if (status, position) != (self._status, self._position):
            self._status, self._position = status, position
            set_flag(self, "mine", mine)
            self._revert()

    def remark(self, text: str, *, refusal: bool = False) -> None:
        """An empty one takes the last away."""
        if text:
            self._show(text, refusal)
            self._timer.start()
            if self._remarks_only:
                self.show()
        else:
            self._revert()

    def show_only_remarks(self, only: bool) -> None:
        """For when room is short, and the status is in sight elsewhere."""
        if only != self._remarks_only:
            self._remarks_only = only
            self.setHidden(only and not self._timer.isActive())

    def _revert(self) -> None:
        self._timer.stop()
        self._show(self._status, False)
        if self._remarks_only:
            self.hide()

    def _show(self, text: str, refusal: bool) -> None:
        self.setText(text)
        set_flag(self, "refusal", refusal)


class StatusBar(QWidget):
    """Where the session is, which gives way for a while to the latest notice."""

    def __init__(self) -> None:
        super().__init__()
        self.where = ElidedLabel()
        self.where.setObjectName("muted")
        self.where.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.connection, self.clock = label(muted=True), label(muted=True)
        for part in (self.where, self.connection, self.clock):
            part.setFont(scaled(self.font(), 0.9))
            part.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.where.setFixedHeight(2 * self.where.fontMetrics().height())
        self.clock.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(row((self.where, 1), column(self.clock, self.connection, spacing=0)))
        self._usual = ""
        self._timer = QTimer(self, singleShot=True, interval=_REMARK_MS)
        self._timer.timeout.connect(lambda: self.where.setText(self._usual))

    def show_membership(self, local: LocalPlayers) -> None:
        self._usual = " \u00b7 ".join((where_text(local), head_count_text(local), role_text(local)))
        if not self._timer.isActive():
            self.where.setText(self._usual)

    def show_connection(self, local: LocalPlayers) -> None:
        self.connection.setText(connection_text(local))

    def mention(self, text: str) -> None:
        self.where.setText(text)
        self._timer.start()
