"""The easy level: no looking ahead, a loose choice of squares, and an eye that misses threes."""

from random import Random

from qtgames.games.gomoku.bot.patterns import bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.search import promising

_NOTICES = 0.5
"""How often it sees an open three, its own or the opponent's."""
_CHOICES = 8


def choose(position: Position, side: int, rng: Random) -> int:
    moves = promising(position, side)
    urgent = position.unstoppable(side) or position.unstoppable(1 - side)
    if urgent and rng.random() < _NOTICES:
        return rng.choice(list(bits(urgent)))
    overlooked = [cell for cell in moves if not urgent >> cell & 1]
    return rng.choice((overlooked or moves)[:_CHOICES])
