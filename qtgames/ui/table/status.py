"""The line under the board, and the status bar under everything."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QStatusBar

from qtgames.client.membership import Membership
from qtgames.common.i18n import _, ngettext
from qtgames.transports.base import Feature
from qtgames.ui.widgets import Line, label, scaled
from qtgames.ui.wording import place_name

_REMARK_MS = 6_000


class StatusLine(Line):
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
        self.where = Line()
        self.heads, self.clock, self.connection, self.role = (label() for _each in range(4))
        self.where.setContentsMargins(8, 0, 0, 0)
        self.addWidget(self.where, 1)
        for part in (self.heads, self.clock, self.connection, self.role):
            part.setContentsMargins(7, 0, 7, 0)
            self.addPermanentWidget(part)

    def show_membership(self, member: Membership, hosting: bool) -> None:
        view = member.view
        if member.password:
            safety = _("secure")
        else:
            safety = _("open") if Feature.PASSWORD in member.features else _("not encrypted")
        self.where.setText(f"{place_name(str(member.address))} \u00b7 {safety}")
        heads = sum(one.present for one in member.copy.members)
        self.heads.setText(ngettext("{count} here", "{count} here", heads).format(count=heads))
        role = _("Player") if view.me in view.seats else _("Watcher")
        self.role.setText(_("Host") if hosting else role)

    def show_connection(self, member: Membership, *, cut_off: bool) -> None:
        if member.gone:
            self.connection.setText(_("Ended"))
        elif cut_off or not member.replica.in_step:
            self.connection.setText(_("Reconnecting"))
        elif member.replica.cut_off:
            self.connection.setText(_("Cut off"))
        else:
            self.connection.setText(_("Connected"))
