"""Streams of bytes to members who cannot be reached directly. No socket and no clock.

Each member tells its neighbours whom it is linked to. Two who have a neighbour in common and no
link open a stream through it, and run their ordinary encrypted link on that. Such a link carries
streams in its turn, so any chain of members will do.

The member in the middle keeps nothing: it passes each piece straight to the other link, whose own
backlog is bounded. A stream ends with either of its links.
"""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from qtgames.common import limits
from qtgames.games.values import Key
from qtgames.session.codec import Decoder, encode

DIRECT_FIRST_S = 0.4
"""How long a direct call has to succeed before a way round is tried."""
_RETRY_S = (1.0, 2.0, 5.0, 10.0)
_MOST_STREAMS = limits.PEER_MEMBERS**2 // 4 + limits.PEER_MEMBERS
"""On one link: enough for the only link between two halves of a full session."""

_HEADER = struct.Struct(">cI")
_NEIGHBOURS, _OPEN, _CALL, _DATA, _CLOSE = b"N", b"O", b"C", b"D", b"X"


class Stream(NamedTuple):
    link: Key
    number: int
    """Odd if the lower key opened it, so that both ends can number their own."""


class StreamEnd(Protocol):
    """This member's own end of a stream."""

    def feed(self, data: bytes) -> None: ...
    def end(self) -> None: ...


class Detour(NamedTuple):
    hops: int
    via: Key
    to: Key


class _Reachability(Struct, frozen=True, array_like=True):
    hops: Annotated[int, Meta(ge=1, le=1_000)]
    older: bool
    """Speaks version 1, and so knows nothing of streams."""


_decode_neighbours = Decoder[dict[Key, _Reachability]](
    Annotated[dict[Key, _Reachability], Meta(max_length=256)]
)


@dataclass(slots=True)
class _LinkState:
    reach: _Reachability
    neighbours: dict[Key, _Reachability] = field(default_factory=dict)
    told: bytes = b""
    streams: dict[int, "Stream | StreamEnd"] = field(default_factory=dict)
    """Where what arrives on each goes."""


@dataclass(slots=True)
class _Attempts:
    due_s: float
    count: int = 0


class Forwarder:
    def __init__(
        self,
        me: Key,
        send: Callable[[Key, bytes], None],
        answer: Callable[[Stream, int, Key], StreamEnd | None],
    ) -> None:
        """``answer`` gets each new stream that ends here, with its hops and whom it is for.

        That is this member, or an older neighbour to be dialled in the ordinary way.
        """
        self._me, self._send, self._answer = me, send, answer
        self._links: dict[Key, _LinkState] = {}
        self._attempts: dict[Key, _Attempts] = {}
        self._opened = 0
        self._changed = False

    def link_up(self, member: Key, *, hops: int, older: bool) -> None:
        self.link_down(member)
        self._links[member], self._changed = _LinkState(_Reachability(hops, older)), True

    def link_down(self, member: Key) -> None:
        if (link := self._links.pop(member, None)) is not None:
            self._changed = True
            for onward in link.streams.values():
                self._end(onward)

    def tick(self, now_s: float) -> list[Detour]:
        """Call twice a second. Returns the streams that this member should open now."""
        if self._changed:
            self._changed = False
            self._tell_neighbours()
        ways: dict[Key, list[Detour]] = {}
        for via, link in self._links.items():
            for to, reach in link.neighbours.items():
                if to not in self._links and to != self._me and (self._me < to or reach.older):
                    ways.setdefault(to, []).append(Detour(link.reach.hops + reach.hops, via, to))
        first = now_s + DIRECT_FIRST_S
        self._attempts = {to: self._attempts.get(to) or _Attempts(first) for to in ways}
        due = []
        for to, attempts in self._attempts.items():
            if attempts.due_s <= now_s:
                due.append(sorted(ways[to])[attempts.count % len(ways[to])])
                attempts.due_s = now_s + _RETRY_S[min(attempts.count, len(_RETRY_S) - 1)]
                attempts.count += 1
        return due

    def open(self, detour: Detour, end: StreamEnd) -> Stream | None:
        return self._open(detour.via, _OPEN, detour.to.encode(), end)

    def write(self, stream: Stream, data: bytes) -> None:
        if stream.link in self._links and stream.number in self._links[stream.link].streams:
            self._send(stream.link, _HEADER.pack(_DATA, stream.number) + data)

    def close(self, stream: Stream) -> None:
        """What was written is still delivered."""
        link = self._links.get(stream.link)
        if link is not None and link.streams.pop(stream.number, None) is not None:
            self._send(stream.link, _HEADER.pack(_CLOSE, stream.number))

    def receive(self, member: Key, message: bytes) -> None:
        """Raises ValueError for bytes that should end the link."""
        if len(message) < _HEADER.size:
            raise ValueError("a stream's message is cut short")
        link, data = self._links[member], message[_HEADER.size :]
        kind, number = _HEADER.unpack_from(message)
        onward = link.streams.get(number)
        if kind == _DATA and onward is not None:
            if isinstance(onward, Stream):
                self.write(onward, data)
            else:
                onward.feed(data)
        elif kind == _CLOSE and onward is not None:
            self._end(link.streams.pop(number))
        elif kind == _NEIGHBOURS:
            link.neighbours = _decode_neighbours(data)
        elif kind in (_OPEN, _CALL):
            if onward is not None or number % 2 != (member < self._me):
                raise ValueError("a stream has a number that is not its opener's to use")
            self._on_new_stream(Stream(member, number), kind, data)

    def _on_new_stream(self, stream: Stream, kind: bytes, data: bytes) -> None:
        link = self._links[stream.link]
        onward: Stream | StreamEnd | None = None
        if len(link.streams) < _MOST_STREAMS:
            if kind == _CALL:
                onward = self._answer(stream, link.reach.hops + int.from_bytes(data[:1]), self._me)
            elif (to := data.decode()) in self._links and to != stream.link:
                if self._links[to].reach.older:
                    onward = self._answer(stream, link.reach.hops, to)
                else:
                    onward = self._open(to, _CALL, bytes([min(255, link.reach.hops)]), stream)
        if onward is None:
            self._send(stream.link, _HEADER.pack(_CLOSE, stream.number))
        else:
            link.streams[stream.number] = onward

    def _open(
        self, member: Key, kind: bytes, data: bytes, onward: "Stream | StreamEnd"
    ) -> Stream | None:
        link = self._links.get(member)
        if link is None or len(link.streams) >= _MOST_STREAMS:
            return None
        self._opened += 1
        number = (2 * self._opened + (self._me < member)) % 2**32
        link.streams[number] = onward
        self._send(member, _HEADER.pack(kind, number) + data)
        return Stream(member, number)

    def _end(self, onward: "Stream | StreamEnd") -> None:
        if isinstance(onward, Stream):
            self.close(onward)
        else:
            onward.end()

    def _tell_neighbours(self) -> None:
        neighbours = encode({member: link.reach for member, link in self._links.items()})
        for member, link in list(self._links.items()):
            if link.told != neighbours and not link.reach.older:
                link.told = neighbours
                self._send(member, _HEADER.pack(_NEIGHBOURS, 0) + neighbours)
