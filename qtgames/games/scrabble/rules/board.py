"""The board, where tiles may go on it, and what they score."""

from collections.abc import Mapping
from typing import NamedTuple

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.tiles import BINGO_BONUS, RACK_SIZE, worth
from qtgames.games.scrabble.tile_sets import Values
from qtgames.games.squares import Square

SIZE = 15
CENTRE = Square(7, 7)
EMPTY = "."

BoardRows = tuple[str, ...]
"""Rows, top first, with blanks in lower case."""
DraftTiles = Mapping[Square, str]
"""The letters that one turn adds to the board."""

EMPTY_BOARD: BoardRows = (EMPTY * SIZE,) * SIZE


class Premium(NamedTuple):
    letter: int = 1
    word: int = 1


_CORNER = (
    "T..d...T",
    ".D...t..",
    "..D...d.",
    "d..D...d",
    "....D...",
    ".t...t..",
    "..d...d.",
    "T..d...D",
)
_MARKS = {"d": Premium(2, 1), "t": Premium(3, 1), "D": Premium(1, 2), "T": Premium(1, 3)}


def premium(square: Square) -> Premium:
    column, row = (min(index, SIZE - 1 - index) for index in square)
    return _MARKS.get(_CORNER[row][column], Premium())


class Word(NamedTuple):
    text: str
    """With blanks in lower case."""
    squares: tuple[Square, ...]
    points: int

    @property
    def across(self) -> bool:
        return self.squares[0].row == self.squares[-1].row


class Scored(NamedTuple):
    words: tuple[Word, ...]
    """The word along the line of play, then those that cross it."""
    bonus: int

    @property
    def points(self) -> int:
        return sum(word.points for word in self.words) + self.bonus

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(word.text.upper() for word in self.words)


def letter_at(board: BoardRows, square: Square) -> str | None:
    """None for a square that is empty or off the board."""
    if square.within(SIZE) and (letter := board[square.row][square.column]) != EMPTY:
        return letter
    return None


def step(square: Square, across: bool, by: int = 1) -> Square:
    column, row = square
    return Square(column + by, row) if across else Square(column, row + by)


def place(board: BoardRows, draft: DraftTiles) -> BoardRows:
    rows = list(board)
    for (column, row), letter in draft.items():
        rows[row] = rows[row][:column] + letter + rows[row][column + 1 :]
    return tuple(rows)


def evaluate(
    board: BoardRows, draft: DraftTiles, values: Values, bonus: int = BINGO_BONUS
) -> Scored:
    """The words and score of a draft, or ``IllegalMove`` if tiles may not lie that way.

    Neither the rack nor the dictionary is consulted.
    """
    runs, after = word_squares(board, draft), place(board, draft)
    words = tuple(_word(after, run, draft, values) for run in runs)
    return Scored(words, bonus if len(draft) == RACK_SIZE else 0)


def spellings(board: BoardRows, draft: DraftTiles) -> list[str]:
    """The words of a draft with blanks in lower case, the one along the line of play first."""
    runs = word_squares(board, draft)
    return ["".join(draft.get(at) or board[at.row][at.column] for at in run) for run in runs]


def word_squares(board: BoardRows, draft: DraftTiles) -> list[tuple[Square, ...]]:
    _check_squares(board, draft)
    after = place(board, draft)
    first = min(draft)
    across = all(square.row == first.row for square in draft)
    if not across and any(square.column != first.column for square in draft):
        raise IllegalMove(_("The tiles must lie in one row or one column."))
    main = _run(after, first, across)
    if not draft.keys() <= set(main):
        raise IllegalMove(_("The tiles must leave no gaps."))
    crossing = [_run(after, square, not across) for square in sorted(draft)]
    runs = [run for run in (main, *crossing) if len(run) > 1]
    if board == EMPTY_BOARD:
        if CENTRE not in draft:
            raise IllegalMove(_("The first word must cover the centre square."))
        if not runs:
            raise IllegalMove(_("A word needs at least two letters."))
    elif all(square in draft for run in runs for square in run):
        raise IllegalMove(_("The play must touch a tile that is already on the board."))
    return runs


def _check_squares(board: BoardRows, draft: DraftTiles) -> None:
    if not draft:
        raise IllegalMove(_("A play needs at least one new tile."))
    if len(draft) > RACK_SIZE:
        raise IllegalMove(_("A play can use at most seven tiles."))
    for square in draft:
        if not square.within(SIZE):
            raise IllegalMove(_("The word runs off the board."))
        if letter_at(board, square):
            raise IllegalMove(_("There is already a tile on {square}.").format(square=square))


def _run(board: BoardRows, square: Square, across: bool) -> tuple[Square, ...]:
    while letter_at(board, step(square, across, -1)):
        square = step(square, across, -1)
    squares = []
    while letter_at(board, square):
        squares.append(square)
        square = step(square, across)
    return tuple(squares)


def _word(board: BoardRows, squares: tuple[Square, ...], draft: DraftTiles, values: Values) -> Word:
    text = "".join(board[row][column] for column, row in squares)
    total, factor = 0, 1
    for square, letter in zip(squares, text, strict=True):
        bonus = premium(square) if square in draft else Premium()
        total += worth(letter, values) * bonus.letter
        factor *= bonus.word
    return Word(text, squares, total * factor)
