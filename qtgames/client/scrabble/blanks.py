"""Blanks in lists. Notation has them in lower case, where an L looks like an I."""

import re

_PLAY = re.compile(r"(\d{1,2}[A-O]|[A-O]\d{1,2}) [A-Za-z]+")


def marked_word(word: str) -> str:
    """``QUIlT`` becomes ``QUI[L]T``."""
    return re.sub("[a-z]", lambda blank: f"[{blank[0].upper()}]", word)


def marked_plays(text: str) -> str:
    """For a text that may hold a play among other words."""
    return _PLAY.sub(lambda play: marked_word(play[0]), text)
