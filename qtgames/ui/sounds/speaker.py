"""Plays cues on a thread of its own, which lasts only while there is something to play."""

import atexit
import logging
import os
import threading
import time
from functools import cache

from qtgames.client.cues import Cue
from qtgames.ui.sounds import device
from qtgames.ui.sounds.synthesis import samples

log = logging.getLogger(__name__)

IDLE_S = 5.0
"""An open device costs processor time even in silence. This outlasts the longest sounds."""
RETRY_S = 300.0
"""After a failure. Headphones may have been plugged in by then."""
_STALE_S = 2.0
_EXIT_S = 1.0


class Speaker:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._wanted: tuple[Cue, float] | None = None
        self._thread: threading.Thread | None = None
        self._silent_until_s = 0.0
        self._closed = False

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def play(self, cue: Cue) -> None:
        """Returns at once, and never fails."""
        now_s = time.monotonic()
        with self._changed:
            if self._closed or now_s < self._silent_until_s or _output() == "off":
                return
            self._wanted = cue, now_s
            self._changed.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="sounds", daemon=True)
                self._thread.start()

    def close(self) -> None:
        with self._changed:
            self._closed, thread = True, self._thread
            self._changed.notify()
        if thread is not None:
            thread.join(_EXIT_S)

    def _run(self) -> None:
        while True:
            try:
                self._play_until_idle()
            except Exception as error:  # No fault of a driver's is worth disturbing a game for.
                log.debug("No sound: %s", repr(error))
                with self._changed:
                    self._wanted, self._silent_until_s = None, time.monotonic() + RETRY_S
            with self._changed:  # A cue may have come while the device was closing.
                if self._wanted is None or self._closed:
                    self._thread = None
                    return

    def _play_until_idle(self) -> None:
        with device.opened(null=_output() == "null") as playlist:
            while wanted := self._next():
                cue, asked_s = wanted
                if time.monotonic() - asked_s < _STALE_S:
                    playlist.add(samples(cue))

    def _next(self) -> tuple[Cue, float] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._closed, IDLE_S)
            wanted, self._wanted = self._wanted, None
            return None if self._closed else wanted


@cache
def speaker() -> Speaker:
    """The one that all tables share."""
    shared = Speaker()
    atexit.register(shared.close)  # The device must not call into a Python that is shutting down.
    return shared


def _output() -> str:
    return os.environ.get("QTGAMES_AUDIO", "")
