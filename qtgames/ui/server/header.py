"""The top of the server's window: the address to give out, large enough to read across a room."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QWidget

from qtgames.common.i18n import _
from qtgames.hosting.server.advertising import AdvertisedAddress
from qtgames.ui.toolkit.widgets import button, column, heading, label, row


class ServerHeader(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("ending")  # The table's felt.
        self.address, self._routes = heading("", 2.2), label(wrap=True)
        self.address.setObjectName("result")
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        copy = button(_("C&opy"), lambda: QGuiApplication.clipboard().setText(self.address.text()))
        advice = _("Friends nearby see this server by themselves. Others can add this address:")
        words = column(
            label(advice, wrap=True),
            row(self.address, copy, (self._routes, 1), spacing=12),
            spacing=0,
        )
        self._whole = row((words, 1), spacing=12)
        self._whole.setContentsMargins(16, 8, 16, 8)
        self.setLayout(self._whole)

    def add(self, widget: QWidget) -> None:
        """Put it beside the address."""
        self._whole.addWidget(widget)

    def show_addresses(self, addresses: Sequence[AdvertisedAddress]) -> None:
        best, *others = addresses
        self.address.setText(best.address)
        self._routes.setText("\n".join([best.note, *(f"{o.address}: {o.note}" for o in others)]))
