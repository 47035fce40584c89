"""The dialog that shows phones where to go."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from qtgames.client.commands import has_free_seat
from qtgames.client.network import OwnAddress, why_phones_go_missing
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
        self.advice = label(muted=True, wrap=True)
        self.adapters = QComboBox()
        self.adapters.activated.connect(lambda: invitation.use_host(self.adapters.currentData()))
        self._addresses: list[OwnAddress] = []
        self._network = panel(row(caption(_("&Network:"), self.adapters), (self.adapters, 1)))
        self.link = LinkPanel(self._network, self.arrivals, self.advice)
        withdraw = button(_("&Withdraw Link"), self._withdraw)
        withdraw.setToolTip(_("Nobody new can come by it. Those who have joined stay."))
        done = button(_("&Done"), self.accept, primary=True)
        buttons = row(withdraw, button(_("&Copy Link"), self._copy), STRETCH, done)
        self.setLayout(column(self.link, buttons, margin=16))
        done.setDefault(True)
        done.setFocus()
        invitation.follow_network()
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
        if invitation.addresses != self._addresses:
            self._show_networks(invitation)

    def _show_networks(self, invitation: Invitation) -> None:
        self._addresses = invitation.addresses
        self.adapters.clear()
        for host, adapter in self._addresses:
            self.adapters.addItem(f"{adapter}: {host}" if adapter else host, host)
        self.adapters.setCurrentIndex(max(0, self.adapters.findData(invitation.host)))
        self._network.setVisible(len(self._addresses) > 1)
        self.advice.setText(why_phones_go_missing(invitation.port))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.link.code.text)

    def _withdraw(self) -> None:
        self._invitation.withdraw()
        self.accept()
