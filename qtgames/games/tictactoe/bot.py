"""A tic-tac-toe opponent. Easy sees its own wins, medium sees threats too, and hard sees all.

A position is two sets of squares, each a bit mask: those of the side to move, then the other's.
"""

from functools import cache
from statistics import fmean

from qtgames.games.duel.bot import DuelBot
from qtgames.games.lines import lines_of
from qtgames.games.squares import Square
from qtgames.games.tictactoe.rules import SIZE, TicTacToeState

_SQUARES = [Square(column, row) for row in range(SIZE) for column in range(SIZE)]
_BITS = {square: 1 << index for index, square in enumerate(_SQUARES)}
_LINES = [sum(_BITS[square] for square in line) for line in lines_of(_SQUARES, SIZE)]


class TicTacToeBot(DuelBot[TicTacToeState]):
    def place(self, state: TicTacToeState) -> Square:
        return self.rng.choice(self.choices(state))

    def choices(self, state: TicTacToeState) -> list[Square]:
        """The squares that look equally good at this level."""
        mine = sum(_BITS[square] for square in state.placed[state.to_move :: 2])
        theirs = sum(_BITS[square] for square in state.placed) - mine
        bits = {"easy": _greedy, "medium": _careful, "hard": _perfect}[self.level](mine, theirs)
        return [square for square, bit in _BITS.items() if bit in bits]


@cache
def _free(taken: int) -> tuple[int, ...]:
    return tuple(bit for bit in _BITS.values() if not bit & taken)


@cache
def _has_line(pieces: int) -> bool:
    return any(pieces & line == line for line in _LINES)


def _wins(mine: int, theirs: int) -> tuple[int, ...]:
    return tuple(bit for bit in _free(mine | theirs) if _has_line(mine | bit))


def _greedy(mine: int, theirs: int) -> tuple[int, ...]:
    return _wins(mine, theirs) or _free(mine | theirs)


def _careful(mine: int, theirs: int) -> tuple[int, ...]:
    return _wins(mine, theirs) or _wins(theirs, mine) or _free(mine | theirs)


def _perfect(mine: int, theirs: int) -> tuple[int, ...]:
    """Of the moves with the best sure result, those that set the most traps."""
    if wins := _wins(mine, theirs):
        return wins
    worth = {bit: _worth(mine | bit, theirs) for bit in _careful(mine, theirs)}
    best = max(worth.values())
    return tuple(bit for bit in worth if worth[bit] == best)


@cache
def _worth(mine: int, theirs: int) -> tuple[int, float]:
    """For the side that has just moved, from -1 to 1: its sure result, then its average result
    against an opponent who is merely careful. No other reply can be better than a careful one.
    """
    if _has_line(mine):
        return 1, 1.0
    outcomes: list[tuple[int, float]] = []
    for reply in _careful(theirs, mine):
        after = theirs | reply
        if _has_line(after):
            return -1, -1.0
        answers = (_worth(mine | bit, after) for bit in _careful(mine, after))
        outcomes.append(max(answers, default=(0, 0.0)))
    if not outcomes:
        return 0, 0.0
    return min(sure for sure, _average in outcomes), fmean(average for _sure, average in outcomes)
