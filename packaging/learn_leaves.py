"""Learn a language's leaves.table by self-play. It takes a few minutes, and up to 2 GB.

    pip install -e '.[leaves]'
    python packaging/learn_leaves.py en

A leave is worth the average of the racks that it can be filled up to, and a rack is worth its best
move: the score plus the worth of that move's leave. The script goes round this circle until it
settles.

There are millions of racks and only thousands of turns to learn from, so a model stands between.
The dictionary says which racks make a word of seven or eight letters, the games say how often such
racks really play all their tiles, and two regressions say what a rack earns when it does and when
it does not. The averaging over draws is exact.
"""

import argparse
import time
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb
from random import Random
from typing import Any, NamedTuple

import numpy as np

from qtgames.games.scrabble.bot.generator import PlayFinder
from qtgames.games.scrabble.bot.leaves import STEPS_PER_POINT, rank, swap_leaves, table_path
from qtgames.games.scrabble.rules.board import EMPTY_BOARD, place
from qtgames.games.scrabble.rules.options import MOST_KINDS
from qtgames.games.scrabble.rules.tiles import BINGO_BONUS, RACK_SIZE, as_tiles, without
from qtgames.games.scrabble.tile_sets import BLANK, LANGUAGES, TILE_SETS, TileSet
from qtgames.games.scrabble.words.dawg import END, DawgNode
from qtgames.games.scrabble.words.dictionary import word_graph

Array = np.ndarray[Any, Any]

CHOOSE = np.array(
    [[comb(kind + n, n + 1) for kind in range(MOST_KINDS)] for n in range(RACK_SIZE)], np.int32
)
Y_IS_A_VOWEL = ("fr", "pl")
EIGHT_LETTER_ODDS = (0.001, 0.05, 0.1, 0.17, 0.25, 0.35, 0.5, 0.7)
PAIR_RIDGE = 250.0
SWEEPS = 6
RACKS_AT_ONCE = 32_768


class Sample(NamedTuple):
    """One turn with a full rack."""

    rack: str
    leaves: Array
    """The rank of each leave that a play or a swap could keep."""
    points: Array
    """The most that can be scored with each of those."""
    bingo: bool


def self_play(tiles: TileSet, finder: PlayFinder, rng: Random, table: Array) -> Iterator[Sample]:
    """A game between two players who go by ``table``, for as long as a swap is possible."""
    bag = rng.sample(tiles.full, len(tiles.full))
    board, kept = EMPTY_BOARD, ["", ""]
    swapped = ""
    for turn in range(60):
        rack = as_tiles([kept[turn % 2], *(bag.pop() for _ in range(7 - len(kept[turn % 2])))])
        bag = rng.sample([*bag, *swapped], len(bag) + len(swapped))
        if len(bag) < RACK_SIZE:
            return
        best = {play.leave: play for play in sorted(finder.thrifty_plays(board, rack))}
        leaves = swap_leaves(rack)
        ranks = np.array([rank(tiles, leave) for leave in leaves], np.int32)
        points = np.array([best[leave].points if leave in best else 0 for leave in leaves])
        if board != EMPTY_BOARD:
            yield Sample(rack, ranks, points, "" in best)
        leave = kept[turn % 2] = leaves[np.argmax(points + table[ranks])]
        swapped = "" if leave in best else without(rack, leave)
        if leave in best:
            board = place(board, best[leave].draft)


def ranks_of(rows: Array) -> Array:
    """Among choices of the same size."""
    start = np.zeros(len(rows), np.int32)
    return sum((CHOOSE[n][column] for n, column in enumerate(rows.T)), start)


def words(node: DawgNode, length: int, start: str = "") -> Iterator[str]:
    for letter, child in node.items():
        if letter == END:
            yield from [start] * (len(start) == length)
        elif len(start) < length:
            yield from words(child, length, start + letter)


def with_blanks(rows: Array) -> Iterator[Array]:
    """The ranks of these racks, and of each with one or two tiles changed for blanks."""
    for count in range(3):
        for indexes in combinations(range(RACK_SIZE), count):
            yield ranks_of(np.pad(np.delete(rows, indexes, axis=1), ((0, 0), (count, 0))))


