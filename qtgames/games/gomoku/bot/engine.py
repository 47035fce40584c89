"""The Gomoku engine. It knows stones and squares, and nothing of sessions or protocols."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.grid import Grid
from qtgames.games.gomoku.bot.patterns import bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.root_search import Lookahead, RootSearch
from qtgames.games.gomoku.bot.search import promising
from qtgames.games.squares import Square
from qtgames.games.values import Level

_LOOKAHEADS = {
    "medium": Lookahead(moves=1, fours=1, threats=0, attention=0.4),
    "hard": Lookahead(moves=30, fours=14, threats=12),
}
_EASY_NOTICES = 0.5
"""How often the easy level sees an open three, its own or the opponent's."""
_EASY_CHOICES = 8
_grid = lru_cache(maxsize=2)(Grid)


def best_move(
    size: int,
    mine: Iterable[Square],
    theirs: Iterable[Square],
    *,
    exact_five: bool,
    level: Level,
    limit: SearchLimit,
    rng: Random,
) -> Square:
    """The move for the owner of ``mine``. The board must have an empty square."""
    started = limit.clock()
    position = Position.empty(_grid(size, exact_five))
    for side, stones in enumerate((mine, theirs)):
        for column, row in stones:
            position = position.play(side, row * size + column)
    limit = limit._replace(seconds=limit.seconds - (limit.clock() - started))
    row, column = divmod(_choose(position, level, limit, rng), size)
    return Square(column, row)


def _choose(position: Position, level: Level, limit: SearchLimit, rng: Random) -> int:
    if fives := position.fives(0) or position.fives(1):
        return next(bits(fives))
    if not any(position.heat(0)):
        return _most_central(position)
    if level == "easy":
        return _easy_move(position, 0, rng)
    return RootSearch(position, 0, _LOOKAHEADS[level], limit, rng).choose()


def _most_central(position: Position) -> int:
    size = position.grid.size
    middle = size // 2
    return min(
        bits(position.vacant()),
        key=lambda cell: (cell // size - middle) ** 2 + (cell % size - middle) ** 2,
    )


def _easy_move(position: Position, side: int, rng: Random) -> int:
    """No looking ahead, a loose choice of squares, and an eye that misses threes."""
    moves = promising(position, side)
    urgent = position.unstoppable(side) or position.unstoppable(1 - side)
    if urgent and rng.random() < _EASY_NOTICES:
        return rng.choice(list(bits(urgent)))
    overlooked = [cell for cell in moves if not urgent >> cell & 1]
    return rng.choice((overlooked or moves)[:_EASY_CHOICES])
