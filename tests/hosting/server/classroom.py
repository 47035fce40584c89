"""Ms Lee's server, and people who each call it from a computer of their own."""

from contextlib import AsyncExitStack, asynccontextmanager
from hashlib import sha256

from qtgames.client.connection import LobbyConnection
from qtgames.client.transcript import Notice
from tests.contract.club import SESSION
from tests.hosting.server.callers import server_in
from tests.waiting import until

OWNER = "Ms Lee"


class Classroom:
    def __init__(self, server, stack):
        self.server, self.moderation, self.stack = server, server.moderation, stack

    async def lobby(self, name, *, computer=None, source="", password=""):
        """The owner's computer is the test's home folder. A ``source`` is never dialled."""
        transport = self.server.transport(source=source, password=password)
        computer = computer or name
        secret = b"" if computer == OWNER else sha256(computer.encode()).digest()
        connection = LobbyConnection(self.server.own_address, transport, secret=secret)
        connection.appear(name)
        return await self.stack.enter_async_context(connection)

    async def create(self, name, game="gomoku", *, secure="", **how):
        lobby = await self.lobby(name, **how)
        return await lobby.create(SESSION, name, game=game, password=secure, options={})

    async def join(self, name, *, secure="", watch=False, **how):
        lobby = await self.lobby(name, **how)
        return await lobby.join(SESSION, name, password=secure, watch=watch)

    async def person(self, name):
        present = self.server.people.present
        return await until(lambda: next((one for one in present() if one.name == name), None))


@asynccontextmanager
async def classroom(folder, **config):
    async with server_in(folder, **{"owner": OWNER, **config}) as server, AsyncExitStack() as stack:
        yield Classroom(server, stack)


def notices(member):
    return [line for line in member.transcript if isinstance(line, Notice)]
