"""From a wire to a link: Noise XX, keyed by SPAKE2 on the password if the session has one.

    both      hello: magic, lowest and highest version
    dialler   LinkRequest: which session, and its SPAKE2 message
    answerer  Reply: its SPAKE2 message, or why not
    both      the three Noise messages, with all of the above as their prologue
    both      one encrypted heartbeat

With ``psk0`` a wrong password shows at the first Noise message, which the answerer meets with an
empty frame. A caller that gets an exception closes the wire.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec import Meta, Struct, msgpack

from qtgames.common import limits
from qtgames.net import framing
from qtgames.net.framing import HELLO, Frames, LinkError, frame
from qtgames.net.keys import fingerprint
from qtgames.net.link import Link
from qtgames.net.password_guesses import PasswordGuesses
from qtgames.net.wire import Wire

_Short = Annotated[str, Meta(max_length=64)]


class BadPassword(LinkError):
    """The two ends do not share a password."""


class UnknownSession(LinkError):
    """The other end does not serve that session."""


class Busy(LinkError):
    """The session has had too many password guesses lately."""


class OtherVersion(LinkError):
    def __init__(self, *, theirs_is_newer: bool) -> None:
        super().__init__("the two ends share no version")
        self.theirs_is_newer = theirs_is_newer


class LinkRequest(Struct, frozen=True):
    room: _Short
    """Which session; empty for a server's lobby."""
    to: _Short = ""
    """Which member, where one process has several."""
    instance: _Short = ""
    """The dialler's instance of the session, as in its beacon."""


class _Opening(Struct, frozen=True):
    knock: LinkRequest
    spake: bytes


class _Reply(Struct, frozen=True):
    spake: bytes = b""
    refusal: _Short = ""


_REFUSALS = {"no-such-room": UnknownSession, "busy": Busy, "password": BadPassword}


@dataclass(frozen=True, slots=True)
class Credentials:
    private_key: bytes
    password: bytes | None = None
    """Stretched. With one, there is no way to an open link."""
    guesses: PasswordGuesses | None = None
    on_miss: Callable[[str], None] | None = None
    """Told the source of each charged handshake that did not succeed."""


async def dial(wire: Wire, request: LinkRequest, mine: Credentials) -> Link:
    """Raises ``LinkError``. The caller checks ``remote_key`` before sending anything."""
    async with _bounded():
        frames = Frames(wire)
        theirs = await _exchange_hellos(frames)
        async with _charged(mine, wire, refunded=(UnknownSession, Busy)):
            spake = _spake(mine, dialler=True)
            opening = frame(msgpack.encode(_Opening(request, spake.start() if spake else b"")))
            wire.write(opening)
            answer = await frames.next(limits.HANDSHAKE_BYTES)
            reply = msgpack.decode(answer, type=_Reply)
            if reply.refusal:
                raise _REFUSALS.get(reply.refusal, LinkError)(f"refused: {reply.refusal!r}")
            key = spake.finish(reply.spake) if spake else None
            noise = _noise(mine, key, HELLO + theirs + opening + frame(answer), dialler=True)
            state = noise.noise_protocol.handshake_state
            wire.write(frame(bytes(noise.write_message())))
            second = await frames.next(limits.HANDSHAKE_BYTES)
            if not second and spake:
                raise BadPassword("the other end has another password")
            _read(noise, second)
            remote_key = fingerprint(state.rs.public_bytes)
            wire.write(frame(bytes(noise.write_message())))
            return await _confirmed(frames, noise, remote_key, theirs)


