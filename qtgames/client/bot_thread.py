"""A thread for another package's bot, so that one which never returns can be left behind."""

import ctypes
import queue
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, TypeVar

from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.common.programs.allowance import Allowance

T = TypeVar("T")

HUNG_S = 10.0
"""The caller waits meanwhile. A bot that needs more than a moment says that it is ``slow``."""

_Calls = queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]


class BotHung(Error):
    """A bot did not answer in time. The text says how long it had."""

    @classmethod
    def after(cls, seconds: float) -> "BotHung":
        text = _("The computer player did not answer within {seconds:g} seconds.")
        return cls(text.format(seconds=seconds))


class BotThread:
    """It ends when it is dropped. After ``BotHung`` it is of no more use."""

    def __init__(self) -> None:
        self._calls: _Calls = queue.SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._calls,), daemon=True)
        self._thread.start()
        weakref.finalize(self, self._calls.put, None)

    def call(self, work: Callable[[], T]) -> T:
        result: Future[T] = Future()
        self._calls.put((work, result))
        allowance = Allowance(HUNG_S)
        while wait_s := allowance.next_wait_s():
            if wait([result], wait_s).done:
                return result.result()
        # A loop that went on spinning would slow this whole process.
        thread, stop = ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(SystemExit)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)
        self._calls.put(None)
        raise BotHung.after(HUNG_S)


def _serve(calls: _Calls) -> None:
    with suppress(SystemExit):
        while _answer(calls):
            pass


def _answer(calls: _Calls) -> bool:
    if (call := calls.get()) is None:
        return False
    work, result = call
    try:
        result.set_result(work())
    except BaseException as error:
        result.set_exception(error)
    return True
