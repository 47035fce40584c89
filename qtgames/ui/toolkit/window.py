"""What every main window does: fit the screen, remember its layout, and take dropped files."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

if TYPE_CHECKING:
    from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
    from PySide6.QtWidgets import QSplitter

_OFF = b"off"


class Window(QMainWindow):
    file_dropped = Signal(Path)
    closed = Signal()

    def __init__(self, kind: str, size: QSize) -> None:
        """``kind`` is the name under which the layout is remembered."""
        super().__init__()
        self._kind = kind
        self.splitters: list[QSplitter] = []
        """Those whose handles are remembered, each by its object name."""
        self.switches: list[QAction] = []
        """Likewise, the checkable actions that are on unless turned off."""
        self.setAcceptDrops(True)
        # Room for the frame. Wayland does not say what the desktop's panels take, so for them too.
        spare = QSize(16, 96 if QGuiApplication.platformName().startswith("wayland") else 48)
        self.resize(size.boundedTo(self.screen().availableSize() - spare))

    def set_title(self, *parts: str) -> None:
        # Qt reads "[*]" in a title as a placeholder, unless it is doubled.
        self.setWindowTitle(" \u2014 ".join(parts).replace("[*]", "[*][*]"))

    def remembered_layout(self) -> dict[str, str]:
        parts = {"geometry": self.saveGeometry(), "bars": self.saveState()}
        parts |= {one.objectName(): one.saveState() for one in self.splitters}
        parts |= {
            one.objectName(): QByteArray(b"" if one.isChecked() else _OFF) for one in self.switches
        }
        return {f"{self._kind}/{name}": bytes(data.data()).hex() for name, data in parts.items()}

    def restore_layout(self, stored: Mapping[str, str]) -> None:
        restorers = {"geometry": self.restoreGeometry, "bars": self.restoreState}
        restorers |= {one.objectName(): one.restoreState for one in self.splitters}
        for name, restore in restorers.items():
            if text := stored.get(f"{self._kind}/{name}"):
                restore(QByteArray.fromHex(text.encode(errors="replace")))
        for one in self.switches:
            one.setChecked(stored.get(f"{self._kind}/{one.objectName()}") != _OFF.hex())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.file_dropped.emit(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.accept()
        self.closed.emit()
