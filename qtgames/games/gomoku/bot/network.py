"""The small neural network that says who is ahead, and which moves deserve a look.

``packaging/learn_gomoku.py`` learns its weights by self-play. It has two parts:

1. Each slot's key (see ``grid``) gives features, and those give the slot's *share* of a hidden
   layer, and how much it appeals as a move to its own side and to the other. All this depends on
   the key alone, so it is worked out once and then looked up.
2. The hidden layer is the sum of the shares, less their sum on an empty board, and gives the value.
   A move changes a few dozen keys, so the sum is kept up to date and never made afresh.

A share is one integer, with 32 bits for each unit: first for side 0 to move, then for side 1.
"""

import json
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from math import tanh
from operator import itemgetter
from typing import Any

from qtgames.common.assets import RESOURCES
from qtgames.games.gomoku.bot.patterns import FIVES, FOURS, OPEN_THREES

WEIGHTS = RESOURCES / "gomoku-network.json"
AHEAD, BEHIND, THREATENED = MOODS = range(3)
"""Moves appeal differently by how the mover stands. The threat is that of a win by fours."""
FAR = 5
"""Moves further apart than this along either axis count as this far."""

_SCALE = 1 << 16
_FEATURE_SCALE = 1 << 11
_OUTPUT_SCALE = 1 << 25
_WIDTH = 32
_ZERO = 1 << _WIDTH - 1
_KEYS = 2 << 16
_APPEAL = itemgetter(0)

Recent = tuple[int | None, int | None]
"""The cell of the last move, and of the one before it."""


@cache
def _weights() -> dict[str, Any]:
    weights: dict[str, Any] = json.loads(WEIGHTS.read_bytes())
    return weights


def _packed(numbers: Iterable[float], scale: int) -> int:
    """Several numbers in one integer, so that one addition or multiplication serves them all."""
    return sum(round(number * scale) << _WIDTH * place for place, number in enumerate(numbers))


def _unpacked(packed: int, count: int) -> tuple[int, ...]:
    """Each number must have had ``_ZERO`` added, so that none borrows from the next."""
    return struct.unpack(f"<{count}I", packed.to_bytes(4 * count, "little"))


@cache
def _zeros(count: int) -> int:
    return _packed([_ZERO] * count, 1)


@cache
def _first_layers() -> tuple[list[int], list[int]]:
    """Packed: each grade's part of the features, and each feature's part of the outputs."""
    return (
        [_packed(row, _FEATURE_SCALE) for row in _weights()["grades"]],
        [_packed(row, _OUTPUT_SCALE // _FEATURE_SCALE) for row in _weights()["features"]],
    )


@cache
def _outputs(a: int, b: int, c: int, d: int) -> tuple[int, int, list[float]]:
    """From two grades along the grid and two slanted: the slot's share when its side is to move,
    its share when the other is, and its appeals."""
    grades, rows = _first_layers()
    units, count = len(_weights()["bias"]), len(_weights()["features"][0])
    features = _zeros(len(rows)) + grades[a] + grades[b] + grades[16 + c] + grades[16 + d]
    total = _zeros(count)
    for feature, row in zip(_unpacked(features, len(rows)), rows, strict=True):
        if feature > _ZERO:
            total += (feature - _ZERO) * row
    outputs = [(output - _ZERO) / _OUTPUT_SCALE for output in _unpacked(total, count)]
    moving, waiting = _packed(outputs[:units], _SCALE), _packed(outputs[units : 2 * units], _SCALE)
    return moving, waiting, outputs[2 * units :]


class Network:
    def __init__(self, size: int, restricted: int | None, blank: Sequence[int]) -> None:
        """``blank`` holds the keys of the empty board."""
        self._size, self._area, self._restricted = size, size * size, restricted
        self.shares = [0] * _KEYS
        """By key, or 0 until ``share`` has worked it out."""
        self._appeals = [([0.0] * _KEYS, [0.0] * _KEYS) for _mood in MOODS]
        self._output = [weight / _SCALE for weight in _weights()["output"]]
        self._nearness: dict[tuple[int, int, int | None], list[float]] = {}
        units = len(self._output)
        self._layer = struct.Struct(f"<{units}I")
        bias = _zeros(units) + _packed(_weights()["bias"], _SCALE)
        self._start = bias + (bias << _WIDTH * units) - sum(map(self.share, blank))

    def share(self, key: int) -> int:
        if self.shares[key]:
            return self.shares[key]
        side, grades = key >> 16, [key >> shift & 15 for shift in (0, 4, 8, 12)]
        # The weights were learned under freestyle, where what Renju forbids is a strength.
        if side == self._restricted and _looks_foul(grades):
            grades = [0, 0, 0, 0]
        moving, waiting, appeals = _outputs(*sorted(grades[:2]), *sorted(grades[2:]))
        for mood, (own, others) in enumerate(self._appeals):
            own[key], others[key] = appeals[2 * mood : 2 * mood + 2]
        first, second = (waiting, moving) if side else (moving, waiting)
        self.shares[key] = first + (second << 8 * self._layer.size)
        return self.shares[key]

    def hidden(self, keys: Iterable[int]) -> int:
        return self._start + sum(map(self.share, keys))

    def value(self, hidden: int, side: int) -> float:
        """From -1 to 1, for the side to move."""
        size = self._layer.size
        units = self._layer.unpack_from(hidden.to_bytes(2 * size, "little"), side * size)
        total = 0.0
        for unit, weight in zip(units, self._output):  # noqa: B905
            if unit > _ZERO:
                total += (unit - _ZERO) * weight
        return tanh(total)

    def ranked(
        self, keys: Sequence[int], side: int, mood: int, cells: Sequence[int], recent: Recent
    ) -> list[tuple[float, int]]:
        """The cells, best first, each after its appeal: the logarithm of its odds of being best."""
        own, others = self._appeals[mood]
        last, before = self._near(mood, 0, recent[0]), self._near(mood, 1, recent[1])
        mine, theirs = side * self._area, (1 - side) * self._area
        ranked = [
            (own[keys[mine + cell]] + others[keys[theirs + cell]] + last[cell] + before[cell], cell)
            for cell in cells
        ]
        ranked.sort(key=_APPEAL, reverse=True)
        return ranked

    def _near(self, mood: int, age: int, cell: int | None) -> list[float]:
        """What each cell gains by where it lies from a recent move."""
        if (gains := self._nearness.get((mood, age, cell))) is None:
            size, table = self._size, _weights()["nearness"][mood][age]
            gains = [0.0] * size**2
            if cell is not None:
                rows, columns = (
                    [min(abs(i - at), FAR) for i in range(size)] for at in divmod(cell, size)
                )
                gains = [
                    table[y * (FAR + 1) + x if y < x else x * (FAR + 1) + y]
                    for y in rows
                    for x in columns
                ]
            self._nearness[mood, age, cell] = gains
        return gains


def _looks_foul(grades: list[int]) -> bool:
    fours = sum(grade >= FOURS for grade in grades)
    threes = sum(OPEN_THREES <= grade < FOURS for grade in grades)
    return FIVES not in grades and max(fours, threes) > 1
