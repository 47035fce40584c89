"""The rules of tic-tac-toe."""

from random import Random
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from qtgames.games.clocks import TimedOptions
from qtgames.games.duel.rules import Duel
from qtgames.games.duel.state import DuelState
from qtgames.games.values import Player

SIZE = 3

Mark = Literal["X", "O"]


class TicTacToeState(DuelState, frozen=True, kw_only=True):
    options: TimedOptions = TimedOptions()
    size: Annotated[int, Meta(ge=SIZE, le=SIZE)] = SIZE
    opener: Mark = "X"
    """The first player's mark. Only a program on the classic protocol opens with O."""

    def is_winning(self, run: int) -> bool:
        return run == SIZE

    def mark(self, side: int) -> str:
        return ("XO" if self.opener == "X" else "OX")[side]


class TicTacToe(Duel[TicTacToeState]):
    id = "tictactoe"
    rules_version = 2
    oldest_rules = 1
    state_type = TicTacToeState

    def setup(self, options: TimedOptions, rng: Random) -> TicTacToeState:
        return TicTacToeState(options=options)

    def next_game(
        self, state: TicTacToeState, first: Player, second: Player, *, opener: Mark = "X"
    ) -> TicTacToeState:
        return replace(super().next_game(state, first, second), opener=opener)


GAME = TicTacToe()
