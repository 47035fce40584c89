"""What ``p2p`` lists: the sessions of nearby peers, and those of servers that announce themselves.

Anyone can announce a server, so its key is only checked against its beacon and never remembered.
New sessions are always made among the peers.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import ClassPasswordNeeded, Dismissed, Error
from qtgames.net.beacons import ServerBeacon
from qtgames.net.broadcast import Origin
from qtgames.session.state import SessionState
from qtgames.transports import refusals
from qtgames.transports.address import Address
from qtgames.transports.base import Channel, NewSession, ServerNotices, Traits
from qtgames.transports.listing import Listing
from qtgames.transports.p2p.lan import LanCarrier
from qtgames.transports.p2p.transport import PeerTransport

if TYPE_CHECKING:
    from qtgames.storage.identity import Identity
    from qtgames.transports.server.transport import ServerTransport
    from qtgames.transports.tournaments import TournamentListing

log = logging.getLogger(__name__)

_MOST_SERVERS = 32
_MOST_PER_HOST = 8
_TIMEOUT_S = 5.0
_CATCH_UP_S = 1.5
_REST_S = 10.0
_MOST_RESTING = 256


class NearbyTransport(PeerTransport):
    traits = Traits(peer_to_peer=True, lists_servers=True)

    def __init__(self, address: Address) -> None:
        super().__init__(LanCarrier(address))
        self.discovery.on_server = self._on_server
        self._servers: dict[str, tuple[str, ServerTransport]] = {}
        """By key, with the host at which each was heard."""
        self._resting: dict[tuple[ServerBeacon, str], float] = {}
        """Until when not to call again where a call has failed."""
        self._failed: set[str] = set()
        self._answered: set[str] = set()
        self._following = Tasks()
        self._closed = False
        self._secret: bytes | None = None
        self._player = ""

    def identify(self, secret: bytes) -> None:
        self._secret = secret

    def appear(self, name: str) -> None:
        self._player = name
        for _host, server in self._servers.values():
            server.appear(name)

    def notices(self) -> AsyncIterator[tuple[ServerNotices, ...]]:
        return self.discovery.changes.values(
            lambda: tuple(one for _host, s in self._servers.values() for one in s.current_notices())
        )

    def tournaments(self) -> AsyncIterator[tuple[TournamentListing, ...]]:
        return self.discovery.changes.values(
            lambda: tuple(t for _host, s in self._servers.values() for t in s.current_tournaments())
        )

    async def catch_up(self) -> None:
        await super().catch_up()
        # One that a firewall hides must not hold up every look at the list.
        servers = (s for key, (_host, s) in self._servers.items() if key not in self._failed)
        if waits := [server.catch_up() for server in servers]:
            with suppress(TimeoutError):
                async with asyncio.timeout(_CATCH_UP_S):
                    await asyncio.gather(*waits, return_exceptions=True)

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        return self.discovery.changes.values(self._current)

    def servers(self) -> AsyncIterator[dict[str, str]]:
        return self.discovery.changes.values(
            lambda: {self._servers[key][1].address: key for key in self._answered}
        )

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        if isinstance(target, NewSession) or not target.address:
            return await super().open(target, me, password=password, copy=copy)
        for _host, server in self._servers.values():
            if server.address == target.address:
                return await server.open(target, me, password=password, copy=copy)
        raise refusals.no_such_session(target.name)

    async def aclose(self) -> None:
        self._closed = True
        await self._following.aclose()
        await super().aclose()

    def _current(self) -> tuple[Listing, ...]:
        listings = self.discovery.directory.listings()
        if not self._servers:
            return listings
        served = (one for _host, server in self._servers.values() for one in server.current())
        return tuple(sorted((*listings, *served), key=lambda one: (one.name.casefold(), one.name)))

    def _on_server(self, beacon: ServerBeacon, origin: Origin) -> None:
        hosts = [host for host, _server in self._servers.values()]
        crowded = len(hosts) >= _MOST_SERVERS or hosts.count(origin.host) >= _MOST_PER_HOST
        resting = time.monotonic() < self._resting.get((beacon, origin.host), 0)
        if self._closed or crowded or resting or beacon.key in self._servers:
            return
        # A lobby that hears of no server lists sessions sooner without the handshake loaded.
        from qtgames.transports.server.transport import ServerTransport

        address = Address("qtgames", origin.host, beacon.port)
        server = ServerTransport(address, timeout_s=_TIMEOUT_S, key=beacon.key)
        if self._secret is not None:
            server.identify(self._secret)
        server.appear(self._player)
        self._servers[beacon.key] = origin.host, server
        self._following.start(self._follow(beacon, origin.host, server))

    async def _follow(self, beacon: ServerBeacon, host: str, server: ServerTransport) -> None:
        """Until the link is lost. The next beacon then says whether and where to call again."""
        try:
            with suppress(ClassPasswordNeeded, Dismissed):  # The lobby says so, and it tries on.
                await server.start()
            self._failed.discard(beacon.key)
            self._answered.add(beacon.key)
            async for *_shown, trouble in server.changes.values(
                lambda: (
                    server.current(),
                    server.current_notices(),
                    server.current_tournaments(),
                    server.trouble,
                )
            ):
                if trouble is not None and not server.kept_out:
                    break
                self.discovery.changes.notify()
        except Error as error:
            log.debug("An announced server is of no use: %s", error)
            if len(self._resting) >= _MOST_RESTING:
                self._resting.clear()
                self._failed.clear()
            self._resting[beacon, host] = time.monotonic() + _REST_S
            self._failed.add(beacon.key)
        finally:
            del self._servers[beacon.key]
            self._answered.discard(beacon.key)
            self.discovery.changes.notify()
            await server.aclose()
