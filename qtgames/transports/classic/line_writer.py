"""Writing messages so that a program that takes one from each ``read`` gets them one by one."""

import asyncio
import math
import time
from collections import deque
from typing import NamedTuple

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm
from qtgames.net.wire import Wire

GAP_S = 0.1
GREETING_S = 1.0
"""A caller who is silent for this long is taken to have read what it was sent, greeting or not."""


class Pacing(NamedTuple):
    gap_s: float = 0.0
    """Between two messages."""
    answer_ends_gap: bool = False
    """The other side speaks only after reading, so its words show that it is ready for more."""
    awaits_greeting: bool = False
    """The other side speaks before it reads, so the first gap counts from its greeting."""


class LineWriter:
    def __init__(self, wire: Wire, pacing: Pacing) -> None:
        self.awaits_greeting = pacing.awaits_greeting
        self._wire, self._pacing = wire, pacing
        self._waiting: deque[bytes] = deque()
        self._ready_s = -math.inf
        self._greeting_due_s = time.monotonic() + limits.HANDSHAKE_S
        self._unended = False
        self._alarm = Alarm(self._write_due)
        self._drained = asyncio.Event()
        self._drained.set()

    def write(self, line: str, *, ended: bool) -> None:
        self._waiting.append(line.encode("ascii") + b"\n" * ended)
        self._unended = not ended
        self._drained.clear()
        self._write_due()

    def end_line(self) -> None:
        """Supply the line end that the last message went without, if it did."""
        if self._unended:
            self.write("", ended=True)

    def heard(self, data: bytes) -> None:
        if self.awaits_greeting:
            self.awaits_greeting = bool(data) and b"\n" not in data
            self._wait()
        elif self._pacing.answer_ends_gap and data.strip():
            self._ready_s = -math.inf
        self._write_due()

    async def drained(self) -> None:
        await self._drained.wait()

    def close(self) -> None:
        """Words that run together are better than none."""
        self._alarm.set(None)
        self._wire.write(b"".join(self._waiting))
        self._wire.close()

    def _wait(self) -> None:
        now_s = time.monotonic()
        self._ready_s = now_s + self._pacing.gap_s
        if self.awaits_greeting:
            self._ready_s = max(self._ready_s, min(now_s + GREETING_S, self._greeting_due_s))

    def _write_due(self) -> None:
        while self._waiting and time.monotonic() >= self._ready_s:
            self._wire.write(self._waiting.popleft())
            self._wait()
        self._alarm.set(self._ready_s if self._waiting else None)
        if not self._waiting:
            self._drained.set()
