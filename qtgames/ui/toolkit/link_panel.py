"""A link for phones, in a dialog: its QR code, and beside that the address to type."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _
from qtgames.ui.toolkit.qr_code import QrCode
from qtgames.ui.toolkit.widgets import STRETCH, column, heading, label, row


class LinkPanel(QWidget):
    def __init__(self, *under_the_address: QWidget) -> None:
        super().__init__()
        self.code, self.address = QrCode(side=280), heading("", 1.6)
        self.code.setFixedSize(self.code.sizeHint())
        self.address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        how = label(_("Scan the code with the phone's camera, or type this address:"), wrap=True)
        words = column(how, self.address, *under_the_address, STRETCH)
        self.setLayout(row(self.code, (words, 1), spacing=16))

    def show_link(self, url: str, short: str) -> None:
        self.code.show_text(url)
        self.address.setText(short)
