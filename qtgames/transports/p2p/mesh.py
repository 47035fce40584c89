"""The links of one member: at most one to each other member, whichever end dialled.

A link is direct if it can be, and otherwise runs through another member.
"""

import asyncio
import logging
import secrets
import time
from collections.abc import Collection
from typing import Annotated, NamedTuple, Protocol

from msgspec import Meta, Struct

from qtgames.common import limits
from qtgames.games.values import Count, Key
from qtgames.net.beacons import Port
from qtgames.net.framing import LinkError
from qtgames.net.interfaces import is_loopback
from qtgames.net.link import Link
from qtgames.net.password_guesses import PasswordGuesses
from qtgames.session.codec import Decoder, encode
from qtgames.transports.p2p.dialling import Contact, Dialling
from qtgames.transports.p2p.forwarding import Forwarder, Stream
from qtgames.transports.p2p.tunnel import Tunnel, hops_of

log = logging.getLogger(__name__)

MOST_LINKS = limits.PEER_MEMBERS + 16
"""More than the members, so that a latecomer can be told that the session is full."""
_CROSSED_S = 2.0
_PARTING_S = 0.3

# The first byte of each message after the introduction.
_TUPLES, _MISSED_GUESS = b"T", b"G"
_FORWARDING = b"F"
"""From version 2."""


class _Introduction(Struct, frozen=True):
    run: Count
    """Random for each start, to tell a restart from two calls that crossed."""
    port: Port
    others: Annotated[tuple[Contact, ...], Meta(max_length=MOST_LINKS)]


_decode_introduction = Decoder[_Introduction](_Introduction)


class MeshListener(Protocol):
    def link_up(self, member: Key, *, older: bool) -> None: ...
    def link_down(self, member: Key) -> None: ...
    def heard(self, member: Key, message: bytes) -> None:
        """Raises ValueError to end the link."""

    def called(self, tunnel: Tunnel) -> None: ...
    def pass_on(self, tunnel: Tunnel, to: Contact) -> None:
        """The call is for a neighbour who takes only ordinary ones."""


class _Neighbour(NamedTuple):
    link: Link
    contact: Contact
    run: int
    since_s: float


