"""The transport for ``nats://`` and ``tls://`` addresses."""

import asyncio
import time
from collections.abc import AsyncIterator

from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address
from qtgames.transports.nats.carrier import NatsCarrier
from qtgames.transports.p2p.transport import PeerTransport

FARTHEST_S = 0.45
"""The round trip between the server and the farthest member that a new lobby waits for."""


class NatsTransport(PeerTransport):
    def __init__(self, address: Address) -> None:
        self._nats = NatsCarrier(address, max(1, load_settings().timeout_s))
        super().__init__(self._nats)
        self._broker = self._nats.broker
        self._broker.on_return = self._on_return
        self._answered_by_s = 0.0

    async def start(self) -> None:
        await super().start()
        self._expect_answers()

    async def catch_up(self) -> None:
        """Raises the reason if no server can be reached now."""
        await self._broker.catch_up()
        await asyncio.sleep(self._answered_by_s - time.monotonic())
        await super().catch_up()

    def troubles(self) -> AsyncIterator[str]:
        """Why no server can be reached, now and on each change; empty while all is well."""
        return self._broker.changes.values(lambda: str(self._broker.trouble or ""))

    def _on_return(self) -> None:
        self._nats.check_wires()
        self.discovery.ask()
        self._expect_answers()

    def _expect_answers(self) -> None:
        self._answered_by_s = time.monotonic() + self._broker.round_trip_s + FARTHEST_S
