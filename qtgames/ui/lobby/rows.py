"""What the lobby's list shows: games to continue, and then each address with its sessions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from qtgames.client.sources import SessionSource, SessionSources, address_title
from qtgames.client.unfinished import UnfinishedGame
from qtgames.client.values import Listing
from qtgames.common.i18n import _, ngettext
from qtgames.games.catalogue import title
from qtgames.ui.lobby.sessions import SessionRow
from qtgames.ui.toolkit.wording import moment

_MOST_TO_CONTINUE = 5
_FEW_SEATS = 3


class ListedSession(NamedTuple):
    source: SessionSource
    listing: Listing


def rows(
    unfinished: Sequence[UnfinishedGame], sources: SessionSources, player: str
) -> Iterator[SessionRow]:
    if unfinished:
        yield SessionRow("continue", (_("Continue"),), heading=True)
    for game in unfinished[:_MOST_TO_CONTINUE]:
        saved = game.seats[0]
        name, copy = saved.copy.name, saved.copy
        if player not in (seat.player for seat in game.seats):
            name = _("{session} (as {player})").format(session=name, player=saved.player)
        cells = (name, title(copy.game), moment(saved.saved_ms), _safety(saved.secure))
        yield SessionRow((copy.instance, saved.key), cells, copy.game, game)
    for source in sources.listed:
        yield from _source_rows(source, announced_titles(source, sources))


def announced_titles(source: SessionSource, sources: SessionSources) -> dict[str, str]:
    """The title of each server that announced itself here and has no heading of its own."""
    return {
        address: _("{server} (nearby)").format(server=address_title(address))
        for address in sources.announced_only(source)
    }


def _source_rows(source: SessionSource, servers: Mapping[str, str]) -> Iterator[SessionRow]:
    groups: dict[str, list[Listing]] = {server: [] for server in ("", *servers)}
    for listing in source.listings:
        groups.get(source.server_of(listing), []).append(listing)
    for server, listings in sorted(groups.items()):
        key = (source.address, server)
        heading = servers.get(server, source.title)
        yield SessionRow(key, (heading,), heading=True, subject=None if server else source)
        if source.problem and not server:
            yield SessionRow((key, "note"), (source.problem,), subject=source)
        elif not listings and (server or source.address.host):
            note = _("No sessions yet.") if source.connection else _("Connecting\u2026")
            yield SessionRow((key, "note"), (note,), subject=source)
        names = Counter((one.name, one.game) for one in listings)
        for one in listings:
            # A session's instance can change, and its row should not lose the selection.
            identity = (
                key,
                one.name,
                one.game,
                one.instance if names[one.name, one.game] > 1 else "",
            )
            yield SessionRow(
                identity, cells_of(one), one.game, ListedSession(source, one), watchable=True
            )


def cells_of(listing: Listing) -> tuple[str, ...]:
    return listing.name, title(listing.game), _company(listing), _safety(listing.secure)


def _company(listing: Listing) -> str:
    here = ngettext("{count} here", "{count} here", listing.members).format(count=listing.members)
    if 0 < (free := listing.free_seats) <= _FEW_SEATS:
        return f"{here}, " + ngettext("{count} seat", "{count} seats", free).format(count=free)
    return here


def _safety(secure: bool) -> str:
    return _("Secure") if secure else _("Open")
