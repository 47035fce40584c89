"""Every legal play for a rack, with its score.

This is Appel and Jacobson's method: grow words rightwards from each square that touches a tile,
guided by the word graph. Two changes suit Python. The ways in which the rack can begin a word are
listed once, not at every square. And the search treats a blank only as a last resort; which
tiles are the blanks is chosen afterwards, for the few words that were found.
"""

from functools import lru_cache
from itertools import combinations, pairwise
from operator import mul
from typing import Any, NamedTuple

from qtgames.games.scrabble.rules.board import CENTRE, EMPTY, SIZE, BoardRows, premium
from qtgames.games.scrabble.rules.tiles import BINGO_BONUS, RACK_SIZE, as_tiles, worth
from qtgames.games.scrabble.tile_sets import BLANK, ENGLISH, Values
from qtgames.games.scrabble.words.dawg import END, DawgNode, walk
from qtgames.games.scrabble.words.dictionary import Vocabulary, word_graph
from qtgames.games.squares import Square

_ANY_LETTER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_PREMIUMS = [[premium(Square(column, row)) for column in range(SIZE)] for row in range(SIZE)]

_Hand = dict[str, Any]
"""Each letter that the tiles can supply leads to the hand that is then left."""
_Openings = dict[str, list[tuple[str, DawgNode, _Hand]]]
"""Beginnings of words, by their last letter."""
_Spelling = tuple[str, list[int], str]
"""Letters with blanks in lower case, the value of each, and the tiles that stay on the rack."""


class Play(NamedTuple):
    points: int
    leave: str
    """The tiles that stay on the rack, sorted."""
    letters: str
    squares: tuple[Square, ...]

    @property
    def draft(self) -> dict[Square, str]:
        return dict(zip(self.squares, self.letters, strict=True))


@lru_cache(maxsize=4096)
def _fits_between(vocabulary: Vocabulary, before: str, after: str) -> str:
    node = walk(word_graph("en", vocabulary), before.upper())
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


class _Slot(NamedTuple):
    """The squares that a play fills. It scores ``base`` plus each tile's value times its weight."""

    squares: tuple[Square, ...]
    weights: tuple[int, ...]
    base: int


class _BoardLine:
    """One row or column, prepared for the search: what fits each square, and what it pays."""

    def __init__(
        self,
        text: str,
        number: int,
        across: bool,
        crossings: tuple[tuple[str, str] | None, ...],
        vocabulary: Vocabulary,
    ) -> None:
        self.text, self.number, self.across, self.crossings = text, number, across, crossings
        self.beside = _neighbours(text)
        self.anchors = [i for i in range(SIZE) if crossings[i] or self.beside[i]]
        """The empty squares that touch a tile. Every play covers at least one."""
        self.allowed = [
            _fits_between(vocabulary, *crossing) if crossing else _ANY_LETTER
            for crossing in crossings
        ]
        self.tails = [pair[1].upper() if pair else "" for pair in self.beside]
        """The tiles that follow each empty square directly."""

    def slot(self, start: int, count: int, values: Values) -> _Slot:
        """For ``count`` tiles, the first of them on ``start``."""
        indexes = [i for i in range(start, SIZE) if self.text[i] == EMPTY][:count]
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
        return _Slot(tuple(squares), tuple(weights), base + factor * worth(through, values))


def _board_lines(board: BoardRows, vocabulary: Vocabulary) -> list[_BoardLine]:
    columns = tuple(map("".join, zip(*board, strict=True)))
    found = []
    for across, lines, others in ((True, board, columns), (False, columns, board)):
        for number, crossings in enumerate(zip(*map(_neighbours, others), strict=True)):
            line = _BoardLine(lines[number], number, across, crossings, vocabulary)
            if number == CENTRE.row and board[number][number] == EMPTY:
                line.anchors = [number]
            if line.anchors:
                found.append(line)
    return found


