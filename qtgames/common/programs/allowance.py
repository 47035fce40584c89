"""The time that a program may take over one answer."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Any

_LOOK_EVERY_S = 0.5
_LATE_S = 0.25
"""A look that comes later than this shows that the computer stood still, as when it sleeps."""
_MOST_EXCUSED = 4
"""Times the allowance, since a program with many threads keeps itself waiting for a core."""


class Allowance:
    """It runs from now, except while the program waits for a core or the computer stands still."""

    def __init__(
        self, seconds: float, waits_for_core_s: Callable[[], Mapping[str, float]] = dict
    ) -> None:
        self._seconds = seconds
        self._waits_s, self._earlier_waits_s = waits_for_core_s, waits_for_core_s()
        self._used_s = self._wait_s = 0.0
        self._looked_s = time.monotonic()

    def next_wait_s(self) -> float:
        """How long to wait before asking again; 0 once the time is up."""
        now_s = time.monotonic()
        self._used_s += min(now_s - self._looked_s, self._wait_s + _LATE_S)
        self._looked_s = now_s
        left_s = self._seconds - self._used_s
        if left_s <= 0:
            left_s += min(self._waited_for_core_s(), self._seconds * _MOST_EXCUSED)
        self._wait_s = max(0.0, min(left_s, _LOOK_EVERY_S))
        return self._wait_s

    async def covers(self, work: asyncio.Future[Any]) -> bool:
        """Wait for ``work``, and say whether it was done in time. It is not cancelled."""
        while not work.done() and (wait_s := self.next_wait_s()):
            await asyncio.wait([work], timeout=wait_s)
        return work.done()

    def _waited_for_core_s(self) -> float:
        waits_s, earlier_s = self._waits_s(), self._earlier_waits_s
        return max((waits_s[thread] - earlier_s.get(thread, 0) for thread in waits_s), default=0)
