"""What the lobby's list shows: games to continue, and each address with its sessions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from qtgames.client.server_notices import announced_text, terms_text
from qtgames.client.sources import SessionSource, SessionSources, address_title
from qtgames.client.unfinished import UnfinishedGame, to_continue
from qtgames.client.values import Listing
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import in_counting_order
from qtgames.games.catalogue import title
from qtgames.ui.lobby.sessions import SessionRow
from qtgames.ui.toolkit.wording import moment

if TYPE_CHECKING:
    from qtgames.client.tournaments import TournamentListing

_MOST_ON_TOP = 3
"""More games to continue than this go last, or they would push the sessions out of sight."""
_FEW_SEATS = 3
_DOT = " \u00b7 "


class ListedSession(NamedTuple):
    source: SessionSource
    listing: Listing


class LockedServer(NamedTuple):
    source: SessionSource
    address: str


class ListedTournament(NamedTuple):
    source: SessionSource
    listing: TournamentListing


class GameToContinue(NamedTuple):
    game: UnfinishedGame
    live: ListedSession | None
    """Where it is open already."""


def rows(
    unfinished: Sequence[UnfinishedGame], sources: SessionSources, player: str
) -> list[SessionRow]:
    live = {
        one.instance: ListedSession(source, one)
        for source in sources.listed
        for one in source.listings
    }
    games = to_continue(unfinished, [one.listing for one in live.values()], player)
    continued = {(game.instance, game.secure) for game in games}
    listed = [
        row
        for source in sources.listed
        for row in _source_rows(source, announced_titles(source, sources), continued, player)
    ]
    old = list(_continue_rows(games, live, player))
    news = [
        SessionRow(("announced", text), (text,), secure=True) for text in announcements(sources)
    ]
    return news + (old + listed if len(games) <= _MOST_ON_TOP else listed + old)


def announcements(sources: SessionSources) -> list[str]:
    """Once each, though a server may be heard both nearby and at its address."""
    notices = (one for source in sources.listed for one in source.notices if one.announcement)
    return list(dict.fromkeys(map(announced_text, notices)))


def announced_titles(source: SessionSource, sources: SessionSources) -> dict[str, str]:
    """The title of each server that announced itself here and has no heading of its own."""
    return {
        address: _("{server} (nearby)").format(server=address_title(address))
        for address in sources.announced_only(source)
    }


def _continue_rows(
    games: Sequence[UnfinishedGame], live: Mapping[str, ListedSession], player: str
) -> Iterator[SessionRow]:
    if games:
        yield SessionRow("continue", (_("Continue"),), heading=True)
    for game in games:
        saved, name, open_now = game.seats[0], game.name, live.get(game.instance)
        if number := game.branch_number(games):
            name = _("{session}, version {number}").format(session=name, number=number)
        if not game.is_of(player):
            name = _("{session} (as {player})").format(session=name, player=saved.player)
        when = moment(saved.saved_ms)
        if open_now is not None and open_now.listing.members:
            when = _here(open_now.listing)
        yield SessionRow(
            (game.instance, saved.key),
            (name, _about_unfinished(game), when, _("Secure") if game.secure else ""),
            game.game,
            GameToContinue(game, open_now),
            watchable=open_now is not None and not game.is_of(player),
            secure=game.secure,
        )


def _about_unfinished(game: UnfinishedGame) -> str:
    what, moves = title(game.game), game.move_count
    if game.opponents:
        what = _("{game} with {names}").format(game=what, names=", ".join(game.opponents))
    played = ngettext("{count} move", "{count} moves", moves).format(count=moves)
    parts = [what, address_title(game.seats[0].address), played]
    if game.left_behind:
        parts.append(_("without {names}").format(names=", ".join(game.left_behind)))
    return _DOT.join(parts)


def _source_rows(
    source: SessionSource,
    servers: Mapping[str, str],
    continued: Container[tuple[str, bool]],
    player: str,
) -> Iterator[SessionRow]:
    groups: dict[str, list[Listing]] = {server: [] for server in ("", *servers)}
    for listing in sorted(source.listings, key=lambda one: in_counting_order(one.name)):
        if (listing.instance, listing.secure) not in continued:
            groups.get(source.server_of(listing), []).append(listing)
    for server, listings in sorted(groups.items()):
        key = (source.address, server)
        heading = servers.get(server, source.title)
        yield SessionRow(key, (heading,), heading=True, subject=None if server else source)
        notices = source.notices_of(server)
        tournaments = [one for one in source.tournaments if source.server_of(one) == server]
        if notices.owner != player and (terms := terms_text(notices)):
            yield SessionRow((key, "terms"), (terms,), subject=source)
        if notices.locked:
            cells = _("Class password"), _("Press Join to give it, once."), "", _("Secure")
            locked = LockedServer(source, notices.address)
            yield SessionRow((key, "locked"), cells, "qtgames", locked, secure=True)
        elif problem := notices.refusal or ("" if server else source.problem):
            yield SessionRow((key, "note"), (problem,), subject=source)
        elif not (listings or tournaments) and (server or source.address.host or continued):
            note = _("No sessions yet.") if source.connection else _("Connecting\u2026")
            yield SessionRow((key, "note"), (note,), subject=source)
        for tournament in tournaments:
            yield _tournament_row(key, source, tournament)
        names = Counter((one.name, one.game) for one in listings)
        for one in listings:
            # A session's instance can change, and its row should not lose the selection.
            which = one.instance if names[one.name, one.game] > 1 else ""
            row = session_row(one, ListedSession(source, one))
            yield row._replace(key=(key, one.name, one.game, which), watchable=True)


def _tournament_row(key: object, source: SessionSource, listing: TournamentListing) -> SessionRow:
    from qtgames.client.tournament_texts import summary

    tournament, target = listing.tournament, ListedTournament(source, listing)
    entered = not tournament.finished and any(one.name in listing.mine for one in tournament.active)
    cells = tournament.name, summary(listing), _("Entered") if entered else "", _("Tournament")
    return SessionRow(
        (key, listing.id), cells, tournament.game, target, watchable=True, secure=True
    )


def session_row(listing: Listing, target: object) -> SessionRow:
    about, free = [title(listing.game), ", ".join(listing.players)], listing.free_seats
    if not listing.players or listing.members != len(listing.players):
        about.append(_here(listing))
    seats = ngettext("{count} seat", "{count} seats", free).format(count=free)
    cells = (
        listing.name,
        _DOT.join(filter(None, about)),
        seats if 0 < free <= _FEW_SEATS else "",
        _("Secure") if listing.secure else _("Open"),
    )
    return SessionRow(listing.name, cells, listing.game, target, secure=listing.secure)


def _here(listing: Listing) -> str:
    return ngettext("{count} here", "{count} here", listing.members).format(count=listing.members)
