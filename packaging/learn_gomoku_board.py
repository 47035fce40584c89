"""The board of ``learn_gomoku``'s games, and its forced wins: freestyle on 15x15, under Numba.

Keys are as in the engine's ``grid``. The board is one array of rows with a wall between them, and a
margin of walls at each end. Nothing here allocates: a search is handed the arrays that it needs.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import boolean, int64, njit, typeof

from qtgames.games.gomoku.bot import patterns
from qtgames.games.gomoku.bot.patterns import (
    FIVES,
    FOURS,
    OPEN_FOURS,
    OPEN_THREES,
    OPEN_TWOS,
    THREES,
)

Array = np.ndarray[Any, Any]
Record = Any

SIZE, ROW = 15, 16
FIRST = 8 * (ROW + 1)
END = FIRST + SIZE * ROW
STEPS = (1, ROW, ROW + 1, ROW - 1)
EMPTY, WALL = 2, 3

ANY_FOUR, USEFUL_FOUR, UNSTOPPABLE, FIVE = 1, 2, 3, 4
LONGEST_FOURS = 10
MOST_FOURS = 60
DEEPEST_THREES = 7
LONGEST_ATTACK = 30

POSITION = np.dtype(
    [("board", "u1", END + FIRST), ("keys", "u2", (2, END)), ("dangers", "u1", (2, END))],
    align=True,
)

_OPTIONS = {"fastmath": True, "error_model": "numpy", "_nrt": False}
compiled = njit(**_OPTIONS)


class Stacks(NamedTuple):
    fours: Array
    threes: Array
    zone: Array
    """The defences against the last win by fours that was found."""
    zones: Array
    counters: Array
    """The fours tried, and the effort that an attack by threes has left."""

    @classmethod
    def make(cls) -> "Stacks":
        return cls(
            np.zeros(LONGEST_FOURS + 2, POSITION),
            np.zeros(LONGEST_ATTACK + 1, POSITION),
            np.zeros(END, bool),
            np.zeros((LONGEST_ATTACK, END), bool),
            np.zeros(2, np.int64),
        )


def _grades() -> Array:
    """The grade of the middle one of nine squares, by the stones in the way and one's own."""
    table = np.zeros((512, 512), np.uint8)
    for walls in range(512):
        start = (walls & 15).bit_length()
        end = next((place for place in range(4, 9) if walls >> place & 1), 9)
        for own in range(512):
            if end > 4 and not own & (walls | 16):
                stretch = patterns.read(end - start, (own & (1 << end) - 1) >> start, patterns.FREE)
                table[walls, own] = stretch.grades[4 - start]
    return table


def _by_key() -> tuple[Array, Array]:
    """What a stone makes by way of fours, and its rank as an attack by threes."""
    second, best = np.sort(KEY_GRADES)[:, 2:].T
    four, open_three = best == FOURS, best >= OPEN_THREES
    dangers = {
        FIVE: best == FIVES,
        UNSTOPPABLE: (best == OPEN_FOURS) | (second == FOURS),
        USEFUL_FOUR: four & (second >= THREES),
        ANY_FOUR: four,
    }
    attacks = {
        4: second >= OPEN_THREES,
        3: open_three & (second >= THREES),
        2: second >= THREES,
        1: open_three & (second >= OPEN_TWOS),
    }
    return tuple(np.select([*each.values()], [*each]).astype("u1") for each in (dangers, attacks))


KEY_GRADES = np.arange(1 << 16)[:, None] >> np.arange(0, 16, 4) & 15
GRADES = _grades()
DANGERS, ATTACKS = _by_key()


@compiled
def play(position: Record, side: int, cell: int) -> None:
    board, keys = position.board, position.keys
    board[cell] = side
    keys[0, cell] = keys[1, cell] = position.dangers[0, cell] = position.dangers[1, cell] = 0
    for direction in range(4):
        step, shift = STEPS[direction], 4 * direction
        black = white = taken = 0
        for place in range(17):
            stone = board[cell + (place - 8) * step]
            black |= (stone == 0) << place
            white |= (stone == 1) << place
            taken |= (stone != EMPTY) << place
        for place in range(9):
            near = cell + (place - 4) * step
            if board[near] == EMPTY:
                for owner in range(2):
                    own = white if owner else black
                    grade = GRADES[(taken ^ own) >> place & 511, own >> place & 511]
                    keys[owner, near] = keys[owner, near] & ~(15 << shift) | grade << shift
                    position.dangers[owner, near] = DANGERS[keys[owner, near]]


def _empty() -> Array:
    position = np.zeros(1, POSITION)
    board, keys = position["board"][0], position["keys"][0]
    board[:] = WALL
    board[FIRST:END].reshape(SIZE, ROW)[:, :SIZE] = EMPTY
    for cell in np.flatnonzero(board == EMPTY):
        for direction, step in enumerate(STEPS):
            walls = sum(int(board[cell + (at - 4) * step] == WALL) << at for at in range(9))
            keys[:, cell] |= int(GRADES[walls, 0]) << 4 * direction
    return position


START = _empty()
BLANK = START["keys"][0, 0, FIRST:].copy()


