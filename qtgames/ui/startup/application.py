"""Qt's application object, or a sentence that says why there can be none."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QMessageLogContext, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from qtgames import __version__
from qtgames.common.errors import Error
from qtgames.common.i18n import _, current_language
from qtgames.ui import missing_libraries


class Application(QApplication):
    quit_wanted = Signal()
    """By the system. Qt's own quit would end the loop before the sessions have been left."""
    file_opened = Signal(Path)
    """By macOS, which does not put a double-clicked file on the command line."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Quit:
            event.ignore()
            self.quit_wanted.emit()
            return True
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def start_qt() -> Application:
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, names)):
        raise Error(
            _(
                "There is no display to open a window on. "
                "\u201cqtgames --help\u201d lists the commands that need none."
            )
        )
    # Qt splits a large fill among threads and waits for them, which costs more than it saves.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    said: list[str] = []

    def on_message(kind: QtMsgType, _context: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort, with a page of its own advice.
            print(f"qtgames: {_why_no_window(said)}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(on_message)
    QApplication.setApplicationName("qtgames")
    QApplication.setApplicationVersion(__version__)
    QApplication.setDesktopFileName("qtgames")
    # As an argument, since setStyle would load all of QStyle before the first paint.
    app = Application(["qtgames", "-style", "Fusion"])
    qInstallMessageHandler(None)
    app.setQuitOnLastWindowClosed(False)
    translate_qt(app)
    return app


def translate_qt(app: QApplication) -> None:
    """Qt writes some words itself, such as Cancel. They are compiled beside the catalogue."""
    if (language := current_language()).path is not None:
        from PySide6.QtCore import QLocale, QTranslator

        if not QLocale().name().startswith(language.code):
            QLocale.setDefault(QLocale(language.code))  # For dates, and Scrabble's first tiles.
        translator = QTranslator(app)
        if translator.load(str(Path(language.path).with_suffix(".qm"))):
            app.installTranslator(translator)


def _why_no_window(said: list[str]) -> str:
    if any("could not connect to display" in text for text in said):
        return _("There is no display at \u201c{name}\u201d to open a window on.").format(
            name=os.environ.get("DISPLAY", "")
        )
    return missing_libraries() or _("Qt cannot open a window: {cause}").format(cause=said[0])
