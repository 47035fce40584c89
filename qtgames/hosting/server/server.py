"""The qtgames server, for ``serve`` and for the window that runs one."""

from __future__ import annotations

import asyncio
import logging
import time
from contextlib import AsyncExitStack
from contextvars import Context
from dataclasses import replace
from ipaddress import ip_address
from typing import TYPE_CHECKING

from qtgames.common.asyncio_helpers import ChangeNotifier, Tasks
from qtgames.common.errors import Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.common.names import in_counting_order
from qtgames.common.system_errors import cannot_listen
from qtgames.hosting.server.admission import AdmissionControl
from qtgames.hosting.server.advertising import AdvertisedAddress, Announcer, advertised_addresses
from qtgames.hosting.server.attachments import ServerAttachments
from qtgames.hosting.server.config import ServerConfig, Spar, WebConfig
from qtgames.hosting.server.connections import ConnectionHandler
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.listing_feed import ListingFeed
from qtgames.hosting.server.moderation import Moderation
from qtgames.hosting.server.people import People
from qtgames.hosting.server.registry import SessionRegistry
from qtgames.hosting.server.tournaments.director import Premises
from qtgames.hosting.server.tournaments.lobby_service import LobbyService
from qtgames.hosting.server.tournaments.server_tournaments import ServerTournaments
from qtgames.hosting.server.web_page import open_page
from qtgames.hosting.server.writer import DatabaseWriter
from qtgames.net import interfaces, wire
from qtgames.net.beacons import ServerBeacon
from qtgames.net.keys import derive, key_of
from qtgames.net.memory_wire import MemoryWire
from qtgames.storage.database import Database
from qtgames.storage.files import home
from qtgames.transports.address import Address
from qtgames.transports.base import Transport
from qtgames.transports.listing import Listing
from qtgames.transports.server.person import owners_pass
from qtgames.transports.server.transport import ServerTransport

if TYPE_CHECKING:
    from qtgames.hosting.classic.callers import ClassicCaller
    from qtgames.hosting.classic.listeners import ClassicListener
    from qtgames.web.link import Link
    from qtgames.web.lobby import WebLobby

__all__ = ["Server", "ServerConfig"]

log = logging.getLogger(__name__)

_SWEEP_S = 10.0


