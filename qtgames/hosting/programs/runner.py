"""The programs of one tournament: checking their entries, and sharing the cores among them."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

from msgspec.structs import replace

from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.values import Options
from qtgames.hosting.programs.bot_player import BotPlayer, WorkerPool
from qtgames.hosting.programs.classic_gomoku import ClassicGomokuPlayer
from qtgames.hosting.programs.classic_ttt import ClassicTttPlayer
from qtgames.hosting.programs.engine_player import EnginePlayer
from qtgames.hosting.programs.entrant_port import EntrantPort
from qtgames.hosting.programs.player import ProgramPlayer, Terms, Unfit, WrongSide
from qtgames.hosting.programs.program import Program
from qtgames.hosting.programs.seat import ProgramSeat

START_S = 10.0
WAIT_S = 120.0
_TRIAL_S = 4.0
"""A program that is slower to start is let in untried."""
_CLASSIC = {"gomoku": ClassicGomokuPlayer, "tictactoe": ClassicTttPlayer}


class FailedTrial(Refused):
    """The program may do better in a game, so it can still be entered."""

    transcript = ""


def core_count() -> int:
    """That this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProgramRunner:
    def __init__(
        self, game: AnyGame, options: Options, *, move_s: float = 5.0, bind: str = ""
    ) -> None:
        """``bind`` is where callers find their own ports."""
        self._terms = Terms(game, options, move_s, START_S)
        self._bind = bind
        self._cores = asyncio.Semaphore(core_count())
        self._timed_games = asyncio.Semaphore(core_count())
        self._workers = WorkerPool()
        self._ports: dict[int, EntrantPort] = {}
        self._seats: set[ProgramSeat] = set()

    async def admit(self, program: Program, *, trial: bool = True, strict: bool = False) -> Program:
        """The program as it is to be kept, or ``Refused`` if it cannot play on these terms.

        In a ``trial`` it is run or called. One that merely fails there is let in, or if
        ``strict`` raises ``FailedTrial``.
        """
        try:
            self._player(program, self._terms)
            if program.kind == "caller" and program.is_remote:
                port = await EntrantPort().open(self._bind, program.port)
                self._ports[port.number] = port
                return replace(program, port=port.number)
            if trial and program.kind != "bot":
                return await self._tried(program, strict=strict)
            return program
        except Refused:
            raise
        except Error as error:
            raise Refused(*error.args) from None

    def release(self, program: Program) -> None:
        """It will play no more."""
        if port := self._port_of(program):
            self._ports.pop(port.number).close()

    def core_for_game(self, programs: Iterable[Program]) -> AbstractAsyncContextManager[object]:
        """On a clock no move can wait for a core, so a game between two of ours waits instead."""
        busy = self._terms.on_a_clock and sum(not program.is_remote for program in programs) == 2
        return self._timed_games if busy else nullcontext()

    @asynccontextmanager
    async def player(
        self, program: Program, *, first: bool, wait_s: float = WAIT_S
    ) -> AsyncIterator[ProgramSeat]:
        """Start an admitted program for one game, or wait ``wait_s`` for its author to."""
        core: AbstractAsyncContextManager[object] = self._cores
        terms = self._terms
        if program.is_remote:
            core, terms = nullcontext(), terms._replace(start_s=wait_s)
        player = self._player(program, terms)
        async with self._seat(player, nullcontext() if self._terms.on_a_clock else core) as seat:
            async with core:
                await seat.start(first=first)
            yield seat

    async def aclose(self) -> None:
        while self._ports:
            self._ports.popitem()[1].close()
        await asyncio.gather(self._workers.aclose(), *(seat.aclose() for seat in self._seats))

    @asynccontextmanager
    async def _seat(
        self, player: ProgramPlayer, core: AbstractAsyncContextManager[object]
    ) -> AsyncIterator[ProgramSeat]:
        self._seats.add(seat := ProgramSeat(self._terms.game, player, core))
        try:
            yield seat
        finally:
            await seat.aclose()
            self._seats.discard(seat)  # If that was cancelled, ``aclose`` still waits for it.

    async def _tried(self, program: Program, *, strict: bool) -> Program:
        terms = self._terms._replace(start_s=_TRIAL_S)
        for first in (True, False) if terms.game.id == "tictactoe" else (True,):
            player = self._player(program, terms)
            try:
                async with self._cores, self._seat(player, nullcontext()):
                    await player.try_out(first=first)
            except WrongSide:
                return replace(program, opens=not first)
            except Unfit:
                raise
            except Error as error:
                if not strict:
                    break
                failure = FailedTrial(*error.args)
                failure.transcript = player.transcript.text()
                raise failure from None
        return program

    def _player(self, program: Program, terms: Terms) -> ProgramPlayer:
        if program.kind == "bot":
            return BotPlayer(terms, program.level, self._workers)
        if program.kind == "engine":
            if not program.command.strip():
                raise Unfit(_("An engine needs a command."))
            return EnginePlayer(terms, program.command)
        if terms.game.id not in _CLASSIC:
            raise Unfit(_("The classic protocols are only for Gomoku and tic-tac-toe."))
        if program.kind == "server" and not (program.command or (program.host and program.port)):
            raise Unfit(_("A server needs a command, or a host and a port."))
        return _CLASSIC[terms.game.id](terms, program, self._port_of(program))

    def _port_of(self, program: Program) -> EntrantPort | None:
        calls = program.kind == "caller" and program.is_remote
        return self._ports.get(program.port) if calls else None
