"""The computer opponent for Gomoku."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.games.appraisal import Appraisal
from qtgames.games.bot import Hint
from qtgames.games.duel.bot import DuelBot, time_left_s
from qtgames.games.gomoku.bot.pace import USUAL_S, thinking_s
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.gomoku.rules.state import BLACK, WHITE
from qtgames.games.squares import Square
from qtgames.games.values import Key

# The host's own process only asks whether a move is due, and need not load the engine.
if TYPE_CHECKING:
    from qtgames.games.gomoku.bot.budget import SearchLimit
    from qtgames.games.gomoku.bot.review import Reviewer
    from qtgames.games.gomoku.bot.root_search import Memory


class GomokuBot(DuelBot[GomokuState]):
    slow = True
    _reviewer: "Reviewer | None" = None

    @cached_property
    def _memory(self) -> "Memory":
        from qtgames.games.gomoku.bot.root_search import Memory

        return Memory()

    def move_in_turn(self, state: GomokuState) -> str:
        if (step := state.swap2_step) is None:
            return super().move_in_turn(state)
        from qtgames.games.gomoku.bot.swap2 import choose_colour, next_stone

        position = state.size, state.squares_of(BLACK), state.squares_of(WHITE)
        exact, renju, limit, rng = state.exact_five, state.renju, self._limit(state), self.rng
        if step.is_choice and (
            colour := choose_colour(*position, exact_five=exact, renju=renju, limit=limit, rng=rng)
        ):
            return colour
        return str(next_stone(*position, exact_five=exact, renju=renju, limit=limit, rng=rng))

    def place(self, state: GomokuState) -> Square:
        from qtgames.games.gomoku.bot.engine import best_move

        return best_move(
            state.size,
            state.squares_of(state.to_move),
            state.squares_of(1 - state.to_move),
            exact_five=state.exact_five,
            renju=state.renju,
            black=state.to_move == BLACK,
            level=self.level,
            limit=self._limit(state),
            rng=self.rng,
            memory=self._memory,
        )

    def hints(self, state: GomokuState, me: Key, rack: str) -> Sequence[Hint]:
        # A hint runs down the clock of the person who asked, so it takes no longer than usual.
        if self._limit(state).seconds > USUAL_S:
            state = replace(state, clocks=UNSET)
        return super().hints(state, me, rack)

    def appraise(self, before: GomokuState, after: GomokuState) -> Appraisal:
        return self._appraised(before, after, adviser=None)

    def _appraised(
        self,
        before: GomokuState,
        after: GomokuState,
        adviser: Callable[[GomokuState], Square] | None,
    ) -> Appraisal:
        from qtgames.games.gomoku.bot.review import Reviewer

        self._reviewer = self._reviewer or Reviewer()
        return self._reviewer.appraise(before, after.placed[len(before.placed)], adviser)

    def _limit(self, state: GomokuState) -> "SearchLimit":
        from qtgames.games.gomoku.bot.budget import SearchLimit

        seconds = USUAL_S
        if state.clocks:
            seconds = thinking_s(time_left_s(state), state.clocks.increment_ms / 1000)
        return SearchLimit(min(seconds, self.move_s))
