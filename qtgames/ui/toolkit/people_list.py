"""The people who have a lobby open, as chips that can be chosen."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from qtgames.common.i18n import _
from qtgames.ui.toolkit.avatars import avatar
from qtgames.ui.toolkit.widgets import label

_AVATAR = 24
_GAP = 2
_LINE = _AVATAR + 8 + 2 * _GAP
_MOST_LINES = 2


class PeopleList(QListWidget):
    enter_pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("people")
        self.setAccessibleName(_("People nearby"))
        self.setAccessibleDescription(_("Space chooses someone to invite."))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(QSize(_AVATAR, _AVATAR))
        self.setSpacing(_GAP)
        self.setFixedHeight(_LINE)
        self._items: dict[str, QListWidgetItem] = {}
        self.advice = label(muted=True, wrap=True)
        self.advice.setParent(self)
        self.show_people({})

    @property
    def chosen(self) -> list[str]:
        return [key for key, item in self._items.items() if item.isSelected()]

    def unchoose(self, key: str) -> None:
        self._items[key].setSelected(False)

    def show_people(self, names: Mapping[str, str]) -> None:
        """``names`` is by key. A newcomer goes last, so that no chip moves under the pointer."""
        for key in self._items.keys() - names.keys():
            self.takeItem(self.row(self._items.pop(key)))
        for key, name in names.items():
            if key not in self._items:
                self._items[key] = QListWidgetItem(self)
            if (item := self._items[key]).text() != name:
                item.setText(name)
                item.setIcon(avatar(name))
        self.advice.setText("" if names else _("Friends who open qtgames will appear here."))
        self.advice.setVisible(not names)
        self.setEnabled(bool(names))
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.enter_pressed.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.advice.setGeometry(self.rect())
        self._fit()

    def _fit(self) -> None:
        indexes = map(self.indexFromItem, self._items.values())
        sizes = [self.sizeHintForIndex(index) + QSize(2 * _GAP, 2 * _GAP) for index in indexes]
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _GAP
        lines = 1 if sum(size.width() for size in sizes) < room else _MOST_LINES
        self.setFixedHeight(lines * max([_LINE, *(size.height() for size in sizes)]))
