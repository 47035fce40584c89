"""The callbacks that asyncio has waiting, all run from one Qt timer.

qasync 0.28 starts a timer for each, and keeps it after the callback is cancelled. So every step of
a task takes a turn of Qt's loop, which polls every socket, and every timeout rings in the end.
"""

import heapq
import math
import time
from asyncio import Handle, TimerHandle
from collections import deque
from itertools import count

from PySide6.QtCore import Qt, QTimer

_TURN_S = 0.002
"""After so long, painting, input and the sockets get a turn.

Callbacks that were ready together are never parted, so no click finds one member at a shared screen
a move ahead of another.
"""
_LONGEST_WAIT_S = 3600.0
_PRECISE, _COARSE = Qt.TimerType.PreciseTimer, Qt.TimerType.CoarseTimer
_PRECISE_S = 0.25
"""A longer wait may be 5% late. On Windows a precise timer costs power, and cannot be long."""
_CLOCK_STEP_S = time.get_clock_info("monotonic").resolution
"""16 ms on Windows before Python 3.13. As in asyncio, what falls within one step is due."""
_FEW = 64


class Callbacks:
    def __init__(self) -> None:
        self._ready: deque[Handle] = deque()
        self._later: list[tuple[float, int, TimerHandle]] = []
        """A heap. The number keeps those of one time in order."""
        self._numbers = count()
        self._tidy_at = _FEW
        self._rings_s = math.inf
        self._timer = QTimer(singleShot=True)
        self._timer.timeout.connect(self._run)

    def add_soon(self, handle: Handle) -> None:
        self._ready.append(handle)
        self._ring_by(0)

    def add_timed(self, handle: TimerHandle) -> None:
        if len(self._later) >= self._tidy_at:
            self._later = sorted(one for one in self._later if not one[2].cancelled())
            self._tidy_at = 2 * len(self._later) + _FEW
        heapq.heappush(self._later, (handle.when(), next(self._numbers), handle))
        self._ring_by(handle.when())

    def close(self) -> None:
        """Nothing is run after this."""
        self._timer.stop()
        self._rings_s = -math.inf
        self._ready.clear()
        self._later.clear()

    def _ring_by(self, at_s: float) -> None:
        if at_s < self._rings_s:
            self._rings_s = at_s
            wait_s = min(max(0.0, at_s - time.monotonic()), _LONGEST_WAIT_S)
            self._timer.setTimerType(_PRECISE if wait_s <= _PRECISE_S else _COARSE)
            self._timer.start(math.ceil(wait_s * 1000))

    def _run(self) -> None:
        now_s, self._rings_s = time.monotonic(), -math.inf  # It is set once, at the end.
        while self._later and self._later[0][0] <= now_s + _CLOCK_STEP_S:
            self._ready.append(heapq.heappop(self._later)[2])
        try:
            while self._ready:
                for _each in range(len(self._ready)):
                    if not (handle := self._ready.popleft()).cancelled():
                        handle._run()
                if time.monotonic() > now_s + _TURN_S:
                    break
        finally:
            while self._later and self._later[0][2].cancelled():
                heapq.heappop(self._later)
            self._rings_s = math.inf
            self._ring_by(0 if self._ready else self._later[0][0] if self._later else math.inf)
