"""The lines of a board, each remembering what it has already worked out about its contents.

A set of squares is an integer with bit ``row * size + column`` for each. Several sets are laid end
to end in one integer, so that one operation of the interpreter serves them all:

- stones: the first player's, then the second's;
- shapes: for each shape, the first player's squares, then the second's.

A *slot* is a square as one side sees it, and is numbered like that side's stone on it. Its *key*
holds its grade in each of the four directions, four bits for each, and above those the side.
"""

from collections.abc import Iterator
from functools import lru_cache

from qtgames.games.gomoku.bot import patterns
from qtgames.games.gomoku.bot.network import Network
from qtgames.games.gomoku.bot.patterns import RESTRICTED, bits
from qtgames.games.lines import DIRECTIONS
from qtgames.games.squares import Square

_MOST_READINGS = 60_000

Changes = tuple[list[int], list[int]]
"""Slots, and what to add to the key of each."""


@lru_cache(maxsize=1 << 14)
def _spread(area: int, step: int, length: int, stones: int, rule: int) -> int:
    """The first player's shapes in a stretch, as if it began on the first square of the board."""
    return sum(
        1 << place * step + 2 * shape * area
        for shape, squares in enumerate(patterns.read(length, stones, rule).shapes)
        for place in bits(squares)
    )


class Line(dict[int, int]):
    """Maps the stones on one line to their shapes, which are read when first asked for."""

    __slots__ = ("_area", "_cells", "_rules", "_shift", "changes", "mask")

    def __init__(self, cells: range, direction: int, area: int, rules: tuple[int, int]) -> None:
        self._cells, self._shift, self._area, self._rules = cells, 4 * direction, area, rules
        squares = sum(1 << cell for cell in cells)
        self.mask = squares | squares << area
        self.changes: dict[tuple[int, int], Changes] = {}
        """What ``changed_by`` has answered."""

    def __missing__(self, stones: int) -> int:
        area, cells = self._area, self._cells
        shapes = 0
        for side, start, length, own in self._stretches(stones):
            if own:
                spread = _spread(area, cells.step, length, own, self._rules[side])
                shapes |= spread << side * area + cells[start]
        self[stones] = shapes
        return shapes

    def around(self, cell: int, reach: int) -> int:
        place = self._cells.index(cell)
        return sum(1 << near for near in self._cells[max(0, place - reach) : place + reach + 1])

    def keys_of(self, stones: int) -> Iterator[tuple[int, int]]:
        """Slots, each with this line's part of its key."""
        for side, start, length, own in self._stretches(stones):
            grades = patterns.read(length, own, self._rules[side]).grades
            for cell, grade in zip(self._cells[start:], grades, strict=False):
                yield side * self._area + cell, grade << self._shift

    def changed_by(self, stones: int, stone: int) -> Changes:
        """What one more stone, given as its slot, does to the line's other squares."""
        mover, cell = divmod(stone, self._area)
        place, step = self._cells.index(cell), self._cells.step
        slots, amounts = changes = self.changes[stones, stone] = [], []
        for side, start, length, own in self._stretches(stones):
            if start <= place < start + length:
                slot = side * self._area + cell
                rule = self._rules[side]
                for offset, rise in _rises(length, own, rule, place - start, side == mover):
                    slots.append(slot + offset * step)
                    amounts.append(rise << self._shift)
        return changes

    def _stretches(self, stones: int) -> list[tuple[int, int, int, int]]:
        """The side, start, length and stones of each that has room for a five."""
        area, first, step = self._area, self._cells.start, self._cells.step
        held = [0, 0]
        for slot in bits(stones):
            held[slot // area] |= 1 << (slot % area - first) // step
        stretches = []
        for side in (0, 1):
            end, walls = len(self._cells), held[1 - side]
            while end >= 5:
                start = (walls & (1 << end) - 1).bit_length()
                if (length := end - start) >= 5:
                    stretches.append((side, start, length, held[side] >> start & (1 << length) - 1))
                end = start - 1
        return stretches


@lru_cache(maxsize=1 << 15)
def _rises(length: int, stones: int, rule: int, place: int, own: bool) -> list[tuple[int, int]]:
    """The squares whose grade a new stone changes, by their offset from it, and by how much."""
    before = patterns.read(length, stones, rule).grades
    if own:
        after = patterns.read(length, stones | 1 << place, rule).grades
    else:
        lower = patterns.read(place, stones & (1 << place) - 1, rule)
        upper = patterns.read(length - place - 1, stones >> place + 1, rule)
        after = lower.grades + b"\0" + upper.grades
    return [
        (square - place, new - old)
        for square, (old, new) in enumerate(zip(before, after, strict=True))
        if new != old and square != place
    ]


class Grid:
    def __init__(self, size: int, rules: tuple[int, int]) -> None:
        """``rules`` says what wins for each side."""
        self.size = size
        self.restricted = rules.index(RESTRICTED) if RESTRICTED in rules else None
        """The side that can foul."""
        self.area = area = size * size
        self.everywhere = (1 << area) - 1
        self.not_leftmost = sum(1 << cell for cell in range(area) if cell % size)
        self.offsets = tuple(
            tuple((2 * shape + side) * area for shape in patterns.SHAPES) for side in (0, 1)
        )
        """Where each side's set for each shape begins."""
        self.fives = (self.everywhere, self.everywhere << area)
        self._lines: list[Line] = []
        self.crossing: list[list[Line]] = [[] for _cell in range(area)]
        for direction, (across, down) in enumerate(DIRECTIONS):
            if down < 0:
                across, down = -across, -down
            for first in range(area):
                row, column = divmod(first, size)
                if Square(column - across, row - down).within(size):
                    continue
                step = down * size + across
                length = sum(
                    Square(column + i * across, row + i * down).within(size) for i in range(size)
                )
                cells = range(first, first + length * step, step)
                self._lines.append(Line(cells, direction, area, rules))
                for cell in cells:
                    self.crossing[cell].append(self._lines[-1])
        self.through = [
            (a, a.mask, b, b.mask, c, c.mask, d, d.mask) for a, b, c, d in self.crossing
        ]
        """For each cell, its four lines and their masks."""
        self.stars = [self.star(cell, 4) for cell in range(area)]
        """For each cell, the squares that could share a five with it."""
        self.network = Network(size, self.restricted, self.keys(0))

    def keys(self, stones: int) -> list[int]:
        """The key of every slot."""
        keys = [0] * self.area + [1 << 16] * self.area
        for line in self._lines:
            for slot, part in line.keys_of(stones & line.mask):
                keys[slot] += part
        return keys

    def star(self, cell: int, reach: int) -> int:
        """The squares in line with this one, and no further from it than ``reach``."""
        return sum(line.around(cell, reach) ^ 1 << cell for line in self.crossing[cell]) | 1 << cell

    def trim(self) -> None:
        """Keep memory bounded. A reading that is dropped is simply made again."""
        if sum(len(line) + len(line.changes) for line in self._lines) > _MOST_READINGS:
            for line in self._lines:
                line.clear()
                line.changes.clear()
