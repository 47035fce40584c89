"""One row or column, prepared for the move generator: what fits each square, and what it pays."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from qtgames.games.scrabble.rules.board import CENTRE, EMPTY, SIZE, BoardRows, premium
from qtgames.games.scrabble.rules.tiles import BINGO_BONUS, RACK_SIZE, Values, worth
from qtgames.games.scrabble.words.dawg import END, DawgNode
from qtgames.games.scrabble.words.dictionary import Vocabulary, dictionary
from qtgames.games.squares import Square

ANY_LETTER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PREMIUMS = [[premium(Square(column, row)) for column in range(SIZE)] for row in range(SIZE)]


@cache
def word_graph(vocabulary: Vocabulary) -> DawgNode:
    return dictionary(vocabulary).inflate()


def walk(node: DawgNode, letters: str) -> DawgNode:
    """Where these letters lead; an empty node if no word goes on that way."""
    for letter in letters:
        if letter not in node:
            return {}
        node = node[letter]
    return node


@lru_cache(maxsize=4096)
def _fits_between(vocabulary: Vocabulary, before: str, after: str) -> str:
    node = walk(word_graph(vocabulary), before.upper())
    after = after.upper()
    return "".join(letter for letter in node if letter != END and END in walk(node[letter], after))


@lru_cache(maxsize=4096)
def _neighbours(line: str) -> tuple[tuple[str, str] | None, ...]:
    """For each empty square, the tiles that run up to it and on from it; None if there are none."""
    found: list[tuple[str, str] | None] = [None] * SIZE
    runs = line.split(EMPTY)
    index = -1
    for before, after in pairwise(runs):
        index += len(before) + 1
        if before or after:
            found[index] = before, after
    return tuple(found)


class Slot(NamedTuple):
    """The squares that a play fills. It scores ``base`` plus each tile's value times its weight."""

    squares: tuple[Square, ...]
    weights: tuple[int, ...]
    base: int


class BoardLine:
    def __init__(
        self,
        line: str,
        number: int,
        across: bool,
        crossings: tuple[tuple[str, str] | None, ...],
        vocabulary: Vocabulary,
    ) -> None:
        self.line, self.number, self.across, self.crossings = line, number, across, crossings
        self.beside = _neighbours(line)
        self.anchors = [i for i in range(SIZE) if crossings[i] or self.beside[i]]
        """The empty squares that touch a tile. Every play covers at least one."""
        self.allowed = [
            _fits_between(vocabulary, *crossing) if crossing else ANY_LETTER
            for crossing in crossings
        ]
        self.tails = [pair[1].upper() if pair else "" for pair in self.beside]
        """The tiles that follow each empty square directly."""

    def slot(self, start: int, count: int, values: Values) -> Slot:
        """For ``count`` tiles, the first of them on ``start``."""
        indexes = [i for i in range(start, SIZE) if self.line[i] == EMPTY][:count]
        premiums = _PREMIUMS[self.number]  # the board is symmetrical about its diagonal
        through = (self.beside[start] or ("", ""))[0]
        factor, base = 1, BINGO_BONUS if count == RACK_SIZE else 0
        for index in indexes:
            factor *= premiums[index].word
            if pair := self.beside[index]:
                through += pair[1]
        weights = []
        for index in indexes:
            letter, word = premiums[index]
            if crossing := self.crossings[index]:
                base += word * worth(crossing[0] + crossing[1], values)
            weights.append(letter * (factor + word if crossing else factor))
        number = self.number
        squares = [Square(i, number) if self.across else Square(number, i) for i in indexes]
        return Slot(tuple(squares), tuple(weights), base + factor * worth(through, values))


def lanes(board: BoardRows, vocabulary: Vocabulary) -> list[BoardLine]:
    columns = tuple(map("".join, zip(*board, strict=True)))
    found = []
    for across, lines, others in ((True, board, columns), (False, columns, board)):
        for number, crossings in enumerate(zip(*map(_neighbours, others), strict=True)):
            lane = BoardLine(lines[number], number, across, crossings, vocabulary)
            if number == CENTRE.row and board[number][number] == EMPTY:
                lane.anchors = [number]
            if lane.anchors:
                found.append(lane)
    return found
