"""The general transports. Each gives an address that works for the length of one test."""

from contextlib import asynccontextmanager

from qtgames.hosting.server.server import Server, ServerConfig
from tests.transports.nats.brokers import new_room


@asynccontextmanager
async def local(folder):
    yield "local"


@asynccontextmanager
async def p2p(folder):
    yield "p2p"


@asynccontextmanager
async def server(folder):
    async with Server(ServerConfig(port=0, data=folder / "server")) as running:
        yield str(running.own_address)


@asynccontextmanager
async def nats(folder):
    yield new_room()


TRANSPORTS = {"local": local, "p2p": p2p, "server": server, "nats": nats}
