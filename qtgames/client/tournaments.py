"""A server's tournaments, from one lobby: entering, following, and going to one's table."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Iterable
from typing import TYPE_CHECKING, NamedTuple

from qtgames.client import tournament_texts as texts
from qtgames.client.connection import LobbyConnection
from qtgames.client.transcript import Notice
from qtgames.common.errors import ClassPasswordNeeded, NoSuchSession, Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.games.catalogue import load_game
from qtgames.games.record import Record
from qtgames.session.codec import Malformed
from qtgames.session.state import PROTOCOL
from qtgames.session.upgrades import read_copy
from qtgames.tournament.state import Slot
from qtgames.transports.listing import Listing
from qtgames.transports.server.dialler import TemporaryRefusal
from qtgames.transports.server.tournament_messages import AskForGame, Enter, FinishedGame, Withdraw
from qtgames.transports.server.transport import ServerTransport
from qtgames.transports.tournaments import FaultReport, TournamentListing, TournamentTable

if TYPE_CHECKING:
    from qtgames.client.membership import Membership

__all__ = ["PastGame", "TournamentListing", "TournamentTable", "Tournaments", "is_in"]

_RETRY_S = 1.0
_SEATING_S = 2.0


class PastGame(NamedTuple):
    record: Record | None
    """None if it never began."""
    faults: tuple[FaultReport, ...]


class Tournaments:
    """Those of the server to which ``connection`` is open. Anywhere else there are none."""

    def __init__(self, connection: LobbyConnection) -> None:
        self._connection = connection

    def current(self) -> tuple[TournamentListing, ...]:
        """Newest first. Empty while the server is out of reach."""
        transport = self._connection.transport
        return transport.current_tournaments() if isinstance(transport, ServerTransport) else ()

    def follow(self) -> AsyncIterator[tuple[TournamentListing, ...]]:
        return self._connection.transport.tournaments()

    def follow_one(self, id: str) -> AsyncIterator[tuple[TournamentListing | None, str]]:
        """Each time with why the server is out of reach, if it is."""
        server = self._server
        return server.changes.values(lambda: (self.find(id), str(server.trouble or "")))

    @property
    def wants_class_password(self) -> bool:
        return isinstance(self._server.trouble, ClassPasswordNeeded)

    def find(self, id: str) -> TournamentListing | None:
        return next((listing for listing in self.current() if listing.id == id), None)

    async def enter(self, id: str, name: str, *, script: bool = False) -> str:
        """Returns the name as entered. Entering again undoes one's own withdrawal."""
        await self._server.ask(Enter(id, name := player_name(name), script), name)
        await self._connection.catch_up()
        entrant = (listing := self.find(id)) and listing.tournament.entrant(name)
        return entrant.name if entrant else name

    async def withdraw(self, id: str, name: str) -> None:
        await self._server.ask(Withdraw(id, name := player_name(name)), name)
        await self._connection.catch_up()

    async def past_game(self, id: str, slot: Slot) -> PastGame:
        answer = await self._server.ask(AskForGame(id, slot))
        try:
            if isinstance(answer, FinishedGame):
                copy = read_copy(answer.copy) if answer.copy else None
                record = load_game(copy.game).record(copy.state) if copy else None
                return PastGame(record, answer.faults)
        except Malformed:
            pass
        raise Refused(
            _("The server sent something unreadable. Try updating qtgames on this computer.")
        )

    async def watch(
        self, listing: TournamentListing, table: TournamentTable, name: str
    ) -> Membership:
        return await self._connection.join(_session(listing, table), name, password="", watch=True)

    async def sit(
        self, listing: TournamentListing, table: TournamentTable, name: str
    ) -> Membership:
        member = await self._connection.join(_session(listing, table), name, password="")
        member.tell(Notice(texts.welcome(listing, table, name)))
        seated = member.changes.until(lambda: member.gone or member.view.me in member.view.seats)
        await asyncio.wait([member.tasks.start(seated)], timeout=_SEATING_S)
        return member

    async def my_tables(
        self,
        id: str,
        name: str,
        *,
        already_at: Iterable[str] = (),
        present: asyncio.Event | None = None,
    ) -> AsyncGenerator[Membership, None]:
        """A membership for each of this entrant's games, as it is paired. The caller leaves it.

        It waits out a lost server, and ends when there is nothing more to play. ``already_at``
        are the instances of tables that the caller has open. No seat is taken while ``present``
        is clear, since that would start the game and its clock.
        """
        server, visited = self._server, set(already_at)
        while not server.closed:
            changed, listing = server.changes.upcoming(), self.find(id)
            if server.trouble is None and not (listing and is_in(listing, name)):
                return
            if listing and (table := listing.table_of(name)) and table.instance not in visited:
                if present is not None and not present.is_set():
                    await present.wait()
                    continue
                try:
                    member = await self.sit(listing, table, name)
                except (NoSuchSession, Unreachable, TemporaryRefusal):
                    await asyncio.sleep(_RETRY_S)
                else:
                    visited.add(table.instance)
                    yield member
                continue
            await changed.wait()

    @property
    def _server(self) -> ServerTransport:
        if not isinstance(transport := self._connection.transport, ServerTransport):
            raise Refused(_("Only a server holds tournaments."))
        return transport


def is_in(listing: TournamentListing, name: str) -> bool:
    """The person here has entered under that name, and has not finished or withdrawn."""
    entrant = listing.tournament.entrant(name)
    entered = entrant is not None and entrant.name in listing.mine and not entrant.withdrawn
    return entered and not listing.tournament.finished


def _session(listing: TournamentListing, table: TournamentTable) -> Listing:
    return Listing(
        name=table.session,
        game=listing.tournament.game,
        secure=False,
        members=0,
        free_seats=0,
        instance=table.instance,
        protocol=PROTOCOL,
        rules=table.rules,
    )
