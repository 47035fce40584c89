"""What the lobby's list shows: games to continue, and then each place with its sessions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qtgames.client.unfinished import UnfinishedGame
from qtgames.common.i18n import _, ngettext
from qtgames.games.catalogue import title
from qtgames.transports.listing import Listing
from qtgames.ui.lobby.places import Place
from qtgames.ui.lobby.sessions import Row
from qtgames.ui.wording import moment, place_name

_MOST_TO_CONTINUE = 5
_FEW_SEATS = 3


class Live(NamedTuple):
    place: Place
    listing: Listing
    watchable: bool = True


def rows(
    unfinished: Sequence[UnfinishedGame], places: Sequence[Place], player: str
) -> Iterator[Row]:
    if unfinished:
        yield Row("continue", (_("Continue"),), heading=True)
    for game in unfinished[:_MOST_TO_CONTINUE]:
        saved = game.seats[0]
        name, copy = saved.copy.name, saved.copy
        if player not in (seat.player for seat in game.seats):
            name = _("{session} (as {player})").format(session=name, player=saved.player)
        cells = (name, title(copy.game), moment(saved.saved_ms), _safety(saved.secure))
        yield Row((copy.instance, saved.key), cells, copy.game, game)
    for place in places:
        yield from _place_rows(place, announced_only(place, places))


def announced_only(place: Place, places: Sequence[Place]) -> dict[str, str]:
    """The title of each server that announced itself here and has no heading of its own."""
    known = {other.key for other in places}
    return {
        address: _("{server} (nearby)").format(server=place_name(address))
        for address, key in place.announced.items()
        if key not in known
    }


def _place_rows(place: Place, servers: Mapping[str, str]) -> Iterator[Row]:
    groups: dict[str, list[Listing]] = {server: [] for server in ("", *servers)}
    for listing in place.listings:
        groups.get(listing.address if place.address.scheme == "p2p" else "", []).append(listing)
    for server, listings in sorted(groups.items()):
        key = (place.address, server)
        heading = servers.get(server, place.title)
        yield Row(key, (heading,), heading=True, subject=None if server else place)
        if place.trouble and not server:
            yield Row((key, "note"), (place.trouble,), subject=place)
        elif not listings and (server or place.address.host):
            note = _("No sessions yet.") if place.venue else _("Connecting\u2026")
            yield Row((key, "note"), (note,), subject=place)
        names = Counter((one.name, one.game) for one in listings)
        for one in listings:
            # A session's instance can change, and its row should not lose the selection.
            identity = (
                key,
                one.name,
                one.game,
                one.instance if names[one.name, one.game] > 1 else "",
            )
            yield Row(identity, cells_of(one), one.game, Live(place, one))


def cells_of(listing: Listing) -> tuple[str, ...]:
    return listing.name, title(listing.game), _company(listing), _safety(listing.secure)


def _company(listing: Listing) -> str:
    here = ngettext("{count} here", "{count} here", listing.members).format(count=listing.members)
    if 0 < (free := listing.free_seats) <= _FEW_SEATS:
        return f"{here}, " + ngettext("{count} seat", "{count} seats", free).format(count=free)
    return here


def _safety(secure: bool) -> str:
    return _("Secure") if secure else _("Open")
