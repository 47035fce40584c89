"""A classic Gomoku program as an entrant. We are its matchmaker, and then the other player.

Player 2 opens, so the side that it has decides the role that it is given.
"""

import time
from random import SystemRandom
from typing import Any

from qtgames.common.i18n import _
from qtgames.games.gomoku.rules import GomokuOptions
from qtgames.hosting.programs.classic_player import ClassicPlayer
from qtgames.hosting.programs.entrant_port import EntrantPort, HeldCall
from qtgames.hosting.programs.player import Terms, Unfit
from qtgames.hosting.programs.program import Program
from qtgames.net.wire import TcpWire
from qtgames.transports.classic import sockets
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.gomoku import GomokuPlayer
from qtgames.transports.classic.gomoku_dialect import Dialect
from qtgames.transports.classic.match import MatchEndpoint
from qtgames.transports.classic.matchmaking import MatchmakerServer, new_offer


class _Opponent(GomokuPlayer):
    def _base_hint(self, base: int) -> str:
        return _("If the program counts from {base}, enter it as one that does.").format(base=base)


class ClassicGomokuPlayer(ClassicPlayer):
    def __init__(self, terms: Terms, program: Program, port: EntrantPort | None) -> None:
        super().__init__(terms, program, port)
        options = terms.options
        assert isinstance(options, GomokuOptions)
        if program.kind == "server":
            raise Unfit(_("A classic Gomoku program is not a server: it calls a matchmaker."))
        if options.renju or options.exact_five or options.opening != "free":
            raise Unfit(
                _("The classic Gomoku protocol has no Renju, no Swap2 and no “exactly five”.")
            )
        self._dialect = Dialect(options.size, program.base)

    async def _meet(self, *, first: bool) -> ClassicConnection[MatchEndpoint[Any]]:
        call = await self._call(first=first, size=self._dialect.size)
        wire, game_id = await (self._as_player_2(call) if first else self._as_player_1(call))
        end: MatchEndpoint[Any] = _Opponent(game_id, self._dialect, time.monotonic(), listens=first)
        match = self._connect(wire, end)
        await match.until(lambda: self._game)
        if self._game is None:
            raise await self._broken(match)
        if self._game.size != self._dialect.size:
            text = _("The program asks for a board of size {asked}, and this one is {size}.")
            raise Unfit(text.format(asked=self._game.size, size=self._dialect.size))
        return match

    async def _as_player_2(self, call: HeldCall) -> tuple[TcpWire, str]:
        end = MatchmakerServer("client", call.source, call.own_address, time.monotonic())
        matchmaker = self._connect(call, end)
        async with sockets.one_call(call.own_address) as (port, answered):
            offer = new_offer(port, SystemRandom())
            end.introduce(call.own_address, offer)
            matchmaker.flush()
            return await answered, offer.game_id

    async def _as_player_1(self, call: HeldCall) -> tuple[TcpWire, str]:
        end = MatchmakerServer("server", call.source, call.own_address, time.monotonic())
        matchmaker = self._connect(call, end)
        await matchmaker.until(lambda: end.offer)
        if end.offer is None:
            raise await self._broken(matchmaker)
        end.dismiss()
        matchmaker.flush()
        return await sockets.dial(call.source, int(end.offer.port)), end.offer.game_id
