"""What the engine makes of a position, at full strength: who is ahead, and how play should go."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.engine import recent_cells, set_up
from qtgames.games.gomoku.bot.root_search import is_certain, line, search_from
from qtgames.games.gomoku.bot.search import WON, Node
from qtgames.games.squares import Square

_BRIEF = SearchLimit(nodes=500)


class Analysis(NamedTuple):
    """For the side to move. The worth of a given move is that of the position after it."""

    best: Square | None
    """None if no move is allowed."""
    value: float
    """From -1 to 1: the chance of winning, less that of losing."""
    outcome: int
    """1 for a win that is proved against every defence, -1 for such a loss, and otherwise 0."""
    line: tuple[Square, ...]
    """Both sides' expected moves from ``best`` on. That of a proved win ends with the five, or with
    a four that black may not block."""


def analyse(
    size: int,
    black: Sequence[Square],
    white: Sequence[Square],
    *,
    black_to_move: bool,
    exact_five: bool,
    renju: bool,
    limit: SearchLimit,
    rng: Random,
    avoid: Iterable[Square] = (),
) -> Analysis:
    """Nobody may have won yet. The first move is none of ``avoid``."""
    root = search_from(
        set_up(size, black, white, exact_five=exact_five, renju=renju),
        0 if black_to_move else 1,
        limit,
        rng,
        recent=recent_cells(size, *((black, white) if black_to_move else (white, black))),
        avoid=sum(1 << row * size + column for column, row in set(avoid)),
    )
    outcome = root.proof if is_certain(root) else 0
    cells = _played_out(root, rng) if outcome == WON else line(root)
    squares = tuple(Square(cell % size, cell // size) for cell in cells)
    return Analysis(squares[0] if squares else None, float(root.value), outcome, squares)


def _played_out(root: Node, rng: Random) -> list[int]:
    """A proof stops where the loser has no defence left, which may be short of the five."""
    cells, position, side = line(root), root.position, root.side
    for cell in cells:
        if position.fives(side) >> cell & 1:
            return cells
        position, side = position.play(side, cell), 1 - side
    if position.fives(root.side) and not position.allowed(side, position.fives(root.side)):
        return cells
    if side != root.side and (defence := line(search_from(position, side, _BRIEF, rng))):
        cells.append(defence[0])
        position = position.play(side, defence[0])
    return [*cells, *search_from(position, root.side, _BRIEF, rng).finish]
