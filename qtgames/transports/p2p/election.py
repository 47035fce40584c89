"""Whom to follow, decided by each member from the presences that it can see.

- Members rank by key, but during a turn-based game seated people outrank the rest and follow only
  a seated referee.
- A member keeps its referee while it can reach it and that one still referees. Otherwise it follows
  the best referee that it can reach. When two referees meet, the better stays.
- If it can reach no referee, the best member that has a copy and follows nobody takes over.
"""

from collections.abc import Container, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from qtgames.games.values import Count, Key


class Presence(Struct, frozen=True, tag="presence", omit_defaults=True):
    follows: Key | None
    """A referee follows itself."""
    term: Count
    """Counts this member's spells as referee, so that followers notice a new one."""
    has_copy: bool
    seated: bool
    """Has a seat in a turn-based game that is under way."""
    instance: Annotated[str, Meta(max_length=16)] = ""
    """Of a turn-based session. Version 1 has none of these last three."""
    echo: Count = 0
    """The number of the roll that the referee is calling, if it is calling one."""
    sees: Annotated[tuple[Key, ...], Meta(max_length=256)] = ()
    """With an echo, who is in reach from here."""


def choose(
    me: Key, visible: Mapping[Key, Presence], seated: Container[Key], *, patient: bool
) -> Key | None:
    """The member to follow: ``me`` to referee, or None to wait.

    ``visible`` includes ``me``. ``seated`` is who has a seat by my own copy, which can be ahead of
    their presence. A member that has only just lost its referee is ``patient``: it expects the
    others to lose that referee too, so they do not all take over at once.
    """

    def rank(key: Key) -> tuple[bool, Key]:
        return not visible[key].seated, key

    mine = visible[me]
    referees = [
        key
        for key, presence in visible.items()
        if presence.follows == key and (presence.seated or key in seated or not mine.seated)
    ]
    if mine.follows in referees and mine.follows != me:
        return mine.follows
    if referees:
        return min(referees, key=rank)
    candidates = [
        key
        for key, presence in visible.items()
        if presence.has_copy and (key == me or presence.follows is None or patient)
    ]
    return me if candidates and min(candidates, key=rank) == me else None
