"""The log file, and the dialog for an error that nobody expected."""

import asyncio
import logging
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.storage.files import home, make_private_folder
from qtgames.ui.desktop import Desktop
from qtgames.ui.toolkit import dialogs

_LOG_BYTES = MIB


def log_path() -> Path:
    return home() / "logs" / "qtgames.log"


class _Reporter(logging.Handler):
    """Appends each warning and error to the file, and shows an error if none is on show."""

    def __init__(self, desktop: Desktop) -> None:
        super().__init__(logging.WARNING)
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        self._desktop = desktop
        self._loop = asyncio.get_running_loop()
        self._shown: set[str] = set()
        self._dialog: asyncio.Task[None] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        path = log_path()
        with suppress(OSError):  # Opened each time, since several copies may share it.
            make_private_folder(path.parent)
            if path.exists() and path.stat().st_size > _LOG_BYTES:
                path.replace(path.with_suffix(".old.log"))
            with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(self.format(record) + "\n")
        if record.exc_info and (error := record.exc_info[1]) is not None:
            self._loop.call_soon_threadsafe(self._show, error)

    def _show(self, error: BaseException) -> None:
        details = "".join(traceback.format_exception(error))
        if details in self._shown or (self._dialog and not self._dialog.done()):
            return
        self._shown.add(details)
        for table in self._desktop.tables:
            table.local.first.save_now()
        text = (
            _("Something unexpected went wrong. Your game is saved, and you can try to play on.")
            if self._desktop.tables
            else _("Something unexpected went wrong.")
        )
        text += "\n\n" + _("The details are in {path}.").format(path=log_path())
        self._dialog = self._desktop.lobby.jobs.start(
            dialogs.tell(self._desktop.front, text, details=details)
        )


@contextmanager
def reporting_crashes(desktop: Desktop, verbose: bool) -> Iterator[None]:
    root, usual_hook = logging.getLogger(), sys.excepthook
    handlers: list[logging.Handler] = [_Reporter(desktop)]
    if verbose and sys.stderr is not None:
        handlers.append(logging.StreamHandler())
        handlers[-1].setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        logging.getLogger("qtgames").setLevel(logging.DEBUG)
    for handler in handlers:
        root.addHandler(handler)
    # Qt hands an exception in a slot or a paint event to this hook, and carries on.
    sys.excepthook = lambda kind, error, _trace: root.error("Unexpected error", exc_info=error)
    try:
        yield
    finally:
        sys.excepthook = usual_hook
        for handler in handlers:
            root.removeHandler(handler)
