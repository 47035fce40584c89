"""A tic-tac-toe opponent. Easy sees its own wins, medium sees threats too, and hard sees all.

A position is two sets of squares, each a bit mask: those of the side to move, then the other's.
"""

from functools import cache
from statistics import fmean

from qtgames.common.i18n import _
from qtgames.games.appraisal import Appraisal, Verdict
from qtgames.games.duel.appraising import WINS_MISSED, standing
from qtgames.games.duel.bot import DuelBot
from qtgames.games.lines import lines_of
from qtgames.games.squares import Square
from qtgames.games.tictactoe.rules import SIZE, TicTacToeState

_SQUARES = [Square(column, row) for row in range(SIZE) for column in range(SIZE)]
_BITS = {square: 1 << index for index, square in enumerate(_SQUARES)}
_NAMES = {bit: str(square) for square, bit in _BITS.items()}
_LINES = [sum(_BITS[square] for square in line) for line in lines_of(_SQUARES, SIZE)]


class TicTacToeBot(DuelBot[TicTacToeState]):
    def place(self, state: TicTacToeState) -> Square:
        return self.rng.choice(self.choices(state))

    def appraise(self, before: TicTacToeState, after: TicTacToeState) -> Appraisal:
        return _appraisal(before, after.placed[len(before.placed)])

    def choices(self, state: TicTacToeState) -> list[Square]:
        """The squares that look equally good at this level."""
        mine, theirs = _sides(state)
        bits = {"easy": _greedy, "medium": _careful, "hard": _perfect}[self.level](mine, theirs)
        return [square for square, bit in _BITS.items() if bit in bits]


def _sides(state: TicTacToeState) -> tuple[int, int]:
    mine = sum(_BITS[square] for square in state.placed[state.to_move :: 2])
    return mine, sum(_BITS[square] for square in state.placed) - mine


def _appraisal(before: TicTacToeState, square: Square) -> Appraisal:
    (mine, theirs), made = _sides(before), _BITS[square]
    best = _perfect(mine, theirs)[0]
    most, sure = _worth(mine | best, theirs)[0], _worth(mine | made, theirs)[0]
    wins_now, loses_now = _wins(mine, theirs), _wins(theirs, mine | made)
    if _has_line(mine | made):
        loses_now = ()
    verdict: Verdict = "blunder"
    line: tuple[str, ...] = ()
    punishment: tuple[str, ...] = ()
    if wins_now and made not in wins_now:
        reason = _("Missed three in a row at {best}.")
    elif loses_now and not _wins(theirs, mine | best):
        reason, punishment = (
            _("Left three in a row unblocked, at {best}."),
            _line(theirs, mine | made),
        )
    elif sure == most:
        verdict, best, reason = "best", made, ""
    elif sure < 0:
        reason = _("Allows a fork, which cannot be stopped. {best} was safe.")
        punishment = _line(theirs, mine | made)
    else:
        verdict, reason = "mistake", _("Missed a forced win, starting at {best}.")
    if most > 0 and best != made:
        line = _line(mine, theirs)[1:]
    costs = {WINS_MISSED: int(most > max(0, sure) or bool(wins_now and made not in wins_now))}
    name = _NAMES[best]
    return Appraisal(
        verdict, name, reason.format(best=name), standing(before, sure), line, punishment, costs
    )


def _line(mine: int, theirs: int) -> tuple[str, ...]:
    """Perfect play to the end."""
    if _has_line(theirs) or not _free(mine | theirs):
        return ()
    bit = _perfect(mine, theirs)[0]
    return _NAMES[bit], *_line(theirs, mine | bit)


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
