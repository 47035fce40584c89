"""A server's lobby, as the parts of a page."""

from qtgames.client import tournament_texts as texts
from qtgames.client.new_session import suggested_name
from qtgames.client.sources import SessionSource
from qtgames.client.tournaments import TournamentListing, Tournaments, is_in
from qtgames.client.values import Listing, announcement_text, oversight_text
from qtgames.common.i18n import again
from qtgames.games.catalogue import all_games, title
from qtgames.tournament.sheets import standings_sheet
from qtgames.tournament.wording import tie_break_rule

_MOST_SESSIONS = 100
_MOST_TOURNAMENTS = 4
_MOST_FAULTS = 60


def games_part() -> list[dict[str, str]]:
    return [
        {"id": id, "title": title(id), "blurb": again(one.blurb)} for id, one in all_games().items()
    ]


def lobby_part(source: SessionSource, name: str, *, encrypted: bool) -> dict[str, object]:
    assert source.connection is not None
    tournaments = Tournaments(source.connection).current()[:_MOST_TOURNAMENTS]
    fixtures = {table.instance for one in tournaments for table in one.tables}
    others = (listing for listing in source.listings if listing.instance not in fixtures)
    listings = sorted(others, key=lambda listing: name not in listing.players)[:_MOST_SESSIONS]
    notices = next(iter(source.notices), None)
    taken = [listing.name for listing in source.listings]
    said = notices and notices.announcement
    return {
        "me": name,
        "encrypted": encrypted,
        "sessions": [_session(listing, name) for listing in listings],
        "tournaments": [_tournament(listing, name) for listing in tournaments],
        "canCreate": not (notices and notices.owner_only),
        "names": {game: suggested_name(name, game, taken) for game in all_games()},
        "oversight": oversight_text(notices.owner) if notices and notices.owner else "",
        "announcement": announcement_text(notices.owner, said) if notices and said else "",
    }


def _session(listing: Listing, name: str) -> dict[str, object]:
    return {
        "instance": listing.instance,
        "name": listing.name,
        "game": listing.game,
        "title": title(listing.game),
        "players": listing.players,
        "secure": listing.secure,
        # A secure session lists no names, so anyone might have a seat there.
        "canJoin": bool(listing.free_seats) or name in listing.players or listing.secure,
    }


def _tournament(listing: TournamentListing, name: str) -> dict[str, object]:
    tournament, entered = listing.tournament, is_in(listing, name)
    entrant, own = tournament.entrant(name), listing.table_of(name) if entered else None
    me = entrant.name if entrant and entrant.name in listing.mine else ""
    sheet = standings_sheet(tournament)
    titles = {one.name: texts.entrant_text(one) for one in tournament.entrants}
    return {
        "id": listing.id,
        "name": tournament.name,
        "game": tournament.game,
        "summary": texts.summary(listing),
        "status": texts.status(listing, me),
        "me": titles.get(me, ""),
        "entered": entered,
        "canEnter": not (entered or tournament.finished or tournament.closed),
        "table": own and own.instance,
        "headings": sheet.headings,
        "standings": [
            [place.text, titles[who.text], *(cell.text for cell in rest)]
            for place, who, *rest in sheet.rows
        ],
        "tieBreaks": tie_break_rule(tournament.system) if tournament.rounds else "",
        "faults": [
            {"title": texts.game_title(pairing, slot), **slot._asdict()}
            for slot in listing.faults[::-1][:_MOST_FAULTS]
            if (pairing := tournament.pairing(slot))
        ],
        "round": [
            {
                "first": row.first,
                "second": row.second,
                "score": row.score,
                "note": row.note,
                "table": row.table.instance if row.table and row.table != own else None,
            }
            for row in texts.round_rows(listing)
        ],
    }
