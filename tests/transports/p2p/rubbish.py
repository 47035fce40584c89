"""Valid messages with something wrong in them, and a guest who sends whatever it is given."""

import asyncio
from contextlib import asynccontextmanager, suppress

from msgspec import msgpack

from qtgames.net import handshake, wire
from qtgames.net.framing import LinkError
from qtgames.session.codec import encode
from qtgames.transports.p2p.mesh import _Introduction

ODD_VALUES = (
    *(None, True, -1, 0, 1, 2**53, 2**64 - 1, 0.5, float("nan")),
    *("", "\u202e", "x" * 3_000, b"", b"\xff", [], [[]], [0, 0], {}, {"type": "hello"}),
    *({1: 2}, {(): 1}, msgpack.Ext(5, b"?")),
)


def mutated(value, rng):
    """Plain data with one part replaced, removed or doubled."""
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        changed = value.copy()
        at = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.1:
            del changed[at]
        elif isinstance(value, list) and rng.random() < 0.15:
            changed.append(value[at])
        else:
            changed[at] = mutated(value[at], rng)
        return changed
    return rng.choice(ODD_VALUES)


def damaged(message, rng):
    """The bytes of a message, mutated in structure, or else cut short or scrambled."""
    data = encode(message)
    if (luck := rng.random()) < 0.85:
        return encode(mutated(msgpack.decode(data), rng))
    at = rng.randrange(len(data))
    return data[:at] if luck < 0.9 else data[:at] + rng.randbytes(2) + data[at + 2 :]


def channel_of(session):
    return session._membership._channel


@asynccontextmanager
async def guest_of(session, private_key):
    """A link to an open session's member, and the task that reads it until it ends."""
    channel = channel_of(session)
    line = await wire.connect("127.0.0.1", channel._port)
    reading = None
    try:
        request = handshake.LinkRequest(channel.room, channel._me)
        link = await handshake.dial(line, request, handshake.Credentials(private_key))
        link.send(encode(_Introduction(int.from_bytes(private_key[:6]), 0, ())))
        await link.receive()
        reading = asyncio.ensure_future(_drain(link))
        yield link, reading
    finally:
        line.finish()
        if reading is not None:
            await reading
        line.close()


async def _drain(link):
    with suppress(LinkError):
        while True:
            await link.receive()
