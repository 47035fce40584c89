"""An ordered stream of bytes made of messages that may be lost.

Each segment says how many came before it. Nothing is resent: a gap ends the stream, and the mesh
dials again and resends what matters.
"""

import asyncio
import struct
from collections.abc import Callable

from qtgames.common import limits

CALL, DATA, FINISH, RESET = b"C", b"D", b"F", b"R"
"""A call opens a stream, or checks an open one. It is not counted, and draws empty data."""

HEADER = struct.Struct(">cQ")
_MOST_SEGMENT_BYTES = 64 * limits.KIB


class NatsWire:
    source = ""
    """Anyone can make up a sender, so limits by source would limit nobody."""

    def __init__(
        self,
        publish: Callable[[bytes], None],
        max_payload: Callable[[], int],
        on_end: Callable[[], object],
    ) -> None:
        self.ended = False
        self.received = 0
        self.stirred = asyncio.Event()
        self._publish, self._max_payload, self._on_end = publish, max_payload, on_end
        self._sent = 0
        self._unread = bytearray()
        self._finished = self._theirs_finished = False

    async def read(self) -> bytes:
        while not (self._unread or self.ended or self._theirs_finished):
            self.stirred.clear()
            await self.stirred.wait()
        data = bytes(self._unread)
        self._unread.clear()
        return data

    def write(self, data: bytes) -> None:
        size = min(self._max_payload(), _MOST_SEGMENT_BYTES) - HEADER.size
        for start in range(0, 0 if self._finished else len(data), size):
            self._send(DATA, data[start : start + size])

    def finish(self) -> None:
        self._finished = True
        self._send(FINISH)

    def close(self) -> None:
        self._unread.clear()
        self._send(RESET)
        self._end()

    def call(self) -> None:
        """Shows a gap in either direction now, and not only when more is written."""
        self._send(CALL)

    def take(self, kind: bytes, number: int, data: bytes) -> None:
        if kind == RESET:
            self._end()
        elif number != self.received or len(self._unread) + len(data) > limits.BACKLOG_BYTES:
            self._send(RESET)
            self._end()
        elif kind == CALL:
            self._send(DATA)
        else:
            self.received += 1
            self._theirs_finished |= kind == FINISH
            if kind == DATA and not self._theirs_finished:
                self._unread += data
            self.stirred.set()

    def _send(self, kind: bytes, data: bytes = b"") -> None:
        if not self.ended:
            self._publish(HEADER.pack(kind, self._sent) + data)
            self._sent += kind != CALL

    def _end(self) -> None:
        if not self.ended:
            self.ended = True
            self.stirred.set()
            self._on_end()
