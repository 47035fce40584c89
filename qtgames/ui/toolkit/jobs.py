"""What a click sets going: a task whose failure becomes a sentence for the person."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import BadFile, Error
from qtgames.storage.settings import Settings, update_settings
from qtgames.ui.toolkit import dialogs

Job = Callable[[], Awaitable[object]]


class Jobs(Tasks):
    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self._window = window
        self._busy = False

    def run(self, job: Job, report: Callable[[str], None] | None = None) -> asyncio.Task[None]:
        """A failure goes to ``report``, or else into a dialog with OK."""
        return self.start(self._reported(job, report))

    def once(self, job: Job) -> None:
        """One such thing at a time, however often a button is clicked."""

        async def guarded() -> None:
            try:
                await job()
            finally:
                self._busy = False

        if not self._busy:
            self._busy = True
            self.run(guarded)

    async def _reported(self, job: Job, report: Callable[[str], None] | None) -> None:
        try:
            await job()
        except dialogs.Cancelled:
            pass
        except Error as error:
            if report is not None:
                report(str(error))
            else:
                await dialogs.tell(self._window, str(error))


def remember(change: Callable[[Settings], Settings]) -> None:
    """For what is only a convenience to have next time, and not worth a dialog if it fails."""
    with suppress(BadFile):
        update_settings(change)
