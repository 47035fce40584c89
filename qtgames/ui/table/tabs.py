"""The side column's tabs. Each is there only while it has something to show."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QTabWidget, QWidget

from qtgames.common.i18n import _
from qtgames.ui.toolkit.widgets import literal

_MOST_UNREAD = 99


class SideTabs(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setAccessibleName(_("Panels"))
        self.tabBar().setAccessibleName(_("Panels"))
        self.tabBar().setDrawBase(False)
        self._titles: dict[QWidget, str] = {}
        self._unread: dict[QWidget, int] = {}
        self._chosen = False
        self.tabBarClicked.connect(lambda index: self.bring_up(self.widget(index)))
        self.currentChanged.connect(self._mark_read)

    def add(self, title: str, page: QWidget, *, offered: bool = True) -> None:
        self._titles[page] = literal(title)
        self.setTabVisible(self.addTab(page, self._titles[page]), offered)
        if offered and not self.isTabVisible(self.currentIndex()):
            self.setCurrentWidget(page)

    def offer(self, page: QWidget, offered: bool, *, in_front: bool = False) -> None:
        """``in_front`` shows it as it appears, unless the person is using another."""
        index = self.indexOf(page)
        if index >= 0 and offered != self.isTabVisible(index):
            self.setTabVisible(index, offered)
            in_use = self._chosen or self.isAncestorOf(self.window().focusWidget())
            if offered and in_front and not in_use:
                self.setCurrentIndex(index)

    def bring_up(self, page: QWidget | None) -> None:
        if page is not None and self.isTabVisible(self.indexOf(page)):
            self._chosen = True
            self.setCurrentWidget(page)

    def add_unread(self, page: QWidget, count: int) -> None:
        if count and page is not self.currentWidget():
            unread = self._unread[page] = self._unread.get(page, 0) + count
            shown = f"{_MOST_UNREAD}+" if unread > _MOST_UNREAD else unread
            text = _("{tab} ({count})").format(tab=self._titles[page], count=shown)
            self.setTabText(self.indexOf(page), text)

    def minimumSizeHint(self) -> QSize:
        """The tabs give way to everything else in the column."""
        return QSize(200, self.tabBar().sizeHint().height() + 36)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def hasHeightForWidth(self) -> bool:
        return False

    def _mark_read(self, index: int) -> None:
        if (page := self.widget(index)) is not None and self._unread.pop(page, 0):
            self.setTabText(index, self._titles[page])
