"""The lines of a board, each remembering what it has already worked out about its contents.

A set of squares is an integer with bit ``row * size + column`` for each. Several sets are laid end
to end in one integer, so that one operation of the interpreter serves them all:

- stones: the first player's, then the second's;
- shapes: for each shape, the first player's squares, then the second's;
- heat: a byte a square, as the first player sees it, then as the second does.
"""

from functools import lru_cache
from operator import mul

from qtgames.games.gomoku.bot import patterns, weights
from qtgames.games.gomoku.bot.patterns import RESTRICTED, bits
from qtgames.games.lines import DIRECTIONS
from qtgames.games.squares import Square

WORTH_BITS = 20
"""Worth holds two signed sums: with the first player to move, and above it with the second."""

_MOST_READINGS = 40_000
_MOST_HEAT = 36
"""For one player in one direction: both players' in all four must fit in a byte."""

Reading = tuple[int, int, int]
"""Shapes, worth and heat. A plain tuple, because the search unpacks eight for each position."""


@lru_cache(maxsize=1 << 14)
def _spread(area: int, step: int, side: int, length: int, stones: int, rule: int) -> Reading:
    """A stretch laid out on the board, as if it began on the first square."""
    stretch = patterns.read(length, stones, rule)
    shapes = heat = 0
    for shape, squares in enumerate(stretch.shapes):
        shapes |= sum(1 << place * step for place in bits(squares)) << (2 * shape + side) * area
    for place, warmth in enumerate(stretch.heat):
        if warmth:
            attack = min(warmth, _MOST_HEAT)
            heat += attack << 8 * (side * area + place * step)
            heat += attack * 3 // 4 << 8 * ((1 - side) * area + place * step)
    moving: int = sum(map(mul, stretch.counts, weights.MOVER_LINES))
    waiting: int = sum(map(mul, stretch.counts, weights.WAITER_LINES))
    worth = (moving << WORTH_BITS * side) - (waiting << WORTH_BITS * (1 - side))
    return shapes, worth, heat


class LineCache(dict[int, Reading]):
    """Maps the stones on one line to their reading, which is made when first asked for."""

    __slots__ = ("_area", "_first", "_length", "_rules", "_step", "mask")

    def __init__(self, cells: range, area: int, rules: tuple[int, int]) -> None:
        self._first, self._step, self._length = cells.start, cells.step, len(cells)
        self._area, self._rules = area, rules
        squares = sum(1 << cell for cell in cells)
        self.mask = squares | squares << area

    def __missing__(self, stones: int) -> Reading:
        area, first, step = self._area, self._first, self._step
        held = [0, 0]
        for place in bits(stones):
            held[place // area] |= 1 << (place % area - first) // step
        shapes = worth = heat = 0
        for side in (0, 1):
            if not held[side]:
                continue
            end = self._length
            for wall in (*bits(held[1 - side]), -1):
                length = end - wall - 1
                if length >= 5 and (own := held[side] >> wall + 1 & (1 << length) - 1):
                    reading = _spread(area, step, side, length, own, self._rules[side])
                    origin = first + (wall + 1) * step
                    shapes |= reading[0] << origin
                    worth += reading[1]
                    heat += reading[2] << 8 * origin
                end = wall
        self[stones] = reading = shapes, worth, heat
        return reading


class Grid:
    def __init__(self, size: int, rules: tuple[int, int]) -> None:
        """``rules`` says what wins for each side."""
        self.size, self.rules = size, rules
        self.restricted = rules.index(RESTRICTED) if RESTRICTED in rules else None
        """The side that can foul."""
        self.area = area = size * size
        self.everywhere = (1 << area) - 1
        self.offsets = tuple(
            tuple((2 * shape + side) * area for shape in patterns.SHAPES) for side in (0, 1)
        )
        """Where each side's set for each shape begins."""
        self.fives = (self.everywhere, self.everywhere << area)
        self.any_five = sum(self.fives)
        self._lines: list[LineCache] = []
        crossing: list[list[LineCache]] = [[] for _cell in range(area)]
        for across, down in DIRECTIONS:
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
                self._lines.append(LineCache(cells, area, rules))
                for cell in cells:
                    crossing[cell].append(self._lines[-1])
        self.through = [(a, a.mask, b, b.mask, c, c.mask, d, d.mask) for a, b, c, d in crossing]
        """For each cell, its four lines and their masks."""

    def star(self, cell: int) -> int:
        """The squares in line with this one, near enough to change what a stone on it makes."""
        row, column = divmod(cell, self.size)
        squares = {
            Square(column + distance * across, row + distance * down)
            for across, down in DIRECTIONS
            for distance in range(-5, 6)
        }
        return sum(1 << y * self.size + x for x, y in squares if Square(x, y).within(self.size))

    def trim(self) -> None:
        """Keep memory bounded. A reading that is dropped is simply made again."""
        if sum(map(len, self._lines)) > _MOST_READINGS:
            for line in self._lines:
                line.clear()
