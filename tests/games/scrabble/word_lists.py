from functools import cache
from itertools import product
from random import Random
from string import ascii_uppercase

from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.compiled_list import compile_words

PAIRS = ["".join(pair) for pair in product(ascii_uppercase, repeat=2)]
"""Any rack can play by these, and by nothing longer."""


@cache
def bulky_pairs():
    """Compiled, with definitions that make it about ten pieces long."""
    rng = Random(0)
    return compile_words({pair: rng.randbytes(400).hex() for pair in PAIRS}, ENGLISH)
