"""An encrypted, ordered stream of messages. Any frame that fails to decrypt ends it for good.

A frame decrypts to nothing (a heartbeat), or to one byte that says whether more of the message
follows, and then the next part of the message.
"""

import time
from typing import Protocol

from qtgames.common import limits
from qtgames.net.framing import FRAME_BYTES, Frames, LinkError, frame

HEARTBEAT_S = 0.9
_BEAT_S = 0.5
_LAST, _MORE = b"\0", b"\1"
_TAG_BYTES = 16
_PART_BYTES = FRAME_BYTES - _TAG_BYTES - len(_LAST)


class Cipher(Protocol):
    def encrypt(self, data: bytes) -> bytes: ...
    def decrypt(self, data: bytes) -> bytes: ...


class Link:
    """Its owner calls ``beat`` twice a second, and keeps a task waiting in ``receive``."""

    def __init__(self, frames: Frames, cipher: Cipher, remote_key: str, version: int) -> None:
        self.remote_key = remote_key
        self.version = version
        """The highest that both ends speak. Send only the kinds of message that it has."""
        self.wire = frames.wire
        self.silence_s = limits.LINK_SILENCE_S
        self._frames = frames
        self._cipher = cipher
        self._heard_s = self._sent_s = time.monotonic()
        self._closed = False

    def send(self, message: bytes) -> None:
        if len(message) > limits.MESSAGE_BYTES:
            self.close()
            return
        for start in range(0, len(message) or 1, _PART_BYTES):
            end = start + _PART_BYTES
            self._write((_MORE if end < len(message) else _LAST) + message[start:end])

    async def receive(self) -> bytes:
        """The next message. Raises ``LinkError``."""
        message = bytearray()
        while True:
            part = await self._read(FRAME_BYTES)
            if len(message) + len(part) - 1 > limits.MESSAGE_BYTES:
                raise self._fail("a message is over the limit of 1 MiB")
            message += part[1:]
            if part[:1] == _LAST:
                return bytes(message)

    async def confirm(self) -> None:
        """Exchange one heartbeat, which proves that both ends hold the same keys."""
        self._write(b"")
        self._heard_s = float("inf")  # The handshake has a time limit of its own.
        if await self._read(limits.HANDSHAKE_BYTES):
            raise self._fail("the first frame was not a heartbeat")

    def beat(self, now_s: float, *, early: bool = False) -> None:
        """``early`` sends now a heartbeat that would be due at the next call."""
        if now_s - self._heard_s > self.silence_s:
            self.close()
        elif now_s - self._sent_s >= HEARTBEAT_S - (_BEAT_S if early else 0):
            self._write(b"")

    def close(self) -> None:
        self._closed = True
        self.wire.close()

    def _write(self, plain: bytes) -> None:
        self._sent_s = time.monotonic()
        self.wire.write(frame(self._cipher.encrypt(plain)))

    async def _read(self, most: int) -> bytes:
        sealed = await self._frames.next(most)
        now_s = time.monotonic()
        # After this process has slept, what waited in the buffer is out of date: the other end
        # gave the link up long ago, and has sent its requests elsewhere.
        if self._closed or now_s - self._heard_s > self.silence_s:
            raise self._fail("the link fell silent")
        self._heard_s = now_s
        try:
            return self._cipher.decrypt(sealed)
        except Exception:
            raise self._fail("a frame did not decrypt") from None

    def _fail(self, why: str) -> LinkError:
        self.close()
        return LinkError(why)
