"""Who has been heard of lately by datagram, from where, and when to doubt it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from qtgames.games.values import Key
from qtgames.net.beacons import Beacon, Person
from qtgames.net.broadcast import Origin

SILENCE_S = 5.0
_PROBE_S = 0.9
_FAREWELL_PROBE_S = 0.15
_MOST_ORIGINS = 4

Heard = TypeVar("Heard", Beacon, Person)


@dataclass(slots=True)
class Sighting(Generic[Heard]):
    beacon: Heard
    origins: dict[Origin, float]
    """When each was last heard from. A member with several adapters has several."""
    changed_s: float
    heard_s: float
    doubted_until_s: float | None = None

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(origin.host for origin in self.origins))


class Sightings(Generic[Heard]):
    def __init__(self, most: int) -> None:
        self._most = most
        self._sightings: dict[Key, Sighting[Heard]] = {}

    def __iter__(self) -> Iterator[Sighting[Heard]]:
        return iter(self._sightings.values())

    def get(self, key: Key) -> Sighting[Heard] | None:
        return self._sightings.get(key)

    def hear(self, beacon: Heard, origin: Origin, now_s: float) -> bool:
        """Whether this is news."""
        sighting = self._sightings.get(beacon.key)
        if sighting is None:
            if len(self._sightings) >= self._most:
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
