"""The dialog that shows phones where to go."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from qtgames.client.commands import has_free_seat
from qtgames.client.network import own_addresses, why_phones_go_missing
from qtgames.common.i18n import _
from qtgames.common.names import joined
from qtgames.ui.toolkit.link_panel import LinkPanel
from qtgames.ui.toolkit.widgets import STRETCH, button, caption, column, label, panel, row
from qtgames.web.invitation import Invitation


class PhoneDialog(QDialog):
    """It closes by itself once there is nobody left to wait for."""

    def __init__(self, parent: QWidget, invitation: Invitation) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Invite a Phone"))
        self._invitation, self._here = invitation, set(invitation.arrived)
        self.arrivals = label(wrap=True)
        self.advice = label(why_phones_go_missing(invitation.port), muted=True, wrap=True)
        self.adapters = QComboBox()
        addresses = own_addresses()
        for host, adapter in addresses:
            self.adapters.addItem(f"{adapter}: {host}" if adapter else host, host)
        self.adapters.setCurrentIndex(max(0, self.adapters.findData(invitation.host)))
        self.adapters.currentIndexChanged.connect(self._use_adapter)
        network = panel(row(caption(_("&Network:"), self.adapters), (self.adapters, 1)))
        self.link = LinkPanel(network, self.arrivals, self.advice)
        withdraw = button(_("&Withdraw Link"), self._withdraw)
        withdraw.setToolTip(_("Nobody new can come by it. Those who have joined stay."))
        done = button(_("&Done"), self.accept, primary=True)
        buttons = row(withdraw, button(_("&Copy Link"), self._copy), STRETCH, done)
        self.setLayout(column(self.link, buttons, margin=16))
        network.setVisible(len(addresses) > 1)
        done.setDefault(True)
        done.setFocus()
        self._use_adapter()  # The address may have changed since it was last open.
        self.refresh()

    def refresh(self) -> None:
        invitation = self._invitation
        link, arrived = invitation.link, invitation.arrived
        wanted = has_free_seat(invitation.member) or invitation.missing
        came = set(arrived) - self._here
        if link is None or invitation.closed or invitation.claims or (came and not wanted):
            self.accept()
            return
        self.link.show_link(link.url, link.short)
        self.arrivals.setText(_("Joined: {names}").format(names=joined(arrived)))
        self.arrivals.setVisible(bool(arrived))
        self.advice.setVisible(not came)

    def _use_adapter(self) -> None:
        self._invitation.use_host(self.adapters.currentData())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.link.code.text)

    def _withdraw(self) -> None:
        self._invitation.withdraw()
        self.accept()
