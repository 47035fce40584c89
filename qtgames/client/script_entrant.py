"""A script in a server's tournament. Whatever it does in one game, it gets to play the next."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from qtgames.client.connection import LOOK_FOR_S, LobbyConnection
from qtgames.client.forfeit import forfeit
from qtgames.client.membership import Membership
from qtgames.client.tournament_texts import fault_text
from qtgames.client.tournaments import TournamentListing, Tournaments
from qtgames.common.errors import Error, NoSuchSession
from qtgames.common.i18n import _
from qtgames.common.loading import cause_of
from qtgames.common.names import folded
from qtgames.games.values import Phase
from qtgames.tournament.standings import standings
from qtgames.tournament.state import Slot

log = logging.getLogger(__name__)

Play = Callable[[Membership], Awaitable[object]]

_LAST_WORDS_S = 2.0
"""How long ``play`` may go on once its game is over."""
_CAUSE_CHARS = 500


async def find_tournament(connection: LobbyConnection, name: str) -> TournamentListing:
    """The newest of that name that has not finished."""
    names: list[str] = []
    with suppress(TimeoutError):
        async with asyncio.timeout(LOOK_FOR_S):
            async for listings in Tournaments(connection).follow():
                going = [one for one in listings if not one.tournament.finished]
                names = [one.tournament.name for one in going]
                for listing in going:
                    if folded(listing.tournament.name) == folded(name):
                        return listing
    text = _("No tournament called “{name}” is going on here. These are: {known}.")
    raise NoSuchSession(text.format(name=name, known=", ".join(names) or _("none")))


async def play_tournament(
    connection: LobbyConnection, listing: TournamentListing, name: str, play: Play
) -> dict[str, float]:
    """``connection`` is to its server. Returns the points as last seen, best first."""
    tournaments = Tournaments(connection)
    name = await tournaments.enter(listing.id, name, script=True)
    connection.appear(name)
    warning = asyncio.create_task(_log_troubles(tournaments, listing.id))
    try:
        async for member in tournaments.my_tables(listing.id, name):
            try:
                await _play_game(member, play)
            finally:
                await member.leave()
            with suppress(Error):
                await connection.catch_up()
                listing = tournaments.find(listing.id) or listing
                await _log_faults(tournaments, listing, member, name)
    finally:
        warning.cancel()
    listing = tournaments.find(listing.id) or listing
    return {row.name: row.points for row in standings(listing.tournament)}


async def _log_troubles(tournaments: Tournaments, id: str) -> None:
    """The script waits for its server for ever, so its author has to hear why."""
    async for _listing, trouble in tournaments.follow_one(id):
        if trouble:
            log.warning("%s", _("{reason} Still trying…").format(reason=trouble))


async def _play_game(member: Membership, play: Play) -> None:
    await member.changes.until(lambda: member.gone or member.copy.state.phase is not Phase.WAITING)
    if member.gone or member.view.over:
        return
    playing = asyncio.create_task(_guarded(member, play))
    try:
        await member.changes.until(lambda: member.gone or member.view.over)
        await member.leave()  # That ends its ``views``.
        await asyncio.wait([playing], timeout=_LAST_WORDS_S)
    finally:
        playing.cancel()


async def _guarded(member: Membership, play: Play) -> None:
    try:
        await play(member)
    except Exception as error:
        if isinstance(error, Error) and (member.gone or member.view.over):
            return  # A move that the end of the game overtook.
        log.exception(_("The script failed in “{session}”.").format(session=member.copy.name))
        cause = _("The script failed. {cause}").format(cause=cause_of(error))
    else:
        cause = _("The script returned before the game was over.")
    if member.is_playing and not member.gone:
        log.warning(_("{name} forfeits. {cause}").format(name=member.view.me, cause=cause))
        await forfeit(member, cause[:_CAUSE_CHARS])


async def _log_faults(
    tournaments: Tournaments, listing: TournamentListing, member: Membership, name: str
) -> None:
    """Only the server can tell that a script was too slow."""
    fixture = member.copy.fixture
    if fixture and (slot := Slot(fixture.round, fixture.table)) in listing.faults:
        faults = (await tournaments.past_game(listing.id, slot)).faults
        if own := [fault for fault in faults if fault.name == name]:
            log.warning("%s", fault_text(own).rstrip())
