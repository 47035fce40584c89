"""What one member keeps of a game for themselves, such as the time played."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qtgames.games.values import Phase
from qtgames.session.state import SessionState

if TYPE_CHECKING:
    from qtgames.storage.saves import KeptGuests


class Personal:
    def __init__(self, played_s: float = 0, rack_order: tuple[int, ...] = ()) -> None:
        self.rack_order = rack_order
        """Each tile's place in the sorted rack, so that a saved order names no tile."""
        self.browsers: KeptGuests | None = None
        self._played_s = played_s
        self._running_since_s: float | None = None
        self._number: int | None = None

    def follow(self, copy: SessionState, now_s: float, *, paused: bool) -> None:
        self.stop(now_s)
        if self._number not in (None, copy.state.number):
            self._played_s, self.rack_order = 0, ()
        self._number = copy.state.number
        if copy.state.phase is Phase.PLAYING and not paused:
            self._running_since_s = now_s

    def stop(self, now_s: float) -> None:
        self._played_s, self._running_since_s = self.played_s(now_s), None

    def played_s(self, now_s: float) -> float:
        """Pauses do not count."""
        since_s = self._running_since_s
        return self._played_s + (0 if since_s is None else now_s - since_s)

    def to_next_second_s(self, now_s: float) -> float:
        """When a display of the time played should next be looked at."""
        return 1 if self._running_since_s is None else 1 - self.played_s(now_s) % 1