class Mesh:
    def __init__(
        self,
        me: Key,
        port: int,
        listener: MeshListener,
        dialling: Dialling,
        guesses: PasswordGuesses,
    ) -> None:
        self._me, self._port, self._listener = me, port, listener
        self._dialling, self._guesses = dialling, guesses
        self._run = secrets.randbits(48)
        self._neighbours: dict[Key, _Neighbour] = {}
        self.forwarder = Forwarder(me, self._send_forwarding, self._on_stream)
        self._closing = False
        self._all_gone = asyncio.Event()

    @property
    def linked(self) -> Collection[Key]:
        return self._neighbours.keys()

    @property
    def direct(self) -> Collection[Key]:
        return {key for key, one in self._neighbours.items() if hops_of(one.link.wire) == 1}

    def drop(self, member: Key) -> None:
        """Close the link, and do not call back unless a beacon gives cause."""
        if neighbour := self._neighbours.get(member):
            neighbour.link.close()
            self._forget(neighbour.link)
            self._dialling.gone(member)

    def send(self, member: Key, message: bytes) -> None:
        if neighbour := self._neighbours.get(member):
            neighbour.link.send(_TUPLES + message)

    def report_miss(self, source: str) -> None:
        """The allowance of guesses is the session's, so a miss here is charged everywhere."""
        for neighbour in self._neighbours.values():
            neighbour.link.send(_MISSED_GUESS + source.encode())

    def beat(self, now_s: float, *, early: bool) -> None:
        for neighbour in self._neighbours.values():
            neighbour.link.beat(now_s, early=early)

    async def adopt(self, link: Link) -> None:
        """Introduce this member on a new link, and keep it. Raises ``LinkError``."""
        key = link.remote_key
        # When calls cross, the end with the lower key picks one, and speaks only on that.
        deciding = self._me < key
        if not deciding:
            link.send(self._introduction())
        try:
            async with asyncio.timeout(limits.HANDSHAKE_S):
                theirs = _decode_introduction(await link.receive())
        except (TimeoutError, ValueError) as error:
            raise LinkError(f"no introduction: {error!r}") from None
        now_s, old = time.monotonic(), self._neighbours.get(key)
        if self._closing or key == self._me or (not old and len(self._neighbours) >= MOST_LINKS):
            raise LinkError("no room for this link")
        hops = hops_of(link.wire)
        if deciding:
            if old and old.run == theirs.run and not _supersedes(hops, old, now_s):
                raise LinkError("two calls crossed")
            link.send(self._introduction())
        if old:
            old.link.close()
        source = link.wire.source
        self._neighbours[key] = _Neighbour(
            link, Contact(key, source, theirs.port), theirs.run, now_s
        )
        for other in theirs.others if source else ():
            host = source if is_loopback(other.host) else other.host
            self._dialling.remember(other._replace(host=host), now_s)
        if hops == 1:
            self._dialling.succeeded(key)
        self.forwarder.link_up(key, hops=hops, older=link.version < 2)
        self._listener.link_up(key, older=link.version < 2)

    async def serve(self, link: Link) -> None:
        """Read an adopted link until it ends."""
        key = link.remote_key
        try:
            while True:
                message = await link.receive()
                if message[:1] == _TUPLES and not self._closing:
                    self._listener.heard(key, message[1:])
                elif message[:1] == _FORWARDING:
                    self.forwarder.receive(key, message[1:])
                elif message[:1] == _MISSED_GUESS:
                    self._guesses.adjust(message[1:65].decode(), time.monotonic(), -1)
        except LinkError as error:
            log.debug("The link to %s ended: %s", key, error)
        except ValueError as error:
            log.info("Dropped %s, who sent something malformed: %r", key, error)
            self._dialling.shun(key, time.monotonic())
        finally:
            link.close()
            self._forget(link)

    async def aclose(self) -> None:
        # Closing outright could reset the connection, and lose the last words on it.
        self._closing = True
        wires = (neighbour.link.wire for neighbour in self._neighbours.values())
        for wire in sorted(
            wires, key=hops_of, reverse=True
        ):  # Each before the one that carries it.
            wire.finish()
        try:
            async with asyncio.timeout(_PARTING_S):
                if self._neighbours:
                    await self._all_gone.wait()
        except TimeoutError:
            pass
        finally:
            for neighbour in self._neighbours.values():
                neighbour.link.close()

    def _forget(self, link: Link) -> None:
        key = link.remote_key
        if key not in self._neighbours or self._neighbours[key].link is not link:
            return
        contact = self._neighbours.pop(key).contact
        self.forwarder.link_down(key)
        if not self._closing:
            if contact.host:
                self._dialling.remember(contact, time.monotonic())
            self._dialling.failed(key, time.monotonic())
            self._listener.link_down(key)
        elif not self._neighbours:
            self._all_gone.set()

    def _send_forwarding(self, member: Key, message: bytes) -> None:
        self._neighbours[member].link.send(_FORWARDING + message)

    def _on_stream(self, stream: Stream, hops: int, to: Key) -> Tunnel | None:
        if self._closing or (to != self._me and not self._neighbours[to].contact.host):
            return None
        tunnel = Tunnel(self.forwarder, max(2, hops), stream)
        if to == self._me:
            self._listener.called(tunnel)
        else:
            self._listener.pass_on(tunnel, self._neighbours[to].contact)
        return tunnel if tunnel.stream else None

    def _introduction(self) -> bytes:
        others = tuple(one.contact for one in self._neighbours.values() if one.contact.host)
        return encode(_Introduction(self._run, self._port, others))


def _supersedes(hops: int, old: _Neighbour, now_s: float) -> bool:
    """Whether a new link to the same run of a member should take the old one's place."""
    was_direct = hops_of(old.link.wire) == 1
    if was_direct != (hops == 1):
        return not was_direct
    return now_s - old.since_s >= _CROSSED_S
