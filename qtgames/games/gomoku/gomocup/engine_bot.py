"""A seat taken by someone else's engine."""

from random import Random

from qtgames.games.appraisal import Appraisal
from qtgames.games.duel.bot import time_left_s
from qtgames.games.duel.rules import FORFEIT
from qtgames.games.gomoku.bot.player import GomokuBot
from qtgames.games.gomoku.gomocup.external_engine import ExternalEngine
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.squares import Square
from qtgames.games.values import Level

_TURN_S: dict[Level, float] = {"easy": 0.1, "medium": 0.4, "hard": 1.0}
_MOVES_TO_PLAN_FOR = 20
_MOST_TURNS = 20
"""However long the clock, a move takes no more than this many times what it does without one."""


def share_of_clock_s(state: GomokuState) -> float:
    """For an engine's next move. It is infinite with no clock."""
    left_s, increment_ms = time_left_s(state), state.clocks.increment_ms if state.clocks else 0
    return min(left_s / _MOVES_TO_PLAN_FOR + increment_ms / 2000, left_s / 4)


class EngineBot(GomokuBot):
    """Its level and its clock set the engine's time. ``choose`` raises ``EngineFailed`` to forfeit.

    Few engines know Swap2, so the built-in one plays that for it. The engine starts when its first
    move is asked for, and runs until ``close``.
    """

    forfeit = FORFEIT

    def __init__(self, level: Level, rng: Random, command: str) -> None:
        super().__init__(level, rng)
        self._engine = ExternalEngine(command, turn_s=_TURN_S[level])

    def place(self, state: GomokuState) -> Square:
        if not state.clocks:
            return self._engine.place(state)
        turn_s = min(share_of_clock_s(state), _TURN_S[self.level] * _MOST_TURNS)
        return self._engine.place(state, turn_s=turn_s)

    def appraise(self, before: GomokuState, after: GomokuState) -> Appraisal:
        """The protocol gives only moves, so the built-in engine measures their worth."""
        return self._appraised(before, after, adviser=self._engine.place)

    def close(self) -> None:
        self._engine.close()
