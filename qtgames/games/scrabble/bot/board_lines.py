"""The rows and columns of a board, prepared for the search: what fits where, and what it pays."""

from collections.abc import Callable, Iterator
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


class Slot(NamedTuple):
    """The squares that a play fills. It scores ``base`` plus each tile's value times its weight."""

    squares: tuple[Square, ...]
    weights: tuple[int, ...]
    base: int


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
        self._values, self._bonus, self._text, self._crossings = values, bonus, text, crossings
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
        indexes = [index for index in range(start, SIZE) if self._text[index] == EMPTY][:count]
        through = (self._beside[indexes[0]] or ("", ""))[0]
        factor, base = 1, self._bonus if count == RACK_SIZE else 0
        for index in indexes:
            factor *= self._premiums[index].word
            if pair := self._beside[index]:
                through += pair[1]
        weights = []
        for index in indexes:
            letter, word = self._premiums[index]
            if crossing := self._crossings[index]:
                base += word * worth(crossing[0] + crossing[1], self._values)
            weights.append(letter * (factor + word if crossing else factor))
        if through:
            base += factor * worth(through, self._values)
        return Slot(tuple(map(self._squares.__getitem__, indexes)), tuple(weights), base)
