"""The list of moves."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from qtgames.common.i18n import _
from qtgames.games.values import MoveLine
from qtgames.ui.toolkit.widgets import MUTED, Rows, keep_to_end

_NUMBER, _PLAYER, _TEXT, _POINTS = range(4)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PADDING = 16


class MoveList(Rows):
    escaped = Signal()

    def __init__(self, worded: Callable[[str], str] = str) -> None:
        super().__init__(_("Moves"), columns=4, wide=_TEXT)
        self.setUniformRowHeights(True)
        self._worded = worded
        self.setMinimumHeight(24)
        # Fitting a column to its contents would measure every row at every move.
        for column in (_NUMBER, _PLAYER, _POINTS):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, 8)
        keep_to_end(self.verticalScrollBar(), unless=lambda: bool(self.selectedItems()))
        self.lines: list[MoveLine] = []

    @property
    def chosen(self) -> MoveLine | None:
        items = self.selectedItems()
        return self.lines[self.indexOfTopLevelItem(items[0])] if items else None

    def show_moves(self, lines: Sequence[MoveLine]) -> None:
        """Touches only the rows that differ, since a list mostly just grows or slides."""
        lines, old = list(lines), self.lines
        if lines == old:
            return
        slid = old.index(lines[0]) if lines and lines[0] in old else len(old)
        kept = next(
            (
                i
                for i, pair in enumerate(zip(old[slid:], lines, strict=False))
                if pair[0] != pair[1]
            ),
            min(len(old) - slid, len(lines)),
        )
        self.blockSignals(True)  # Taking a row away would choose its neighbour.
        for _row in range(slid):
            self.takeTopLevelItem(0)
        while self.topLevelItemCount() > kept:
            self.takeTopLevelItem(kept)
        self.addTopLevelItems([self._item(line) for line in lines[kept:]])
        self.blockSignals(False)
        self.lines = lines

    def reword(self) -> None:
        for row, line in enumerate(self.lines):
            if (item := self.topLevelItem(row)) is not None:
                item.setText(_TEXT, self._worded(line.text))

    def mark(self, row: int, icon: QIcon, text: str) -> None:
        if (item := self.topLevelItem(row)) is not None and item.toolTip(_TEXT) != text:
            item.setIcon(_TEXT, icon)
            item.setToolTip(_TEXT, text)
            item.setData(_TEXT, Qt.ItemDataRole.AccessibleDescriptionRole, text)

    def select(self, row: int, *, quietly: bool = False) -> None:
        self.blockSignals(quietly)
        if (item := self.topLevelItem(row)) is not None:
            self.setCurrentItem(item)
        else:
            self.selectionModel().clear()
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def _item(self, line: MoveLine) -> QTreeWidgetItem:
        points = "" if line.points is None else f"{line.points:+}"
        item = QTreeWidgetItem([str(line.number), line.player, self._worded(line.text), points])
        item.setData(_NUMBER, MUTED, True)
        for column in (_NUMBER, _POINTS):
            item.setTextAlignment(column, _RIGHT)
        for column in (_NUMBER, _PLAYER, _POINTS):
            width = min(120, self.fontMetrics().horizontalAdvance(item.text(column)) + _PADDING)
            if item.text(column) and width > self.columnWidth(column):
                self.setColumnWidth(column, width)
        return item
