"""The sessions, under a heading for each address. They change without moving the selection."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem

from qtgames.common.i18n import _
from qtgames.ui.lobby.row_painter import LOOK, RowPainter
from qtgames.ui.toolkit.avatars import avatar
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.widgets import STRETCH, Rows, column, label, panel


class SessionRow(NamedTuple):
    key: Hashable
    cells: tuple[str, ...]
    """A session has four, for ``RowPainter``. A heading, or a note under one, has one."""
    game: str = ""
    target: object = None
    """What choosing the row means. Without one it cannot be chosen."""
    heading: bool = False
    subject: object = None
    """What a heading or a note is about."""
    watchable: bool = False
    secure: bool = False
    """Its badge is one to take note of, as is a note that has this."""
    person: str = ""
    """Whose initial it shows, in place of a game's picture."""


class SessionList(Rows):
    def __init__(self) -> None:
        super().__init__(_("Sessions"), columns=4, wide=0)
        self.setObjectName("sessions")
        self.setItemDelegate(RowPainter(self))
        self.setAllColumnsShowFocus(False)
        for cell in range(1, self.columnCount()):
            self.hideColumn(cell)
        self.setMinimumWidth(330)
        self._shown: dict[Hashable, tuple[SessionRow, QTreeWidgetItem]] = {}
        self.advice = label(muted=True, wrap=True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        logo = label()
        logo.setPixmap(picture("qtgames").pixmap(QSize(64, 64), self.devicePixelRatio()))
        logo.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty = panel(column(STRETCH, logo, self.advice, STRETCH, spacing=12))
        self._empty.setParent(self)
        self._empty.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    @property
    def chosen(self) -> object:
        return next((row.target for row, item in self._shown.values() if item.isSelected()), None)

    @property
    def can_watch(self) -> bool:
        return any(row.watchable for row, item in self._shown.values() if item.isSelected())

    def about(self, item: QTreeWidgetItem | None) -> object:
        rows = (row for row, shown in self._shown.values() if shown is item)
        return next((row.target or row.subject for row in rows), None)

    def show_rows(self, rows: Sequence[SessionRow], advice: str) -> None:
        wanted = {row.key: row for row in rows}
        selected = next((key for key, (_r, item) in self._shown.items() if item.isSelected()), None)
        # Qt would pass the selection on to a neighbour of a row that goes.
        if selected is not None and selected not in wanted:
            self.selectionModel().clear()
        for key in self._shown.keys() - wanted.keys():
            self.takeTopLevelItem(self.indexOfTopLevelItem(self._shown.pop(key)[1]))
        for place, row in enumerate(wanted.values()):
            old, item = self._shown.get(row.key) or (None, QTreeWidgetItem())
            if self.topLevelItem(place) is not item:
                if old is not None:
                    self.takeTopLevelItem(self.indexOfTopLevelItem(item))
                self.insertTopLevelItem(place, item)
            if row != old:
                self._fill(item, row)
            self._shown[row.key] = row, item
        if selected in wanted and not self._shown[selected][1].isSelected():
            self.setCurrentItem(self._shown[selected][1])
        self.advice.setText(advice)
        self._empty.setVisible(bool(advice))
        self._place_advice()

    def _fill(self, item: QTreeWidgetItem, row: SessionRow) -> None:
        for cell, text in enumerate(row.cells):
            item.setText(cell, text)
        item.setData(0, Qt.ItemDataRole.AccessibleTextRole, ", ".join(filter(None, row.cells)))
        if row.game or row.person:
            item.setIcon(0, avatar(row.person) if row.person else picture(row.game))
            item.setData(0, LOOK, "secure" if row.secure else "open")
            from html import escape  # A tooltip is always read as markup.

            item.setToolTip(0, "".join(f"<p>{escape(text)}</p>" for text in row.cells[:2]))
        else:
            item.setData(0, LOOK, "heading" if row.heading else "notice" if row.secure else "note")
        if row.target is None:
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()
        self._place_advice()

    def _place_advice(self) -> None:
        last = self.topLevelItem(self.topLevelItemCount() - 1)
        used = 0 if last is None else self.visualItemRect(last).bottom()
        self._empty.setGeometry(self.rect().adjusted(24, used, -24, 0))
