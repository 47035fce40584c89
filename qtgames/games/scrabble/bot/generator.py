"""Every legal play for a rack, with its score.

As in Appel and Jacobson's method, words grow rightwards, guided by the word graph. The rest suits
Python. What the rack alone can spell or begin is listed once, and then picked from at each place.
Words grow a whole list at a time. And the search uses a blank only as a last resort: the other
ways to use it are added afterwards, for the words that were found.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from msgspec import Struct

from qtgames.games.scrabble.bot.board_lines import (
    BITS,
    MASK,
    SHIFT,
    BoardLine,
    Limits,
    Slot,
    lines_in_play,
    packed,
)
from qtgames.games.scrabble.rules.board import SIZE, BoardRows
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.games.scrabble.tile_sets import BLANK, Values
from qtgames.games.scrabble.words.dawg import END, DawgNode, walk
from qtgames.games.squares import Square

_LEAVE = ""
_Hand = dict[str, Any]
"""For each letter that the tiles can supply, how it is laid and the hand that is then left.
``_LEAVE`` gives the tiles themselves."""


class _Stem(Struct, gc=False):
    """The beginning of a word. There can be 100,000, which the garbage collector need not visit."""

    letters: str
    """The new tiles so far, with blanks in lower case."""
    node: DawgNode
    hand: _Hand


class _Spelling(Struct, gc=False):
    letters: str
    leave: str
    worths: int
    """The value of each tile, in the form that ``Slot`` takes."""


class Play(Struct, frozen=True, order=True, gc=False):
    points: int
    leave: str
    """The tiles that stay on the rack, sorted."""
    letters: str = ""
    squares: tuple[Square, ...] = ()
    """With none, it is a swap, or if it keeps the whole rack a pass."""

    @property
    def draft(self) -> dict[Square, str]:
        return dict(zip(self.squares, self.letters, strict=True))


class PlayFinder:
    """For one word graph and one way of scoring. Keep it, since it remembers the board's lines."""

    def __init__(self, root: DawgNode, values: Values, bonus: int) -> None:
        self._root, self.values = root, values
        blanks = {tile.lower(): values[BLANK] for tile in values if tile != BLANK}
        self._as_values = str.maketrans({**values, **blanks})
        self._blanks = [(blank.upper(), blank) for blank in blanks]
        self._hand = lru_cache(maxsize=2048)(self._new_hand)
        fits_between = lru_cache(maxsize=4096)(partial(_fits_between, root))
        self._line = lru_cache(maxsize=512)(partial(BoardLine, fits_between, values, bonus))

    def all_plays(self, board: BoardRows, rack: str) -> list[Play]:
        return self._plays(board, rack, spend_blanks=True)

    def thrifty_plays(self, board: BoardRows, rack: str) -> list[Play]:
        """Less those that use a blank for a letter while keeping the letter itself."""
        return self._plays(board, rack, spend_blanks=False)

    def _plays(self, board: BoardRows, rack: str, *, spend_blanks: bool) -> list[Play]:
        rack = as_tiles(rack)
        search, as_values = _Search(self._root, self._hand(rack)), self._as_values
        held = set(rack.lower() if BLANK in rack else "")
        spellings: dict[str, tuple[_Spelling, ...]] = {}

        def spell(word: _Stem) -> tuple[_Spelling, ...]:
            letters, leave = word.letters, word.hand[_LEAVE]
            ways: tuple[_Spelling, ...] = (_Spelling(letters, leave, packed(letters, as_values)),)
            if not held.isdisjoint(letters):
                for spelt in _blanks_moved(letters):
                    ways += (_Spelling(spelt, leave, packed(spelt, as_values)),)
            if spend_blanks and BLANK in leave:
                ways += _blanks_spent(ways, self.values)
            spellings[letters] = ways
            return ways

        return [
            Play(base + (weights * way.worths >> SHIFT & MASK), way.leave, way.letters, squares)
            for place in lines_in_play(board)
            for (squares, weights, base), words in search.along(self._line(*place))
            for word in words
            for way in spellings.get(word.letters) or spell(word)
        ]

    def _new_hand(self, tiles: str) -> _Hand:
        hand: _Hand = {_LEAVE: tiles}
        if BLANK in tiles:
            rest = self._hand(tiles[1:])
            hand.update({letter: (blank, rest) for letter, blank in self._blanks})
        for tile in tiles.lstrip(BLANK):
            hand[tile] = tile, self._hand(tiles.replace(tile, "", 1))
        return hand


def _fits_between(root: DawgNode, before: str, after: str) -> str:
    node, after = walk(root, before.upper()), after.upper()
    fits = "".join(letter for letter in node if letter != END and END in walk(node[letter], after))
    return fits + fits.lower()


