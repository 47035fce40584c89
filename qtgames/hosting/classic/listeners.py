"""The classic servers: tic-tac-toe against the bot, and the Gomoku matchmaker."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from random import Random
from typing import Literal

from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.i18n import _
from qtgames.games.tictactoe.bot import TicTacToeBot
from qtgames.games.tictactoe.rules import TicTacToeState
from qtgames.hosting.classic.bot_matchmaker import BotMatchmaker
from qtgames.net.interfaces import is_loopback
from qtgames.net.wire import TcpWire
from qtgames.transports.classic import sockets
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.matchmaking import MatchmakerServer, MatchQueue
from qtgames.transports.classic.ttt import TttServer

log = logging.getLogger(__name__)

MOST_CALLERS = 400
MOST_FROM_ONE_ADDRESS = 100
"""Room for a classroom behind one router. Loopback is exempt."""

_Attend = Callable[[TcpWire, Tasks], Awaitable[None]]


class ClassicListener:
    port: int

    def __init__(self, attend: _Attend, release: Callable[[], Awaitable[None]] | None) -> None:
        self._attend = attend
        self._release = release
        self._tasks = Tasks()
        self._sources: Counter[str] = Counter()
        self._server: asyncio.Server | None = None

    @property
    def callers(self) -> int:
        """How many are being served now."""
        return self._sources.total()

    async def open(self, bind: str, port: int) -> "ClassicListener":
        self._server = await sockets.listen(bind, port, self._accept)
        self.port = sockets.port_of(self._server)
        return self

    async def aclose(self) -> None:
        server, self._server = self._server, None
        if server is not None:
            server.close()
        await self._tasks.aclose()
        if self._release is not None:
            await self._release()

    def _accept(self, wire: TcpWire) -> None:
        source = wire.source
        crowded = self._sources[source] >= MOST_FROM_ONE_ADDRESS and not is_loopback(source)
        if self._server is None or crowded or self.callers >= MOST_CALLERS:
            log.info(_("{peer} was turned away: there are too many callers.").format(peer=source))
            wire.close()
            return

        async def attend() -> None:
            await self._attend(wire, self._tasks)

        def part(_task: object) -> None:
            wire.close()
            self._sources -= Counter([source])

        self._sources[source] += 1
        self._tasks.start(attend()).add_done_callback(part)


async def serve_ttt(bind: str, port: int) -> ClassicListener:
    """Play every caller with the hard bot. Port 0 is any free one."""
    bot = TicTacToeBot("hard", Random())
    # This solves the game once and for all, so that no caller's move holds up the loop.
    await asyncio.to_thread(bot.place, TicTacToeState())

    async def attend(wire: TcpWire, tasks: Tasks) -> None:
        end = TttServer(time.monotonic())
        connection = ClassicConnection(wire, end, tasks)

        def move() -> None:
            if end.our_turn:
                end.place(bot.place(end.state), time.monotonic())
                connection.flush()

        connection.follow(on_change=move)
        await connection.closed()

    return await ClassicListener(attend, None).open(bind, port)


async def serve_gomoku(
    bind: str, port: int, *, spar: Literal["first", "second"] | None = None
) -> ClassicListener:
    """Pair callers two by two, or each with a bot as Player 1 (``first``) or Player 2."""
    if spar is not None:
        matchmaker = BotMatchmaker()
        attend = matchmaker.as_player_1 if spar == "first" else matchmaker.as_player_2
        return await ClassicListener(attend, matchmaker.aclose).open(bind, port)
    queue = MatchQueue()
    connections: dict[MatchmakerServer, ClassicConnection[MatchmakerServer]] = {}

    def pair() -> None:
        for caller in queue.pair(time.monotonic()):
            if caller in connections:
                connections[caller].flush()

    async def queue_up(wire: TcpWire, tasks: Tasks) -> None:
        caller = queue.admit(wire.source, wire.own_address, time.monotonic())
        connections[caller] = connection = ClassicConnection(wire, caller, tasks)
        try:
            connection.follow(on_change=pair)
            await connection.closed()
        finally:
            del connections[caller]

    return await ClassicListener(queue_up, None).open(bind, port)
