"""Scripted peers on raw sockets, standing in for other people's programs."""

import asyncio
from contextlib import AsyncExitStack, suppress

import pytest

from qtgames.client.connection import LobbyConnection
from qtgames.transports.address import parse_address
from tests.waiting import PATIENCE_S, until

HOST = "127.0.0.1"


class Peer:
    def __init__(self, reader, writer):
        self._reader, self._writer = reader, writer

    def send(self, text):
        self._writer.write(text.encode())

    async def line(self):
        """Empty once the other side has closed."""
        with suppress(ConnectionError):
            line = await asyncio.wait_for(self._reader.readline(), PATIENCE_S)
            assert line == b"" or (line.endswith(b"\n") and b"\r" not in line)
            return line.decode("ascii").removesuffix("\n")
        return ""

    async def expect(self, *lines):
        assert [await self.line() for _line in lines] == list(lines)

    async def ask(self, line):
        self.send(f"{line}\n")
        return await self.line()

    def close(self):
        self._writer.close()


class Door:
    def __init__(self, port, callers):
        self.port, self._callers = port, callers

    async def caller(self):
        return await asyncio.wait_for(self._callers.get(), PATIENCE_S)


class Lab(AsyncExitStack):
    """Closes all that it opened, peers first so that nobody waits for their answer."""

    def __init__(self):
        super().__init__()
        self._peers = []

    async def __aexit__(self, *exception):
        for peer in self._peers:
            peer.close()
        await super().__aexit__(*exception)
        await asyncio.sleep(0)

    def _peer(self, reader, writer):
        self._peers.append(Peer(reader, writer))
        return self._peers[-1]

    async def call(self, port):
        return self._peer(*await asyncio.open_connection(HOST, int(port)))

    async def door(self, greeting=""):
        callers = asyncio.Queue()

        def accept(reader, writer):
            writer.write(greeting.encode())
            callers.put_nowait(self._peer(reader, writer))

        server = await asyncio.start_server(accept, HOST, 0)
        self.callback(server.close)
        return Door(server.sockets[0].getsockname()[1], callers)

    async def serve(self, start, **options):
        listener = await start(HOST, 0, **options)
        self.push_async_callback(listener.aclose)
        return listener

    async def join(self, address, name="Alice", transport=None):
        connection = await self.enter_async_context(
            LobbyConnection(parse_address(address), transport)
        )
        return await connection.join("any name", name, password="")


@pytest.fixture
async def lab():
    async with Lab() as opened:
        yield opened


async def offered(member, *moves):
    await until(lambda: [choice.move for choice in member.status.choices] == list(moves))


async def play(member, move):
    await until(lambda: member.view.turn == member.view.me)
    await member.play(move)


def notices(member):
    return "\n".join(line.text for line in member.transcript)
