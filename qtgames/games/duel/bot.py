"""The manners of a computer opponent: it moves in turn and always allows a take-back."""

import math
from abc import abstractmethod
from collections.abc import Sequence

from qtgames.games.bot import Bot, Hint
from qtgames.games.duel.rules import ACCEPT, D
from qtgames.games.duel.state import DuelState
from qtgames.games.squares import Square
from qtgames.games.values import Key


def time_left_s(state: DuelState) -> float:
    """On the clock of whoever is to act."""
    return max(0, state.clocks.left_ms[state.acting_side]) / 1000 if state.clocks else math.inf


class DuelBot(Bot[D]):
    @abstractmethod
    def place(self, state: D) -> Square:
        """An empty square for the side to move. The game is not over."""

    def move_in_turn(self, state: D) -> str:
        return str(self.place(state))

    def due(self, state: D, me: Key) -> bool:
        return state.must_answer(me) or state.is_turn_of(me)

    def choose(self, state: D, me: Key, rack: str) -> str | None:
        if state.must_answer(me):
            return ACCEPT
        return self.move_in_turn(state) if state.is_turn_of(me) else None

    def hints(self, state: D, me: Key, rack: str) -> Sequence[Hint]:
        if not state.is_turn_of(me):
            return ()
        move = self.move_in_turn(state)
        return (Hint(move, move),)
