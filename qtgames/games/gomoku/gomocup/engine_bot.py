"""A seat taken by someone else's engine."""

from random import Random

from qtgames.games.duel.rules import FORFEIT
from qtgames.games.gomoku.bot.player import GomokuBot
from qtgames.games.gomoku.gomocup.external_engine import ExternalEngine
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.squares import Square
from qtgames.games.values import Level

_TURN_S: dict[Level, float] = {"easy": 0.1, "medium": 0.4, "hard": 1.0}


class EngineBot(GomokuBot):
    """Its level sets the engine's time. ``choose`` raises ``EngineFailed`` to forfeit.

    The engine starts when the first move is asked for, and runs until ``close``.
    """

    forfeit = FORFEIT

    def __init__(self, level: Level, rng: Random, command: str) -> None:
        super().__init__(level, rng)
        self._engine = ExternalEngine(command, turn_s=_TURN_S[level])

    def place(self, state: GomokuState) -> Square:
        return self._engine.place(state)

    def close(self) -> None:
        self._engine.close()
