"""Beacons and queries on a carrier, for a lobby and for every membership opened from it."""

import asyncio
import secrets
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec import UNSET

from qtgames.common.asyncio_helpers import Alarm, ChangeNotifier
from qtgames.common.limits import Bucket, Rate
from qtgames.games.values import Key
from qtgames.net import beacons
from qtgames.net.beacons import Announcement, Beacon, Farewell, Invitation, Query, ServerBeacon
from qtgames.net.broadcast import Origin
from qtgames.net.interfaces import is_loopback
from qtgames.transports.open_lobbies import OpenLobbies
from qtgames.transports.p2p.carrier import Carrier
from qtgames.transports.p2p.directory import Directory
from qtgames.transports.sightings import SILENCE_S

TICK_S = 0.5
_TICKS_PER_BEACON = 2
_QUERIES_AT_S = (0.0, 0.03, 0.06)
"""Asked more than once, since any datagram may be lost."""
_ANSWERS_BY_S = 0.12
_SWEEP_AFTER_FAREWELL_S = 0.2
_REPLIES = Rate(per_s=50, burst=150)
_SERVERS_PER_REPLY = 4


class Discovery:
    def __init__(self, carrier: Carrier) -> None:
        self.directory = Directory()
        self.lobbies = OpenLobbies(carrier.announce, carrier.send, partial(self.ask, people=True))
        self.changes = ChangeNotifier()
        self.on_news: Callable[[Beacon], None] = lambda beacon: None
        self.on_server: Callable[[ServerBeacon, Origin], None] = lambda beacon, origin: None
        self.on_tick: Callable[[float, bool], None] = lambda now_s, beaconing: None
        """Shares this timer, since each wake-up costs an idle process."""
        self._carrier = carrier
        self._own: dict[Key, Beacon] = {}
        self._offered: tuple[ServerBeacon, ...] = ()
        self._serves: Callable[[str], bool] = lambda host: True
        self._servers_here: dict[ServerBeacon, float] = {}
        """When each server on this computer was last heard, the latest last."""
        self._answered: deque[int] = deque(maxlen=64)
        self._replies = Bucket(_REPLIES, time.monotonic())
        self._ticks = 0
        self._ticker = Alarm(self._tick)
        self._sweeper = Alarm(self._sweep)
        self._asker = Alarm(self._ask_again)
        self._ask_at_s: list[float] = []
        self._complete_at_s = 0.0
        self._wants_people = False

    async def start(self) -> None:
        await self._carrier.start(self._hear)
        self.ask()
        self._ticker.set(time.monotonic() + TICK_S)

    def ask(self, *, people: bool = False) -> None:
        now_s, self._wants_people = time.monotonic(), self._wants_people or people
        self._ask_at_s = [now_s + after_s for after_s in _QUERIES_AT_S]
        self._complete_at_s = now_s + _ANSWERS_BY_S
        self._ask_again()

    async def catch_up(self) -> None:
        # Even when the answers are long in, a beacon sent a moment ago may still be unread.
        await asyncio.sleep(max(0.01, self._complete_at_s - time.monotonic()))

    def publish(self, beacon: Beacon) -> None:
        if self._own.get(beacon.key) != beacon:
            self._own[beacon.key] = beacon
            self._carrier.announce(beacons.pack(Announcement((beacon,))))

    def offer(self, server: ServerBeacon, serves: Callable[[str], bool]) -> None:
        """Announce this process's server, and name it to each asker whose host it ``serves``."""
        self._offered, self._serves = (server,), serves

    def retract(self, key: Key) -> None:
        if self._own.pop(key, None) is not None:
            self._carrier.announce(beacons.pack(Farewell(key)))

    def close(self) -> None:
        for alarm in (self._ticker, self._sweeper, self._asker):
            alarm.set(None)
        self.lobbies.close()
        self.changes.end()

    def _ask_again(self) -> None:
        del self._ask_at_s[0]
        self._carrier.announce(_query(people=self._wants_people))
        self._carrier.ask_afar(lambda: _query(whole_computer=True, people=self._wants_people))
        self._asker.set(self._ask_at_s[0] if self._ask_at_s else None)

    def _tick(self) -> None:
        now_s = time.monotonic()
        self._ticker.set(now_s + TICK_S)
        self._ticks += 1
        beaconing = self._ticks % _TICKS_PER_BEACON == 0
        self.on_tick(now_s, beaconing)
        if beaconing:
            people = self.lobbies.own
            for datagram in beacons.announcements(self._own.values(), self._offered, people):
                self._carrier.announce(datagram)
            self._carrier.ask_afar(lambda: _query(whole_computer=True))
        self._sweep()

    def _sweep(self) -> None:
        now_s = time.monotonic()
        probes, removed = self.directory.sweep(now_s)
        for origin in probes | self.lobbies.sweep(now_s):
            self._carrier.send(_query(), origin)
        if removed:
            self.changes.notify()

    def _hear(self, data: bytes, origin: Origin) -> None:
        now_s = time.monotonic()
        match beacons.unpack(data):
            case Announcement(heard, servers, people):
                for person in people:
                    self.lobbies.hear_person(person, origin, now_s)
                for server in servers:
                    self._hear_server(server, origin, now_s)
                for beacon in heard:
                    if self.directory.hear(beacon, origin, now_s):
                        self.changes.notify()
                        self.on_news(beacon)
            case Farewell(key):
                as_person = self.lobbies.sightings.farewell(key, now_s)
                for doubted in (*self.directory.farewell(key, now_s), *as_person):
                    self._carrier.send(_query(), doubted)
                    self._sweeper.set(now_s + _SWEEP_AFTER_FAREWELL_S)
            case Invitation() as invitation:
                self.lobbies.hear_invitation(invitation, origin, now_s)
            case Query(nonce, whole_computer, people_wanted) if nonce not in self._answered:
                if people_wanted:
                    self.lobbies.someone_looks()
                self._answered.append(nonce)
                self._answer(origin, whole_computer, now_s)

    def _hear_server(self, server: ServerBeacon, origin: Origin, now_s: float) -> None:
        if is_loopback(origin.host):
            others = [item for item in self._servers_here.items() if item[0] != server]
            self._servers_here = dict([*others, (server, now_s)][-_SERVERS_PER_REPLY:])
        self.on_server(server, origin)

    def _answer(self, origin: Origin, whole_computer: bool, now_s: float) -> None:
        mine = dict(self._own)
        for sighting in self.directory if whole_computer else ():
            if sighting.doubted_until_s is None and any(map(is_loopback, sighting.hosts)):
                mine.setdefault(sighting.beacon.key, sighting.beacon)
        servers = self._offered if self._serves(origin.host) else ()
        for server, heard_s in self._servers_here.items() if whole_computer else ():
            if now_s - heard_s < SILENCE_S and server not in self._offered:
                servers += (server,)
        people = self.lobbies.own
        if (mine or servers or people) and self._replies.take(now_s):
            # One datagram, no larger than the query. If all do not fit, the next query may
            # draw the others.
            shuffled = secrets.SystemRandom().sample(list(mine.values()), len(mine))
            self._carrier.send(next(beacons.announcements(shuffled, servers, people)), origin)


def _query(*, whole_computer: bool = False, people: bool = False) -> bytes:
    return beacons.pack(Query(secrets.randbits(48), whole_computer, people or UNSET))