def all_plays(
    board: BoardRows, rack: str, values: Values = ENGLISH.values, vocabulary: Vocabulary = "all"
) -> list[Play]:
    rack = as_tiles(rack)
    root, hand = word_graph("en", vocabulary), _hand(rack, {})
    openings = _openings(root, hand)
    spellings: dict[str, list[_Spelling]] = {}
    plays = []
    for line in _board_lines(board, vocabulary):
        slots: dict[tuple[int, int], _Slot] = {}
        for start, letters in _search(line, root, hand, openings):
            count = len(letters)
            if count == 1 and not line.across and line.crossings[start]:
                continue  # the row has found this one
            if (start, count) not in slots:
                slots[start, count] = line.slot(start, count, values)
            if letters not in spellings:
                spellings[letters] = _spellings(letters, rack, values)
            squares, weights, base = slots[start, count]
            for spelt, worths, leave in spellings[letters]:
                plays.append(Play(base + sum(map(mul, weights, worths)), leave, spelt, squares))
    return plays


def _hand(tiles: str, made: dict[str, _Hand]) -> _Hand:
    if tiles not in made:
        hand = dict.fromkeys(_ANY_LETTER, _hand(tiles[1:], made)) if BLANK in tiles else {}
        for tile in tiles.lstrip(BLANK):
            hand[tile] = _hand(tiles.replace(tile, "", 1), made)
        made[tiles] = hand
    return made[tiles]


def _openings(root: DawgNode, hand: _Hand) -> list[_Openings]:
    """By length, shortest first."""
    found = []
    level = [("", root, hand)]
    while level:
        longer: _Openings = {}
        for letters, node, rest in level:
            for letter in node:
                if letter in rest:
                    entry = letters + letter, node[letter], rest[letter]
                    longer.setdefault(letter, []).append(entry)
        found.append(longer)
        level = [entry for entries in longer.values() for entry in entries]
    return found


def _search(
    line: _BoardLine, root: DawgNode, whole: _Hand, openings: list[_Openings]
) -> list[tuple[int, str]]:
    """The first new square and the new letters of each play, found from its first anchor."""
    allowed, tails = line.allowed, line.tails
    found: list[tuple[int, str]] = []

    def grow(index: int, letters: str, node: DawgNode, hand: _Hand) -> None:
        # The last of ``letters`` has just gone on ``index``.
        for letter in tails[index]:
            if letter not in node:
                return
            node = node[letter]
            index += 1
        if END in node:
            found.append((start, letters))
        index += 1
        if index < SIZE:
            fits = allowed[index]
            for letter in node:
                if letter in hand and letter in fits:
                    grow(index, letters + letter, node[letter], hand[letter])

    previous = -1
    for anchor in line.anchors:
        beside = line.beside[anchor]
        if beside and beside[0]:
            start, stem = anchor, walk(root, beside[0].upper())
            for letter in allowed[anchor]:
                if letter in stem and letter in whole:
                    grow(anchor, letter, stem[letter], whole[letter])
        else:
            following = tails[anchor][:1]
            for before, by_last in enumerate(openings[: anchor - previous]):
                start = anchor - before
                for letter in allowed[anchor]:
                    for letters, node, hand in by_last.get(letter, ()):
                        if not following or following in node:
                            grow(anchor, letters, node, hand)
        previous = anchor
    return found


def _spellings(letters: str, rack: str, values: Values) -> list[_Spelling]:
    """Each way for the rack to supply these letters."""
    found = []
    for blanks in range(rack.count(BLANK) + 1):
        for indexes in combinations(range(len(letters)), blanks):
            spelt, tiles = letters, list(letters)
            for index in indexes:
                spelt = spelt[:index] + spelt[index].lower() + spelt[index + 1 :]
                tiles[index] = BLANK
            leave = rack
            for tile in tiles:
                if tile not in leave:
                    break
                leave = leave.replace(tile, "", 1)
            else:
                found.append((spelt, [values[tile] for tile in tiles], leave))
    return found
