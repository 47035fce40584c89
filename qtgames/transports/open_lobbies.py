"""The people who have a lobby open on a carrier, and the invitations that pass between them.

All of it travels in datagrams, which anyone can forge. So an invitation names only an instance,
which its receiver must find among the sessions that it lists anyway.
"""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable, Sequence

from qtgames.common import limits
from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.limits import Bucket
from qtgames.common.names import folded
from qtgames.net import beacons
from qtgames.net.beacons import Announcement, Farewell, Invitation, Person
from qtgames.net.broadcast import Origin
from qtgames.transports.sightings import Sightings

INVITATION_S = 120.0
_IGNORE_S = 60.0
_REPEATS_AFTER_S = (0.25, 1.0)
"""Sent more than once, since any datagram may be lost."""
_MOST_REMEMBERED = 256


class OpenLobbies:
    def __init__(
        self,
        announce: Callable[[bytes], None],
        send: Callable[[bytes, Origin], None],
        ask: Callable[[], None],
    ) -> None:
        now_s = time.monotonic()
        self.changes = ChangeNotifier()
        self.sightings = Sightings[Person](limits.NEARBY_PEOPLE)
        self.own: tuple[Person, ...] = ()
        """This lobby, while it is shown."""
        self.ask = ask
        """Have the discreet show themselves."""
        self._key = self._withheld = ""
        self._announce, self._send_one = announce, send
        self._closed = False
        self._sending = Bucket(limits.INVITING, now_s)
        self._sent_to: dict[str, Bucket] = {}
        self._hearing = Bucket(limits.INVITATIONS_HEARD, now_s)
        self._heard_from: dict[str, Bucket] = {}
        self._nonces: deque[int] = deque(maxlen=_MOST_REMEMBERED)
        self._waiting: dict[str, tuple[Invitation, float]] = {}
        """By sender, with when each lapses. The rate at which they are heard bounds this."""
        self._ignored_until_s: dict[str, float] = {}

    def appear(self, key: str, name: str, *, discreet: bool = False) -> None:
        """Be seen under this name, or with none stop being seen.

        A ``discreet`` lobby keeps its name off the network until someone is looking for people.
        """
        self._withheld, name = (name, "") if discreet and not self.people() else ("", name)
        was, self._key = self.own, key
        self.own = (Person(key, name),) if name else ()
        if self.own != was and not self._closed:
            news = Announcement((), people=self.own) if self.own else Farewell(key)
            self._announce(beacons.pack(news))
        if not self.own and self._waiting:
            self._waiting.clear()
            self.changes.notify()

    def someone_looks(self) -> None:
        if self._withheld:
            self.appear(self._key, self._withheld)

    def people(self) -> tuple[Person, ...]:
        others = (one.beacon for one in self.sightings if one.beacon.key != self._key)
        return tuple(sorted(others, key=lambda one: (one.name.casefold(), one.key)))

    def invitations(self) -> tuple[Invitation, ...]:
        """Oldest first."""
        return tuple(invitation for invitation, _until_s in self._waiting.values())

    def invite(self, people: Sequence[Person], sender: str, instance: str) -> list[Person]:
        """Those who were sent it. The others have gone, or were invited a moment ago."""
        now_s, invited = time.monotonic(), []
        if not self._sending.take(now_s):
            raise Refused(_("Wait a few seconds before you invite anyone else."))
        for person in people[: limits.PEER_MEMBERS]:
            sighting = self.sightings.get(person.key)
            if sighting is not None and _allowed(self._sent_to, person.key, now_s):
                data = beacons.pack(Invitation(person.key, sender, instance, secrets.randbits(48)))
                origins = tuple(sighting.origins)
                self._send(data, origins)
                for delay_s in _REPEATS_AFTER_S:
                    asyncio.get_running_loop().call_later(delay_s, self._send, data, origins)
                invited.append(person)
        return invited

    def ignore(self, invitation: Invitation) -> None:
        """Its sender is not heard again for a while."""
        sender = folded(invitation.sender)
        self._waiting.pop(sender, None)
        self._ignored_until_s[sender] = time.monotonic() + _IGNORE_S
        self.changes.notify()

    def hear_person(self, person: Person, origin: Origin, now_s: float) -> None:
        if folded(person.name) and self.sightings.hear(person, origin, now_s):
            self.someone_looks()
            self.changes.notify()

    def hear_invitation(self, invitation: Invitation, origin: Origin, now_s: float) -> None:
        sender = folded(invitation.sender)
        mine = self.own and invitation.to == self._key and invitation.nonce not in self._nonces
        if not mine or not sender or sender in self._ignored_until_s:
            return
        self._nonces.append(invitation.nonce)
        if _allowed(self._heard_from, origin.host, now_s) and self._hearing.take(now_s):
            self._waiting[sender] = invitation, now_s + INVITATION_S
            self.changes.notify()

    def sweep(self, now_s: float) -> set[Origin]:
        """Forget what has lapsed. Returns where to send probes."""
        probes, removed = self.sightings.sweep(now_s)
        lapsed = [sender for sender, (_one, until_s) in self._waiting.items() if until_s <= now_s]
        for sender in lapsed:
            del self._waiting[sender]
        self._ignored_until_s = {k: s for k, s in self._ignored_until_s.items() if s > now_s}
        if removed or lapsed:
            self.changes.notify()
        return probes

    def close(self) -> None:
        self.appear(self._key, "")
        self._closed = True
        self.changes.end()

    def _send(self, data: bytes, origins: Sequence[Origin]) -> None:
        if not self._closed:
            for origin in origins:
                self._send_one(data, origin)


def _allowed(buckets: dict[str, Bucket], other: str, now_s: float) -> bool:
    if other not in buckets:
        if len(buckets) >= _MOST_REMEMBERED:
            del buckets[next(iter(buckets))]
        buckets[other] = Bucket(limits.INVITATIONS_BETWEEN_TWO, now_s)
    return buckets[other].take(now_s)
