"""The Gomoku engine. It knows stones and squares, and nothing of sessions or protocols."""

from collections.abc import Iterable
from functools import lru_cache
from math import tanh
from random import Random

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.grid import Grid
from qtgames.games.gomoku.bot.patterns import EXACT, FREE, RESTRICTED, bits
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


class NoAllowedMove(Refused):
    """Every empty square is forbidden to black."""


def best_move(
    size: int,
    mine: Iterable[Square],
    theirs: Iterable[Square],
    *,
    exact_five: bool,
    renju: bool = False,
    black: bool = True,
    level: Level,
    limit: SearchLimit,
    rng: Random,
) -> Square:
    """The move for the owner of ``mine``, who is ``black`` or not. A square must be empty."""
    started = limit.clock()
    side = 0 if black else 1
    stones = (mine, theirs) if black else (theirs, mine)
    position = set_up(size, *stones, exact_five=exact_five, renju=renju)
    limit = limit._replace(seconds=limit.seconds - (limit.clock() - started))
    row, column = divmod(_choose(position, side, level, limit, rng), size)
    return Square(column, row)


def set_up(
    size: int, black: Iterable[Square], white: Iterable[Square], *, exact_five: bool, renju: bool
) -> Position:
    """Black is side 0."""
    rules = (RESTRICTED, FREE) if renju else (EXACT, EXACT) if exact_five else (FREE, FREE)
    position = Position.empty(_grid(size, rules))
    for side, stones in enumerate((black, white)):
        for column, row in stones:
            position = position.play(side, row * size + column)
    return position


def score(position: Position, side: int, limit: SearchLimit, rng: Random) -> float:
    """From -1 to 1, for ``side``, who is to move in an opening."""
    search = RootSearch(position, side, _LOOKAHEADS["hard"], limit, rng)
    search.choose()
    return tanh(search.score / 400)


def _choose(position: Position, side: int, level: Level, limit: SearchLimit, rng: Random) -> int:
    if not (allowed := position.allowed(side, position.vacant())):
        raise NoAllowedMove(_("Every empty point is forbidden to black."))
    if fives := position.fives(side) or position.fives(1 - side) & allowed:
        return next(bits(fives))
    if position.fives(1 - side) or not promising(position, side):
        return _most_central(position.grid.size, allowed)
    if level == "easy":
        return _easy_move(position, side, rng)
    return RootSearch(position, side, _LOOKAHEADS[level], limit, rng).choose()


def _most_central(size: int, squares: int) -> int:
    middle = size // 2
    return min(
        bits(squares),
        key=lambda cell: (cell // size - middle) ** 2 + (cell % size - middle) ** 2,
    )


def _easy_move(position: Position, side: int, rng: Random) -> int:
    """No looking ahead, a loose choice of squares, and an eye that misses threes."""
    moves = promising(position, side)
    urgent = position.unstoppable(side) or position.allowed(side, position.unstoppable(1 - side))
    if urgent and rng.random() < _EASY_NOTICES:
        return rng.choice(list(bits(urgent)))
    overlooked = [cell for cell in moves if not urgent >> cell & 1]
    return rng.choice((overlooked or moves)[:_EASY_CHOICES])
