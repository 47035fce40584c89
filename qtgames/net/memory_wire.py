"""A wire whose two ends are in this process."""

import asyncio

from qtgames.common import limits

_READ_BYTES = 64 * limits.KIB


class MemoryWire:
    _other: "MemoryWire"

    def __init__(self, source: str) -> None:
        self.source = source
        self._unread = bytearray()
        self._arrived = asyncio.Event()
        self._ended = False
        """Nothing more will arrive."""

    @classmethod
    def pair(cls, caller: str, answerer: str) -> tuple["MemoryWire", "MemoryWire"]:
        """The caller's end and the answerer's, each of which sees the other at that address."""
        near, far = cls(answerer), cls(caller)
        near._other, far._other = far, near
        return near, far

    async def read(self) -> bytes:
        while not self._unread and not self._ended:
            self._arrived.clear()
            await self._arrived.wait()
        data = bytes(self._unread[:_READ_BYTES])
        del self._unread[:_READ_BYTES]
        return data

    def write(self, data: bytes) -> None:
        other = self._other
        if not other._ended:
            other._unread += data
            other._arrived.set()
            if len(other._unread) > limits.BACKLOG_BYTES:
                other.close()

    def finish(self) -> None:
        self._other._ended = True
        self._other._arrived.set()

    def close(self) -> None:
        self._unread.clear()
        self.finish()
        self._other.finish()
