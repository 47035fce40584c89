"""Every legal play for a rack, with its score.

This is Appel and Jacobson's method: grow words rightwards from each square that touches a tile,
guided by the word graph. Two changes suit Python. The ways in which the rack can begin a word are
listed once, not at every square. And the search treats a blank only as a last resort; which
tiles are the blanks is chosen afterwards, for the few words that were found.
"""

from itertools import combinations
from operator import mul
from typing import Any, NamedTuple

from qtgames.games.scrabble.bot.lanes import ANY_LETTER, BoardLine, Slot, lanes, walk, word_graph
from qtgames.games.scrabble.rules.board import SIZE, BoardRows
from qtgames.games.scrabble.rules.tiles import BLANK, STANDARD_VALUES, Values, as_tiles
from qtgames.games.scrabble.words.dawg import END, DawgNode
from qtgames.games.scrabble.words.dictionary import Vocabulary
from qtgames.games.squares import Square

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


def all_plays(
    board: BoardRows, rack: str, values: Values = STANDARD_VALUES, vocabulary: Vocabulary = "all"
) -> list[Play]:
    rack = as_tiles(rack)
    root, hand = word_graph(vocabulary), _hand(rack, {})
    openings = _openings(root, hand)
    spellings: dict[str, list[_Spelling]] = {}
    plays = []
    for lane in lanes(board, vocabulary):
        slots: dict[tuple[int, int], Slot] = {}
        for start, letters in _search(lane, root, hand, openings):
            count = len(letters)
            if count == 1 and not lane.across and lane.crossings[start]:
                continue  # the row has found this one
            if (start, count) not in slots:
                slots[start, count] = lane.slot(start, count, values)
            if letters not in spellings:
                spellings[letters] = _spellings(letters, rack, values)
            squares, weights, base = slots[start, count]
            for spelt, worths, leave in spellings[letters]:
                plays.append(Play(base + sum(map(mul, weights, worths)), leave, spelt, squares))
    return plays


def _hand(tiles: str, made: dict[str, _Hand]) -> _Hand:
    if tiles not in made:
        hand = dict.fromkeys(ANY_LETTER, _hand(tiles[1:], made)) if BLANK in tiles else {}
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
    lane: BoardLine, root: DawgNode, whole: _Hand, openings: list[_Openings]
) -> list[tuple[int, str]]:
    """The first new square and the new letters of each play, found from its first anchor."""
    allowed, tails = lane.allowed, lane.tails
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
    for anchor in lane.anchors:
        beside = lane.beside[anchor]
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
