"""Whom a member should dial, and when. No socket and no clock.

Either end may dial, so one blocked firewall is no obstacle. A joiner tries one member at a time
until it is in, so that a wrong password costs one guess. A secure instance that may have another
password is dialled by the referee alone, and ever more rarely.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import Meta

from qtgames.common.limits import Bucket, Rate
from qtgames.games.values import Key
from qtgames.net.beacons import Beacon, Port
from qtgames.transports.sightings import Sighting

_STAGGER_S = 0.25
_LET_THEM_DIAL_S = 0.4
_RETRY_S = (0.05, 0.25, 0.5, 1.0)
_STRANGER_S = (5.0, 30.0, 120.0, 600.0)
_DIRECT_AGAIN_S = 5.0
_CONTACT_S = 120.0
_MOST_AT_ONCE = 24
_CALLS = Rate(per_s=50, burst=100)
"""Each call costs this process a handshake, and anyone can forge a beacon."""
_MOST_REMEMBERED = 256


class Contact(NamedTuple):
    """Where a member takes calls. Members pass these on, for those whom no beacon reaches."""

    key: Key
    host: Annotated[str, Meta(max_length=64)]
    port: Port


class Call(NamedTuple):
    contact: Contact
    instance: str | None
    rules: int | None = None
    """Like ``instance``, known only from a beacon."""


@dataclass(slots=True)
class _Backoff:
    due_s: float
    failures: int = 0
    tried_s: float = float("-inf")

    def fail(self, waits_s: tuple[float, ...], now_s: float) -> None:
        self.due_s = now_s + waits_s[min(self.failures, len(waits_s) - 1)]
        self.failures += 1


class Dialling:
    def __init__(self, me: Key, *, secure: bool) -> None:
        self.under_way: set[Key] = set()
        self._me = me
        self._secure = secure
        self._members: dict[Key, _Backoff] = {}
        self._strangers: dict[str, _Backoff] = {}
        self._contacts: dict[Key, tuple[Contact, float]] = {}
        self._next_try_s = 0.0
        self._pace = Bucket(_CALLS, 0.0)

    def remember(self, contact: Contact, now_s: float) -> None:
        self._contacts.pop(contact.key, None)
        self._contacts[contact.key] = (contact, now_s + _CONTACT_S)
        _trim(self._contacts)

    def succeeded(self, key: Key) -> None:
        self._members.pop(key, None)

    def failed(self, key: Key, now_s: float) -> None:
        self._members.setdefault(key, _Backoff(now_s)).fail(_RETRY_S, now_s)

    def went_round(self, key: Key, now_s: float) -> None:
        """A direct call has failed, but there is a link through another member."""
        self._members.setdefault(key, _Backoff(now_s)).fail((_DIRECT_AGAIN_S,), now_s)

    def gone(self, key: Key) -> None:
        """The member's port answers, but no longer for this session."""
        self._contacts.pop(key, None)

    def forget_contacts(self) -> None:
        self._contacts.clear()

    def mismatched(self, instance: str, now_s: float) -> None:
        """Members of this instance have another password."""
        backoff = self._strangers.setdefault(instance, _Backoff(now_s))
        if backoff.due_s <= now_s:
            backoff.fail(_STRANGER_S, now_s)
        _trim(self._strangers)

    def shun(self, key: Key, now_s: float) -> None:
        """This member has another password, or sent rubbish."""
        self._contacts.pop(key, None)
        self._members.setdefault(key, _Backoff(now_s)).fail(_STRANGER_S, now_s)

    def calls(
        self,
        sightings: Collection[Sighting[Beacon]],
        linked: Collection[Key],
        now_s: float,
        *,
        instance: str,
        joining: bool,
        refereeing: bool,
    ) -> list[Call]:
        """The calls to start now. Each stays in ``under_way`` until its maker removes it."""
        trusted = {instance} | {s.beacon.instance for s in sightings if s.beacon.key in linked}
        calls: list[Call] = []
        for call, is_joiner in self._candidates(sightings, now_s):
            key = call.contact.key
            if key == self._me or key in linked or key in self.under_way:
                continue
            wait_s = _LET_THEM_DIAL_S if is_joiner and not joining else 0.0
            if self._members.setdefault(key, _Backoff(now_s + wait_s)).due_s > now_s:
                continue
            stranger = call.instance if self._secure and call.instance not in trusted else None
            if stranger is not None and not (refereeing and self._may_try(stranger, now_s)):
                continue
            if joining and not linked:
                if is_joiner or (self.under_way and now_s < self._next_try_s):
                    continue
                self._next_try_s = now_s + _STAGGER_S
            if len(self.under_way) < _MOST_AT_ONCE and self._pace.take(now_s):
                self.under_way.add(key)
                calls.append(call)
        _trim(self._members)
        _trim(self._strangers)
        return calls

    def _may_try(self, instance: str, now_s: float) -> bool:
        """One member of a strange instance at a time, since each miss costs both sides a guess."""
        backoff = self._strangers.setdefault(instance, _Backoff(now_s))
        if backoff.due_s > now_s or backoff.tried_s > now_s - _STAGGER_S:
            return False
        backoff.tried_s = now_s
        return True

    def _candidates(
        self, sightings: Collection[Sighting[Beacon]], now_s: float
    ) -> Iterable[tuple[Call, bool]]:
        for sighting in sightings:
            beacon, hosts = sighting.beacon, sighting.hosts
            tries = self._members[beacon.key].failures if beacon.key in self._members else 0
            contact = Contact(beacon.key, hosts[tries % len(hosts)], beacon.port)
            yield Call(contact, beacon.instance, beacon.rules), beacon.members == 0
        sighted = {sighting.beacon.key for sighting in sightings}
        for contact, until_s in self._contacts.values():
            if contact.key not in sighted and now_s < until_s:
                yield Call(contact, None), False


def _trim(remembered: dict[str, _Backoff] | dict[str, tuple[Contact, float]]) -> None:
    while len(remembered) > _MOST_REMEMBERED:
        del remembered[next(iter(remembered))]
