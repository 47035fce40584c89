"""A Gomocup engine as an entrant."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from random import Random
from typing import Any, TypeVar

from qtgames.common.asyncio_helpers import in_own_thread
from qtgames.common.i18n import _
from qtgames.games.gomoku.gomocup.engine_bot import share_of_clock_s
from qtgames.games.gomoku.gomocup.external_engine import EngineUnfit, ExternalEngine
from qtgames.games.gomoku.rules import GAME, GomokuOptions, GomokuState
from qtgames.games.squares import parse_square
from qtgames.games.values import Key, Player
from qtgames.hosting.programs.player import GRACE_S, ProgramPlayer, Terms, Unfit
from qtgames.session import game_clock

T = TypeVar("T")

_SIX_ON_OFFER = "a4 a9 b4 c9 c4 e9 e4 g9 f4 i9"
"""Black is to move. An engine that ignores Renju takes d4 for a win."""
_TRIAL_MOVE_S = 0.2


class EnginePlayer(ProgramPlayer):
    def __init__(self, terms: Terms, command: str) -> None:
        super().__init__(terms)
        if not isinstance(options := terms.options, GomokuOptions):
            raise Unfit(_("A Gomocup engine plays only Gomoku."))
        if options.opening == "swap2":
            raise Unfit(_("A Gomocup engine cannot be asked to play the Swap2 opening."))
        self._engine = ExternalEngine(command, grace_s=GRACE_S, start_s=terms.start_s)
        self.transcript = self._engine.transcript
        self._asked: asyncio.Future[Any] | None = None
        players = Player("black", "black"), Player("white", "white")
        self._empty: GomokuState = game_clock.set_up(
            GAME.next_game(GAME.setup(options, Random()), *players)
        )

    async def start(self, *, first: bool) -> None:
        await self._ask(lambda: self._engine.start(self._empty))

    async def try_out(self, *, first: bool) -> None:
        await self.start(first=first)
        if self._empty.renju:
            squares = (parse_square(text, self._empty.size) for text in _SIX_ON_OFFER.split())
            state = reduce(GomokuState.after, squares, self._empty)
            await self._ask(lambda: self._engine.place(state, turn_s=_TRIAL_MOVE_S))

    async def choose(self, state: GomokuState, me: Key, rack: str) -> str:
        turn_s = min(self._terms.move_s, share_of_clock_s(state))
        # A share of the clock is only advice: the engine may spend its own time as it likes.
        within_s = self._terms.move_s + GRACE_S
        return str(
            await self._ask(lambda: self._engine.place(state, turn_s=turn_s, within_s=within_s))
        )

    async def aclose(self) -> None:
        if self._asked is not None and not self._asked.done():
            self._engine.interrupt()
            with suppress(Exception):
                await asyncio.shield(self._asked)
        await in_own_thread(self._engine.close)

    async def _ask(self, question: Callable[[], T]) -> T:
        self._asked = asked = in_own_thread(question)
        asked.add_done_callback(lambda done: done.exception())  # Its asker may have gone.
        try:
            return await asyncio.shield(asked)
        except EngineUnfit as error:
            raise Unfit(*error.args) from None
