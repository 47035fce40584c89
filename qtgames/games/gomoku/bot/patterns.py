"""What one player can make of a stretch of a line that the other has no stone in.

Everything is read off windows: five squares that could become a five, and six whose inner four
could become an open four. Squares are the bits of an integer, the first square lowest.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# What a stone would make on an empty square. Each implies all those after it.
FIVE, OPEN_FOUR, FOUR, OPEN_THREE, THREE, OPEN_TWO = range(6)
SEQUEL = 6
"""A four after whose block there is another to make in the same line."""
FOUL = 7
"""Under Renju, black's overline or two fours in one line. It implies no other shape."""
SHAPES = range(8)

# What wins for a player: five or more, exactly five, or exactly five with no foul on the way.
FREE, EXACT, RESTRICTED = range(3)

# A square's grade is finer than its shape, since it also counts the ways to go on. These are the
# lowest for each thing that a stone would make. A square that is taken or of no use has grade 0.
ONES, TWOS, OPEN_TWOS, THREES, OPEN_THREES, FOURS, OPEN_FOURS, FIVES = 1, 4, 6, 9, 11, 13, 14, 15
_LEAST_GRADES = (FIVES, OPEN_FOURS, FOURS, OPEN_THREES, THREES, OPEN_TWOS)


class Stretch(NamedTuple):
    shapes: tuple[int, ...]
    """For each shape, the squares that make it or better."""
    grades: bytes


def bits(number: int) -> Iterator[int]:
    """The places of the set bits, highest first."""
    while number:
        place = number.bit_length() - 1
        yield place
        number ^= 1 << place


@lru_cache(maxsize=1 << 14)
def read(length: int, stones: int, rule: int) -> Stretch:
    # For each square, the stones in each of its windows.
    closed: list[list[int]] = [[] for _square in range(length)]
    opened: list[list[int]] = [[] for _square in range(length)]
    pairs, triples = set(), []
    overlines = 0
    usable = False
    for start in range(length - 4):
        gaps = (0b11111 << start) & ~stones
        held = 5 - gaps.bit_count()
        around = stones << 1 >> start
        # Where six is no win, a window is no use with one's own stone just beyond either end.
        follows_usable, usable = usable, rule == FREE or not around & 0b1000001
        if not usable:
            overlines |= gaps if held == 4 else 0
            continue
        if held == 3:
            pairs.add(gaps)
        elif held == 2:
            triples.append(gaps)
        is_open = follows_usable and not around & 0b100001
        for square in bits(gaps):
            closed[square].append(held)
            if is_open and square < start + 4:
                opened[square].append(held)
    grades = bytearray(map(_grade, closed, opened))
    seen = two_fours = 0
    for gaps in pairs:
        two_fours |= seen & gaps
        seen |= gaps
    if rule != RESTRICTED:
        # Two different ways to finish are as good as an open four, however the stones lie.
        for square in bits(two_fours):
            grades[square] = max(grades[square], OPEN_FOURS)
    shapes = [0] * len(SHAPES)
    for square, grade in enumerate(grades):
        if grade >= OPEN_TWOS:
            for shape, least in enumerate(_LEAST_GRADES):
                shapes[shape] |= (grade >= least) << square
    for shared in (pair & triple for pair in pairs for triple in triples):
        shapes[SEQUEL] |= shared if shared.bit_count() == 1 else 0
    if rule == RESTRICTED:
        shapes[FOUL] = overlines | two_fours & ~shapes[OPEN_FOUR]
    return Stretch(tuple(shapes), bytes(grades))


def _grade(closed: list[int], opened: list[int]) -> int:
    if 4 in closed:
        return FIVES
    if 3 in closed:
        return OPEN_FOURS if 3 in opened else FOURS
    if 2 in opened:
        return OPEN_THREES + (opened.count(2) > 1)
    if 2 in closed:
        return THREES + (closed.count(2) > 1)
    if 1 in opened:
        return OPEN_TWOS + min(opened.count(1) - 1, 2)
    if 1 in closed:
        return TWOS + (closed.count(1) > 1)
    return ONES + len(closed) // 2 if closed else 0
