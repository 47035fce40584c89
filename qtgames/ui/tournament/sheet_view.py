"""Rows of text under headings, which change without moving the selection."""

from collections.abc import Container, Hashable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidgetItem

from qtgames.ui.toolkit.avatars import plain_avatar
from qtgames.ui.toolkit.widgets import MUTED, Rows, scaled

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_ROW_PADDING = 12
_NAME_CHARS = 22
"""A longer name may be cut short to make room for the figures."""


class Line(NamedTuple):
    key: Hashable
    cells: tuple[str, ...]
    people: Mapping[int, str]
    """The columns that are about someone, who is shown by their disc."""
    strong: Container[int] = ()
    muted: Container[int] = ()


class SheetView(Rows):
    def __init__(self, name: str, *, wide: Sequence[int] = (), needed: int = 0) -> None:
        """With no ``wide`` columns to take up the room, it scrolls sideways.

        Only so many columns are ``needed``: later ones go when it is too narrow for them.
        """
        super().__init__(name, columns=1, wide=0)
        self.setHeaderHidden(False)
        self.setUniformRowHeights(True)
        self.header().setSectionsMovable(False)
        self.header().setResizeContentsPrecision(64)
        size = self.fontMetrics().height() + 5
        self.setIconSize(QSize(size, size))
        if not wide:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self._wide, self._needed = wide, needed
        self._headings: Sequence[str] = ()
        self._lines: list[Line] = []

    @property
    def chosen(self) -> Hashable | None:
        rows = [index.row() for index in self.selectionModel().selectedRows()]
        return self._lines[rows[0]].key if rows and rows[0] < len(self._lines) else None

    def choose(self, key: Hashable | None) -> None:
        row = next((n for n, line in enumerate(self._lines) if line.key == key), None)
        if row is None:
            self.selectionModel().clear()
        elif key != self.chosen:
            self.setAutoScroll(False)
            self.setCurrentIndex(self.model().index(row, 0))
            self.setAutoScroll(True)

    def show_lines(self, headings: Sequence[str], lines: Sequence[Line]) -> None:
        chosen, before = self.chosen, self._lines if headings == self._headings else []
        self._lines = list(lines)
        while self.topLevelItemCount() > len(lines):
            self.takeTopLevelItem(len(lines))
        if not before:
            self._show_headings(headings, lines[0].people if lines else self._wide)
        for row, line in enumerate(lines):
            if before[row : row + 1] != [line]:
                self._fill(self.topLevelItem(row) or QTreeWidgetItem(self), line)
        self.choose(chosen)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        header, name_width = self.header(), self.fontMetrics().horizontalAdvance("n" * _NAME_CHARS)
        if not self._wide:
            header.setMaximumSectionSize(name_width)
        room = self.viewport().width()
        for cell in range(self.columnCount() if self._needed else 0):
            self.showColumn(cell)
            own = max(header.sectionSizeHint(cell), self.sizeHintForColumn(cell))
            room -= min(own, name_width) if cell in self._wide else own
            self.setColumnHidden(cell, room < 0 and cell >= self._needed)

    def _show_headings(self, headings: Sequence[str], names: Container[int]) -> None:
        self._headings, modes = headings, QHeaderView.ResizeMode
        self.setColumnCount(len(headings))
        self.setHeaderLabels(list(headings))
        for cell in range(len(headings)):
            mode = modes.Stretch if cell in self._wide else modes.ResizeToContents
            self.header().setSectionResizeMode(cell, mode)
            self.headerItem().setTextAlignment(cell, _LEFT if cell in names else _CENTRE)

    def _fill(self, item: QTreeWidgetItem, line: Line) -> None:
        for cell, text in enumerate(line.cells):
            item.setText(cell, text)
            item.setTextAlignment(cell, _LEFT if cell in line.people else _CENTRE)
            item.setFont(cell, scaled(self.font(), 1, bold=cell in line.strong))
            item.setData(cell, MUTED, cell in line.muted)
        for cell, name in line.people.items():
            item.setData(cell, Qt.ItemDataRole.DecorationRole, name and plain_avatar(name))
        width = self.fontMetrics().horizontalAdvance("0000")
        item.setSizeHint(0, QSize(width, self.fontMetrics().height() + _ROW_PADDING))
        spoken = zip(self._headings, line.cells, strict=True)
        text = ", ".join(f"{heading} {cell}".strip() for heading, cell in spoken if cell)
        item.setData(0, Qt.ItemDataRole.AccessibleTextRole, text)
