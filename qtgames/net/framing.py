"""The hello that opens every link and beacon, and the length-prefixed frames that follow it."""

import asyncio
import struct

from qtgames.net.wire import Wire

MAGIC = b"QTGM"
LOWEST_VERSION = 1
HIGHEST_VERSION = 2

_HELLO = struct.Struct(">4sHH")
HELLO = _HELLO.pack(MAGIC, LOWEST_VERSION, HIGHEST_VERSION)
"""Its layout never changes, so that any two versions can tell which is the older."""
DATAGRAM_HELLO = _HELLO.pack(MAGIC, 1, 1)
"""Datagrams are for everyone who hears them, and have not changed since version 1."""

FRAME_BYTES = 65_535
_FRAMES_PER_TURN = 32


class LinkError(Exception):
    """The link has ended, or never came up. The text is for the log."""


def versions(hello: bytes) -> tuple[int, int] | None:
    """The lowest and highest version that a hello offers; None if it is no hello."""
    if len(hello) != _HELLO.size or not hello.startswith(MAGIC):
        return None
    _magic, lowest, highest = _HELLO.unpack(hello)
    return lowest, highest


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(2, "big") + payload


class Frames:
    """Reads a wire frame by frame."""

    def __init__(self, wire: Wire) -> None:
        self.wire = wire
        self._buffer = bytearray()
        self._count = 0

    async def exactly(self, size: int) -> bytes:
        await self._fill(size)
        data = bytes(self._buffer[:size])
        del self._buffer[:size]
        return data

    async def next(self, most: int = FRAME_BYTES) -> bytes:
        self._count += 1
        if self._count % _FRAMES_PER_TURN == 0 and self._buffer:
            await asyncio.sleep(0)  # A sender who floods must not keep the others waiting.
        await self._fill(2)
        size = int.from_bytes(self._buffer[:2], "big")
        if size > most:
            raise LinkError(f"a frame of {size} bytes is over the limit of {most}")
        return (await self.exactly(2 + size))[2:]

    async def _fill(self, size: int) -> None:
        while len(self._buffer) < size:
            data = await self.wire.read()
            if not data:
                raise LinkError("the other end closed the connection")
            self._buffer += data
