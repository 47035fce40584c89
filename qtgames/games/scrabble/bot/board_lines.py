"""The rows and columns of a board, prepared for the search: what fits where, and what it pays."""

from bisect import bisect_left
from codecs import utf_16_le_encode
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from qtgames.games.scrabble.rules.board import CENTRE, EMPTY, SIZE, BoardRows, premium
from qtgames.games.scrabble.rules.tiles import RACK_SIZE, worth
from qtgames.games.scrabble.tile_sets import Values
from qtgames.games.squares import Square

_SQUARES = [[Square(column, row) for column in range(SIZE)] for row in range(SIZE)]
_COLUMNS = [list(column) for column in zip(*_SQUARES, strict=True)]
_PREMIUMS = [list(map(premium, row)) for row in _SQUARES]

Neighbours = tuple[tuple[str, str] | None, ...]
"""For each empty square, the tiles that run up to it and on from it; None if there are none."""
Limits = tuple[tuple[int, str], ...]
"""For each new tile that also makes a word crosswise, its index and the letters that it may be."""


BITS = 16
SHIFT, MASK = BITS * (RACK_SIZE - 1), (1 << BITS) - 1


class Slot(NamedTuple):
    """The squares that a play fills. It scores ``base`` plus each tile's value times its weight.

    That sum takes one multiplication: ``weights * packed(...) >> SHIFT & MASK``. Both numbers have
    a digit of ``BITS`` bits for each tile, in opposite orders. No sum can overflow a digit: seven
    tiles of 99 points, each on a triple letter and three triple words, would not.
    """

    squares: tuple[Square, ...]
    weights: int
    base: int


def packed(letters: str, as_values: Mapping[int, int]) -> int:
    """The values of these tiles, the first in the lowest digit."""
    return int.from_bytes(utf_16_le_encode(letters.translate(as_values))[0], "little")


@lru_cache(maxsize=4096)
def _neighbours(line: str) -> Neighbours:
    found: list[tuple[str, str] | None] = [None] * SIZE
    index = -1
    for before, after in pairwise(line.split(EMPTY)):
        index += len(before) + 1
        if before or after:
            found[index] = before, after
    return tuple(found)


def lines_in_play(board: BoardRows) -> Iterator[tuple[str, int, bool, Neighbours]]:
    """Each line that could take a play: its text, its number, if it is a row, and its crossings."""
    columns = tuple(map("".join, zip(*board, strict=True)))
    for across, lines, others in ((True, board, columns), (False, columns, board)):
        for number, crossings in enumerate(zip(*map(_neighbours, others), strict=True)):
            if any(crossings) or lines[number].strip(EMPTY) or number == CENTRE.row:
                yield lines[number], number, across, crossings


class BoardLine:
    """It does not depend on the rack, so it serves until a play changes it."""

    def __init__(
        self,
        fits_between: Callable[[str, str], str],
        values: Values,
        bonus: int,
        text: str,
        number: int,
        across: bool,
        crossings: Neighbours,
    ) -> None:
        self._values, self._bonus, self._text = values, bonus, text
        self._empty = [index for index, tile in enumerate(text) if tile == EMPTY]
        self._crossed = [pair and worth(pair[0] + pair[1], values) for pair in crossings]
        self._squares = (_SQUARES if across else _COLUMNS)[number]
        self._premiums = _PREMIUMS[number]  # the board is symmetrical about its diagonal
        self._beside = _neighbours(text)
        self._slots: dict[tuple[int, int], Slot] = {}
        self.across = across
        self.allowed = [crossing and fits_between(*crossing) for crossing in crossings]
        """The letters that each square may take, in both cases; None for any."""
        self.tails = [pair[1].upper() if pair else "" for pair in self._beside]
        """The tiles that follow each empty square directly."""
        self.clear = list(self._clear(first_play=number == CENTRE.row))
        """Where a word can lie that is made of new tiles alone: its start, length and limits."""
        self.runs = list(self._runs())
        """Each run of tiles: the index after it, its letters, and the limits on 0, 1, 2... new
        tiles that begin a word just before it."""

    def _clear(self, *, first_play: bool) -> Iterator[tuple[int, int, Limits]]:
        free = [
            tile == EMPTY and not beside and allowed != ""
            for tile, beside, allowed in zip(self._text, self._beside, self.allowed, strict=True)
        ]
        for start in range(SIZE):
            limits: Limits = ()
            for index in range(start, min(start + RACK_SIZE, SIZE)):
                if not free[index]:
                    break
                if allowed := self.allowed[index]:
                    limits += ((index - start, allowed),)
                if index > start and (limits or (first_play and start <= CENTRE.row <= index)):
                    yield start, index - start + 1, limits

    def _runs(self) -> Iterator[tuple[int, str, list[Limits]]]:
        first, earliest = 0, 0
        for run in self._text.split(EMPTY):
            if run:
                limits: list[Limits] = [()]
                for index in range(first - 1, max(earliest, first - RACK_SIZE) - 1, -1):
                    if (allowed := self.allowed[index]) == "":
                        break
                    later = tuple((offset + 1, letters) for offset, letters in limits[-1])
                    limits.append((*later, (0, allowed)) if allowed else later)
                yield first + len(run), run.upper(), limits
                earliest = first + len(run) + 1
            first += len(run) + 1

    def slot(self, start: int, count: int) -> Slot:
        """For ``count`` tiles, on the first empty squares from ``start``."""
        if (slot := self._slots.get((start, count))) is None:
            slot = self._slots[start, count] = self._slot(start, count)
        return slot

    def _slot(self, start: int, count: int) -> Slot:
        squares, weights, crosswise = [], 0, 0
        factor, base, shift = 1, self._bonus if count == RACK_SIZE else 0, SHIFT
        first = bisect_left(self._empty, start)
        through = (self._beside[self._empty[first]] or ("", ""))[0]
        for index in self._empty[first : first + count]:
            letter, word = self._premiums[index]
            squares.append(self._squares[index])
            factor *= word
            weights += letter << shift
            if pair := self._beside[index]:
                through += pair[1]
            if (crossed := self._crossed[index]) is not None:
                base += word * crossed
                crosswise += letter * word << shift
            shift -= BITS
        if through:
            base += factor * worth(through, self._values)
        return Slot(tuple(squares), factor * weights + crosswise, base)
