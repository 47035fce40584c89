"""The File, Settings and Help menus, which every window shares."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from qtgames.common.i18n import _
from qtgames.common.loading import load
from qtgames.storage.settings import load_settings
from qtgames.ui.jobs import Jobs, remember
from qtgames.ui.theme import theme
from qtgames.ui.widgets import action
from qtgames.ui.window import Window
from qtgames.ui.wording import THEME_NAMES

if TYPE_CHECKING:
    from qtgames.ui.desktop import Desktop

_Keys = QKeySequence.StandardKey


class SharedMenus:
    """Call the three ``fill`` methods in order, with any ``add`` where its menu belongs."""

    def __init__(self, desktop: Desktop, window: Window, jobs: Jobs, made: Sequence[QMenu]) -> None:
        self._desktop, self._window, self._jobs = desktop, window, jobs
        self._made = list(made)

    def add(self, title: str) -> QMenu:
        return self._made.pop(0) if self._made else self._window.menuBar().addMenu(title)

    def fill_file(self, *groups: Sequence[QAction]) -> None:
        opening = [
            self._dialog(_("&Open\u2026"), "viewer:choose_file", _Keys.Open),
            self._dialog(_("&History\u2026"), "history:show_history", "Ctrl+Y"),
            self._dialog(_("&Connect\u2026"), "connecting:ask_where", "Ctrl+Shift+O"),
        ]
        close = action(self._window, _("Close &Window"), self._window.close, "Ctrl+W")
        leave = action(self._window, _("&Quit"), self._desktop.ask_to_quit, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        menu = self.add(_("&File"))
        for group in (opening, *groups, [close, leave]):
            menu.addActions(group)
            menu.addSeparator()

    def fill_settings(self, *switches: QAction) -> None:
        menu = self.add(_("&Settings"))
        preferences = self._dialog(
            _("&Preferences\u2026"), "preferences:edit_preferences", "Ctrl+,"
        )
        preferences.setMenuRole(QAction.MenuRole.PreferencesRole)
        menu.addAction(preferences)
        themes = menu.addMenu(_("T&heme"))
        group = QActionGroup(themes)
        modes = {
            mode: action(group, text, partial(_force_theme, mode), checkable=True)
            for mode, text in THEME_NAMES.items()
        }
        themes.addActions(list(modes.values()))
        themes.aboutToShow.connect(
            lambda: modes.get(load_settings().theme, modes["system"]).setChecked(True)
        )
        menu.addActions(switches)

    def fill_help(self, game: str = "") -> None:
        menu = self.add(_("&Help"))
        menu.addAction(self._dialog(_("&Manual"), "help:open_manual", "F1"))
        if game:
            menu.addAction(self._dialog(_("&Rules of This Game"), "help:open_manual", "", game))
        about = self._dialog(_("&About qtgames"), "help:show_about")
        about.setMenuRole(QAction.MenuRole.AboutRole)
        menu.addAction(about)

    def _dialog(self, text: str, function: str, keys: str | _Keys = "", *more: str) -> QAction:
        """The function's module is imported when it is first wanted."""

        def run() -> None:
            job = load(f"qtgames.ui.{function}")
            self._jobs.run(partial(job, self._desktop, self._window, *more))

        return action(self._window, text, run, keys)


def _force_theme(mode: str) -> None:
    theme().set_mode(mode)
    remember(lambda settings: settings._replace(theme=mode))
