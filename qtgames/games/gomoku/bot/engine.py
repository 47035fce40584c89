"""The Gomoku engine. It knows stones and squares, and nothing of sessions or protocols."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.grid import Grid
from qtgames.games.gomoku.bot.network import BEHIND, Recent
from qtgames.games.gomoku.bot.patterns import EXACT, FREE, RESTRICTED, bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.root_search import Lookahead, Memory, line, search_from
from qtgames.games.squares import Square
from qtgames.games.values import Level

_LOOKAHEADS = {"medium": Lookahead(visits=8, fours=1, threes=0, attention=0.4), "hard": Lookahead()}
_EASY_NOTICES = 0.5
"""How often the easy level sees an open three, its own or the opponent's."""
_EASY_CHOICES = 8
_grid = lru_cache(maxsize=2)(Grid)


class NoAllowedMove(Refused):
    """Every empty square is forbidden to black."""


def best_move(
    size: int,
    mine: Sequence[Square],
    theirs: Sequence[Square],
    *,
    exact_five: bool,
    renju: bool = False,
    black: bool = True,
    level: Level,
    limit: SearchLimit,
    rng: Random,
    memory: Memory | None = None,
) -> Square:
    """The move for the owner of ``mine``, who is ``black`` or not. A square must be empty.

    It plays a little better if each side's stones are in order of play, and if it is given the
    same ``memory`` for each of a player's moves.
    """
    started = limit.clock()
    side = 0 if black else 1
    stones = (mine, theirs) if black else (theirs, mine)
    position = set_up(size, *stones, exact_five=exact_five, renju=renju)
    if not (allowed := position.allowed(side, position.vacant())):
        raise NoAllowedMove(_("Every empty point is forbidden to black."))
    if fives := position.fives(side) or position.fives(1 - side) & allowed:
        cell = next(bits(fives))
    elif not position.nearby() & allowed:
        cell = _most_central(size, allowed)
    elif level == "easy":
        cell = _easy_move(position, side, rng)
    else:
        root = search_from(
            position,
            side,
            limit._replace(seconds=limit.seconds - (limit.clock() - started)),
            rng,
            recent=recent_cells(size, mine, theirs),
            lookahead=_LOOKAHEADS[level],
            memory=memory if level == "hard" else None,
            thorough=False,
        )
        cell = line(root)[0]
    row, column = divmod(cell, size)
    return Square(column, row)


def set_up(
    size: int, black: Iterable[Square], white: Iterable[Square], *, exact_five: bool, renju: bool
) -> Position:
    """Black is side 0."""
    rules = (RESTRICTED, FREE) if renju else (EXACT, EXACT) if exact_five else (FREE, FREE)
    stones = [(0, square) for square in black] + [(1, square) for square in white]
    return Position.of(_grid(size, rules), [(side, y * size + x) for side, (x, y) in stones])


def recent_cells(size: int, mine: Sequence[Square], theirs: Sequence[Square]) -> Recent:
    last, before = (s[-1].row * size + s[-1].column if s else None for s in (theirs, mine))
    return last, before


def _most_central(size: int, squares: int) -> int:
    middle = size // 2
    return min(
        bits(squares),
        key=lambda cell: (cell // size - middle) ** 2 + (cell % size - middle) ** 2,
    )


def _easy_move(position: Position, side: int, rng: Random) -> int:
    """No looking ahead, a loose choice of squares, and an eye that misses threes."""
    moves = [
        cell for _appeal, cell in position.ranked(side, BEHIND, position.nearby(), (None, None))
    ]
    urgent = position.unstoppable(side) or position.allowed(side, position.unstoppable(1 - side))
    if urgent and rng.random() < _EASY_NOTICES:
        return rng.choice(list(bits(urgent)))
    overlooked = [cell for cell in moves if not urgent >> cell & 1]
    return rng.choice((overlooked or moves)[:_EASY_CHOICES])
