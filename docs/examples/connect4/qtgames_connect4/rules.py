from typing import Literal

from qtgames import IllegalMove
from qtgames.plugin import Duel, DuelState, Square


class Connect4State(DuelState, frozen=True, kw_only=True):
    size: Literal[7] = 7
    row_count = 6

    def is_winning(self, run):
        return run >= 4

    def landing(self, square):
        filled = sum(one.column == square.column for one in self.placed)
        if filled == self.row_count:
            raise IllegalMove("That column is full.")
        return Square(square.column, self.row_count - 1 - filled)


class Connect4(Duel):
    id, state_type = "connect4", Connect4State

    def setup(self, options, rng):
        return Connect4State()


GAME = Connect4()
