"""Which linked members belong to another instance of a turn-based session. No socket and no clock.

Such a member is a *stranger*: it is ignored, and then its link is given up. A presence names its
instance. One from version 1 does not, so an *older* member is known by the copies that it sends.
"""

from collections.abc import Collection, Mapping

from qtgames.games.values import Key
from qtgames.session.state import SessionState
from qtgames.transports.p2p.election import Presence

_GRACE_S = 1.0
"""The members of a side that branches off hear of it one by one, and are no strangers."""


def differ(one: str, other: str) -> bool:
    """Whether two instances are both known, and not the same."""
    return bool(one and other) and one != other


class Strangers:
    def __init__(self) -> None:
        self.older: set[Key] = set()
        """Linked members who speak only version 1."""
        self._exposed: set[Key] = set()
        self._since_s: dict[Key, float] = {}

    def __contains__(self, member: Key) -> bool:
        return member in self._since_s or member in self._exposed

    def is_exposed(self, member: Key) -> bool:
        return member in self._exposed

    def link_down(self, member: Key) -> None:
        self.older.discard(member)
        self._exposed.discard(member)

    def expose(self, members: Collection[Key]) -> None:
        """These are strangers for as long as their links last."""
        self._exposed.update(members)

    def sift(
        self,
        presences: Mapping[Key, Presence],
        instance: str,
        copy: SessionState | None,
        now_s: float,
    ) -> dict[Key, Presence]:
        """Note who is a stranger now, and return the others' presences."""
        strange = {key for key, one in presences.items() if differ(one.instance, instance)}
        if copy is not None:  # An older member may follow the referee of another instance.
            known = {None, *presences, *(m.key for m in copy.members if not m.elsewhere)}
            older = self.older & presences.keys()
            strange |= {key for key in older if presences[key].follows not in known}
        strange |= self._exposed
        self._since_s = {key: self._since_s.get(key, now_s) for key in sorted(strange)}
        return {key: one for key, one in presences.items() if key not in strange}

    def overdue(self, now_s: float) -> list[Key]:
        return [key for key, since_s in self._since_s.items() if now_s - since_s > _GRACE_S]