class Box:
    """Every choice of tiles that one set can supply. A tile is its index among the kinds."""

    def __init__(self, tiles: TileSet) -> None:
        self.tiles, self.kinds = tiles, len(tiles.kinds)
        self.supply = np.array([tiles.full.count(kind) for kind in tiles.kinds], np.int8)
        vowels = "AEIOUY" if tiles.code in Y_IS_A_VOWEL else "AEIOU"
        self.vowels = np.array([unicodedata.normalize("NFD", k)[0] in vowels for k in tiles.kinds])
        self.choices = [np.zeros((1, 0), np.int8)]
        """By size. Each row is sorted, and the rows are in the order of ``ranks_of``."""
        for _size in range(RACK_SIZE):
            self.choices.append(np.concatenate(list(self._with_one_more(self.choices[-1]))))
        self.ranks = list(map(ranks_of, self.choices))
        self._draws = [list(self._last_drawn(rows)) for rows in self.choices]

    def _with_one_more(self, rows: Array) -> Iterator[Array]:
        highest = rows.max(axis=1, initial=0)
        for kind, supply in enumerate(self.supply):
            block = rows[highest <= kind]
            block = block[(block == kind).sum(axis=1) < supply]
            yield np.pad(block, ((0, 0), (0, 1)), constant_values=kind)

    def _last_drawn(self, rows: Array) -> Iterator[tuple[Array, Array]]:
        """For each tile of each choice: the others, and the odds of drawing it to them."""
        unseen = len(self.tiles.full) + 1 - rows.shape[1]
        for n, drawn in enumerate(rows.T):
            copies = sum((column == drawn for column in rows.T), np.zeros(len(rows), np.float32))
            odds = (self.supply[drawn] - copies + 1) / copies / unseen
            yield ranks_of(np.delete(rows, n, axis=1)), odds

    def count(self, size: int) -> int:
        """How many ranks there are for choices of this size, possible or not."""
        return comb(self.kinds + size - 1, size)

    def as_rows(self, racks: list[str]) -> Array:
        return np.array([list(map(self.tiles.kinds.index, rack)) for rack in racks], np.int8)

    def average(self, worth: Array) -> Array:
        """From the worth of every rack, that of every leave. An impossible one gets 0."""
        levels = []
        for size in range(RACK_SIZE - 1, -1, -1):
            draws, count = self._draws[size + 1], self.count(size)
            level = sum(np.bincount(leaves, odds * worth, count) for leaves, odds in draws)
            levels.append(level)
            worth = level[self.ranks[size]]
        table = np.concatenate(levels[::-1])
        return np.where(table, table - table[0], 0)

    def bingo_classes(self, root: DawgNode) -> Array:
        """Groups racks by blanks, seven-letter words, and the odds that one more tile makes one."""
        sevens = np.zeros(self.count(RACK_SIZE), np.int32)
        anagrams = Counter(map(as_tiles, words(root, 7)))
        counts = np.array(list(anagrams.values()), np.int32)
        for ranks in with_blanks(self.as_rows(list(anagrams))):
            np.add.at(sevens, ranks, counts)
        odds = np.zeros(len(sevens), np.float32)
        eights = self.as_rows(sorted(set(map(as_tiles, words(root, 8)))))
        for kind in range(1, self.kinds):
            rows = eights[(eights == kind).any(axis=1)]
            others = np.arange(8) != (rows == kind).argmax(axis=1)[:, None]
            makes_a_word = np.zeros(len(sevens), bool)
            for ranks in with_blanks(rows[others].reshape(-1, RACK_SIZE)):
                makes_a_word[ranks] = True
            odds[makes_a_word] += self.supply[kind] / len(self.tiles.full)
        racks = self.ranks[RACK_SIZE]
        group = np.digitize(sevens[racks], (1, 2, 4)) * 9
        group += np.digitize(odds[racks], EIGHT_LETTER_ODDS)
        return (group * 2 + (self.choices[RACK_SIZE][:, 0] == 0)).astype(np.int8)


