"""A built-in or plug-in bot as an entrant. It thinks in a worker, which it borrows."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from random import Random
from typing import Any

from qtgames.client.bot_worker import WORKER_TRIES, BotSeat, BotWorker
from qtgames.common.i18n import _
from qtgames.common.programs.transcript import RECEIVED
from qtgames.games.catalogue import entry
from qtgames.games.values import Key, Level
from qtgames.hosting.programs.player import ProgramPlayer, Terms, Unfit


class WorkerPool:
    """As many workers as are ever needed at once, since each takes a while to start."""

    def __init__(self) -> None:
        self._all: list[BotWorker] = []
        self._idle: list[BotWorker] = []

    @contextmanager
    def borrowed(self) -> Iterator[BotWorker]:
        if not self._idle:
            self._all.append(BotWorker())
            self._idle.append(self._all[-1])
        worker = self._idle.pop()
        try:
            yield worker
        finally:
            self._idle.append(worker)

    async def aclose(self) -> None:
        await asyncio.gather(*(worker.aclose() for worker in self._all))


class BotPlayer(ProgramPlayer):
    def __init__(self, terms: Terms, level: Level, pool: WorkerPool) -> None:
        super().__init__(terms)
        if not entry(terms.game.id).bot:
            raise Unfit(_("This game has no computer player."))
        self._level, self._pool = level, pool
        self._kept = ExitStack()
        self._own: BotWorker | None = None

    async def start(self, *, first: bool) -> None:
        if self._terms.on_a_clock:  # It must never have to wait for a worker to start.
            self._own = self._kept.enter_context(self._pool.borrowed())
            await self._think(self._own, self._terms.game.setup(self._terms.options, Random()))

    async def choose(self, state: Any, me: Key, rack: str) -> str | None:
        with ExitStack() as held:
            worker = self._own or held.enter_context(self._pool.borrowed())
            move = await self._think(worker, state, me, rack)
        self.transcript.add(RECEIVED, move or "")
        return move

    async def aclose(self) -> None:
        self._kept.close()

    async def _think(
        self, worker: BotWorker, state: Any, me: Key = "", rack: str = ""
    ) -> str | None:
        seat = BotSeat(self._terms.game.id, me, self._level, move_s=self._terms.move_s)
        moves = await worker.think(seat, state, rack, hints=False, tries=WORKER_TRIES)
        return moves[0].move if moves else None
