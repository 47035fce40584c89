"""Small asyncio parts: a change notifier, a movable timer, background tasks and threads."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


def in_own_thread(work: Callable[[], T]) -> asyncio.Future[T]:
    """For a long wait on another program, which would take one of the loop's few threads."""
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(result)


class ChangeNotifier:
    """Wakes any number of readers when something may have changed."""

    def __init__(self) -> None:
        self._next: asyncio.Event | None = None
        """None while nobody waits."""
        self._ended = False

    def notify(self) -> None:
        if self._next is not None:
            self._next.set()
            self._next = None

    def end(self) -> None:
        self._ended = True
        self.notify()

    def upcoming(self) -> asyncio.Event:
        """Set by the next change, so one that comes before the caller waits is not missed."""
        if self._next is None:
            self._next = asyncio.Event()
        return self._next

    async def until(self, condition: Callable[[], object]) -> None:
        """Returns without yielding if the condition holds already."""
        while not condition():
            await self.upcoming().wait()

    async def values(self, read: Callable[[], T]) -> AsyncIterator[T]:
        """``read()`` now, and whenever it differs. A slow reader sees only the latest."""
        last: list[T] = []
        while not self._ended:
            changed, value = self.upcoming(), read()
            if last != [value]:
                last = [value]
                yield value
            await changed.wait()


class Alarm:
    """One timer that can be moved. It may ring a little early."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring = ring
        self._at_s: float | None = None
        self._handle: asyncio.TimerHandle | None = None

    def set(self, at_s: float | None) -> None:
        """``at_s`` is on the monotonic clock; None turns the alarm off."""
        if at_s == self._at_s or (at_s and self._at_s and abs(at_s - self._at_s) < 1e-4):
            return
        if self._handle is not None:
            self._handle.cancel()
        self._at_s, self._handle = at_s, None
        if at_s is not None:
            delay_s = max(0.001, at_s - time.monotonic())
            self._handle = asyncio.get_running_loop().call_later(delay_s, self._fire)

    def _fire(self) -> None:
        self._at_s = self._handle = None
        self._ring()


class Tasks:
    """Background tasks that end with their owner. One that fails is logged."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.get_running_loop().create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    async def finished(self) -> None:
        """Wait for them to end by themselves."""
        if self._running:
            await asyncio.wait(self._running)

    async def aclose(self) -> None:
        while others := self._running - {asyncio.current_task()}:
            for task in others:
                task.cancel()
            await asyncio.wait(others)
            self._running -= others

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()) is not None:
            log.error("A background task failed", exc_info=error)
