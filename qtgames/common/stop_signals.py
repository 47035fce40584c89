"""The signals that ask a process to end: Ctrl+C, SIGTERM and, on Windows, Ctrl+Break."""

import asyncio
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGBREAK")


@contextmanager
def stopping_on_signals(stop: Callable[[], object]) -> Iterator[None]:
    """Python runs a handler only when it next runs at all, so a socket wakes the loop.

    Neither Qt's loop nor, on Windows, ``select`` is woken by the signal itself.
    """
    loop = asyncio.get_running_loop()
    heard, rung = socket.socketpair()
    with heard, rung:
        rung.setblocking(False)
        signal.set_wakeup_fd(rung.fileno())
        loop.add_reader(heard, heard.recv, 64)
        for number in (getattr(signal, name) for name in _NAMES if hasattr(signal, name)):
            signal.signal(number, lambda *_frame: loop.call_soon_threadsafe(stop))
        try:
            yield
        finally:
            loop.remove_reader(heard)
            signal.set_wakeup_fd(-1)
