"""Handfuls of tiles, as strings. ``tile_sets`` says which character is which tile."""

from collections import Counter
from collections.abc import Iterable

from qtgames.games.scrabble.tile_sets import BLANK, EVERY_LETTER, Values

RACK_SIZE = 7
BINGO_BONUS = 50

_OFF_THE_BOARD = str.maketrans(EVERY_LETTER.lower(), BLANK * len(EVERY_LETTER), ".")


def as_tiles(letters: Iterable[str]) -> str:
    """The tiles that show these letters, or that lie on these rows of the board, sorted."""
    return "".join(sorted("".join(letters).translate(_OFF_THE_BOARD)))


def without(tiles: str, taken: str) -> str:
    """``tiles`` less those of ``taken`` that it holds, in the same order."""
    for tile in taken:
        tiles = tiles.replace(tile, "", 1)
    return tiles


def missing(tiles: str, wanted: str) -> str:
    """Those of ``wanted`` that ``tiles`` cannot supply."""
    return "".join((Counter(wanted) - Counter(tiles)).elements())


def worth(letters: Iterable[str], values: Values) -> int:
    return sum(values[BLANK if letter.islower() else letter] for letter in letters)
