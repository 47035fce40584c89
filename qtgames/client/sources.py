"""The addresses at which sessions are found, each kept open and tried again if it fails."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from qtgames.client.connection import LobbyConnection
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import ClassPasswordNeeded, Error, Unreachable
from qtgames.common.i18n import _
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address, parse_address, parse_invitation, transport_path
from qtgames.transports.base import BaseTransport, ServerNotices, Transport
from qtgames.transports.listing import Listing

if TYPE_CHECKING:
    from qtgames.net.beacons import Person
    from qtgames.transports.open_lobbies import OpenLobbies
    from qtgames.transports.tournaments import TournamentListing

LOCAL = Address("local")
NEARBY = Address("p2p")

_RETRY_S = 10.0


def address_title(address: str) -> str:
    named = {"local": _("This computer"), "p2p": _("Nearby")}
    return named.get(address, address.removeprefix("qtgames://"))


def check_address(text: str) -> None:
    """Raises the reason if this is no address or invitation that a transport here can open."""
    transport_path(parse_invitation(text)[0].scheme)


def remembered_servers() -> list[Address]:
    addresses = []
    for text in load_settings().servers:
        with suppress(Error):
            addresses.append(parse_address(text))
    return addresses


class SessionSource:
    """One address. Nothing is opened before ``ready`` or ``show_in_lobby``."""

    def __init__(
        self,
        address: Address,
        on_change: Callable[[], None],
        *,
        transport: Callable[[], Transport] | None = None,
        title: str = "",
        on_listed: Callable[[], None] = lambda: None,
        secret: bytes = b"",
    ) -> None:
        self._secret = secret
        self.address = address
        self.title = title or address_title(str(address))
        self.listed = False
        """Whether the lobby shows it. One that is open only for a table is not shown."""
        self.entrant = ""
        """The name to be known by here while the lobby is hidden, between a tournament's games."""
        self.listings: Sequence[Listing] = ()
        self.announced: Mapping[str, str] = {}
        """The key of each server that has announced itself here, by address."""
        self.tournaments: Sequence[TournamentListing] = ()
        self.notices: Sequence[ServerNotices] = ()
        self.problem = ""
        """Why it is out of reach; empty while all is well."""
        self.connection: LobbyConnection | None = None
        self._on_change = on_change
        self._on_listed = on_listed
        self._transport = transport
        self._tasks = Tasks()
        self._opening: asyncio.Task[LobbyConnection | Error] | None = None

    @property
    def server_key(self) -> str:
        return self.connection.transport.server_key if self.connection else ""

    @property
    def lobbies(self) -> OpenLobbies | None:
        return self.connection.transport.open_lobbies if self.connection else None

    @property
    def people(self) -> Sequence[Person]:
        """The others who have a lobby open here."""
        return self.lobbies.people() if self.lobbies else ()

    def server_of(self, listing: Listing | TournamentListing) -> str:
        """The announced server that a session is on; empty for one of this address's own."""
        lists_servers = self.connection and self.connection.transport.traits.lists_servers
        return listing.address if lists_servers else ""

    def notices_of(self, server: str) -> ServerNotices:
        """Of an announced server, or with none of this address's own."""
        own = not server and self.address.scheme == "qtgames"
        found = (one for one in self.notices if own or one.address == server)
        return next(found, ServerNotices(server))

    async def give_class_password(self, server: str, password: str) -> None:
        """To this address, or to a server announced here. It then remembers this computer."""
        from qtgames.transports.server.transport import ServerTransport

        if key := self.announced.get(server):
            transport: Transport = ServerTransport(parse_address(server), key=key)
        elif self.address.scheme == "qtgames":
            transport = self._transport() if self._transport else ServerTransport(self.address)
        else:
            raise Unreachable(_("No server is running at {server}.").format(server=server))
        assert isinstance(transport, ServerTransport)
        await transport.give_class_password(password)

    def show_in_lobby(self) -> None:
        if not self.listed:
            self.listed = True
            self._tasks.start(self._keep_trying())
            self._on_listed()

    async def ready(self) -> LobbyConnection:
        """Raises the reason if it cannot be opened now."""
        if self.connection is not None:
            return self.connection
        if self._opening is None or self._opening.done():
            self._opening = self._tasks.start(self._open())
        result = await asyncio.shield(self._opening)
        if isinstance(result, Error):
            raise result
        return result

    def trust_new_key(self) -> None:
        """After ``ServerKeyChanged``: accept whichever key the server shows next."""
        from qtgames.transports.server.dialler import forget_key

        forget_key(self.address)

    async def aclose(self) -> None:
        await self._tasks.aclose()
        if self.connection is not None:
            await self.connection.aclose()

    async def _keep_trying(self) -> None:
        while self.connection is None and self.listed:
            with suppress(Error):
                await self.ready()
                return
            await asyncio.sleep(_RETRY_S)

    async def _open(self) -> LobbyConnection | Error:
        try:
            transport = self._transport() if self._transport else None
            connection = LobbyConnection(self.address, transport, secret=self._secret)
            await connection.__aenter__()
        except Error as error:
            self.problem, locked = str(error), isinstance(error, ClassPasswordNeeded)
            self.notices = [ServerNotices(str(self.address), locked=True)] if locked else ()
            self._on_change()
            return error
        self.connection, self.problem = connection, ""
        for follow in (
            self._follow_listings,
            self._follow_problems,
            self._follow_servers,
            self._follow_notices,
            self._follow_tournaments,
        ):
            self._tasks.start(follow(connection.transport))
        if self.lobbies is not None:
            self._tasks.start(self._follow_people(self.lobbies))
        self._on_listed()
        return connection

    async def _follow_people(self, lobbies: OpenLobbies) -> None:
        async for _now in lobbies.changes.values(lambda: (self.people, lobbies.invitations())):
            self._on_change()
            await asyncio.sleep(0.1)  # Anyone can forge a crowd.

    async def _follow_listings(self, transport: BaseTransport) -> None:
        async for self.listings in transport.listings():
            self._on_change()
            if self.listings:
                await asyncio.sleep(0.02)  # A crowd that arrives at once is drawn once.

    async def _follow_problems(self, transport: BaseTransport) -> None:
        async for self.problem in transport.troubles():
            self._on_change()

    async def _follow_notices(self, transport: BaseTransport) -> None:
        async for self.notices in transport.notices():
            self._on_change()

    async def _follow_tournaments(self, transport: BaseTransport) -> None:
        async for self.tournaments in transport.tournaments():
            self._on_change()

    async def _follow_servers(self, transport: BaseTransport) -> None:
        async for self.announced in transport.servers():
            self._on_change()


