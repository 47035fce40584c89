"""What one player can make of a stretch of a line that the other has no stone in.

Everything is read off windows: five squares that could become a five, and six whose inner four
could become an open four. Squares are the bits of an integer, the first square lowest.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# What a stone would make on an empty square. Each implies all those after it.
FIVE, OPEN_FOUR, FOUR, OPEN_THREE, THREE, OPEN_TWO = range(6)
FOUL = 6
"""Under Renju, black's overline or two fours in one line. It implies no other shape."""
SHAPES = range(7)

# What wins for a player: five or more, exactly five, or exactly five with no foul on the way.
FREE, EXACT, RESTRICTED = range(3)

_CLOSED_SHAPE = {4: FIVE, 3: FOUR, 2: THREE}
_OPEN_SHAPE = {3: OPEN_FOUR, 2: OPEN_THREE, 1: OPEN_TWO}
_HEAT = (0, 2, 6, 9, 0)
"""How much a window of five, by the stones in it, recommends each of its empty squares."""


class Stretch(NamedTuple):
    shapes: tuple[int, ...]
    """For each shape, the squares that make it or better."""
    heat: tuple[int, ...]
    counts: tuple[int, ...]
    """Windows of five with 1, 2 and 3 stones; open ones with 1 and 2; squares by shape."""


def bits(number: int) -> Iterator[int]:
    """The places of the set bits, highest first."""
    while number:
        place = number.bit_length() - 1
        yield place
        number ^= 1 << place


@lru_cache(maxsize=1 << 14)
def read(length: int, stones: int, rule: int) -> Stretch:
    shapes = [0] * len(SHAPES)
    heat = [0] * length
    closed, opened = [0] * 6, [0] * 5
    # Under the exact rule a window is no use with one's own stone just beyond either end.
    usable = [rule == FREE or not (stones << 1 >> start) & 0b1000001 for start in range(length - 4)]
    pairs = set()
    overlines = 0
    for start in range(length - 4):
        gaps = (0b11111 << start) & ~stones
        held = 5 - gaps.bit_count()
        if held == 4 and not usable[start]:
            overlines |= gaps
        if not held or not usable[start]:
            continue
        closed[held] += 1
        for square in bits(gaps):
            heat[square] += _HEAT[held]
        if held in _CLOSED_SHAPE:
            shapes[_CLOSED_SHAPE[held]] |= gaps
        if held == 3:
            pairs.add(gaps)
        if start and usable[start - 1] and not (stones << 1 >> start) & 0b100001:
            opened[held] += 1
            if held in _OPEN_SHAPE:
                shapes[_OPEN_SHAPE[held]] |= gaps & (0b1111 << start)
    seen = twice = 0
    for gaps in pairs:
        twice |= seen & gaps
        seen |= gaps
    if rule == RESTRICTED:
        shapes[FOUL] = overlines | twice & ~shapes[OPEN_FOUR]
    else:
        # Two different ways to finish are as good as an open four, however the stones lie.
        shapes[OPEN_FOUR] |= twice
    for shape in SHAPES[1:FOUL]:
        shapes[shape] |= shapes[shape - 1]
    squares = [(shapes[shape] ^ shapes[shape - 1]).bit_count() for shape in SHAPES[FOUR:FOUL]]
    return Stretch(tuple(shapes), tuple(heat), (*closed[1:4], *opened[1:3], *squares))
