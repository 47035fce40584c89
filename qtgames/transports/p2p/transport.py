"""The peer-to-peer transport, on any carrier."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Tasks
from qtgames.games.catalogue import load_game
from qtgames.net.beacons import Beacon
from qtgames.net.framing import LinkError
from qtgames.net.wire import Wire
from qtgames.session.state import SessionState
from qtgames.transports.base import EVERY_FEATURE, BaseTransport, Channel, NewSession, Traits
from qtgames.transports.listing import Listing
from qtgames.transports.open_lobbies import OpenLobbies
from qtgames.transports.p2p.carrier import Carrier
from qtgames.transports.p2p.discovery import Discovery

if TYPE_CHECKING:
    from qtgames.storage.identity import Identity
    from qtgames.transports.p2p.channel import PeerChannel

log = logging.getLogger(__name__)

_MOST_HANDSHAKES = 256
_MOST_HANDSHAKES_PER_SOURCE = 64


class PeerTransport(BaseTransport):
    features = EVERY_FEATURE

    def __init__(self, carrier: Carrier) -> None:
        self.discovery = Discovery(carrier)
        self.discovery.on_news = self._on_news
        self.discovery.on_tick = self._on_tick
        self._carrier = carrier
        self._port: int | None = None
        self._listening = asyncio.Lock()
        self._channels: dict[str, PeerChannel] = {}
        self._answering = Tasks()
        self._callers: set[Wire] = set()
        self._sources = Counter[str]()

    @property
    def traits(self) -> Traits:
        return super().traits._replace(peer_to_peer=True)

    @property
    def open_lobbies(self) -> OpenLobbies:
        return self.discovery.lobbies

    async def start(self) -> None:
        await self.discovery.start()

    async def catch_up(self) -> None:
        await self.discovery.catch_up()

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        return self.discovery.changes.values(self.discovery.directory.listings)

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        # A lobby lists sessions sooner without the referee and the handshake loaded.
        from qtgames.net.keys import stretch
        from qtgames.transports.p2p.channel import PeerChannel
        from qtgames.transports.referee_runner import listing_of

        if isinstance(target, NewSession):
            game, most = load_game(target.copy.game), limits.PEER_MEMBERS
            session = listing_of(game, target.copy, secure=bool(password), max_members=most)
        else:
            session = target
        stretched = await stretch(password, session.game, session.name) if session.secure else None
        async with self._listening:
            if self._port is None:
                self._port = await self._carrier.listen(self._accept)
        channel = self._channels[me.key] = PeerChannel(
            session,
            me,
            stretched,
            copy,
            self._carrier,
            self.discovery,
            self._port,
            self._accept,
            joining=isinstance(target, Listing),
        )
        if isinstance(target, NewSession):
            channel.dial()
            return channel
        try:
            await channel.reach()
        except BaseException:
            await channel.aclose()
            raise
        return channel

    async def aclose(self) -> None:
        self.discovery.close()
        await self._answering.aclose()
        for wire in self._callers:
            wire.close()
        await self._carrier.aclose()

    def _on_news(self, beacon: Beacon) -> None:
        for channel in self._channels.values():
            if channel.concerns(beacon):
                channel.dial()

    def _on_tick(self, now_s: float, beaconing: bool) -> None:
        for key, channel in list(self._channels.items()):
            if channel.closed:
                del self._channels[key]
            else:
                channel.tick(now_s, beaconing)

    def _accept(self, wire: Wire) -> None:
        crowded = wire.source and self._sources[wire.source] >= _MOST_HANDSHAKES_PER_SOURCE
        if crowded or len(self._callers) >= _MOST_HANDSHAKES:
            wire.close()
            return
        self._callers.add(wire)
        self._sources[wire.source] += 1
        self._answering.start(self._answer(wire))

    async def _answer(self, wire: Wire) -> None:
        from qtgames.net import handshake

        called: list[tuple[PeerChannel, handshake.LinkRequest]] = []

        def credentials_for(request: handshake.LinkRequest) -> handshake.Credentials | None:
            channel = self._channels.get(request.to)
            if channel is None or channel.closed or not channel.admits(request):
                return None
            called.append((channel, request))
            return channel.credentials

        kept = False
        try:
            link = await handshake.answer(wire, credentials_for)
            await called[0][0].take(link)
            kept = True
        except LinkError as error:
            log.debug("A call from %s failed: %r", wire.source, error)
            if isinstance(error, handshake.BadPassword):
                called[0][0].mismatched(called[0][1].instance)
        finally:
            self._callers.discard(wire)
            self._sources -= Counter([wire.source])
            if not kept:
                wire.close()
