"""The engine's part in the Swap2 opening. After three stones, and after five, white is to move."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.engine import set_up
from qtgames.games.gomoku.bot.patterns import bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.root_search import search_from
from qtgames.games.squares import Square

_BLACK, _WHITE = 0, 1
_REACH = 3
_CANDIDATES = 16
_ROUNDS = 3
_EVEN = 0.06
"""A score this near to nothing gives no reason to take either colour."""


def next_stone(
    size: int,
    black: Sequence[Square],
    white: Sequence[Square],
    *,
    exact_five: bool,
    renju: bool,
    limit: SearchLimit,
    rng: Random,
) -> Square:
    """One of the first five stones. The opponent chooses a colour after the third and the fifth,
    so those make the game as even as they can. The others make games differ."""
    stones = [*black, *white]
    board = [Square(column, row) for row in range(size) for column in range(size)]
    if not stones:
        return rng.choice([square for square in board if _apart(square, board[size**2 // 2]) < 5])
    if len(stones) not in (2, 4):
        near = [square for square in board if min(_apart(square, s) for s in stones) < _REACH]
        return rng.choice([square for square in near if square not in stones])
    position = set_up(size, black, white, exact_five=exact_five, renju=renju)
    return board[_most_even(position, limit, rng)]


def choose_colour(
    size: int,
    black: Sequence[Square],
    white: Sequence[Square],
    *,
    exact_five: bool,
    renju: bool,
    limit: SearchLimit,
    rng: Random,
) -> Literal["black", "white"] | None:
    """None, only after three stones, is to place two more and leave the choice to the opponent."""
    position = set_up(size, black, white, exact_five=exact_five, renju=renju)
    for_white = search_from(position, _WHITE, limit, rng).value
    if abs(for_white) < _EVEN and len(black) + len(white) == 3:
        return None
    return "white" if for_white >= 0 else "black"


def _most_even(position: Position, limit: SearchLimit, rng: Random) -> int:
    """Black's stone. Each round keeps the more even half, and searches those for longer."""
    cells = list(bits(position.allowed(_BLACK, position.vacant())))
    rng.shuffle(cells)
    cells.sort(key=lambda cell: abs(position.play(_BLACK, cell).value(_WHITE)))
    del cells[_CANDIDATES:]
    for _round in range(_ROUNDS):
        share = 1 / (_ROUNDS * len(cells))
        brief = limit._replace(seconds=limit.seconds * share, nodes=limit.nodes * share)
        cells.sort(
            key=lambda cell: abs(search_from(position.play(_BLACK, cell), _WHITE, brief, rng).value)
        )
        del cells[max(1, len(cells) // 2) :]
    return cells[0]


def _apart(one: Square, other: Square) -> int:
    return max(abs(one.column - other.column), abs(one.row - other.row))
