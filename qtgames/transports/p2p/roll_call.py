"""Before a decision, the referee makes sure who is really there. No socket and no clock.

A link takes seconds to die, and meanwhile a member who is cut off still seems to have company.
So the referee posts a number in its presence, and holds requests until everyone it knows has echoed
it or been lost. Those who are in reach and not yet known get a little while to arrive.
"""

from collections.abc import Callable, Collection, Mapping

from qtgames.games.values import Key
from qtgames.session.messages import Request
from qtgames.transports.p2p.election import Presence

_ARRIVAL_S = 3.5


class RollCall:
    def __init__(self) -> None:
        self._number = 0
        self._held: list[tuple[Key, Request]] = []
        self.until_s: float | None = None
        """When to stop waiting for those who are not yet known."""

    @property
    def number(self) -> int:
        """0 while no roll is being called."""
        return self._number if self._held else 0

    def hold(self, member: Key, request: Request, now_s: float) -> None:
        if not self._held:
            self.until_s = now_s + _ARRIVAL_S
        self._held.append((member, request))
        self.repeat()

    def repeat(self) -> None:
        """Echoes from before now prove too little."""
        self._number += 1

    def withdraw(self, member: Key, request: Request) -> None:
        self._held = [one for one in self._held if one[0] != member or one[1] is not request]
        if not self._held:
            self.until_s = None

    def cancel(self) -> None:
        self._held, self.until_s = [], None

    def finish(
        self,
        presences: Mapping[Key, Presence],
        mute: Collection[Key],
        is_known: Callable[[Key], bool],
        now_s: float,
    ) -> list[tuple[Key, Request]]:
        """The held requests, once the roll is complete. Members who are ``mute`` never echo."""
        if self.until_s is not None and now_s >= self.until_s:
            self.until_s = None
        in_reach = set(presences).union(*(p.sees for p in presences.values()))
        for member in in_reach:
            if is_known(member):
                # Just after a branch, one who has yet to hear of it has no presence here.
                echo = presences[member].echo if member in presences else None
                if member not in mute and echo != self.number:
                    return []
            elif self.until_s is not None:
                return []
        held = self._held
        self.cancel()
        return held