async def answer(wire: Wire, credentials_for: Callable[[LinkRequest], Credentials | None]) -> Link:
    """``credentials_for`` gives None if the session that is asked for is not here."""
    async with _bounded():
        frames = Frames(wire)
        theirs = await _exchange_hellos(frames)
        opened = await frames.next(limits.HANDSHAKE_BYTES)
        opening = msgpack.decode(opened, type=_Opening)
        mine = credentials_for(opening.knock)
        if mine is None or (opening.spake and not mine.password):
            raise _refuse(wire, "no-such-room")
        if mine.password and not opening.spake:
            raise _refuse(wire, "password")
        async with _charged(mine, wire, refuse=True):
            spake = _spake(mine, dialler=False)
            reply = frame(msgpack.encode(_Reply(spake.start() if spake else b"")))
            wire.write(reply)
            key = spake.finish(opening.spake) if spake else None
            noise = _noise(mine, key, theirs + HELLO + frame(opened) + reply, dialler=False)
            first = await frames.next(limits.HANDSHAKE_BYTES)
            try:
                _read(noise, first)
            except Exception:
                if not spake:
                    raise
                wire.write(frame(b""))
                raise BadPassword("the other end has another password") from None
            wire.write(frame(bytes(noise.write_message())))
            # The library forgets the remote key as the last message is read.
            state = noise.noise_protocol.handshake_state
            _read(noise, await frames.next(limits.HANDSHAKE_BYTES))
            return await _confirmed(frames, noise, fingerprint(state.rs.public_bytes), theirs)


@asynccontextmanager
async def _bounded() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(limits.HANDSHAKE_S):
            yield
    except LinkError:
        raise
    except Exception as error:  # The libraries raise assorted types on bad input.
        raise LinkError(f"the handshake failed: {error!r}") from None


@asynccontextmanager
async def _charged(
    mine: Credentials,
    wire: Wire,
    *,
    refuse: bool = False,
    refunded: tuple[type[LinkError], ...] = (),
) -> AsyncIterator[None]:
    """``refunded`` are refusals that come before anything keyed is sent, and so test no guess."""
    if mine.password is None or mine.guesses is None:
        yield
        return
    if not mine.guesses.charge(wire.source, time.monotonic()):
        raise _refuse(wire, "busy") if refuse else Busy("no guesses are left")
    try:
        yield
    except refunded:
        mine.guesses.adjust(wire.source, time.monotonic(), +1)
        raise
    except BaseException:
        if mine.on_miss is not None:
            mine.on_miss(wire.source)
        raise
    mine.guesses.adjust(wire.source, time.monotonic(), +1)


def _refuse(wire: Wire, refusal: str) -> LinkError:
    wire.write(frame(msgpack.encode(_Reply(refusal=refusal))))
    return _REFUSALS[refusal](f"refused: {refusal}")


async def _exchange_hellos(frames: Frames) -> bytes:
    frames.wire.write(HELLO)
    theirs = await frames.exactly(len(HELLO))
    _agreed_version(theirs)
    return theirs


def _agreed_version(their_hello: bytes) -> int:
    """The highest that both speak. The hellos are in the prologue, so nobody can lower it."""
    offered = framing.versions(their_hello)
    if offered is None:
        raise LinkError("the other end is not qtgames")
    lowest, highest = offered
    if lowest > framing.HIGHEST_VERSION or highest < framing.LOWEST_VERSION:
        raise OtherVersion(theirs_is_newer=lowest > framing.HIGHEST_VERSION)
    return min(highest, framing.HIGHEST_VERSION)


def _spake(mine: Credentials, *, dialler: bool) -> Any:
    """None without a password. The library computes on import, so an open session goes without."""
    if not mine.password:
        return None
    from spake2 import SPAKE2_A, SPAKE2_B

    return (SPAKE2_A if dialler else SPAKE2_B)(mine.password)


def _noise(mine: Credentials, key: bytes | None, prologue: bytes, *, dialler: bool) -> Any:
    from noise.connection import Keypair, NoiseConnection  # A new table opens sooner without it.

    pattern = "XX" if key is None else "XXpsk0"
    noise = NoiseConnection.from_name(f"Noise_{pattern}_25519_ChaChaPoly_SHA256".encode())
    if dialler:
        noise.set_as_initiator()
    else:
        noise.set_as_responder()
    if key is not None:
        noise.set_psks(psk=key)
    noise.set_prologue(prologue)
    noise.set_keypair_from_private_bytes(Keypair.STATIC, mine.private_key)
    noise.start_handshake()
    return noise


def _read(noise: Any, message: bytes) -> None:
    if noise.read_message(message):
        raise LinkError("a handshake message carried a payload")


async def _confirmed(frames: Frames, noise: Any, remote_key: str, their_hello: bytes) -> Link:
    link = Link(frames, noise, remote_key, _agreed_version(their_hello))
    await link.confirm()
    return link
