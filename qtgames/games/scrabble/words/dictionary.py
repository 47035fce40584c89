"""The built-in word lists. Each is read when it is first needed."""

import codecs
from functools import cache
from typing import Literal

from qtgames.common.assets import RESOURCES
from qtgames.games.scrabble.words.dawg import Dawg, DawgNode

FOLDER = RESOURCES / "words"
NOTICE = FOLDER / "SCOWL-COPYRIGHT.txt"

Vocabulary = Literal["all", "everyday"]


@cache
def dictionary(vocabulary: Vocabulary = "all") -> Dawg:
    """Ask it ``word in dictionary()``."""
    return Dawg((FOLDER / f"{vocabulary}.dawg").read_bytes())


@cache
def word_graph(vocabulary: Vocabulary) -> DawgNode:
    return dictionary(vocabulary).inflate()


@cache
def offensive_words() -> frozenset[str]:
    """What bots and hints never spell. People may, so these stay in the dictionary."""
    text = (FOLDER / "blocked.rot13").read_text(encoding="ascii")
    return frozenset(codecs.decode(text, "rot13").upper().split())
