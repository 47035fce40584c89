"""The games that ``learn_gomoku`` learns from.

This is the engine's search in a plainer form that Numba can compile, with the same network. The
engine itself plays about twenty times fewer games in the same time.
"""

from typing import NamedTuple

import numpy as np
from learn_gomoku_board import (
    BLANK,
    EMPTY,
    END,
    FIRST,
    FIVE,
    POSITION,
    ROW,
    SIZE,
    START,
    UNSTOPPABLE,
    Array,
    Record,
    Stacks,
    attack,
    compiled,
    has_win,
    only_five,
    play,
    worst_danger,
)
from numba import njit

from qtgames.games.gomoku.bot.network import AHEAD, BEHIND, FAR, THREATENED
from qtgames.games.gomoku.bot.search import (
    CURIOSITY,
    DOUBT,
    FOCUS,
    LOST,
    REFUTED_WEIGHT,
    TEMPERATURE,
    UNKNOWN,
    WIDTH,
    WON,
)

HIDDEN = 32
NODE = np.dtype(
    [
        *[(name, "i4") for name in ("side", "last", "before", "mood", "count", "visits", "proof")],
        ("attack_at", "i4"),
        ("winner", "i4"),
        ("guess", "f4"),
        ("value", "f4"),
        ("cells", "i4", WIDTH),
        ("children", "i4", WIDTH),
        ("priors", "f4", WIDTH),
    ],
    align=True,
)
SAMPLE = np.dtype(
    [
        ("keys", "u2", (2, END - FIRST)),  # The mover's, then the other's.
        ("choices", "u1", END - FIRST),
        *[(name, "i2") for name in ("last", "before", "mood")],
        ("cells", "i2", WIDTH),
        ("shares", "f4", WIDTH),
        ("value", "f4"),
    ],
    align=True,
)


class Tables(NamedTuple):
    """The network, worked out for every key."""

    row_of: Array
    outputs: Array
    """By row: the mover's share of the hidden layer, the other's, and two logits for each mood."""
    bias: Array
    output: Array
    nearness: Array


class Scratch(NamedTuple):
    nodes: Array
    positions: Array
    used: Array
    """How many nodes are in use."""
    hidden: Array
    stacks: Stacks

    @classmethod
    def make(cls, playouts: int) -> "Scratch":
        most = 4 * playouts + 100
        used, hidden = np.zeros(1, np.int64), np.zeros(HIDDEN, np.float32)
        return cls(np.zeros(most, NODE), np.zeros(most, POSITION), used, hidden, Stacks.make())


@compiled
def try_threes(scratch: Scratch, index: int, effort: int) -> None:
    node = scratch.nodes[index]
    node.winner = attack(scratch.stacks, scratch.positions[index], np.int64(node.side), effort)
    if node.winner:
        node.proof = node.value = WON


@compiled
def value(tables: Tables, hidden: Array, mine: Array, theirs: Array) -> float:
    """For the mover, from each side's keys. It leaves the hidden layer in ``hidden``."""
    # The units are counted by ``len``, since Numba does not vectorise a loop of constant length.
    outputs, row_of = tables.outputs, tables.row_of
    for unit in range(len(hidden)):
        hidden[unit] = tables.bias[unit]
    for role in range(2):
        keys, column = theirs if role else mine, np.uint64(role * HIDDEN)
        for cell in range(END - FIRST):
            if keys[cell] != BLANK[cell]:
                now, blank = row_of[keys[cell]], row_of[BLANK[cell]]
                for unit in range(np.uint64(len(hidden))):
                    hidden[unit] += outputs[now, column + unit] - outputs[blank, column + unit]
    total = 0.0
    for unit in range(len(hidden)):
        total += max(hidden[unit], 0) * tables.output[unit]
    return np.tanh(total)


@compiled
def guess(tables: Tables, scratch: Scratch, position: Record, side: int) -> float:
    return value(
        tables, scratch.hidden, position.keys[side, FIRST:], position.keys[1 - side, FIRST:]
    )


def _distances() -> Array:
    """For two cells counted from ``FIRST``, their place in a table of nearness."""
    cells = np.arange(END - FIRST)
    across, down = (np.minimum(abs(axis[:, None] - axis), FAR) for axis in np.divmod(cells, ROW))
    return (np.minimum(across, down) * (FAR + 1) + np.maximum(across, down)).astype(np.uint8)


APART = _distances()


@njit(inline="always")
def logit(
    tables: Tables, mine: int, theirs: int, mood: int, cell: int, last: int, before: int
) -> float:
    column = 2 * HIDDEN + 2 * mood
    return (
        tables.outputs[tables.row_of[mine], column]
        + tables.outputs[tables.row_of[theirs], column + 1]
        + tables.nearness[mood, 0, APART[last, cell]]
        + tables.nearness[mood, 1, APART[before, cell]]
    )


