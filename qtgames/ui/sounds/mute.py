"""The switch that silences every table, which all the Settings menus share."""

from functools import cache

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from qtgames.common.i18n import _
from qtgames.storage.settings import load_settings
from qtgames.ui.toolkit.jobs import remember
from qtgames.ui.toolkit.widgets import action


@cache
def mute_switch() -> QAction:
    def keep() -> None:
        remember(lambda settings: settings._replace(muted=switch.isChecked()))

    application = QApplication.instance()
    assert application is not None
    switch = action(application, _("&Mute Sounds"), keep, "Ctrl+Shift+M", checkable=True)
    switch.setChecked(load_settings().muted)
    return switch
