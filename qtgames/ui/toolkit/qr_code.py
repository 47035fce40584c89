"""A QR code. It is black on white in every theme, since cameras read that best."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _

_MARGIN = 4
"""In modules, as the standard asks."""


class QrCode(QWidget):
    def __init__(self, text: str = "", side: int = 240) -> None:
        super().__init__()
        self.text, self._side, self._image = "", side, QImage()
        self.setAccessibleName(_("QR code"))
        self.show_text(text)

    def show_text(self, text: str) -> None:
        if text != self.text:
            self.text, self._image = text, _image_of(text) if text else QImage()
            self.setAccessibleDescription(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._side, self._side)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 100)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image.isNull():
            return
        ratio, modules = self.devicePixelRatioF(), self._image.width()
        width, height = int(self.width() * ratio), int(self.height() * ratio)
        side = max(1, min(width, height) // modules) * modules  # Whole pixels for each module.
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            area = QRect((width - side) // 2, (height - side) // 2, side, side)
            painter.drawImage(area, self._image)


def _image_of(text: str) -> QImage:
    import segno

    rows = [list(row) for row in segno.make_qr(text, error="m").matrix_iter(border=_MARGIN)]
    image = QImage(len(rows), len(rows), QImage.Format.Format_RGB32)
    for y, row in enumerate(rows):
        for x, dark in enumerate(row):
            image.setPixelColor(x, y, Qt.GlobalColor.black if dark else Qt.GlobalColor.white)
    return image
