"""Learn resources/words/leaves.table by self-play. It takes about eight minutes.

    pip install -e '.[leaves]'
    python packaging/learn_leaves.py

A leave is worth the average of the racks that it can be filled up to, and a rack is worth its best
move: the score plus the worth of that move's leave. The script goes round this circle until it
settles.

There are three million racks and only thousands of turns to learn from, so a model stands between.
The dictionary says which racks make a word of seven or eight letters, the games say how often such
racks really play all their tiles, and two regressions say what a rack earns when it does and when
it does not. The averaging over draws is exact.
"""

import argparse
import time
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb
from random import Random
from typing import Any, NamedTuple

import numpy as np

from qtgames.games.scrabble.bot.generator import all_plays
from qtgames.games.scrabble.bot.leaves import STEPS_PER_POINT, TABLE, rank, swap_leaves
from qtgames.games.scrabble.rules.board import EMPTY_BOARD, place
from qtgames.games.scrabble.rules.tiles import RACK_SIZE, as_tiles, without
from qtgames.games.scrabble.tile_sets import BLANK, ENGLISH
from qtgames.games.scrabble.words.dawg import END, DawgNode
from qtgames.games.scrabble.words.dictionary import word_graph

Array = np.ndarray[Any, Any]

N = len(ENGLISH.kinds)
SUPPLY = np.array([ENGLISH.full.count(kind) for kind in ENGLISH.kinds])
VOWELS = np.array([kind in "AEIOU" for kind in ENGLISH.kinds])
CHOOSE = np.array([[comb(kind + n, n + 1) for kind in range(N)] for n in range(RACK_SIZE)])
EIGHT_LETTER_ODDS = (0.001, 0.05, 0.1, 0.17, 0.25, 0.35, 0.5, 0.7)
PAIR_RIDGE = 250.0
SWEEPS = 6


class Sample(NamedTuple):
    """One turn with a full rack."""

    rack: str
    leaves: Array
    """The rank of each leave that a play or a swap could keep."""
    points: Array
    """The most that can be scored with each of those."""
    bingo: bool


def self_play(rng: Random, table: Array) -> Iterator[Sample]:
    """A game between two players who go by ``table``, for as long as a swap is possible."""
    bag = rng.sample(ENGLISH.full, len(ENGLISH.full))
    board, kept = EMPTY_BOARD, ["", ""]
    swapped = ""
    for turn in range(60):
        rack = as_tiles([kept[turn % 2], *(bag.pop() for _ in range(7 - len(kept[turn % 2])))])
        bag = rng.sample([*bag, *swapped], len(bag) + len(swapped))
        if len(bag) < RACK_SIZE:
            return
        best = {play.leave: play for play in sorted(all_plays(board, rack))}
        leaves = swap_leaves(rack)
        ranks = np.array([rank(leave) for leave in leaves])
        points = np.array([best[leave].points if leave in best else 0 for leave in leaves])
        if board != EMPTY_BOARD:
            yield Sample(rack, ranks, points, "" in best)
        leave = kept[turn % 2] = leaves[np.argmax(points + table[ranks])]
        swapped = "" if leave in best else without(rack, leave)
        if leave in best:
            board = place(board, best[leave].draft)


def choices(size: int) -> Array:
    """Every sorted choice of tiles, possible or not, in the order of ``ranks_of``."""
    rows = np.zeros((1, 0), np.int8)
    for n in range(size):
        blocks = [rows[: comb(kind + n, n)] for kind in range(N)]
        last = np.repeat(np.arange(N, dtype=np.int8), [len(block) for block in blocks])
        rows = np.column_stack([np.concatenate(blocks), last])
    return rows


def ranks_of(rows: Array) -> Array:
    """Among choices of the same size."""
    return sum((CHOOSE[n][column] for n, column in enumerate(rows.T)), np.zeros(len(rows), int))


def as_rows(racks: list[str]) -> Array:
    return np.array([[ENGLISH.kinds.index(tile) for tile in rack] for rack in racks], np.int8)


def words(node: DawgNode, length: int, start: str = "") -> Iterator[str]:
    for letter, child in node.items():
        if letter == END:
            yield from [start] * (len(start) == length)
        elif len(start) < length:
            yield from words(child, length, start + letter)


def with_blanks(rows: Array) -> Iterator[Array]:
    """The ranks of these racks, and of each with one or two tiles changed for blanks."""
    for count in range(ENGLISH.full.count(BLANK) + 1):
        for indexes in combinations(range(RACK_SIZE), count):
            yield ranks_of(np.pad(np.delete(rows, indexes, axis=1), ((0, 0), (count, 0))))


def bingo_classes(racks: Array) -> Array:
    """Groups racks by blanks, seven-letter words, and the odds that one more tile makes a word."""
    sevens, eighths = np.zeros(len(racks), int), np.zeros(len(racks), int)
    root = word_graph("en", "all")
    anagrams = Counter(map(as_tiles, words(root, 7)))
    for ranks in with_blanks(as_rows(list(anagrams))):
        np.add.at(sevens, ranks, list(anagrams.values()))
    eights = as_rows(sorted(set(map(as_tiles, words(root, 8)))))
    for index in range(8):
        for ranks in with_blanks(np.delete(eights, index, axis=1)):
            np.bitwise_or.at(eighths, ranks, 1 << eights[:, index].astype(int))
    odds = sum((eighths >> kind & 1) * (SUPPLY[kind] / 100) for kind in range(1, N))
    group = np.digitize(sevens, (1, 2, 4)) * 9 + np.digitize(odds, EIGHT_LETTER_ODDS)
    return group * 2 + (racks[:, 0] == 0)