class Regression:
    """What a rack earns, from its tiles, its vowels and, if ``pairs``, its repeats and pairs."""

    def __init__(self, box: Box, known: Array, *, pairs: bool) -> None:
        self._box, self._pairs, n = box, pairs, box.kinds
        self._design = np.zeros((len(known), 3 * n + n * n * pairs), np.float32)
        for column in self._features(known):
            self._design[np.arange(len(known)), column] += 1
        ridge = np.full(self._design.shape[1], PAIR_RIDGE)
        ridge[: 2 * n], ridge[2 * n : 3 * n] = 2, 40
        if pairs and "Q" in (kinds := box.tiles.kinds):
            ridge[3 * n + kinds.index("Q") * n + kinds.index("U")] = 2
        self._normal = self._design.T @ self._design + np.diag(ridge)

    def _features(self, racks: Array) -> Iterator[Array]:
        """Columns of feature numbers."""
        columns, n, vowels = racks.T.astype(np.intp, order="C"), self._box.kinds, self._box.vowels
        yield from columns
        yield n + vowels[columns].sum(axis=0)
        for index in range(1, RACK_SIZE if self._pairs else 0):
            repeat = columns[index] == columns[index - 1]
            yield n + 8 + repeat * (1 + vowels[columns[index]])
            yield np.where(repeat, 2 * n + columns[index], n + 8)
        for one, other in combinations(columns if self._pairs else (), 2):
            yield 3 * n + one * n + other

    def predict(self, earned: Array) -> Array:
        """For every rack, from what the known ones earned."""
        racks, mean = self._box.choices[RACK_SIZE], earned.mean()
        weights = np.linalg.solve(self._normal, (earned - mean).astype(np.float32) @ self._design)
        blocks = np.split(racks, range(RACKS_AT_ONCE, len(racks), RACKS_AT_ONCE))
        sums = [sum(weights[column] for column in self._features(block)) for block in blocks]
        return np.concatenate(sums, dtype=np.float32) + np.float32(mean)


def learn(box: Box, classes: Array, samples: list[Sample], table: Array) -> Array:
    known = box.as_rows([sample.rack for sample in samples])
    where = np.searchsorted(box.ranks[RACK_SIZE], ranks_of(known))
    bingo = np.array([sample.bingo for sample in samples])
    seen, size = classes[where], classes.max() + 1
    # The one imagined turn gives a class that was never seen even odds.
    rate = (np.bincount(seen, bingo, size) + 0.5) / (np.bincount(seen, None, size) + 1)
    hits = Regression(box, known[bingo], pairs=False)
    misses = Regression(box, known[~bingo], pairs=True)
    for _sweep in range(SWEEPS):
        earned = np.array([(sample.points + table[sample.leaves]).max() for sample in samples])
        hit, miss = hits.predict(earned[bingo]), misses.predict(earned[~bingo])
        # Racks that make more words find better places for them.
        error = earned - np.where(bingo, hit[where], miss[where])
        extra = np.bincount(seen, error, size) / (np.bincount(seen, None, size) + 30)
        table = box.average(miss + rate[classes] * (hit - miss) + extra[classes])
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn what leaves are worth by self-play.")
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("--games", type=int, nargs="+", default=[150, 1000], help="in each round")
    arguments = parser.parse_args()
    tiles, root = TILE_SETS[arguments.language], word_graph(arguments.language, "all")
    box, finder = Box(tiles), PlayFinder(root, tiles.values, BINGO_BONUS)
    classes = box.bingo_classes(root)
    table = np.zeros(rank(tiles, BLANK * RACK_SIZE))
    samples: list[Sample] = []
    for number, games in enumerate(arguments.games):
        for game in range(games):
            samples += self_play(tiles, finder, Random(f"learn {number} {game}"), table)
        table = learn(box, classes, samples, table)
        print(f"{len(samples):,} turns, {time.process_time():.0f} s of processor time")
        singles = (f"{kind} {table[rank(tiles, kind)]:+.1f}" for kind in tiles.kinds)
        print(*singles, sep=", ", flush=True)
    steps = np.rint(table * STEPS_PER_POINT).clip(-128, 127).astype(np.int8)
    table_path(tiles).write_bytes(zlib.compress(steps.tobytes(), 9))


if __name__ == "__main__":
    main()
