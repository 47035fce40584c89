"""Alpha-beta over the most promising moves, following forcing play further than quiet play.

Depth is counted in halves of a quiet move: the answer to a three costs one, and the answer to a
four nothing. A win scores ``WIN`` less the stones then on the board, whichever way it was reached.
"""

from itertools import compress

from qtgames.games.gomoku.bot.budget import Budget
from qtgames.games.gomoku.bot.patterns import FOUR, OPEN_TWO, bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.threats import Threats

WIN = 100_000
DECIDED = WIN - 1_000
QUIET = 2

_MOST_REMEMBERED = 150_000
_WARM = bytes(heat >= 6 for heat in range(256))
_MARGIN = 45
"""A position this far ahead for each unit of depth left is trusted without a search."""
_WIDTH = 5
_CUTS = (0, 1, 2, 2, 2, 3, 3, 3, 4)
"""How much less deeply a quiet move is tried at first, by its place in the order."""


class Search:
    def __init__(self, budget: Budget, threats: Threats) -> None:
        self._budget = budget
        self._threats = threats
        self._known: tuple[dict[int, tuple[int, int, int, int]], ...] = ({}, {})
        """Depth, lower bound, upper bound and best cell, for each side to move."""
        self._answers: tuple[dict[int, int], ...] = ({}, {})
        """The cell that last refuted a move on each cell."""

    def trim(self) -> None:
        for table in self._known:
            if len(table) > _MOST_REMEMBERED:
                table.clear()

    def score(
        self, position: Position, side: int, last: int, depth: int, alpha: int, beta: int
    ) -> int:
        """What the position is worth to ``side``, who moves next, after a stone on ``last``."""
        self._budget.spend()
        other = 1 - side
        stones = position.stones
        if position.once & position.grid.any_five:
            if position.fives(side):
                return WIN - stones.bit_count() - 1
            forced = position.fives(other)
            if forced & forced - 1 or not position.allowed(side, forced):
                return stones.bit_count() + 2 - WIN
            cell = forced.bit_length() - 1
            return -self.score(position.play(side, cell), other, cell, depth, -beta, -alpha)
        if win := self._threats.by_fours(position, side):
            return WIN - stones.bit_count() - win.stones
        if depth <= 0 and not position.unstoppable(other):
            return position.value(side)

        favourite = -1
        if known := self._known[side].get(stones):
            known_depth, lower, upper, favourite = known
            if lower >= beta and (known_depth >= depth or lower > DECIDED):
                return lower
            if upper <= alpha and (known_depth >= depth or upper < -DECIDED):
                return upper

        zone = self._threats.defences(position, side)
        if zone is None:
            if depth <= 3 * QUIET and (value := position.value(side)) - _MARGIN * depth >= beta:
                return value
            width, cost, delays = _WIDTH + depth, QUIET, 0
            moves = promising(position, side)[: 2 * width + 8]
            if not moves:
                return 0
            _bring_forward(moves, self._answers[side].get(last, -1))
        else:
            cost, delays = 1, position.allowed(side, position.making(side, FOUR))
            moves, width = _answers_to_threat(position, side, zone, depth)
        _bring_forward(moves, favourite)

        floor, best = alpha, stones.bit_count() + 4 - WIN
        for index, cell in enumerate(moves):
            # Doubtful moves are tried only while all the others lose.
            if index >= width and best > -DECIDED:
                break
            after = position.play(side, cell)
            # A four that only puts off a threat must not push it over the horizon for free.
            left = depth - cost - (QUIET if delays >> cell & 1 else 0)
            if index and left > 0:
                cut = _CUTS[min(index, len(_CUTS) - 1)] if zone is None else 0
                value = -self.score(after, other, cell, left - cut, -alpha - 1, -alpha)
                if value > alpha and (cut or value < beta):
                    value = -self.score(after, other, cell, left, -beta, -alpha)
            else:
                value = -self.score(after, other, cell, left, -beta, -alpha)
            if value > best:
                best, favourite = value, cell
                if value >= beta:
                    self._answers[side][last] = cell
                    break
                alpha = max(alpha, value)
        lower = best if best > floor else -WIN
        self._known[side][stones] = depth, lower, best if best < beta else WIN, favourite
        return best


def _answers_to_threat(
    position: Position, side: int, zone: int, depth: int
) -> tuple[list[int], int]:
    """Blocks and then fours, and how many of them deserve a look even when one holds."""
    fours = position.allowed(side, position.making(side, FOUR))
    moves = position.hottest_first(side, zone & ~fours)
    useful = fours & (zone | position.forking(side, FOUR, OPEN_TWO))
    width = len(moves) + (useful.bit_count() if depth > 0 else 0)
    moves += bits(useful)
    if depth > -2 * QUIET:
        moves += bits(fours ^ useful)
    return moves, width


def _bring_forward(moves: list[int], cell: int) -> None:
    if cell in moves:
        moves.remove(cell)
        moves.insert(0, cell)


def promising(position: Position, side: int) -> list[int]:
    """The cells worth a thought when nothing is forced, best first."""
    heat = position.heat(side)
    cells = range(len(heat))
    moves = list(compress(cells, heat.translate(_WARM))) or list(compress(cells, heat))
    if side == position.grid.restricted:
        allowed = position.allowed(side, position.vacant())
        moves = [cell for cell in moves if allowed >> cell & 1]
    moves.sort(key=heat.__getitem__, reverse=True)
    return moves