class _Search:
    """For one rack."""

    def __init__(self, root: DawgNode, hand: _Hand) -> None:
        self._size = len(hand[_LEAVE])
        self._stems: list[list[_Stem]] = []
        """What the rack can begin, by length."""
        stems = [_Stem("", root, hand)]
        while stems:
            self._stems.append(stems)
            stems = _grown(stems)
        self._words = [[stem for stem in stems if END in stem.node] for stems in self._stems]
        self._by_tile: dict[tuple[int, int], dict[str, list[_Stem]]] = {}
        self._by_next: dict[int, dict[str, list[_Stem]]] = {}

    def along(self, line: BoardLine) -> Iterator[tuple[Slot, list[_Stem]]]:
        """The words that fit this line, by the squares that they fill."""
        longest = len(self._stems) - 1
        for start, count, limits in line.clear:
            if count <= longest and self._words[count] and (words := self._fitting(count, limits)):
                yield line.slot(start, count), words
        allowed, tails = line.allowed, line.tails
        for after, run, all_limits in line.runs:
            for before, limits in enumerate(all_limits[: longest + 1]):
                if not (stems := self._followed_by(before, run[0])):
                    continue
                stems = _through(_within(stems, limits) if limits else stems, run)
                start, count, index = after - len(run) - before, before, after
                while stems:
                    # A single tile that also makes a word across is found in its row.
                    single = count == 1 and (
                        line.across or allowed[start if before else after] is None
                    )
                    if (count > 1 or single) and (words := [s for s in stems if END in s.node]):
                        yield line.slot(start, count), words
                    if index == SIZE or count == self._size or (fits := allowed[index]) == "":
                        break
                    count, index, tail = count + 1, index + 1, tails[index]
                    if tail:
                        stems = _through(_grown(stems, fits, tail[0]), tail)
                        index += len(tail)
                    else:
                        last = index == SIZE or count == self._size or allowed[index] == ""
                        stems = _grown(stems, fits, END if last else "")

    def _fitting(self, count: int, limits: Limits) -> list[_Stem]:
        """The words of this many tiles from the rack that keep to these limits."""
        if not limits:
            return self._words[count]
        index, allowed = limits[0]
        if (by_tile := self._by_tile.get((count, index))) is None:
            by_tile = self._by_tile[count, index] = defaultdict(list)
            for word in self._words[count]:
                by_tile[word.letters[index]].append(word)
        words = [word for tile in allowed if tile in by_tile for word in by_tile[tile]]
        return _within(words, limits[1:]) if words else words

    def _followed_by(self, count: int, letter: str) -> list[_Stem]:
        if (by_next := self._by_next.get(count)) is None:
            by_next = self._by_next[count] = defaultdict(list)
            for stem in self._stems[count]:
                for following in stem.node:
                    by_next[following].append(stem)
        return by_next[letter]


def _grown(stems: list[_Stem], fits: str | None = None, then: str = "") -> list[_Stem]:
    """By one tile from the hand, which ``then`` can follow if that is given."""
    if fits is None and not then:  # This is most of the search.
        return [
            _Stem(stem.letters + step[0], node[letter], step[1])
            for stem in stems
            for node in [stem.node]
            for hand in [stem.hand]
            for letter in node
            if letter in hand
            for step in [hand[letter]]
        ]
    found = []
    for stem in stems:
        node, hand = stem.node, stem.hand
        for letter in node:
            if (fits is None or letter in fits) and letter in hand:
                child = node[letter]
                if not then or then in child:
                    laid, rest = hand[letter]
                    found.append(_Stem(stem.letters + laid, child, rest))
    return found


def _through(stems: list[_Stem], run: str) -> list[_Stem]:
    """Grown by these tiles of the board."""
    for letter in run:
        stems = [_Stem(s.letters, s.node[letter], s.hand) for s in stems if letter in s.node]
    return stems


def _within(stems: list[_Stem], limits: Limits) -> list[_Stem]:
    for index, allowed in limits:
        stems = [stem for stem in stems if stem.letters[index] in allowed]
    return stems


def _blanks_moved(letters: str) -> list[str]:
    """The other ways to lay the same tiles, where a blank repeats a letter that comes earlier."""
    found = [letters]
    for at, blank in enumerate(letters):
        if blank.islower() and (tile := blank.upper()) in letters:
            for spelt in found[:]:
                moved = spelt[:at] + tile + spelt[at + 1 :]
                index = -1
                while (index := spelt.find(tile, index + 1, at)) >= 0:
                    found.append(moved[:index] + blank + moved[index + 1 :])
    return list(dict.fromkeys(found))[1:]


def _blanks_spent(ways: Sequence[_Spelling], values: Values) -> tuple[_Spelling, ...]:
    """The ways that use a blank where these have a letter."""
    found: dict[str, _Spelling] = {}
    while ways and BLANK in ways[0].leave:
        fewer, ways = ways, []
        for way in fewer:
            letters = way.letters
            for index, tile in enumerate(letters):
                if tile in values:
                    spelt = f"{letters[:index]}{tile.lower()}{letters[index + 1 :]}"
                    if spelt not in found:
                        worths = way.worths + (values[BLANK] - values[tile] << BITS * index)
                        found[spelt] = _Spelling(spelt, _swapped_for_blank(way.leave, tile), worths)
                        ways.append(found[spelt])
    return tuple(found.values())


@lru_cache(maxsize=1024)
def _swapped_for_blank(leave: str, tile: str) -> str:
    return "".join(sorted(leave[1:] + tile))
