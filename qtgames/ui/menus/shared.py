"""The File, Settings and Help menus, which every window shares."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from qtgames.common.i18n import _
from qtgames.storage.settings import load_settings
from qtgames.ui.navigator import Navigator
from qtgames.ui.sounds.mute import mute_switch
from qtgames.ui.toolkit import dialogs
from qtgames.ui.toolkit.jobs import Job, Jobs, remember
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import action
from qtgames.ui.toolkit.window import Window
from qtgames.ui.toolkit.wording import THEME_NAMES

_Keys = QKeySequence.StandardKey


class SharedMenus:
    """Call the three ``fill`` methods in order, with any ``add`` where its menu belongs."""

    def __init__(
        self, navigator: Navigator, window: Window, jobs: Jobs, made: Sequence[QMenu] = ()
    ) -> None:
        self._navigator, self._window, self._jobs = navigator, window, jobs
        self._made = list(made)

    def add(self, title: str) -> QMenu:
        return self._made.pop(0) if self._made else self._window.menuBar().addMenu(title)

    def fill_file(self, *groups: Sequence[QAction]) -> None:
        opening = [
            self._dialog(_("&Open\u2026"), self._open, _Keys.Open),
            self._dialog(_("&History\u2026"), self._history, "Ctrl+Y"),
            self._dialog(_("&Connect\u2026"), self._connect, "Ctrl+Shift+O"),
        ]
        close = action(self._window, _("Close &Window"), self._window.close, "Ctrl+W")
        leave = action(self._window, _("&Quit"), self._navigator.ask_to_quit, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        menu = self.add(_("&File"))
        for group in (opening, *groups, [close, leave]):
            menu.addActions(group)
            menu.addSeparator()

    def fill_settings(self, *switches: QAction) -> None:
        menu = self.add(_("&Settings"))
        preferences = self._dialog(_("&Preferences\u2026"), self._preferences, "Ctrl+,")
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
        menu.addActions([mute_switch(), *switches])

    def fill_help(self, game: str = "") -> None:
        menu = self.add(_("&Help"))
        menu.addAction(self._dialog(_("&Manual"), self._manual, "" if game else "F1"))
        if game:
            rules = partial(self._manual, game)
            menu.addAction(self._dialog(_("&Rules of This Game"), rules, "F1"))
        about = self._dialog(_("&About qtgames"), self._about)
        about.setMenuRole(QAction.MenuRole.AboutRole)
        menu.addAction(about)

    def _dialog(self, text: str, job: Job, keys: str | _Keys = "") -> QAction:
        return action(self._window, text, partial(self._jobs.run, job), keys)

    # Each dialog's module is imported when it is first wanted, and not as the lobby opens.

    async def _open(self) -> None:
        from qtgames.storage.records import suffixes

        kinds = {_("Saved games and records"): suffixes()}
        path = await dialogs.ask_file(self._window, _("Open a Game"), kinds)
        await self._navigator.open_file(path)

    async def _history(self) -> None:
        from qtgames.ui.menus.history.dialog import show_history

        await show_history(self._navigator, self._window)

    async def _connect(self) -> None:
        from qtgames.ui.menus.connect import ask_where

        await ask_where(self._navigator, self._window)

    async def _preferences(self) -> None:
        from qtgames.ui.menus.preferences import edit_preferences

        await edit_preferences(self._navigator, self._window)

    async def _manual(self, game: str = "") -> None:
        from qtgames.ui.menus.help import open_manual

        open_manual(game)

    async def _about(self) -> None:
        from qtgames.ui.menus.help import show_about

        await show_about(self._window)


def _force_theme(mode: str) -> None:
    theme().set_mode(mode)
    remember(lambda settings: settings._replace(theme=mode))
