"""A room on a NATS server as a carrier. Under ``qtgames.ROOM``, its subjects are:

    all.FROM          a datagram for everyone
    TO.FROM           a datagram for one carrier
    TO.FROM.STREAMa   a segment for the end that answered
    TO.FROM.STREAMd   a segment for the end that dialled

Every capital stands for hex digits, so nothing that a person types or a stranger sends can become
a wildcard.
"""

import asyncio
import hashlib
import re
import secrets
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from qtgames.net.broadcast import Origin
from qtgames.net.wire import Wire
from qtgames.transports.address import Address
from qtgames.transports.nats.broker import Broker
from qtgames.transports.nats.wire import CALL, HEADER, RESET, NatsWire

_CALL_AGAIN_S = 0.5
_SENDER = re.compile(r"(?:all|[0-9a-f]{16})\.([0-9a-f]{16})(?:\.([0-9a-f]{8}[ad]))?")


def room_subject(room: str) -> str:
    """Letter case and the way that accents were typed make no difference."""
    spelled = unicodedata.normalize("NFC", room.casefold()).encode(errors="replace")
    return f"qtgames.{hashlib.sha256(spelled).hexdigest()[:16]}"


class NatsCarrier:
    def __init__(self, address: Address, timeout_s: float) -> None:
        self._room, self._me = room_subject(address.path), secrets.token_hex(8)
        self._everyone = f"{self._room}.all.{self._me}"
        subjects = (f"{self._room}.all.*", f"{self._room}.{self._me}.>")
        self.broker = Broker(address, subjects, self._everyone, timeout_s)
        self.broker.on_message = self._on_message
        self._hear: Callable[[bytes, Origin], None] = lambda datagram, origin: None
        self._accept: Callable[[Wire], None] | None = None
        self._wires: dict[tuple[str, str], NatsWire] = {}

    async def start(self, hear: Callable[[bytes, Origin], None]) -> None:
        self._hear = hear
        await self.broker.start()

    def announce(self, datagram: bytes) -> None:
        self.broker.publish(self._everyone, datagram)

    def send(self, datagram: bytes, to: Origin) -> None:
        self.broker.publish(f"{self._room}.{to.host}.{self._me}", datagram)

    def ask_afar(self, query: Callable[[], bytes]) -> None:
        """Announcements reach the whole room."""

    async def listen(self, accept: Callable[[Wire], None]) -> int:
        self._accept = accept
        return 0

    async def dial(self, host: str, port: int) -> Wire:
        wire = self._new_wire(host, f"{secrets.token_hex(4)}d")
        try:
            while not wire.stirred.is_set():
                wire.call()
                with suppress(TimeoutError):
                    async with asyncio.timeout(_CALL_AGAIN_S):
                        await wire.stirred.wait()
        except BaseException:
            wire.close()
            raise
        if not wire.received:
            raise ConnectionRefusedError("the call was turned down, or its answer was lost")
        return wire

    def check_wires(self) -> None:
        """Those that lost nothing carry on, and the others end at once."""
        for wire in self._wires.values():
            wire.call()

    async def aclose(self) -> None:
        self._accept = None
        for wire in list(self._wires.values()):
            wire.close()
        await self.broker.aclose()

    def _on_message(self, subject: str, payload: bytes) -> None:
        if not (match := _SENDER.fullmatch(subject, len(self._room) + 1)):
            return
        sender, stream = match.groups()
        if stream is None:
            self._hear(payload, Origin(sender, 0))
        elif len(payload) >= HEADER.size:
            self._on_segment(sender, stream, payload)

    def _on_segment(self, sender: str, stream: str, segment: bytes) -> None:
        kind, number = HEADER.unpack_from(segment)
        if wire := self._wires.get((sender, stream)):
            wire.take(kind, number, segment[HEADER.size :])
        elif (kind, number, stream[-1]) == (CALL, 0, "a") and self._accept is not None:
            wire = self._new_wire(sender, stream)
            wire.take(kind, number, b"")
            self._accept(wire)
        elif kind != RESET:
            self.broker.publish(self._other_end(sender, stream), HEADER.pack(RESET, 0))

    def _new_wire(self, other: str, stream: str) -> NatsWire:
        wire = self._wires[other, stream] = NatsWire(
            partial(self.broker.publish, self._other_end(other, stream)),
            lambda: self.broker.max_payload,
            partial(self._wires.pop, (other, stream)),
        )
        return wire

    def _other_end(self, other: str, stream: str) -> str:
        return f"{self._room}.{other}.{self._me}.{stream[:-1]}{'a' if stream[-1] == 'd' else 'd'}"