class Server:
    """Runs once, in the running loop: ``start`` and ``stop``, or ``async with``."""

    moderation: Moderation
    """Set, like ``tournaments``, once it has started."""
    tournaments: ServerTournaments

    def __init__(self, config: ServerConfig | None = None) -> None:
        self.config = config or ServerConfig()
        self.data = self.config.data or home() / "server"
        self.changes = ChangeNotifier()
        """Notified when the sessions, the people, the rules or the trouble may have changed."""
        self.bind = ""
        self.port = 0
        self.key = ""
        self.people = People(self.changes)
        self._feed = ListingFeed(self.changes)
        self._connections: ConnectionHandler | None = None
        self._registry: SessionRegistry | None = None
        self._writer: DatabaseWriter | None = None
        self._classic: dict[str, ClassicListener] = {}
        self._web: WebLobby | None = None
        self._parts = AsyncExitStack()

    async def __aenter__(self) -> Server:
        await self.start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.stop()

    async def start(self) -> None:
        """Raises ``qtgames.Error`` naming the cause, and then leaves nothing running."""
        config = self.config
        try:
            self.bind = await _address_to_bind(config.bind)
            self._connections = await self._open_registry()
            await self._apply_rules()
            await self._listen(self._connections)
            await self.serve_ttt(config.ttt_port)
            await self.serve_gomoku(config.gomoku_port, spar=config.spar)
            await self.serve_web(config.web)
            if config.announce and ":" not in self.bind:
                await self._announce()
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        """Store everything, and tell the players, who keep trying to come back."""
        try:
            await self.serve_web(None)
            await self.serve_ttt(None)
            await self.serve_gomoku(None)
        finally:
            await self._parts.aclose()
            self.changes.end()

    def addresses(self) -> list[AdvertisedAddress]:
        return advertised_addresses(self.bind, self.port)

    @property
    def web_link(self) -> Link | None:
        """Where browsers find its page, while that is on. The address can change meanwhile."""
        return self._web.link(self.addresses()[0].host) if self._web else None

    def sessions(self) -> tuple[Listing, ...]:
        listings = self._feed.listings.values()
        return tuple(sorted(listings, key=lambda one: (in_counting_order(one.name), one.name)))

    @property
    def playing(self) -> int:
        """How many people are in sessions, watchers included."""
        return sum(bool(person.places) for person in self.people.present())

    @property
    def trouble(self) -> str:
        """Why games cannot be stored just now; empty while all is well."""
        return self._writer.trouble if self._writer else ""

    def hosted(self) -> list[HostedSession]:
        return list(self._registry.sessions.values()) if self._registry else []

    def session(self, name: str) -> HostedSession | None:
        return self._registry.sessions.get(name) if self._registry else None

    def close_session(self, name: str) -> None:
        """End it for good, and tell its members so."""
        if self._registry is not None and (session := self.session(name)) is not None:
            self._registry.close(session)

    def stop_game(self, name: str) -> None:
        """Raises ``Refused`` if none is being played there."""
        if (session := self.session(name)) is None:
            raise Refused(_("That session has ended."))
        self.moderation.stop_game(session)

    def pass_for(self, name: str) -> str:
        """What lets the owner into a session in place of its password. Empty for an open one."""
        session = self.session(name)
        return owners_pass(session.password) if session and session.password else ""

    @property
    def own_address(self) -> Address:
        """Where this computer reaches it."""
        loopback = "::1" if ":" in self.bind else "127.0.0.1"
        host = loopback if ip_address(self.bind).is_unspecified else self.bind
        return Address("qtgames", host, self.port)

    def transport(self, *, source: str = "", password: str = "") -> ServerTransport:
        """For a ``LobbyConnection`` in this process, which knows the key without remembering it.

        With a ``source`` it is a guest's, and its calls count as coming from that IP address.
        ``password`` is the class password.
        """

        async def connect() -> wire.Wire:
            near, far = MemoryWire.pair(source, self.bind)
            if self._connections is None or self._connections.closing:
                raise Unreachable(_("The server has been stopped."))
            Context().run(self._connections.accept, far)  # Not in the guest's language.
            return near

        address = replace(self.own_address, password=password)
        return ServerTransport(address, key=self.key, connect=connect if source else None)

    def ttt_host(self, port: int) -> Transport:
        """For a person in this process who plays the classic tic-tac-toe callers themselves."""
        from qtgames.transports.classic.ttt_transport import TttHost

        return TttHost(self.bind, port)

    @property
    def classic_ports(self) -> dict[str, int]:
        """The port of each classic protocol that is on, by its scheme."""
        return {scheme: listener.port for scheme, listener in self._classic.items()}

    def classic_callers(self) -> list[ClassicCaller]:
        """In order of calling. ``changes`` is notified as they come, go and move."""
        callers = (one for listener in self._classic.values() for one in listener.present)
        return sorted(callers, key=lambda caller: caller.number)

    async def serve_ttt(self, port: int | None) -> None:
        """Switch classic tic-tac-toe on, or with None off. Raises ``qtgames.Error``."""
        await self._switch_off("ttt")
        if port is not None:
            from qtgames.hosting.classic.listeners import serve_ttt

            self._classic["ttt"] = await serve_ttt(self.bind, port)
            self._classic["ttt"].on_change = self.changes.notify

    async def serve_gomoku(self, port: int | None, *, spar: Spar | None = None) -> None:
        """Likewise the Gomoku matchmaker."""
        await self._switch_off("gomoku")
        if port is not None:
            from qtgames.hosting.classic.listeners import serve_gomoku

            self._classic["gomoku"] = await serve_gomoku(self.bind, port, spar=spar)
            self._classic["gomoku"].on_change = self.changes.notify

    async def serve_web(self, config: WebConfig | None) -> None:
        """Likewise the page for browsers."""
        web, self._web = self._web, None
        if web is not None:
            await web.aclose()
        if config is not None:
            self._web = await open_page(
                config,
                self.bind,
                self.own_address,
                self.key,
                lambda source, password: self.transport(source=source, password=password),
                lambda: self.moderation.asks_password,
            )
        self.changes.notify()

    async def _switch_off(self, scheme: str) -> None:
        if (listener := self._classic.pop(scheme, None)) is not None:
            await listener.aclose()

    async def _open_registry(self) -> ConnectionHandler:
        opening = asyncio.ensure_future(asyncio.to_thread(Database, self.data))
        try:
            database = await asyncio.shield(opening)
        except asyncio.CancelledError:  # The thread goes on, and would keep the folder locked.
            opening.add_done_callback(
                lambda done: None if done.exception() else done.result().close()
            )
            raise
        self.key = key_of(database.private_key)
        try:
            self.moderation = Moderation(self.data, self.key, self.people, self.changes)
        except BaseException:
            database.close()
            raise
        writer = self._writer = DatabaseWriter(database, self.changes.notify)
        store = ServerAttachments(
            self.data / "attachments",
            self.config.attachment_bytes,
            self.config.attachment_bytes_per_address,
        )
        registry = self._registry = SessionRegistry(
            self.config, writer, self._feed, store, self.moderation
        )
        secret = derive(database.private_key, "programs")
        premises = Premises(registry, self.people, secret, self.bind, self.changes.notify)
        tournaments = self.tournaments = ServerTournaments(
            self.data / "tournaments", premises, store
        )
        self.moderation.entrants = tournaments.entrant_keys
        lobby_service = LobbyService(tournaments, self.moderation)
        connections = ConnectionHandler(
            database.private_key,
            AdmissionControl(self.config),
            registry,
            self._feed,
            self.people,
            self.moderation,
            lobby_service,
        )
        chores = Tasks()

        async def close() -> None:
            connections.closing = True
            await chores.aclose()
            await tournaments.aclose()
            for session in registry.sessions.values():
                session.close()
            await writer.aclose()
            await connections.aclose(_("The server has been stopped."))
            registry.sessions.clear()

        self._parts.push_async_callback(close)
        registry.load(database.found)
        database.found.clear()
        await tournaments.start()
        registry.sweep(time.time())
        chores.start(lobby_service.run(self.changes))
        chores.start(self._feed.run())
        chores.start(_sweep(registry, tournaments, store))
        return connections

    async def _apply_rules(self) -> None:
        config, moderation = self.config, self.moderation
        if config.owner is not None:
            moderation.set_owner(config.owner)
        if config.owner_only is not None:
            moderation.set_owner_only(config.owner_only)
        if config.chat is not None:
            moderation.allow_chat(config.chat)
        if config.class_password is not None:
            await moderation.set_class_password(config.class_password)

    async def _listen(self, connections: ConnectionHandler) -> None:
        try:
            listener = await wire.listen(self.bind, self.config.port, connections.accept)
        except OSError as error:
            raise Unreachable(cannot_listen(self.bind, self.config.port, error)) from None
        self._parts.callback(listener.close)
        self.port = listener.sockets[0].getsockname()[1]

    async def _announce(self) -> None:
        announcer = Announcer(self.bind, ServerBeacon(self.key, self.port))
        self._parts.push_async_callback(announcer.aclose)
        try:
            await announcer.begin()
        except Unreachable as error:
            log.warning(_("Players will have to type the address. {cause}").format(cause=error))


async def _address_to_bind(text: str) -> str:
    if text in ("", "0.0.0.0"):
        return interfaces.listening_address()
    return (await interfaces.resolve(text.strip("[]")))[0]


async def _sweep(
    registry: SessionRegistry, tournaments: ServerTournaments, store: ServerAttachments
) -> None:
    while True:
        await asyncio.sleep(_SWEEP_S)
        registry.sweep(time.time())
        if stored := await asyncio.to_thread(store.files):
            store.sweep(registry.attachments() | tournaments.attachments(), stored)
