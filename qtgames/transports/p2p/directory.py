"""The members that have been heard of lately, and the sessions that they add up to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from qtgames.common import limits
from qtgames.games.catalogue import merges_by_name
from qtgames.games.values import Key
from qtgames.net.beacons import Beacon
from qtgames.net.broadcast import Origin
from qtgames.transports.listing import Listing

SILENCE_S = 5.0
_PROBE_S = 0.9
_FAREWELL_PROBE_S = 0.15
_MOST_SIGHTINGS = 4 * limits.NEARBY_SESSIONS
_MOST_ORIGINS = 4


@dataclass(slots=True)
class Sighting:
    beacon: Beacon
    origins: dict[Origin, float]
    """When each was last heard from. A member with several adapters has several."""
    changed_s: float
    heard_s: float
    doubted_until_s: float | None = None

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(origin.host for origin in self.origins))


class Directory:
    def __init__(self) -> None:
        self._sightings: dict[Key, Sighting] = {}

    def __iter__(self) -> Iterator[Sighting]:
        return iter(self._sightings.values())

    def hear(self, beacon: Beacon, origin: Origin, now_s: float) -> bool:
        """Whether this is news."""
        sighting = self._sightings.get(beacon.key)
        if sighting is None:
            if len(self._sightings) >= _MOST_SIGHTINGS:
                del self._sightings[next(iter(self._sightings))]
            self._sightings[beacon.key] = Sighting(beacon, {origin: now_s}, now_s, now_s)
            return True
        news = beacon != sighting.beacon or origin not in sighting.origins
        if news:
            recent = [item for item in sighting.origins.items() if now_s - item[1] < SILENCE_S]
            sighting.origins = dict(recent[1 - _MOST_ORIGINS :])
            sighting.beacon, sighting.changed_s = beacon, now_s
        sighting.origins[origin] = sighting.heard_s = now_s
        sighting.doubted_until_s = None
        return news

    def farewell(self, key: Key, now_s: float) -> Iterable[Origin]:
        """Anyone can say goodbye in another's name, so it only prompts a probe: where to."""
        sighting = self._sightings.get(key)
        if sighting is None or sighting.doubted_until_s is not None:
            return ()
        sighting.doubted_until_s = now_s + _FAREWELL_PROBE_S
        return sighting.origins

    def sweep(self, now_s: float) -> tuple[set[Origin], bool]:
        """Where to send probes, and whether anyone was removed."""
        probes: set[Origin] = set()
        count = len(self._sightings)
        for key, sighting in list(self._sightings.items()):
            if sighting.doubted_until_s is None and now_s - sighting.heard_s > SILENCE_S:
                sighting.doubted_until_s = now_s + _PROBE_S
            if sighting.doubted_until_s is None:
                continue
            if now_s >= sighting.doubted_until_s:
                del self._sightings[key]
            else:
                probes.update(sighting.origins)
        return probes, len(self._sightings) != count

    def listings(self) -> tuple[Listing, ...]:
        # The beacon that changed last has the best head count: one that vanished never changes.
        heard = [s.beacon for s in sorted(self, key=lambda s: s.changed_s) if s.beacon.members]
        instances: dict[tuple[str, str], set[str]] = {}
        for b in heard:
            instances.setdefault((b.name, b.game), set()).add(b.instance)
        sessions: dict[tuple[object, ...], Beacon] = {}
        for b in heard:
            # Secure instances may have different passwords. The rules are loaded only if need be.
            merging = len(instances[b.name, b.game]) > 1 and not b.secure and merges_by_name(b.game)
            which = (b.protocol, b.rules, "") if merging else (0, 0, b.instance)
            sessions[b.name.casefold(), b.name, b.game, b.secure, *which] = b
        return tuple(
            Listing(
                b.name, b.game, b.secure, b.members, b.free_seats, b.instance, b.protocol, b.rules
            )
            for _session, b in sorted(sessions.items())[: limits.NEARBY_SESSIONS]
        )
