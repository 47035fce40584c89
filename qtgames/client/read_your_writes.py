"""How far a script has been told that a session has got, through any of its members.

A script that plays for two members means its second move to follow its first, though the second
member has yet to hear of it. Without this, that move would be refused as out of date.
"""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from qtgames.client.membership import Membership

_PATIENCE_S = 2.0


class ReadYourWrites:
    def __init__(self) -> None:
        self._seq = 0

    def record(self, member: Membership) -> None:
        """One of this member's requests is returning."""
        self._seq = max(self._seq, member.copy.seq)

    async def catch_up(self, member: Membership) -> None:
        """Returns without yielding if the member is there already."""
        seq = self._seq
        if member.copy.seq < seq:
            with suppress(TimeoutError):  # The members are apart, and the referee will say so.
                async with asyncio.timeout(_PATIENCE_S):
                    await member.changes.until(lambda: member.copy.seq >= seq or member.gone)


_by_instance = WeakValueDictionary[str, ReadYourWrites]()


def writes_of(member: Membership) -> ReadYourWrites:
    """Shared by all of this process's members of that session."""
    return _by_instance.setdefault(member.copy.instance, ReadYourWrites())
