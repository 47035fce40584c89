"""asyncio on Qt's event loop, and the one stop event that every way of quitting leads to."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context

import qasync
from PySide6.QtWidgets import QApplication

from qtgames.common.stop_signals import stopping_on_signals
from qtgames.ui.desktop import Desktop
from qtgames.ui.launch import Launch
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.startup.application import Application
from qtgames.ui.startup.callbacks import Callbacks
from qtgames.ui.startup.crashes import reporting_crashes
from qtgames.ui.startup.garbage_collection import collecting_on_this_thread

_Callback = Callable[..., object]


class _Loop(qasync.QSelectorEventLoop):  # type: ignore[misc]
    """A selector loop: Windows' other one stops receiving datagrams after a send to a closed port.

    From Python 3.15, asyncio passes a ``context`` that qasync 0.28 does not take. No protocol here
    reads a context variable.
    """

    def __init__(self, app: QApplication) -> None:
        self._callbacks = Callbacks()
        super().__init__(app)

    def call_soon(
        self, callback: _Callback, *arguments: object, context: Context | None = None
    ) -> asyncio.Handle:
        self._callbacks.add_soon(handle := asyncio.Handle(callback, arguments, self, context))
        return handle

    def call_later(
        self, delay: float, callback: _Callback, *arguments: object, context: Context | None = None
    ) -> asyncio.TimerHandle:
        return self.call_at(self.time() + delay, callback, *arguments, context=context)

    def call_at(
        self, when: float, callback: _Callback, *arguments: object, context: Context | None = None
    ) -> asyncio.TimerHandle:
        handle = asyncio.TimerHandle(when, callback, arguments, self, context)
        self._callbacks.add_timed(handle)
        return handle

    def close(self) -> None:
        super().close()
        self._callbacks.close()

    def _add_reader(self, *arguments: object, context: object = None) -> None:
        super()._add_reader(*arguments)

    def _add_writer(self, *arguments: object, context: object = None) -> None:
        super()._add_writer(*arguments)


def new_loop(app: QApplication) -> asyncio.AbstractEventLoop:
    loop: asyncio.AbstractEventLoop = _Loop(app)
    loop.set_default_executor(ThreadPoolExecutor())  # qasync's own starts ten threads at once.
    return loop


def run_desktop(
    app: Application, lobby: LobbyWindow, launch: Launch, notices: Sequence[str]
) -> None:
    async def main() -> None:
        desktop = Desktop(lobby)
        app.file_opened.connect(desktop.lobby.window.file_dropped)
        app.quit_wanted.connect(desktop.stop.set)
        with stopping_on_signals(desktop.stop.set), reporting_crashes(desktop, launch.verbose):
            await desktop.run(launch, notices)

    with collecting_on_this_thread(), asyncio.Runner(loop_factory=lambda: new_loop(app)) as runner:
        runner.run(main())
