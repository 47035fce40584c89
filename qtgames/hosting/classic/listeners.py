"""The classic servers: tic-tac-toe against the bot, and the Gomoku matchmaker."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random
from typing import Literal

from qtgames.common.asyncio_helpers import ChangeNotifier, Tasks
from qtgames.common.i18n import _
from qtgames.games.tictactoe.bot import TicTacToeBot
from qtgames.games.tictactoe.rules import TicTacToeState
from qtgames.hosting.classic.bot_matchmaker import BotMatchmaker
from qtgames.hosting.classic.callers import ClassicCaller, Scheme
from qtgames.net.interfaces import is_loopback
from qtgames.net.wire import TcpWire
from qtgames.transports.classic import sockets
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.matchmaking import OFFER_S, MatchmakerServer, MatchQueue
from qtgames.transports.classic.ttt import TttServer

log = logging.getLogger(__name__)

MOST_CALLERS = 400
MOST_FROM_ONE_ADDRESS = 100
"""Room for a classroom behind one router. Loopback is exempt."""

_Attend = Callable[[TcpWire, ClassicCaller, Tasks], Awaitable[None]]


class ClassicListener:
    port: int

    def __init__(
        self, scheme: Scheme, attend: _Attend, release: Callable[[], Awaitable[None]] | None
    ) -> None:
        self.present: list[ClassicCaller] = []
        """Those being served now, in order of calling."""
        self.on_change: Callable[[], None] = lambda: None
        """Called when a caller comes or goes, or its game may have changed."""
        self._scheme = scheme
        self._attend = attend
        self._release = release
        self._tasks = Tasks()
        self._server: asyncio.Server | None = None

    @property
    def callers(self) -> int:
        """How many are being served now."""
        return len(self.present)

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
        from_there = sum(caller.source == source for caller in self.present)
        crowded = from_there >= MOST_FROM_ONE_ADDRESS and not is_loopback(source)
        if self._server is None or crowded or self.callers >= MOST_CALLERS:
            log.info(_("{peer} was turned away: there are too many callers.").format(peer=source))
            wire.close()
            return

        caller = ClassicCaller(self._scheme, source, lambda: self.on_change())

        async def attend() -> None:
            await self._attend(wire, caller, self._tasks)

        def part(_task: object) -> None:
            wire.close()
            self.present.remove(caller)
            self.on_change()

        self.present.append(caller)
        self._tasks.start(attend()).add_done_callback(part)


async def serve_ttt(bind: str, port: int) -> ClassicListener:
    """Play every caller with the hard bot. Port 0 is any free one."""
    bot = TicTacToeBot("hard", Random())
    # This solves the game once and for all, so that no caller's move holds up the loop.
    await asyncio.to_thread(bot.place, TicTacToeState())

    async def attend(wire: TcpWire, caller: ClassicCaller, tasks: Tasks) -> None:
        end = TttServer(time.monotonic())
        connection = ClassicConnection(wire, end, tasks)

        def move() -> None:
            if end.our_turn:
                end.place(bot.place(end.state), time.monotonic())
                connection.flush()

        caller.follow(connection, move)
        await connection.closed()

    return await ClassicListener("ttt", attend, None).open(bind, port)


async def serve_gomoku(
    bind: str, port: int, *, spar: Literal["first", "second"] | None = None
) -> ClassicListener:
    """Pair callers two by two, or each with a bot as Player 1 (``first``) or Player 2."""
    if spar is not None:
        matchmaker = BotMatchmaker()
        attend = matchmaker.as_player_1 if spar == "first" else matchmaker.as_player_2
        return await ClassicListener("gomoku", attend, matchmaker.aclose).open(bind, port)
    queue, moved = MatchQueue(), ChangeNotifier()
    connections: dict[MatchmakerServer, ClassicConnection[MatchmakerServer]] = {}

    def pair() -> None:
        for caller in queue.pair(time.monotonic()):
            if caller in connections:
                connections[caller].flush()
        moved.notify()

    async def queue_up(wire: TcpWire, caller: ClassicCaller, tasks: Tasks) -> None:
        end = queue.admit(wire.source, wire.own_address, time.monotonic())
        connections[end] = connection = ClassicConnection(wire, end, tasks)
        try:
            caller.follow(connection, pair)
            await connection.closed()
        finally:
            del connections[end]
        wire.close()
        with suppress(TimeoutError):  # A Player 1 who has hung up is still waiting.
            async with asyncio.timeout(OFFER_S):
                await moved.until(lambda: not queue.keeps_place_of(end))

    return await ClassicListener("gomoku", queue_up, None).open(bind, port)
