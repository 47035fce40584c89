"""Light tic-tac-toe clients for the server's benchmark.

They use the real channel, so links, heartbeats and reconnecting are the product's. In place of a
replica each keeps only what it needs to make the next move of a drawn game.
"""

import asyncio
import os
import time
from random import Random

from qtgames.games.catalogue import load_game
from qtgames.games.options import default_options
from qtgames.games.values import Phase
from qtgames.net.handshake import Credentials
from qtgames.net.keys import key_of
from qtgames.session.actions import Move, Start
from qtgames.session.changes import Played, Rearranged
from qtgames.session.messages import Event, Hello, Refusal, Request, Snapshot, Status
from qtgames.session.state import Stamp, new_session_state
from qtgames.transports.base import NewSession
from qtgames.transports.listing import Listing
from qtgames.transports.server.channel import ServerChannel

GAME = load_game("tictactoe")
DRAW = ("a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3", "c3")


class Tally:
    def __init__(self):
        self.start_afresh()

    def start_afresh(self):
        self.latencies_s = []
        self.refused = self.missed = self.dropped = self.lost = 0


class Client:
    def __init__(self, pair, name):
        self.pair, self.name, self.private_key = pair, name, os.urandom(32)
        self.key = key_of(self.private_key)
        self.in_step = self.opens = False
        self.copy, self.stamp = None, Stamp(0, 0)
        self.seq = self.ply = self.number = 0

    async def enter(self, dialler, target):
        mine = Credentials(self.private_key)
        self.channel = ServerChannel(dialler, target, mine, lambda: self.copy)
        await self.channel.open()
        while not self.in_step:
            self.hear(await self.channel.receive())
        self.task = asyncio.create_task(self.listen())

    async def listen(self):
        while True:
            self.hear(await self.channel.receive())

    def ask(self, action):
        self.number += 1
        self.channel.send(Request(self.number, action))

    def hear(self, message):
        match message:
            case Event(seq, changes):
                self.seq = seq
                for change in changes:
                    if isinstance(change, Played | Rearranged):
                        self.advance(change)
            case Snapshot(_greeting, copy):
                self.pair.tally.lost += copy.stamp.changes < self.stamp.changes
                self.copy, self.seq, self.stamp, self.in_step = copy, copy.seq, copy.stamp, True
                self.adopt(copy.state)
                self.pair.sent_s = None
                self.pair.next_game_if_due()
            case Status(linked=True):
                self.channel.send(Hello(self.name, bytes(32), int(self.key[:8], 16), 0))
            case Status():
                self.pair.tally.dropped += self.in_step
                self.in_step = False
            case Refusal():
                self.pair.tally.refused += 1
                self.pair.sent_s = None

    def advance(self, change):
        self.stamp = Stamp(change.reign, self.stamp.changes + 1)
        if isinstance(change, Rearranged):
            self.adopt(change.state)
        else:
            self.ply += 1
            self.pair.seen()

    def adopt(self, state):
        self.opens = state.phase is not Phase.WAITING and state.players[0].key == self.key
        self.ply = len(state.placed)


class Pair:
    """One session, which makes a move each second."""

    def __init__(self, number, tally):
        self.name, self.tally, self.rng = f"Table {number}", tally, Random(number)
        self.host, self.guest = Client(self, "Ann"), Client(self, "Ben")
        self.sent_s = self.timer = None
        self.moves = 0

    @property
    def in_step(self):
        return self.host.in_step and self.guest.in_step and self.host.seq == self.guest.seq

    async def enter(self, dialler):
        copy = new_session_state(GAME, self.name, default_options(GAME), 0, self.rng)
        await self.host.enter(dialler, NewSession(copy))
        await self.guest.enter(dialler, Listing(self.name, GAME.id, False, 1, 1))

    def play(self):
        self.due_s = time.monotonic() + self.rng.random()
        self.timer = asyncio.get_running_loop().call_at(self.due_s, self.move)

    def move(self):
        self.due_s += 1
        self.timer = asyncio.get_running_loop().call_at(self.due_s, self.move)
        host, ply = self.host, self.host.ply
        if not self.in_step or self.sent_s is not None or ply == len(DRAW):
            self.tally.missed += 1
            return
        mover = host if host.opens == (ply % 2 == 0) else self.guest
        self.sent_s = time.perf_counter()
        mover.ask(Move(DRAW[ply], mover.stamp, mover.seq))

    def seen(self):
        """A move is timed from its sending until both players have it."""
        if self.sent_s is not None and self.host.stamp == self.guest.stamp:
            self.tally.latencies_s.append(time.perf_counter() - self.sent_s)
            self.sent_s = None
            self.moves += 1
            self.next_game_if_due()

    def next_game_if_due(self):
        if self.host.ply == len(DRAW) and self.host.in_step and self.guest.in_step:
            self.host.ask(Start())

    async def leave(self):
        if self.timer is not None:
            self.timer.cancel()
        for client in (self.host, self.guest):
            client.task.cancel()
            await client.channel.aclose()
