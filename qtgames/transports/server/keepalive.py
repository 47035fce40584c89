"""A link between a client and a server, with the timer that keeps it alive."""

import asyncio
import time

from qtgames.net.link import Link

SILENCE_S = 5.0
"""Longer than between peers, since a server may be far away."""
_BEAT_S = 1.5
_GRID_S = 0.025
"""Beats fall on a grid, so that a server with thousands of links wakes once for many."""
_PARTING_S = 1.0


class KeepAliveLink:
    def __init__(self, link: Link) -> None:
        link.silence_s = SILENCE_S
        self.remote_key = link.remote_key
        self.version = link.version
        self.send = link.send
        self.receive = link.receive
        self.hanging_up = False
        self._link = link
        self._loop = asyncio.get_running_loop()
        self._timer = self._next_beat()

    def hang_up(self) -> None:
        """Say no more, and close soon. Closing at once could lose the last words."""
        if not self.hanging_up:
            self.hanging_up = True
            self._link.wire.finish()
            self._timer.cancel()
            self._timer = self._loop.call_later(_PARTING_S, self.close)

    def close(self) -> None:
        self.hanging_up = True
        self._timer.cancel()
        self._link.close()

    def _beat(self) -> None:
        self._timer = self._next_beat()
        self._link.beat(time.monotonic())

    def _next_beat(self) -> asyncio.TimerHandle:
        at_s = round((self._loop.time() + _BEAT_S) / _GRID_S) * _GRID_S
        return self._loop.call_at(at_s, self._beat)
