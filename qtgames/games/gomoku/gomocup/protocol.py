"""The parts of the protocol that both ends use. Squares are ``x,y``, counted from 0."""

import re

from qtgames.games.squares import Square

LONGEST_LINE = 4096
MINE, THEIRS = "1", "2"
"""The third field of a line after BOARD."""
EXACT_FIVE, RENJU = 1, 4
"""Bits of ``INFO rule``. The others are for rules that qtgames does not play."""
UNLIMITED_MS = 2**31 - 1

_POINT = re.compile(r"\s*(-?[0-9]{1,9})\s*,\s*(-?[0-9]{1,9})\s*")


def read_point(text: str) -> Square | None:
    """The square may lie off the board."""
    match = _POINT.fullmatch(text)
    return Square(int(match[1]), int(match[2])) if match else None


def write_point(square: Square) -> str:
    return f"{square.column},{square.row}"


def split(line: str) -> tuple[str, str]:
    """The first word in capitals, and the rest."""
    word, rest, *_none = (*line.split(maxsplit=1), "", "")
    return word.upper(), rest.strip()
