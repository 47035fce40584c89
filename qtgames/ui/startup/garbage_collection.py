"""Garbage is collected on Qt's thread alone.

Python collects on whichever thread happens to allocate, and a Qt object destroyed on another
thread, such as the one that saves games, crashes the process.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer

_EVERY_MS = 1_000
_ROUNDS_PER_FULL = 120


@contextmanager
def collecting_on_this_thread() -> Iterator[None]:
    rounds = 0

    def collect() -> None:
        nonlocal rounds
        if gc.get_count()[0] > gc.get_threshold()[0]:
            rounds += 1
            gc.collect(1 if rounds % _ROUNDS_PER_FULL else 2)

    timer = QTimer(interval=_EVERY_MS)
    timer.timeout.connect(collect)
    timer.start()
    gc.disable()
    try:
        yield
    finally:
        timer.stop()
        gc.enable()
