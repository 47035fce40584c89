"""Each person's colour and initial, which are the same on every screen."""

from collections.abc import Iterable
from zlib import crc32

from qtgames.common.names import folded

COLOURS = (
    "#c2452d",
    "#2f6fc1",
    "#2e8540",
    "#8a4fbf",
    "#a96800",
    "#0f8088",
    "#c23d80",
    "#66707d",
    "#737a14",
    "#8b5a3c",
)
"""White text can be read on each, and each shows against both a light and a dark window."""


def colour_of(name: str, names: Iterable[str]) -> str:
    """``names`` is everyone in order of joining, as in ``view.members``."""
    return colours_of([*names, name])[name]


def colours_of(names: Iterable[str]) -> dict[str, str]:
    """A name picks its own colour, or the next free one if an earlier name has that.

    So a person mostly keeps one colour from game to game, and as others come and go. Colours
    repeat only once all are taken.
    """
    given: dict[str, str] = {}
    taken: set[str] = set()
    for name in dict.fromkeys(names):
        if len(taken) == len(COLOURS):
            taken.clear()
        first = crc32(folded(name).encode(errors="replace")) % len(COLOURS)
        given[name] = next(one for one in COLOURS[first:] + COLOURS[:first] if one not in taken)
        taken.add(given[name])
    return given


def initial_of(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), name[:1]).upper()[:1]
