"""The hundred English tiles.

Off the board a tile is a capital letter, or ``?`` for a blank. On the board a blank is the
lower case of the letter that it stands for.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from string import ascii_lowercase, ascii_uppercase

BLANK = "?"
KINDS = BLANK + ascii_uppercase
RACK_SIZE = 7
BINGO_BONUS = 50

_COUNTS = (2, 9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1)
_POINTS = (0, 1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)

Values = Mapping[str, int]

STANDARD_VALUES: Values = dict(zip(KINDS, _POINTS, strict=True))
FULL_SET = "".join(kind * count for kind, count in zip(KINDS, _COUNTS, strict=True))

_OFF_THE_BOARD = str.maketrans(ascii_lowercase, BLANK * len(ascii_lowercase), ".")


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
