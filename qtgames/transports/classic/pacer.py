"""What a member is shown of a classic match, and when."""

import math
import time
from collections import deque
from collections.abc import Callable

from qtgames.common.asyncio_helpers import Alarm
from qtgames.games.duel.state import DuelState
from qtgames.games.values import Phase
from qtgames.transports.classic.referee import ClassicReferee

LINGER_S = 1.5
"""A program can begin the next game at once. The person first gets to see how this one ended."""


class StatePacer:
    def __init__(self, referee: ClassicReferee, ring: Callable[[], None]) -> None:
        """``ring`` is called when it is time to call ``advance`` again."""
        self.remote_name = ""
        self._referee = referee
        self._unshown: deque[DuelState] = deque()
        self._hold_until_s = -math.inf
        self._alarm = Alarm(ring)

    @property
    def behind(self) -> bool:
        return bool(self._unshown)

    def add(self, state: DuelState) -> None:
        if len(self._unshown) > state.size**2:  # A program that plays whole games alone.
            self.hurry()
            self.advance()
        self._unshown.append(state)

    def hurry(self) -> None:
        self._hold_until_s = -math.inf

    def advance(self) -> None:
        while self._unshown and not self._referee.gathering:
            if time.monotonic() < self._hold_until_s:
                self._alarm.set(self._hold_until_s)
                return
            state = self._unshown.popleft()
            self._referee.show(state, self.remote_name)
            if state.phase is Phase.OVER:
                self._hold_until_s = time.monotonic() + LINGER_S

    def end_match(self) -> None:
        """A game that was never shown and has no moves does not wipe the last board."""
        while self._unshown:
            state = self._unshown.popleft()
            if state.placed or self._playing:
                self._referee.show(state, self.remote_name)
        self._referee.unseat()

    def close(self) -> None:
        self._alarm.set(None)

    @property
    def _playing(self) -> bool:
        return self._referee.state.phase is Phase.PLAYING
