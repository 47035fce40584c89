"""The commands that can be used now. They share the menus' line, to leave the board its height."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QToolBar

from qtgames.common.i18n import _
from qtgames.ui.toolkit.widgets import action


class TableToolbar(QToolBar):
    def __init__(self, window: QMainWindow, commands: Sequence[QAction]) -> None:
        super().__init__(window)
        self._window, self._commands = window, commands
        self._fitted: object = None
        self.setObjectName("toolbar")
        self.setAccessibleName(_("Toolbar"))
        self.setMovable(False)
        if (layout := self.layout()) is not None:
            layout.setContentsMargins(0, 0, 0, 0)
        self.setIconSize(QSize(16, 16))
        self.switch = action(window, _("&Toolbar"), lambda: None, checkable=True)
        self.switch.setObjectName("toolbar")
        self.switch.setChecked(True)
        self.switch.toggled.connect(self.setVisible)
        if window.menuBar().isNativeMenuBar():
            window.addToolBar(self)

    def minimumSizeHint(self) -> QSize:
        """Its words must not keep the window wide: in a narrow one it drops them."""
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        menus = self._window.menuBar()
        wanted = [one for one in self._commands if one.isVisible() and one.isEnabled()]
        if (fitted := (wanted, self._window.width())) == self._fitted:
            return
        self._fitted = fitted
        for one in self._commands:
            if one not in wanted:
                self.removeAction(one)
            elif one not in self.actions():
                later = wanted[wanted.index(one) :]
                following = next((other for other in later if other in self.actions()), None)
                self.insertAction(following, one)  # type: ignore[arg-type]
        titles = (menus.fontMetrics().horizontalAdvance(one.text()) + 16 for one in menus.actions())
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        if self.sizeHint().width() > self._window.width() - sum(titles):
            self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        if not menus.isNativeMenuBar():
            menus.setCornerWidget(self)  # Again, since a menu bar measures it only then.
            self.setVisible(self.switch.isChecked())
