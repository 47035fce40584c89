"""Renju's fouls: the moves that black may not make, in the terms of the international rules.

- A *five* is exactly five in a row, and is allowed whatever else the move makes.
- An *overline* is six or more.
- A *four* is four stones that one more would make a five. Two can lie on one line.
- A *straight four* is four in a row that can be made a five at either end.
- A *three* is three stones that one more would make a straight four. That move must be allowed in
  its turn, and must not end the game with a five, so the test for it is recursive.
"""

import enum
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from qtgames.games.lines import DIRECTIONS
from qtgames.games.squares import Square

_REACH = 5
"""How far along a line a stone can matter: a five, and the point that would make it six."""
_BLACK, _EMPTY, _CLOSED = "x", ".", "|"


class Foul(enum.Enum):
    OVERLINE = "overline"
    DOUBLE_FOUR = "double four"
    DOUBLE_THREE = "double three"


def foul_at(
    square: Square, black: Iterable[Square], white: Iterable[Square], size: int
) -> Foul | None:
    """Why black may not play on this empty point, or None if black may."""
    return _Board(black, white, size).foul(square)


def forbidden_points(
    black: Iterable[Square], white: Iterable[Square], size: int
) -> dict[Square, Foul]:
    board = _Board(black, white, size)
    return {square: foul for square in board.crowded_points() if (foul := board.foul(square))}


class _Board:
    def __init__(self, black: Iterable[Square], white: Iterable[Square], size: int) -> None:
        self._points: dict[tuple[int, int], str] = {
            (column, row): _EMPTY for row in range(size) for column in range(size)
        }
        self._points.update(dict.fromkeys(white, _CLOSED))
        self._points.update(dict.fromkeys(black, _BLACK))

    def crowded_points(self) -> list[Square]:
        """The empty points with two black stones within two steps, which every foul needs."""
        near = Counter(
            Square(column + step * across, row + step * down)
            for (column, row), held in self._points.items()
            if held == _BLACK
            for across, down in DIRECTIONS
            for step in (-2, -1, 1, 2)
        )
        return [at for at, count in near.items() if count > 1 and self._points.get(at) == _EMPTY]

    def foul(self, square: Square) -> Foul | None:
        lines = self._lines(square)
        return None if _has_five(lines) else self._foul(square, lines)

    def _lines(self, square: Square) -> list[str]:
        """What lies around ``square`` in each direction, with a black stone in the middle."""
        column, row = square
        return [
            "".join(
                self._points.get((column + step * across, row + step * down), _CLOSED)
                if step
                else _BLACK
                for step in range(-_REACH, _REACH + 1)
            )
            for across, down in DIRECTIONS
        ]

    def _foul(self, square: Square, lines: list[str]) -> Foul | None:
        if any(len(_run(line)) > 5 for line in lines):
            return Foul.OVERLINE
        if sum(map(_fours, lines)) > 1:
            return Foul.DOUBLE_FOUR
        column, row = square
        threes = [
            [Square(column + step * across, row + step * down) for step in steps]
            for (across, down), line in zip(DIRECTIONS, lines, strict=True)
            if (steps := _steps_to_straight_four(line))
        ]
        if len(threes) < 2:
            return None
        self._points[square] = _BLACK
        real = sum(any(map(self._lets_play_go_on, points)) for points in threes)
        self._points[square] = _EMPTY
        return Foul.DOUBLE_THREE if real > 1 else None

    def _lets_play_go_on(self, square: Square) -> bool:
        lines = self._lines(square)
        return not _has_five(lines) and self._foul(square, lines) is None


def _has_five(lines: list[str]) -> bool:
    return any(len(_run(line)) == 5 for line in lines)


def _run(line: str) -> range:
    """Where the unbroken run through the middle lies."""
    return range(len(line[:_REACH].rstrip(_BLACK)), len(line) - len(line[_REACH:].lstrip(_BLACK)))


def _with_one_more(line: str) -> Iterator[tuple[int, str]]:
    """Each way to lengthen the run through the middle: where, and the line that results."""
    run = _run(line)
    for at in (run.start - 1, run.stop):
        if 0 <= at < len(line) and line[at] == _EMPTY:
            yield at, line[:at] + _BLACK + line[at + 1 :]


@lru_cache(maxsize=4096)
def _fours(line: str) -> int:
    fives = sum(len(_run(longer)) == 5 for _at, longer in _with_one_more(line))
    # The two ends of a straight four complete the same four stones.
    return min(fives, 1) if len(_run(line)) == 4 else fives


@lru_cache(maxsize=4096)
def _steps_to_straight_four(line: str) -> tuple[int, ...]:
    """How far from the middle each point lies that would make one."""
    return tuple(
        at - _REACH
        for at, longer in _with_one_more(line)
        if len(_run(longer)) == 4
        and sum(len(_run(five)) == 5 for _end, five in _with_one_more(longer)) == 2
    )
