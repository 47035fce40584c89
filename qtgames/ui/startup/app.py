"""Starting up. The lobby is painted first; the event loop and the network are loaded after it."""

import os
import time

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from qtgames.storage.settings import load_settings, login_name
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.startup.application import start_qt
from qtgames.ui.toolkit.icons import picture
from qtgames.ui.toolkit.theme import theme

_FIRST_PAINT_S = 0.3


def run(launch: Launch) -> int:
    app = start_qt()
    notices: list[str] = []
    settings = load_settings(notices.append)
    if settings.interfaces:
        os.environ.setdefault("QTGAMES_INTERFACES", settings.interfaces)
    theme().set_mode(settings.theme)
    theme().animated = settings.animation
    app.setWindowIcon(picture("qtgames"))
    lobby = LobbyWindow(launch.name or settings.name or login_name(), settings)
    if launch.file is None and not launch.to_nearby_table:
        _paint(app, lobby)

    from qtgames.ui.startup.event_loop import run_desktop

    run_desktop(app, lobby, launch, notices)
    return 0


def _paint(app: QApplication, lobby: LobbyWindow) -> None:
    """No coroutine exists yet, so this is the one place where events may be pumped by hand."""
    lobby.show()
    give_up_s = time.monotonic() + _FIRST_PAINT_S
    while not lobby.painted and time.monotonic() < give_up_s:
        # Clicks wait in the queue until there is something behind the buttons.
        app.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        time.sleep(0 if lobby.painted else 0.001)
