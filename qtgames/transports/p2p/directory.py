"""The members that have been heard of lately, and the sessions that they add up to."""

from collections.abc import Sequence

from qtgames.common import limits
from qtgames.games.catalogue import merges_by_name
from qtgames.net.beacons import Beacon
from qtgames.transports.listing import Listing
from qtgames.transports.sightings import Sightings

_MOST_SIGHTINGS = 4 * limits.NEARBY_SESSIONS


class Directory(Sightings[Beacon]):
    def __init__(self) -> None:
        super().__init__(_MOST_SIGHTINGS)

    def listings(self) -> tuple[Listing, ...]:
        # The beacon that changed last has the best head count: one that vanished never changes.
        heard = [s.beacon for s in sorted(self, key=lambda s: s.changed_s) if s.beacon.members]
        instances: dict[tuple[str, str], set[str]] = {}
        for b in heard:
            instances.setdefault((b.name, b.game), set()).add(b.instance)
        sessions: dict[tuple[object, ...], list[Beacon]] = {}
        for b in heard:
            # Secure instances may have different passwords. The rules are loaded only if need be.
            merging = len(instances[b.name, b.game]) > 1 and not b.secure and merges_by_name(b.game)
            which = (b.protocol, b.rules, "") if merging else (0, 0, b.instance)
            sessions.setdefault((b.name.casefold(), b.name, b.game, b.secure, *which), []).append(b)
        return tuple(_listing(sessions[one]) for one in sorted(sessions)[: limits.NEARBY_SESSIONS])


def _listing(beacons: Sequence[Beacon]) -> Listing:
    """From the beacons of one session, the latest last."""
    b = beacons[-1]
    about = b.name, b.game, b.secure, b.members, b.free_seats, b.instance, b.protocol, b.rules
    return Listing(*about, players=() if b.secure else _players(beacons))


def _players(beacons: Sequence[Beacon]) -> tuple[str, ...]:
    """A member who runs qtgames 0.1 names nobody, and others may have room for only some."""
    lists = [b.players for b in reversed(beacons) if b.players]
    seats = zip(*(names for names in lists if len(names) == len(lists[0])), strict=True)
    named = (next(filter(None, names), "") for names in seats)
    return tuple(dict.fromkeys(filter(None, named)))
