"""People and raw links at a server of the test's own."""

import os
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from qtgames.client.connection import LobbyConnection
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.net import handshake, wire
from qtgames.net.framing import LinkError
from qtgames.session.codec import encode
from qtgames.session.messages import Hello
from qtgames.transports.address import parse_address
from qtgames.transports.server import messages
from qtgames.transports.server.keepalive import KeepAliveLink
from tests.contract.club import SESSION, Club


def server_in(folder, **more):
    return Server(ServerConfig(**{"port": 0, "data": folder / "data", **more}))


@asynccontextmanager
async def club_at(address):
    async with AsyncExitStack() as stack:
        yield Club(str(address), stack)


def venue_at(address):
    return LobbyConnection(parse_address(str(address)))


def banner(session):
    """What a window would show above the board."""
    return session._membership.status.banner


@asynccontextmanager
async def raw_line(port, room=messages.LOBBY):
    stream = await wire.connect("127.0.0.1", port)
    try:
        mine = handshake.Credentials(os.urandom(32))
        line = KeepAliveLink(await handshake.dial(stream, handshake.LinkRequest(room), mine))
        try:
            assert messages.decode_opening(await line.receive()) == messages.Welcome(True)
            yield line
        finally:
            line.close()
    finally:
        stream.close()


@asynccontextmanager
async def raw_member(port, game, copy=None):
    async with raw_line(port, messages.room_of(SESSION, game)) as line:
        line.send(encode(Hello("Mallory", bytes(32), 1, 0, watch=True, copy=copy)))
        yield line


async def hung_up(line):
    with pytest.raises(LinkError, match="closed"):
        while True:
            await line.receive()
