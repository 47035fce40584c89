"""A server with a tournament, and people who each have a computer of their own."""

import asyncio
import hashlib
from contextlib import AsyncExitStack, suppress

from qtgames.client.connection import LobbyConnection
from qtgames.client.tournaments import Tournaments
from qtgames.common.errors import Error
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.hosting.server.tournaments.folder import Timing
from qtgames.tournament.changes import new_tournament
from qtgames.transports.address import Address
from tests.ports import tcp_port
from tests.waiting import PATIENCE_S, until

FIRST_WINS = ("a1", "b1", "a2", "b2", "a3")
DRAWN = ("b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3")


class Club(AsyncExitStack):
    def __init__(self, data):
        super().__init__()
        self.config = ServerConfig(bind="127.0.0.1", port=tcp_port(), data=data, announce=False)
        self.server, self.id = None, ""
        self.people, self.lobbies = {}, {}
        self.push_async_callback(self.stop)

    async def start(self):
        self.server = Server(self.config)
        await self.server.start()

    async def stop(self):
        if self.server is not None:
            await self.server.stop()
            self.server = None

    async def open(
        self, *names, name="Cup", game="tictactoe", options=None, system="swiss", rounds=0, **timing
    ):
        new = new_tournament(name, game, options, system=system, swiss_rounds=rounds)
        self.id = await self.server.tournaments.create(new, Timing(**timing))
        for person in names:
            await (await self.person(person)).enter(self.id, person)

    async def person(self, name, source=""):
        address = Address("qtgames", "127.0.0.1", self.config.port)
        transport = self.server.transport(source=source) if source else None
        lobby = LobbyConnection(address, transport, secret=hashlib.sha256(name.encode()).digest())
        self.lobbies[name] = await self.enter_async_context(lobby)
        self.people[name] = Tournaments(lobby)
        return self.people[name]

    @property
    def organiser(self):
        return self.server.tournaments.organiser(self.id)

    @property
    def listing(self):
        return next(one for one in self.server.tournaments.listings() if one.id == self.id)

    async def sit(self, name):
        return await self.people[name].sit(self.listing, self.listing.table_of(name), name)

    async def begin(self, *names):
        """Starts the round. Returns the memberships of those, once they are all playing."""
        await self.organiser.start_round()
        members = [await self.sit(name) for name in names]
        await until(lambda: all(member.is_playing for member in members))
        return members

    async def result(self, round=1, table=1):
        return await until(lambda: self.listing.tournament.rounds[round - 1][table - 1].result)


async def play(members, moves):
    for move in moves:
        await until(lambda: len({member.copy.stamp for member in members}) == 1)
        await next(one for one in members if one.view.turn == one.view.me).play(move)


async def play_out(member, choose):
    """Moves whenever it is their turn, through any outage, until the table has no more for them."""
    async with asyncio.timeout(2 * PATIENCE_S):
        while not (member.gone or member.view.over):
            changed, view = member.changes.upcoming(), member.view
            if member.in_step and view.turn == view.me and not view.paused:
                with suppress(Error):
                    await member.play(await choose(view))
            await changed.wait()
    await member.leave()
