"""What entrants on the two classic protocols share. Our end of the protocol plays the opponent."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Coroutine
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from qtgames.common.asyncio_helpers import Tasks, in_own_thread
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.common.programs.allowance import Allowance
from qtgames.common.programs.running_program import CannotStart, RunningProgram, quoted
from qtgames.common.programs.transcript import NOTE, RECEIVED, SENT
from qtgames.games.duel.state import DuelState, Ending
from qtgames.games.values import RESIGN, Key, Phase
from qtgames.hosting.programs.entrant_port import EntrantPort, HeldCall
from qtgames.hosting.programs.player import GRACE_S, ProgramPlayer, Terms, Unfit
from qtgames.hosting.programs.program import Program
from qtgames.net.wire import Wire
from qtgames.transports.base import TransportNotice
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.endpoint import Effect, Endpoint
from qtgames.transports.classic.match import QUIT, THEM, MatchEndpoint

T = TypeVar("T")
E = TypeVar("E", bound=Endpoint)

LOOPBACK = "127.0.0.1"
_LAST_WORDS_S = 0.2
"""For what a program sent before it ended to arrive."""


class ClassicPlayer(ProgramPlayer):
    def __init__(self, terms: Terms, program: Program, port: EntrantPort | None) -> None:
        """``port`` is that of a caller whom its author starts."""
        super().__init__(terms)
        self._program, self._port = program, port
        self._process: RunningProgram | None = None
        self._match: ClassicConnection[MatchEndpoint[Any]] | None = None
        self._game: DuelState | None = None
        """The one that counts, as the program knows it. Its end may have gone on to another."""
        self._tasks, self._held = Tasks(), ExitStack()

    @abstractmethod
    async def _meet(self, *, first: bool) -> ClassicConnection[MatchEndpoint[Any]]:
        """Return once a game is under way in which the program has that side."""

    async def start(self, *, first: bool) -> None:
        late = _("The program was not ready to play within {seconds:g} seconds.")
        self._match = await self._within(self._terms.start_s, late, self._meet(first=first))

    async def choose(self, state: DuelState, me: Key, rack: str) -> str:
        match, count = self._match, len(state.placed)
        assert match is not None and self._game is not None
        if self._game.side_of(THEM.key) != state.side_of(me) or count > len(self._game.placed) + 1:
            raise Error(_("A classic program cannot take up a game that is under way."))
        self._pass_on(state)
        late = _("The program did not move within {seconds:g} seconds.")
        await self._within(self._terms.move_s + GRACE_S, late, self._move(match, count))
        return str(self._game.placed[count]) if len(self._game.placed) > count else RESIGN

    async def finish(self, state: DuelState) -> None:
        if self._match is not None:
            self._pass_on(state)
            self._match.end.choose(QUIT, time.monotonic())
            self._match.flush()
            await self._match.closed()

    async def aclose(self) -> None:
        await self._tasks.aclose()
        self._held.close()
        if (process := self._process) is not None:
            listens_on = self._program.kind == "server"
            await in_own_thread(
                partial(process.close, _LAST_WORDS_S) if listens_on else process.close
            )

    # For the two protocols

    def _run(self, port: int, *, first: bool, size: int) -> None:
        """Start the command. One that does not say where it wants the port gets it last."""
        command = quoted(self._program.command)
        if "{port}" not in command:
            bare = self._program.kind == "server" or "{host}" in command
            command += " {port}" if bare else " {host} {port}"
        side = "first" if first else "second"
        for name, value in {"host": LOOPBACK, "port": port, "size": size, "side": side}.items():
            command = command.replace(f"{{{name}}}", str(value))
        self.transcript.add(NOTE, command)
        try:
            self._process = RunningProgram(command, self.transcript)
        except CannotStart as cause:
            text = _("The program “{command}” could not be started: {cause}.")
            raise Unfit(text.format(command=self._program.command, cause=cause)) from cause

    async def _call(self, *, first: bool, size: int) -> HeldCall:
        if (port := self._port) is None:
            port = await EntrantPort().open(LOOPBACK, 0)
            self._held.callback(port.close)
            self._run(port.number, first=first, size=size)
        else:
            self._note(_("Waiting for a call on port {port}.").format(port=port.number))
        return await port.next_call()

    def _connect(self, wire: Wire, end: E) -> ClassicConnection[E]:
        self._held.callback(wire.close)
        connection = ClassicConnection(wire, end, self._tasks)
        connection.follow(self._observe)
        return connection

    def _note(self, text: str) -> None:
        self.transcript.add(NOTE, text)

    async def _broken(self, connection: ClassicConnection[Any]) -> Error:
        """Why a connection ended too soon."""
        reason, failed = await connection.outcome()
        if failed:
            await connection.closed()  # So that the program hears our protest.
            return Error(reason)
        if self._process is not None and self._process.flooded:
            return self._stopped()
        return Error(_("The program quit or hung up before the game was over."))

    # Playing

    def _observe(self, effect: Effect) -> None:
        if isinstance(effect, TransportNotice):
            kind = effect.kind
            self.transcript.add(
                SENT if kind == "sent" else RECEIVED if kind == "received" else NOTE, effect.text
            )
        elif self._game is None or self._game.phase is Phase.PLAYING:
            self._game = effect

    def _pass_on(self, state: DuelState) -> None:
        """Send the opponent's move, unless the program has it."""
        match, game = self._match, self._game
        assert match is not None and game is not None
        if state.placed and state.placed[:-1] == game.placed and match.end.our_turn:
            match.end.place(state.placed[-1], time.monotonic())
            match.flush()

    async def _move(self, match: ClassicConnection[Any], count: int) -> None:
        def answered() -> bool:
            game = self._game
            return game is not None and (len(game.placed) > count or game.ending is Ending.RESIGNED)

        await match.until(answered)
        if not answered():
            raise await self._broken(match)

    async def _within(self, seconds: float, late: str, work: Coroutine[Any, Any, T]) -> T:
        task, allowance, watched = asyncio.ensure_future(work), Allowance(seconds), None
        try:
            while not task.done():
                if (process := self._process) is not watched and process is not None:
                    allowance, watched = process.allowance(seconds), process
                if not (wait_s := allowance.next_wait_s()):
                    raise Error(late.format(seconds=seconds))
                ended = process is not None and process.ended
                await asyncio.wait([task], timeout=min(wait_s, _LAST_WORDS_S))
                if ended and not task.done():
                    raise self._stopped()
            return task.result()
        finally:
            task.cancel()
            await asyncio.wait([task])

    def _stopped(self) -> Error:
        if self._process is not None and self._process.flooded:
            return Error(_("The program printed without end, and was stopped."))
        return Error(_("The program stopped unexpectedly."))
