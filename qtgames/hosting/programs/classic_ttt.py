"""A classic tic-tac-toe client or server as an entrant.

A client decides who opens each game, and a server may decline to. So games that do not count are
played until one comes with the right sides.
"""

import asyncio
import socket
import time
from contextlib import suppress
from typing import Any

from qtgames.common.errors import Error, Unreachable
from qtgames.common.i18n import _
from qtgames.games.duel.state import DuelState
from qtgames.games.squares import Square
from qtgames.games.tictactoe.rules import SIZE
from qtgames.games.values import Phase
from qtgames.hosting.programs.classic_player import LOOPBACK, ClassicPlayer
from qtgames.hosting.programs.player import WrongSide
from qtgames.net.wire import TcpWire
from qtgames.transports.classic import sockets
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.match import GO_SECOND, THEM, MatchEndpoint
from qtgames.transports.classic.ttt import TttClient, TttServer

_MOST_WARM_UPS = 10
"""Enough for a client that tosses a coin."""
_REDIAL_S = 0.1

_Match = ClassicConnection[MatchEndpoint[Any]]


class ClassicTttPlayer(ClassicPlayer):
    async def _meet(self, *, first: bool) -> _Match:
        meet = self._meet_client if self._program.kind == "caller" else self._meet_server
        return await meet(first=first)

    async def _meet_client(self, *, first: bool) -> _Match:
        call = await self._call(first=first, size=SIZE)
        end: MatchEndpoint[Any] = TttServer(time.monotonic())
        match = self._connect(call, end)
        for played in range(_MOST_WARM_UPS):
            await match.until(lambda: end.playing)
            if not end.playing:
                if played and end.outcome is not None and not end.outcome.failed:
                    break
                raise await self._broken(match)
            if _opens(end.state) == first:
                self._game = end.state
                return match
            self._note(_("The program has the other side in this game, so it does not count."))
            await _play_out(match)
        raise _wrong_side(first=first)

    async def _meet_server(self, *, first: bool) -> _Match:
        client = TttClient(time.monotonic())
        end: MatchEndpoint[Any] = client
        match = self._connect(await self._dial(first=first), end)
        await match.until(lambda: client.greeted)
        if first and end.playing:
            end.choose(GO_SECOND, time.monotonic())
            match.flush()
            await match.until(lambda: end.our_turn)
        if not end.playing:
            raise await self._broken(match)
        if _opens(end.state) != first:
            raise _wrong_side(first=first)
        return match

    async def _dial(self, *, first: bool) -> TcpWire:
        host, port = self._program.host, self._program.port
        if self._program.command:
            host, port = LOOPBACK, _free_port()
            self._run(port, first=first, size=SIZE)
        self._note(_("Calling {address}.").format(address=sockets.spelled(host, port)))
        try:
            return await sockets.dial(host, port)
        except Unreachable as error:
            self._note(str(error))
        while True:  # It may not be listening yet.
            await asyncio.sleep(_REDIAL_S)
            with suppress(Unreachable):
                return await sockets.dial(host, port)


async def _play_out(match: _Match) -> None:
    end, number = match.end, match.end.state.number

    def over() -> bool:
        return end.state.number != number or end.state.phase is not Phase.PLAYING

    while not over():
        await match.until(lambda: end.our_turn or over())
        if not over():
            squares = (Square(column, row) for row in range(SIZE) for column in range(SIZE))
            end.place(next(one for one in squares if one not in end.state.placed), time.monotonic())
            match.flush()


def _opens(state: DuelState) -> bool:
    return state.players[0] == THEM


def _wrong_side(*, first: bool) -> Error:
    if first:
        return WrongSide(_("The program was to move first in this game, but it never opens."))
    return WrongSide(
        _(
            "The program was to move second in this game, but it always opens. "
            "A client gives away the first move by sending N."
        )
    )


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        port: int = probe.getsockname()[1]
        return port
