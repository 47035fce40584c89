"""Squares of a grid and their names: a column letter and a row number, a1 at the top left."""

import re
from collections.abc import Mapping
from string import ascii_lowercase
from typing import NamedTuple

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _

_SQUARE = re.compile(r"([a-z])([0-9]{1,3})", re.ASCII | re.IGNORECASE)


class Square(NamedTuple):
    """Counted from 0."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{ascii_lowercase[self.column]}{self.row + 1}"

    def within(self, size: int, rows: int | None = None) -> bool:
        """Here and below, a grid is ``size`` squares wide, and as tall unless ``rows`` is given."""
        return 0 <= self.column < size and 0 <= self.row < (rows or size)


def parse_square(text: str, size: int, rows: int | None = None) -> Square:
    match = _SQUARE.fullmatch(text.strip())
    if match:
        square = Square(ascii_lowercase.index(match[1].lower()), int(match[2]) - 1)
        if square.within(size, rows):
            return square
    raise IllegalMove(
        _("“{text}” is not a square on this board, which runs from a1 to {last}.").format(
            text=text.strip()[:20], last=Square(size - 1, (rows or size) - 1)
        )
    )


def draw(pieces: Mapping[Square, str], size: int, rows: int | None = None) -> tuple[str, ...]:
    """The grid as text, top row first, with a dot for each empty square."""
    lines = [["."] * size for _row in range(rows or size)]
    for (column, row), piece in pieces.items():
        lines[row][column] = piece
    return tuple(map("".join, lines))