@compiled
def new_node(tables: Tables, scratch: Scratch, side: int, last: int, before: int) -> int:
    """The node for the next free one of ``scratch.positions``."""
    index = scratch.used[0]
    scratch.used[0] += 1
    node, position = scratch.nodes[index], scratch.positions[index]
    node.side, node.last, node.before = side, last, before
    node.count, node.visits, node.proof = 0, 1, UNKNOWN
    node.attack_at, node.winner = 1, 0
    theirs = worst_danger(position, 1 - side)
    forced = only_five(position, 1 - side) if theirs == FIVE else 0
    if theirs == FIVE and not forced:
        node.proof = LOST
    elif has_win(scratch.stacks, position, side):
        node.proof = WON
    elif theirs == FIVE:
        node.count, node.visits = 1, 0
        node.cells[0], node.children[0], node.priors[0] = forced, 0, 1
    else:
        node.guess = node.value = guess(tables, scratch, position, side)
    if node.proof:
        node.value = node.proof
    return index


@compiled
def expand(tables: Tables, scratch: Scratch, index: int) -> None:
    """Give the node its moves, and leave all that it could choose from in the stacks' ``zone``."""
    node, position, zone = scratch.nodes[index], scratch.positions[index], scratch.stacks.zone
    side, priors, cells = node.side, node.priors, node.cells
    threatened = has_win(scratch.stacks, position, 1 - side)
    node.mood = THREATENED if threatened else AHEAD if node.guess >= 0 else BEHIND
    count = 0
    for cell in range(FIRST, END):
        zone[cell] = position.board[cell] == EMPTY and (zone[cell] or not threatened)
        if not zone[cell]:
            continue
        mine, theirs = position.keys[side, cell], position.keys[1 - side, cell]
        liking = logit(
            tables, mine, theirs, node.mood, cell - FIRST, node.last - FIRST, node.before - FIRST
        )
        if count == WIDTH and liking <= priors[WIDTH - 1]:
            continue
        count = min(count + 1, WIDTH)
        place = count - 1
        while place and priors[place - 1] < liking:
            priors[place], cells[place] = priors[place - 1], cells[place - 1]
            place -= 1
        priors[place], cells[place] = liking, cell
    top = priors[0]
    for place in range(count):
        priors[place] = np.exp((priors[place] - top) / TEMPERATURE)
        node.children[place] = 0
    node.count = count


