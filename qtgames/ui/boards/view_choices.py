"""Switches for how boards are drawn, which are remembered and which every open board follows."""

from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Signal
from PySide6.QtGui import QAction

from qtgames.storage.settings import load_settings
from qtgames.ui.toolkit.jobs import remember
from qtgames.ui.toolkit.widgets import action


class _Announcer(QObject):
    switched = Signal(str, bool)


@cache
def _announcer() -> _Announcer:
    return _Announcer(QCoreApplication.instance())


class ViewChoice(QObject):
    def __init__(self, board: QObject, text: str, setting: str) -> None:
        """``setting`` names a field of ``Settings``."""
        super().__init__(board)
        self._setting = setting
        self.action: QAction = action(self, text, self._switch, checkable=True)
        self.action.setChecked(getattr(load_settings(), setting))
        _announcer().switched.connect(self._follow)

    @property
    def on(self) -> bool:
        return self.action.isChecked()

    def _switch(self) -> None:
        _announcer().switched.emit(self._setting, self.on)
        change: dict[str, Any] = {self._setting: self.on}
        remember(lambda settings: settings._replace(**change))

    def _follow(self, setting: str, on: bool) -> None:
        if setting == self._setting:
            self.action.setChecked(on)
