"""A bot's thinking, here or in a worker process, so that the window never stalls.

The worker is this program's hidden ``think`` command, which ends when its input does.
``multiprocessing`` would run a user's script again, and some event loops have no subprocesses.
"""

import asyncio
import logging
import subprocess
import sys
from contextlib import suppress
from random import Random
from typing import IO, Any

from msgspec import Raw, Struct, msgpack

from qtgames.client.guarded_bot import GuardedBot
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.common.loading import load
from qtgames.games.bot import Hint
from qtgames.games.catalogue import entry, load_game
from qtgames.games.values import Key, Level
from qtgames.session.codec import encode

log = logging.getLogger(__name__)

_LENGTH_BYTES = 4
_MOST_BOTS = 16
_EXIT_S = 3.0
"""Longer than the worker gives a hung engine, which would otherwise outlive it."""


class BotSeat(Struct, frozen=True):
    game: str
    key: Key
    level: Level
    command: str = ""
    """Another program that chooses the moves."""


class _WorkerRequest(Struct, frozen=True):
    seat: BotSeat
    state: Raw
    rack: str
    hints: bool


class _WorkerReply(Struct, frozen=True):
    moves: tuple[Hint, ...] = ()
    error: str = ""


def new_bot(seat: BotSeat) -> GuardedBot:
    game = entry(seat.game)
    path, more = (game.engine_bot, [seat.command]) if seat.command else (game.bot, [])
    return GuardedBot(load_game(seat.game), lambda: load(path)(seat.level, Random(), *more))


def think(bot: GuardedBot, state: Any, key: Key, rack: str, *, hints: bool) -> tuple[Hint, ...]:
    if hints:
        return tuple(bot.hints(state, key, rack))
    move = bot.choose(state, key, rack)
    return () if move is None else (Hint(move, move),)


class WorkerLost(Error):
    """The worker could not be started, or died. The next question starts another."""


class BotWorker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._exchange: asyncio.Future[bytes | None] | None = None
        self._turn = asyncio.Lock()

    async def think(self, seat: BotSeat, state: Any, rack: str, *, hints: bool) -> tuple[Hint, ...]:
        question = encode(_WorkerRequest(seat, Raw(encode(state)), rack, hints))
        async with self._turn:
            if self._exchange is not None:
                await asyncio.wait([self._exchange])  # Its asker gave up; its answer must pass.
            self._exchange = asyncio.ensure_future(asyncio.to_thread(self._ask, question))
            data = await asyncio.shield(self._exchange)
            if data is None:
                await self.aclose()
                raise WorkerLost(_("The computer player stopped unexpectedly."))
        answer = msgpack.decode(data, type=_WorkerReply)
        if answer.error:
            raise Error(answer.error)
        return answer.moves

    async def aclose(self) -> None:
        # An exchange may be about to start the process, so stop it until the exchange is over.
        while self._process is not None or (self._exchange and not self._exchange.done()):
            process, self._process = self._process, None
            if process is not None:
                await asyncio.to_thread(_stop, process)
            if self._exchange is not None:
                await asyncio.wait([self._exchange], timeout=0.05)

    def _ask(self, question: bytes) -> bytes | None:
        try:
            process = self._process = self._process or _start()
            assert process.stdin is not None and process.stdout is not None
            _write(process.stdin, question)
            return _read(process.stdout)
        except (OSError, ValueError):
            return None


def _start() -> subprocess.Popen[bytes]:
    program = (
        [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-Pm", "qtgames"]
    )
    return subprocess.Popen(
        [*program, "think"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.terminate()
        try:
            process.wait(_EXIT_S)
        except subprocess.TimeoutExpired:
            process.kill()


def serve(questions: IO[bytes], answers: IO[bytes]) -> None:
    """The worker's side."""
    bots: dict[BotSeat, GuardedBot] = {}
    try:
        while (data := _read(questions)) is not None:
            question = msgpack.decode(data, type=_WorkerRequest)
            seat = question.seat
            try:
                if seat not in bots:
                    if len(bots) >= _MOST_BOTS:
                        bots.pop(next(iter(bots))).close()
                    bots[seat] = new_bot(seat)
                state = msgpack.decode(question.state, type=load_game(seat.game).state_type)
                moves = think(bots[seat], state, seat.key, question.rack, hints=question.hints)
                answer = _WorkerReply(moves)
            except Error as error:
                answer = _WorkerReply(error=str(error))
            _write(answers, encode(answer))
    finally:
        for bot in bots.values():
            bot.close()


def _write(stream: IO[bytes], data: bytes) -> None:
    stream.write(len(data).to_bytes(_LENGTH_BYTES, "big") + data)
    stream.flush()


def _read(stream: IO[bytes]) -> bytes | None:
    size = int.from_bytes(stream.read(_LENGTH_BYTES), "big")
    data = stream.read(size)
    return data if data and len(data) == size else None
