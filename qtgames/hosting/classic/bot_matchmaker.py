"""A Gomoku matchmaker that gives every caller a bot of their own to play."""

import asyncio
import logging
import os
import time
from itertools import cycle
from random import SystemRandom

from qtgames.client.bot_worker import WORKER_TRIES, BotSeat, BotWorker
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.games.gomoku.rules import GAME
from qtgames.games.squares import parse_square
from qtgames.hosting.classic.callers import ClassicCaller
from qtgames.net.wire import TcpWire
from qtgames.transports.classic import sockets
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.gomoku import GomokuPlayer
from qtgames.transports.classic.gomoku_dialect import Dialect
from qtgames.transports.classic.match import CONTINUE, QUIT, US
from qtgames.transports.classic.matchmaking import OFFER_S, MatchmakerServer, new_offer

log = logging.getLogger(__name__)

MOST_AWAITED = 48
"""Bots waiting to be dialled. The oldest gives way, so callers who crash never fill the server."""

_MOST_WORKERS = 4
_SEAT = BotSeat(GAME.id, US.key, "medium")


class BotMatchmaker:
    def __init__(self) -> None:
        self._workers = [BotWorker() for _n in range(min(_MOST_WORKERS, os.cpu_count() or 1))]
        self._next_worker = cycle(self._workers)
        self._awaited: list[asyncio.Future[TcpWire]] = []
        self._matches = Tasks()
        """Apart from the listener's, so that a bot that is stopped can still say so."""

    async def aclose(self) -> None:
        await self._matches.aclose()
        for worker in self._workers:
            await worker.aclose()

    async def as_player_1(self, wire: TcpWire, caller: ClassicCaller, tasks: Tasks) -> None:
        async with sockets.one_call(wire.own_address) as (port, call):
            offer = new_offer(port, SystemRandom())
            end = MatchmakerServer("client", wire.source, wire.own_address, time.monotonic())
            end.introduce(wire.own_address, offer)
            caller.follow(ClassicConnection(wire, end, tasks))
            self._awaited.append(call)
            for oldest in self._awaited[:-MOST_AWAITED]:
                oldest.cancel()
            try:
                await asyncio.wait([call], timeout=OFFER_S)
            finally:
                self._awaited.remove(call)
        if not call.cancelled():
            await self._play(call.result(), caller, offer.game_id, listens=True)

    async def as_player_2(self, wire: TcpWire, caller: ClassicCaller, tasks: Tasks) -> None:
        end = MatchmakerServer("server", wire.source, wire.own_address, time.monotonic())
        connection = ClassicConnection(wire, end, tasks)
        caller.follow(connection)
        await connection.until(lambda: end.offer)
        if end.offer is None:
            return
        end.dismiss()
        connection.flush()
        try:
            player = await sockets.dial(wire.source, int(end.offer.port))
        except Error as error:
            log.info("%s", error)
        else:
            await self._play(player, caller, end.offer.game_id, listens=False)

    async def _play(
        self, wire: TcpWire, caller: ClassicCaller, game_id: str, *, listens: bool
    ) -> None:
        end = GomokuPlayer(game_id, Dialect(), time.monotonic(), listens=listens)
        connection, worker = ClassicConnection(wire, end, self._matches), next(self._next_worker)
        caller.follow(connection)
        try:
            while end.outcome is None:
                await connection.until(lambda: end.our_turn or CONTINUE in end.prompt.choices)
                if end.our_turn:
                    moves = await worker.think(
                        _SEAT, end.state, "", hints=False, tries=WORKER_TRIES
                    )
                    if end.our_turn:  # The caller may have left meanwhile.
                        end.place(parse_square(moves[0].move, end.state.size), time.monotonic())
                elif CONTINUE in end.prompt.choices:
                    end.choose(CONTINUE, time.monotonic())
                else:
                    break
                connection.flush()
        except Error as error:
            log.warning(_("A sparring bot gave up. {cause}").format(cause=error))
        finally:
            end.choose(QUIT, time.monotonic())
            connection.flush()
        await connection.closed()
