"""How to join from a phone, for a room to read: a QR code, and the address to type instead."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _
from qtgames.ui.toolkit.qr_code import QrCode

_WORDS_SHARE = 0.22


class JoinCode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.code, self.short = QrCode(), ""
        self.code.setParent(self)

    def show_link(self, url: str, short: str) -> None:
        self.code.show_text(url)
        if short != self.short:
            self.short = short
            self.setAccessibleName(short)
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.code.setGeometry(0, 0, self.width(), round(self.height() * (1 - _WORDS_SHARE)))

    def paintEvent(self, event: QPaintEvent) -> None:
        line = (self.height() - self.code.height()) // 2
        with QPainter(self) as painter:
            for index, text in enumerate((_("Scan to join, or type"), self.short)):
                font = self.font()
                font.setBold(bool(index))
                font.setPixelSize(size := max(8, round(line * 0.75)))
                # Half an address is no use, so it shrinks and is never cut short.
                fit = self.width() / max(1, QFontMetrics(font).horizontalAdvance(text) + size)
                font.setPixelSize(max(6, int(size * min(1, fit))))
                painter.setFont(font)
                area = QRect(0, self.code.height() + index * line, self.width(), line)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
