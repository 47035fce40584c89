"""A wire that runs through another member."""

import asyncio

from qtgames.common import limits
from qtgames.net.wire import Wire
from qtgames.transports.p2p.forwarding import Forwarder, Stream


class Tunnel:
    source = ""

    def __init__(self, forwarder: Forwarder, hops: int, stream: Stream | None = None) -> None:
        self.hops = hops
        self.stream = stream
        self._forwarder = forwarder
        self._unread = bytearray()
        self._ended = False
        self._news = asyncio.Event()

    # From the forwarder

    def feed(self, data: bytes) -> None:
        self._unread += data
        self._news.set()
        if len(self._unread) > limits.BACKLOG_BYTES:
            self.close()

    def end(self) -> None:
        self.stream, self._ended = None, True
        self._news.set()

    # The wire

    async def read(self) -> bytes:
        while not (self._unread or self._ended):
            self._news.clear()
            await self._news.wait()
        data, self._unread = bytes(self._unread), bytearray()
        return data

    def write(self, data: bytes) -> None:
        if self.stream is not None:
            self._forwarder.write(self.stream, data)

    def finish(self) -> None:
        self.close()

    def close(self) -> None:
        if self.stream is not None:
            self._forwarder.close(self.stream)
        self._unread.clear()
        self.end()


def hops_of(wire: Wire) -> int:
    """How many links its bytes cross."""
    return wire.hops if isinstance(wire, Tunnel) else 1


async def splice(one: Wire, other: Wire) -> None:
    """Pass bytes each way until either wire ends."""

    async def pump(source: Wire, sink: Wire) -> None:
        while data := await source.read():
            sink.write(data)
        sink.close()

    await asyncio.gather(pump(one, other), pump(other, one))
