"""What the tiles kept after a turn are worth, in points, compared with keeping none.

packaging/learn_leaves.py learns the table from self-play. It holds one signed byte for every
choice of up to six tiles, at the position that ``rank`` gives.
"""

import zlib
from array import array
from functools import cache, lru_cache
from itertools import combinations
from math import comb

from qtgames.games.scrabble.rules.tiles import RACK_SIZE
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.dictionary import FOLDER

TABLE = FOLDER / "leaves.table"
STEPS_PER_POINT = 2


def rank(tiles: str) -> int:
    """Numbers sorted choices of tiles without gaps, fewest tiles first."""
    shorter = comb(len(ENGLISH.kinds) + len(tiles) - 1, len(ENGLISH.kinds))
    return shorter + sum(comb(ENGLISH.kinds.index(tile) + n, n + 1) for n, tile in enumerate(tiles))


@cache
def _table() -> "array[int]":
    return array("b", zlib.decompress(TABLE.read_bytes()))


@lru_cache(maxsize=4096)
def leave_value(tiles: str) -> float:
    """For up to six tiles, sorted."""
    return _table()[rank(tiles)] / STEPS_PER_POINT


def swap_leaves(rack: str) -> list[str]:
    """What a swap can keep of a sorted rack."""
    sizes = range(min(len(rack), RACK_SIZE))
    return list(dict.fromkeys("".join(kept) for n in sizes for kept in combinations(rack, n)))
