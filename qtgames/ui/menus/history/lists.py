"""A list with columns that words only the rows on show, so that its length costs nothing."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTreeView

from qtgames.ui.toolkit.theme import theme

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


class Column(NamedTuple, Generic[T]):
    title: str
    share: int
    """Of the width."""
    text: Callable[[T], str]
    icon: Callable[[T], QIcon] | None = None
    muted: bool = False


class _Model(QStandardItemModel):
    """Its rows are empty, but Qt can count them, as it does for each one, without Python."""

    def __init__(self, columns: Sequence[Column[Any]], parent: QTreeView) -> None:
        super().__init__(0, len(columns), parent)
        self.columns = columns
        self.items: Sequence[Any] = ()

    def hold(self, items: Sequence[Any]) -> None:
        self.setRowCount(0)
        self.items = items
        self.setRowCount(len(items))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return self.columns[section].title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        column = self.columns[index.column()]
        if role == Role.DisplayRole:
            return str(column.text(self.items[index.row()]))
        if role == Role.DecorationRole and column.icon:
            return column.icon(self.items[index.row()])
        if role == Role.ForegroundRole and column.muted:
            return QColor(theme().colours.muted)
        return None


class LongList(QTreeView, Generic[T]):
    def __init__(self, name: str, identity: Callable[[T], Hashable], *columns: Column[T]) -> None:
        super().__init__()
        self._identity = identity
        self._model = _Model(columns, self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setUniformRowHeights(True)
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self.setIconSize(QSize(22, 22))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)

    @property
    def items(self) -> Sequence[T]:
        return self._model.items

    @property
    def chosen(self) -> T | None:
        rows = self.selectionModel().selectedRows()
        return self.items[rows[0].row()] if rows else None

    def show_items(self, items: Sequence[T]) -> None:
        """The chosen one stays chosen, or else whichever takes its place."""
        chosen, place = self.chosen, max(0, self.currentIndex().row())
        scrolled = self.verticalScrollBar().value()
        self.selectionModel().clear()
        self._model.hold(items)
        if chosen is not None:
            wanted = self._identity(chosen)
            place = next((n for n, one in enumerate(items) if self._identity(one) == wanted), place)
        self.setCurrentIndex(self._model.index(min(place, len(items) - 1), 0))
        self.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        shares = [column.share for column in self._model.columns]
        for place, share in enumerate(shares):
            self.setColumnWidth(place, self.viewport().width() * share // sum(shares))
