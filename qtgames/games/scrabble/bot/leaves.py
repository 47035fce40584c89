"""What the tiles kept after a turn are worth, in points, compared with keeping none.

packaging/learn_leaves.py learns a table for each language from self-play. It holds one signed byte
for every choice of up to six tiles, at the position that ``rank`` gives.
"""

import zlib
from array import array
from functools import lru_cache
from itertools import combinations
from math import comb
from pathlib import Path

from qtgames.games.scrabble.rules.tiles import RACK_SIZE
from qtgames.games.scrabble.tile_sets import TileSet
from qtgames.games.scrabble.words.dictionary import FOLDER

STEPS_PER_POINT = 2


def table_path(tiles: TileSet) -> Path:
    return FOLDER / tiles.code / "leaves.table"


@lru_cache(maxsize=8192)
def rank(tiles: TileSet, leave: str) -> int:
    """Numbers sorted choices of tiles without gaps, fewest tiles first."""
    kinds = tiles.kinds
    shorter = comb(len(kinds) + len(leave) - 1, len(kinds))
    return shorter + sum(comb(kinds.index(tile) + n, n + 1) for n, tile in enumerate(leave))


@lru_cache(maxsize=2)
def _table(tiles: TileSet) -> "array[int] | None":
    path = table_path(tiles)
    return array("b", zlib.decompress(path.read_bytes())) if path.exists() else None


def leave_value(tiles: TileSet, leave: str) -> float:
    """For up to six tiles, sorted. It is 0 for the tile sets that are only read from records."""
    table = _table(tiles)
    return table[rank(tiles, leave)] / STEPS_PER_POINT if table else 0.0


def swap_leaves(rack: str) -> list[str]:
    """What a swap can keep of a sorted rack."""
    sizes = range(min(len(rack), RACK_SIZE))
    return list(dict.fromkeys("".join(kept) for n in sizes for kept in combinations(rack, n)))
