"""A bot's thinking, here or in a worker process, so that the window never stalls.

The worker is this program's hidden ``think`` command, which ends when its input does.
"""

import asyncio
import logging
import math
from contextlib import suppress
from random import Random
from typing import IO, Any

from msgspec import Raw, Struct, msgpack
from msgspec.structs import replace

from qtgames.client import child_process
from qtgames.client.bot_thread import BotHung
from qtgames.client.child_process import read_message, write_message
from qtgames.client.guarded_bot import GuardedBot
from qtgames.common.asyncio_helpers import in_own_thread
from qtgames.common.errors import Error
from qtgames.common.i18n import _
from qtgames.common.loading import load
from qtgames.common.programs.allowance import Allowance
from qtgames.games.appraisal import Appraisal
from qtgames.games.attachments import Attachments
from qtgames.games.bot import AnyBot, Hint
from qtgames.games.catalogue import BUILT_IN, entry, load_game
from qtgames.games.values import Key, Level
from qtgames.session.codec import encode
from qtgames.storage.attachments import stored

log = logging.getLogger(__name__)

HUNG_S = 60.0
"""For one answer from a worker. It is more than an engine gets to start and to move."""
WORKER_TRIES = 3

_MOST_BOTS = 16


class BotSeat(Struct, frozen=True):
    game: str
    key: Key
    level: Level
    command: str = ""
    """Another program that chooses the moves."""
    move_s: float = math.inf


class _WorkerRequest(Struct, frozen=True):
    seat: BotSeat
    state: Raw
    rack: str
    hints: bool
    after: bytes = b""
    """A later state, to have the move that led to it appraised."""
    attachments: dict[str, bytes] | None = None
    """All that the state names, or None if they are those that the worker was last sent."""


class _WorkerReply(Struct, frozen=True):
    moves: tuple[Hint, ...] = ()
    error: str = ""
    appraisal: Appraisal | None = None


def new_bot(seat: BotSeat, attachments: Attachments = stored, *, alone: bool = False) -> GuardedBot:
    """A bot that is ``alone`` in its process holds nobody up if it hangs."""
    game = entry(seat.game)
    path, more = (game.engine_bot, [seat.command]) if seat.command else (game.bot, [])

    def make() -> AnyBot:
        bot: AnyBot = load(path)(seat.level, Random(), *more)
        bot.attachments, bot.move_s = attachments, seat.move_s
        return bot

    return GuardedBot(load_game(seat.game), make, may_hang=not alone and seat.game not in BUILT_IN)


def think(bot: GuardedBot, state: Any, key: Key, rack: str, *, hints: bool) -> tuple[Hint, ...]:
    if hints:
        return tuple(bot.hints(state, key, rack))
    move = bot.choose(state, key, rack)
    return () if move is None else (Hint(move, move),)


class WorkerLost(Error):
    """The worker could not be started, or died. The next question starts another."""


class BotWorker:
    def __init__(self, attachments: Attachments = stored) -> None:
        self._process: child_process.Child | None = None
        self._exchange: asyncio.Future[bytes | None] | None = None
        self._turn = asyncio.Lock()
        self._attachments = attachments
        self._sent: set[str] = set()

    async def think(
        self, seat: BotSeat, state: Any, rack: str, *, hints: bool, tries: int = 1
    ) -> tuple[Hint, ...]:
        """Raises ``WorkerLost`` once that many workers have died over it."""
        request = _WorkerRequest(seat, Raw(encode(state)), rack, hints)
        for _try in range(tries - 1):
            with suppress(WorkerLost):
                return (await self._reply(request, state)).moves
        return (await self._reply(request, state)).moves

    async def appraise(self, seat: BotSeat, before: Any, after: Any) -> Appraisal | None:
        request = _WorkerRequest(seat, Raw(encode(before)), "", False, encode(after))
        return (await self._reply(request, before)).appraisal

    async def _reply(self, request: _WorkerRequest, state: Any) -> _WorkerReply:
        named = load_game(request.seat.game).attachments(state.options)
        here = {digest: data for digest in named if (data := self._attachments(digest))}
        question = replace(request, attachments=here)
        async with self._turn:
            await self._answered()  # If the last asker gave up, that answer must pass.
            self._exchange = exchange = in_own_thread(lambda: self._ask(question))
            if not await self._answered():
                raise BotHung.after(HUNG_S)
            if (data := exchange.result()) is None:
                await self.aclose()
                raise WorkerLost(_("The computer player stopped unexpectedly."))
        answer = msgpack.decode(data, type=_WorkerReply)
        if answer.error:
            raise Error(answer.error)
        return answer

    async def _answered(self) -> bool:
        """Wait for the exchange. If that takes too long, the worker is stopped."""
        if self._exchange is None or await Allowance(HUNG_S).covers(self._exchange):
            return True
        await self.aclose()
        return False

    async def aclose(self) -> None:
        # An exchange may be about to start the process.
        while self._process is None and self._exchange and not self._exchange.done():
            await asyncio.wait([self._exchange], timeout=0.05)
        process, self._process, self._exchange = self._process, None, None
        if process is not None:
            await asyncio.to_thread(child_process.stop, process)

    def _ask(self, question: _WorkerRequest) -> bytes | None:
        needed = set(question.attachments or ())
        if self._process is not None and needed == self._sent:
            question = replace(question, attachments=None)
        self._sent = needed
        try:
            process = self._process = self._process or child_process.start("think")
            assert process.stdin is not None and process.stdout is not None
            write_message(process.stdin, encode(question))
            return read_message(process.stdout)
        except (OSError, ValueError):
            return None


def serve(questions: IO[bytes], answers: IO[bytes]) -> None:
    """The worker's side."""
    bots: dict[BotSeat, GuardedBot] = {}
    attachments: dict[str, bytes] = {}
    try:
        while (data := read_message(questions)) is not None:
            question = msgpack.decode(data, type=_WorkerRequest)
            seat = question.seat
            if question.attachments is not None:
                attachments.clear()
                attachments.update(question.attachments)
            try:
                if seat not in bots:
                    if len(bots) >= _MOST_BOTS:
                        bots.pop(next(iter(bots))).close()
                    bots[seat] = new_bot(seat, attachments.get, alone=True)
                answer = _answer(bots[seat], question)
            except Error as error:
                answer = _WorkerReply(error=str(error))
            write_message(answers, encode(answer))
    finally:
        for bot in bots.values():
            bot.close()


def _answer(bot: GuardedBot, question: _WorkerRequest) -> _WorkerReply:
    decode = msgpack.Decoder(load_game(question.seat.game).state_type).decode
    state, key = decode(question.state), question.seat.key
    if question.after:
        return _WorkerReply(appraisal=bot.appraise(state, decode(question.after)))
    return _WorkerReply(think(bot, state, key, question.rack, hints=question.hints))
