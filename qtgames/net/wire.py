"""An ordered stream of bytes between two processes, and the TCP kind."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from qtgames.common import limits
from qtgames.net import interfaces


class Wire(Protocol):
    @property
    def source(self) -> str:
        """The other end's address; empty where the carrier has none."""

    async def read(self) -> bytes:
        """The next bytes; empty once the stream has ended, for whatever reason."""

    def write(self, data: bytes) -> None:
        """Never waits or raises. A reader that falls too far behind is cut off."""

    def finish(self) -> None:
        """Tell the other end that nothing follows what has been written."""

    def close(self) -> None:
        """End the stream now, in both directions."""


class TcpWire:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer
        self._finished = False
        self.source: str = (writer.get_extra_info("peername") or ("",))[0]
        self.own_address: str = (writer.get_extra_info("sockname") or ("",))[0]

    async def read(self) -> bytes:
        try:
            return await self._reader.read(64 * limits.KIB)
        except OSError:
            return b""

    def write(self, data: bytes) -> None:
        transport = self._writer.transport
        if not self._finished and not transport.is_closing():
            transport.write(data)
            if transport.get_write_buffer_size() > limits.BACKLOG_BYTES:
                self.close()

    def finish(self) -> None:
        self._finished = True
        with suppress(OSError):
            self._writer.write_eof()

    def close(self) -> None:
        self._writer.transport.abort()


async def connect(address: str, port: int) -> TcpWire:
    """Dial a numeric address. Raises OSError."""
    if not interfaces.permits(address):
        raise OSError(f"{address} is not on an allowed interface")
    return TcpWire(*await asyncio.open_connection(address, port))


async def listen(address: str, port: int, accept: Callable[[TcpWire], None]) -> asyncio.Server:
    """Hand each permitted caller to ``accept``, which must close it in the end. Raises OSError."""

    def on_call(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        wire = TcpWire(reader, writer)
        if interfaces.permits(wire.source):
            accept(wire)
        else:
            wire.close()

    server = await asyncio.start_server(on_call, address, port, backlog=1024, start_serving=False)
    try:
        await server.start_serving()
    except BaseException:  # Two programs can bind one port at once, and only one then listens.
        server.close()
        raise
    return server