class SessionSources:
    """One source for each address in use. ``on_change`` is called when a lobby should redraw."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._by_address: dict[Address, SessionSource] = {}
        self._shown_as = ""
        self._lobby_key = secrets.token_hex(8)
        """One for every address, since two of them may reach the same network."""

    @property
    def all(self) -> list[SessionSource]:
        return list(self._by_address.values())

    @property
    def listed(self) -> list[SessionSource]:
        return [source for source in self.all if source.listed]

    def appear(self, player: str) -> None:
        """Be seen at every listed address under this name, or with none stop being seen."""
        self._shown_as = player
        self._appear()

    def appear_as_entrant(self, source: SessionSource, name: str) -> None:
        source.entrant = name
        self._appear()

    def _appear(self) -> None:
        for source in self.all:
            if source.connection is not None:
                name = self._shown_as if source.listed else ""
                source.connection.appear(name or source.entrant, self._lobby_key)

    def get(self, address: Address) -> SessionSource | None:
        return self._by_address.get(address)

    def at(self, address: Address, *, typed: bool = True) -> SessionSource:
        """An address that was not ``typed`` by the person may have come from anyone's beacon."""
        return self.get(address) or self.add(address, None if typed else self._pinned(address))

    def add(
        self, address: Address, transport: Callable[[], Transport] | None, title: str = ""
    ) -> SessionSource:
        """A source with a transport of the caller's own, unless the address has one already."""
        source = SessionSource(
            address, self._on_change, transport=transport, title=title, on_listed=self._appear
        )
        return self._by_address.setdefault(address, source)

    def announced_only(self, source: SessionSource) -> list[str]:
        """The servers that announced themselves at a source, and are not listed on their own."""
        known = {other.server_key for other in self.listed}
        return [address for address, key in source.announced.items() if key not in known]

    def with_login(self, address: Address) -> Address:
        """Invitations and saved games hold no login, but their server may be known with one."""
        if address.user or address.password or not address.host:
            return address
        working = [source.address for source in self.all if source.connection]
        proven = (*working, *remembered_servers())
        known = filter(address.same_server, (*proven, *self._by_address))
        best = min(
            known, key=lambda one: (one not in proven, one.path != address.path), default=address
        )
        return replace(address, user=best.user, password=best.password)

    async def drop(self, source: SessionSource, *, keep_open: bool) -> None:
        """Take it out of the lobby, and close it unless a table is still using it."""
        source.listed = False
        self._appear()
        self._on_change()
        if not keep_open:
            self._by_address.pop(source.address, None)
            await source.aclose()

    async def aclose(self) -> None:
        await asyncio.gather(*(source.aclose() for source in self.all))

    def _pinned(self, address: Address) -> Callable[[], Transport] | None:
        """A server that announced itself is held to the key in its beacon, which is not stored."""
        nearby = self.get(NEARBY)
        if nearby is None or not (key := nearby.announced.get(str(address))):
            return None
        from qtgames.transports.server.transport import ServerTransport

        return partial(ServerTransport, address, key=key)
