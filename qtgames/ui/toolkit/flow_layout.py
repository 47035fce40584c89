"""A row of buttons that goes on to a second line, rather than widen its window."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem

_GAP = 5


class FlowLayout(QLayout):
    """The buttons of each line share its spare width."""

    def __init__(self) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max(0, len(self._lines(width)) * (self.minimumSize().height() + _GAP) - _GAP)

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def sizeHint(self) -> QSize:
        return QSize(
            _width([o for o in self._items if not o.isEmpty()]), self.minimumSize().height()
        )

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        height = self.minimumSize().height()
        for number, line in enumerate(self._lines(area.width())):
            left, spare = area.left(), (area.width() - _width(line)) // len(line)
            for item in line:
                width = item.sizeHint().width() + spare
                item.setGeometry(QRect(left, area.top() + number * (height + _GAP), width, height))
                left += width + _GAP

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        lines: list[list[QLayoutItem]] = []
        for item in self._items:
            if item.isEmpty():
                continue
            if lines and _width([*lines[-1], item]) <= width:
                lines[-1].append(item)
            else:
                lines.append([item])
        return lines


def _width(line: list[QLayoutItem]) -> int:
    return max(0, sum(item.sizeHint().width() + _GAP for item in line) - _GAP)