@compiled
def worst_danger(position: Record, side: int) -> int:
    dangers, worst = position.dangers[side], np.uint8(0)
    for cell in range(FIRST, END):
        worst = max(worst, dangers[cell])
    return worst


@compiled
def only_five(position: Record, side: int) -> int:
    """The cell on which the side makes five, or 0 if it has several."""
    dangers, where, count = position.dangers[side], 0, 0
    for cell in range(FIRST, END):
        if dangers[cell] == FIVE:
            where, count = cell, count + 1
    return where if count == 1 else 0


@compiled
def mark(zone: Array, position: Record, side: int, least: int) -> None:
    for cell in range(FIRST, END):
        zone[cell] |= position.dangers[side, cell] >= least


@compiled
def wins_by_fours(stack: Array, zone: Array, counters: Array, side: int, depth: int) -> bool:
    """Whether the side wins from ``stack[depth]``. If so, the defences are marked in ``zone``."""
    position, other = stack[depth], 1 - side
    best = worst_danger(position, side)
    if not best:
        return False
    theirs = worst_danger(position, other)
    forced = only_five(position, other) if theirs == FIVE else 0
    if theirs < FIVE and best < USEFUL_FOUR:
        return False
    for cell in range(FIRST, END):
        danger = position.dangers[side, cell]
        if theirs == FIVE:
            if cell != forced or not danger:
                continue
        elif danger < max(best, USEFUL_FOUR):
            continue
        counters[0] += 1
        if danger < UNSTOPPABLE and (depth == LONGEST_FOURS or counters[0] > MOST_FOURS):
            return False
        stack[depth + 1] = position
        after = stack[depth + 1]
        play(after, side, cell)
        if danger >= UNSTOPPABLE:
            mark(zone, after, side, FIVE)
        else:
            block = only_five(after, side)
            play(after, other, block)
            if not wins_by_fours(stack, zone, counters, side, depth + 1):
                continue
            zone[block] = True
        zone[cell] = True
        mark(zone, position, other, ANY_FOUR)
        return True
    return False


@compiled
def has_win(stacks: Stacks, position: Record, side: int) -> bool:
    if not worst_danger(position, side):
        return False
    stacks.fours[0] = position
    stacks.counters[0] = 0
    stacks.zone[:] = False
    return wins_by_fours(stacks.fours, stacks.zone, stacks.counters, side, 0)


@njit(int64(typeof(Stacks.make()), int64, int64, int64, boolean), **_OPTIONS)
def wins_by_threes(stacks: Stacks, level: int, side: int, depth: int, to_move: bool) -> int:
    """Whether the side wins ``stacks.threes[level]``. If it is ``to_move``, the cell, or 0."""
    position, zone, other = stacks.threes[level], stacks.zones[level], 1 - side
    mine, theirs = worst_danger(position, side), worst_danger(position, other)
    stacks.counters[1] -= 1
    if to_move and (mine == FIVE or has_win(stacks, position, side)):
        return 1
    if level == LONGEST_ATTACK - 1 or stacks.counters[1] < 0:
        return 0
    after = stacks.threes[level + 1]
    if to_move:
        if not depth:
            return 0
        if theirs == FIVE:
            block = only_five(position, other)
            if not block:
                return 0
            stacks.threes[level + 1] = position
            play(after, side, block)
            return block if wins_by_threes(stacks, level + 1, side, depth, not to_move) else 0
        threatened, best = has_win(stacks, position, other), 0
        for cell in range(FIRST, END):
            zone[cell] = stacks.zone[cell] or not threatened
            best = max(best, ATTACKS[position.keys[side, cell]])
        for rank in range(best, 0 if depth > 1 else 1, -1):
            for cell in range(FIRST, END):
                if ATTACKS[position.keys[side, cell]] == rank and zone[cell]:
                    stacks.threes[level + 1] = position
                    play(after, side, cell)
                    if wins_by_threes(stacks, level + 1, side, depth - 1, not to_move):
                        return cell
        return 0
    if theirs == FIVE:
        return 0
    if mine == FIVE:
        zone[:] = False
        mark(zone, position, side, FIVE)
    elif not has_win(stacks, position, side):
        return 0
    else:
        for cell in range(FIRST, END):
            zone[cell] = stacks.zone[cell] and position.board[cell] == EMPTY
        if has_win(stacks, position, other):
            return 0
    for counter in range(2):
        for cell in range(FIRST, END):
            if zone[cell] and (mine < FIVE and position.dangers[other, cell] > 0) == counter:
                stacks.threes[level + 1] = position
                play(after, other, cell)
                if counter:
                    play(after, side, only_five(after, other))
                if not wins_by_threes(stacks, level + 1, side, depth, not counter):
                    return 0
    return 1


@compiled
def attack(stacks: Stacks, position: Record, side: int, effort: int) -> int:
    """The first move of a win by threes, or 0."""
    stacks.threes[0], stacks.counters[1] = position, effort
    for depth in range(1, DEEPEST_THREES + 1):
        cell = wins_by_threes(stacks, 0, side, depth, True)
        if cell or stacks.counters[1] < 0:
            return cell
    return 0
