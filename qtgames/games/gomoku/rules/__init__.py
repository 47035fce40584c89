"""The rules of Gomoku. X is black, and moves first. Start at ``game``."""

from qtgames.games.gomoku.rules.game import GAME, Gomoku
from qtgames.games.gomoku.rules.state import (
    DEFAULT_SIZE,
    RUN,
    SIZES,
    GomokuOptions,
    GomokuState,
    empty_game,
)

__all__ = [
    "DEFAULT_SIZE",
    "GAME",
    "RUN",
    "SIZES",
    "Gomoku",
    "GomokuOptions",
    "GomokuState",
    "empty_game",
]