def features(racks: Array, pairs: bool) -> Iterator[Array]:
    """Columns of feature numbers: each tile, the vowel count, each repeat, and each pair."""
    columns = racks.T.astype(np.int16)
    yield from columns
    yield N + VOWELS[racks].sum(axis=1)
    for n in range(1, RACK_SIZE if pairs else 0):
        repeat = columns[n] == columns[n - 1]
        yield N + 8 + repeat * (1 + VOWELS[columns[n]])
        yield np.where(repeat, 2 * N + columns[n], N + 8)
    for one, other in combinations(columns if pairs else (), 2):
        yield 3 * N + one * N + other


def regress(known: Array, earned: Array, racks: Array, pairs: bool) -> Array:
    """Fit what the known racks earned, and predict it for all of them."""
    design = np.zeros((len(known), 3 * N + N * N * pairs))
    for column in features(known, pairs):
        design[np.arange(len(known)), column] += 1
    ridge = np.full(design.shape[1], PAIR_RIDGE)
    ridge[: 2 * N], ridge[2 * N : 3 * N] = 2, 40
    if pairs:
        ridge[3 * N + ENGLISH.kinds.index("Q") * N + ENGLISH.kinds.index("U")] = 2
    mean = earned.mean()
    weights = np.linalg.solve(design.T @ design + np.diag(ridge), design.T @ (earned - mean))
    return sum((weights[column] for column in features(racks, pairs)), np.full(len(racks), mean))


class Draws:
    """The odds of drawing each tile to each leave, from all the tiles that are not in it."""

    def __init__(self) -> None:
        self.steps: list[list[tuple[Array, Array]]] = []
        for size in range(RACK_SIZE, 0, -1):
            rows = choices(size)
            step = []
            for n, drawn in enumerate(rows.T):
                copies = (rows == drawn[:, None]).sum(axis=1)
                odds = np.maximum(0, SUPPLY[drawn] - copies + 1) / copies / (101 - size)
                leaves = ranks_of(np.delete(rows, n, axis=1))
                step.append((leaves.astype(np.int32), odds.astype(np.float32)))
            self.steps.append(step)

    def average(self, worth: Array) -> Array:
        """From the worth of every rack, that of every leave."""
        levels = []
        for step in self.steps:
            worth = sum(np.bincount(leaves, odds * worth) for leaves, odds in step)
            levels.append(worth)
        return np.concatenate(levels[::-1]) - worth[0]


def learn(samples: list[Sample], table: Array, classes: Array, draws: Draws) -> Array:
    racks = choices(RACK_SIZE)
    known = as_rows([sample.rack for sample in samples])
    bingo = np.array([sample.bingo for sample in samples])
    seen = classes[ranks_of(known)]
    size = classes.max() + 1
    # The one imagined turn gives a class that was never seen even odds.
    rate = (np.bincount(seen, bingo, size) + 0.5) / (np.bincount(seen, None, size) + 1)
    for _sweep in range(SWEEPS):
        earned = np.array([(sample.points + table[sample.leaves]).max() for sample in samples])
        hit = regress(known[bingo], earned[bingo], racks, pairs=False)
        miss = regress(known[~bingo], earned[~bingo], racks, pairs=True)
        # Racks that make more words find better places for them.
        error = np.where(bingo, earned - hit[ranks_of(known)], earned - miss[ranks_of(known)])
        extra = np.bincount(seen, error, size) / (np.bincount(seen, None, size) + 30)
        table = draws.average(miss + rate[classes] * (hit - miss) + extra[classes])
    return table


def possible() -> Array:
    """Whether one set of tiles can supply each leave."""
    levels = [choices(size) for size in range(RACK_SIZE)]
    fits = [[(rows == kind).sum(axis=1) <= SUPPLY[kind] for kind in range(N)] for rows in levels]
    return np.concatenate([np.all(level, axis=0) for level in fits])


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn what leaves are worth by self-play.")
    parser.add_argument("--games", type=int, nargs="+", default=[200, 1600], help="in each round")
    rounds = parser.parse_args().games
    classes, draws = bingo_classes(choices(RACK_SIZE)), Draws()
    table = np.zeros(rank(BLANK * RACK_SIZE))
    samples: list[Sample] = []
    for number, games in enumerate(rounds):
        for game in range(games):
            samples += self_play(Random(f"learn {number} {game}"), table)
        table = learn(samples, table, classes, draws)
        steps = np.rint(table * STEPS_PER_POINT * possible()).clip(-128, 127).astype(np.int8)
        TABLE.write_bytes(zlib.compress(steps.tobytes(), 9))
        print(f"{len(samples):,} turns, {time.process_time():.0f} s of processor time")
        print(*(f"{kind} {table[rank(kind)]:+.1f}" for kind in ENGLISH.kinds), sep=", ", flush=True)


if __name__ == "__main__":
    main()
