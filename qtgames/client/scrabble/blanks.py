"""Blanks in lists. Notation has them in lower case, where an L looks like an I."""

import re

from qtgames.games.scrabble.tile_sets import from_notation, plain

_PLAY = re.compile(r"(\d{1,2}[A-O]|[A-O]\d{1,2}) (?:[^\W\d]|[\[\]·])+")


def marked_word(word: str) -> str:
    """``QUIlT`` becomes ``QUI[L]T``. Only blanks get brackets, so ``[CH]`` loses its own."""
    return plain("".join(f"[{t.upper()}]" if t.islower() else t for t in from_notation(word)))


def marked_plays(text: str) -> str:
    """For a text that may hold a play among other words."""
    return _PLAY.sub(lambda play: marked_word(play[0]), text)