@compiled
def visit(tables: Tables, scratch: Scratch, index: int) -> int:
    nodes = scratch.nodes
    node = nodes[index]
    if node.visits >= node.attack_at and node.count != 1:
        node.attack_at *= 4
        try_threes(scratch, index, 6 + 3 * node.visits // 2)
        if node.proof:
            return 0
    if not node.count:
        expand(tables, scratch, index)
    mass = 1e-9
    for place in range(node.count):
        if not node.children[place] or nodes[node.children[place]].proof != WON:
            mass += node.priors[place]
    urge = CURIOSITY * np.sqrt(node.visits) / mass
    best, chosen = -9.0, 0
    for place in range(node.count):
        if not node.children[place]:
            if node.value - DOUBT + urge * node.priors[place] > best:
                chosen = place
            break
        child = nodes[node.children[place]]
        appeal = urge * node.priors[place] / (1 + child.visits) - child.value
        if not child.proof and appeal > best:
            best, chosen = appeal, place
    if not node.children[chosen]:
        free, cell = scratch.used[0], node.cells[chosen]
        scratch.positions[free] = scratch.positions[index]
        play(scratch.positions[free], node.side, cell)
        node.children[chosen] = new_node(tables, scratch, 1 - node.side, cell, node.last)
        if not nodes[free].visits:
            visit(tables, scratch, free)
    else:
        visit(tables, scratch, np.int64(node.children[chosen]))
    node.visits += 1
    weight = 1.0 if node.count > 1 else 1e-6
    total, refuted, top = weight * node.guess, 0, -1.0
    for place in range(node.count):
        if node.children[place]:
            child = nodes[node.children[place]]
            if child.proof == LOST:
                node.proof = WON
            refuted += child.proof == WON
            share = child.visits * (REFUTED_WEIGHT if child.proof else 1.0)
            total -= share * child.value
            weight += share
            top = max(top, -child.value)
    if refuted == node.count:
        node.proof = LOST
    node.value = (
        node.proof if node.proof else total / weight + FOCUS * max(0.0, top - total / weight)
    )
    return 0


@compiled
def think(
    tables: Tables,
    playouts: int,
    scratch: Scratch,
    position: Record,
    side: int,
    last: int,
    before: int,
    sample: Record,
) -> int:
    """Search, and write down the result. The move is 0 if the game is decided or the board full."""
    scratch.used[0] = 0
    scratch.positions[0] = position
    root = scratch.nodes[new_node(tables, scratch, side, last, before)]
    sample.value, sample.mood = root.proof, -1
    if root.proof or root.count:
        return 0 if root.proof else root.cells[0]
    expand(tables, scratch, 0)
    for cell in range(FIRST, END):
        sample.choices[cell - FIRST] = scratch.stacks.zone[cell]
        sample.keys[0, cell - FIRST] = position.keys[side, cell]
        sample.keys[1, cell - FIRST] = position.keys[1 - side, cell]
    try_threes(scratch, 0, playouts)
    while not root.proof and root.visits < playouts:
        if scratch.used[0] > len(scratch.nodes) - 50:
            break
        visit(tables, scratch, 0)
    sample.last, sample.before, sample.mood = last - FIRST, before - FIRST, root.mood
    sample.shares[:] = 0
    if root.winner:
        sample.cells[0], sample.shares[0], sample.value = root.winner - FIRST, 1, WON
        return root.winner
    best, total = 0, 0.0
    for place in range(root.count):
        sample.cells[place] = root.cells[place] - FIRST
        if root.children[place]:
            child = scratch.nodes[root.children[place]]
            if child.proof == -root.proof:
                sample.shares[place] = child.visits - 0.9
                total += child.visits - 0.9
        if sample.shares[place] > sample.shares[best]:
            best = place
    for place in range(root.count):
        sample.shares[place] /= max(total, 1e-9)
    child = scratch.nodes[root.children[best]]
    sample.value = (root.value - child.value) / 2 if root.children[best] else root.value
    return root.cells[best]


@compiled
def open_game(
    tables: Tables, scratch: Scratch, position: Array, evenness: float
) -> tuple[int, int, int]:
    """Scatter a few stones around some point, and give the side to move and the last two."""
    while True:
        position[0] = START[0]
        row, column = np.random.randint(2, SIZE - 2), np.random.randint(2, SIZE - 2)
        reach, stones = np.random.randint(2, 5), np.random.randint(2, 9)
        placed = last = before = 0
        while placed < stones:
            y = row + np.random.randint(-reach, reach + 1)
            x = column + np.random.randint(-reach, reach + 1)
            cell = FIRST + y * ROW + x
            if 0 <= x < SIZE and 0 <= y < SIZE and position[0].board[cell] == EMPTY:
                play(position[0], placed % 2, cell)
                placed, last, before = placed + 1, cell, last
        calm = max(worst_danger(position[0], 0), worst_danger(position[0], 1)) < UNSTOPPABLE
        if calm and abs(guess(tables, scratch, position[0], stones % 2)) < evenness:
            return stones % 2, last, before


_LONGEST_GAME = 140
_WHIMS = 0.08
"""How often a move is any of the favourites, so that the network sees what follows a poor one."""
_TRUST_IN_LATER = 0.7


@compiled
def fill(
    tables: Tables,
    playouts: int,
    scratch: Scratch,
    position: Array,
    samples: Array,
    whims: Array,
    seed: int,
) -> int:
    """Play games until ``samples`` is nearly full, and give the number written."""
    np.random.seed(seed)
    end = 0
    while end + _LONGEST_GAME < len(samples):
        side, last, before = open_game(tables, scratch, position, 0.1 + np.random.random() / 2)
        start = end
        while end - start < _LONGEST_GAME:
            cell = think(tables, playouts, scratch, position[0], side, last, before, samples[end])
            whims[end] = samples[end].mood >= 0 and np.random.random() < _WHIMS
            if whims[end]:
                root = scratch.nodes[0]
                cell = root.cells[np.random.randint(0, min(root.count, 8))]
            end += 1
            if not cell:
                break
            play(position[0], side, cell)
            side, last, before = 1 - side, cell, last
        # A position is worth a blend of its own search and those that followed.
        for index in range(end - 2, start - 1, -1):
            sample = samples[index]
            if not whims[index] and abs(sample.value) < 1:
                trust = _TRUST_IN_LATER if sample.mood >= 0 else 1.0
                sample.value = (1 - trust) * sample.value - trust * samples[index + 1].value
    return end


def self_play(tables: Tables, playouts: int, positions: int, seed: int) -> Array:
    """Samples of about this many positions, less those in which the move was forced."""
    samples = np.zeros(positions + _LONGEST_GAME, SAMPLE)
    whims = np.zeros(len(samples), bool)
    end = fill(tables, playouts, Scratch.make(playouts), START.copy(), samples, whims, seed)
    return samples[:end][samples["mood"][:end] >= 0]
