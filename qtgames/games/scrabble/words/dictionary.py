"""The built-in word lists, a folder for each language. Each is read when it is first needed."""

import codecs
from functools import cache
from pathlib import Path
from typing import Literal

from qtgames.common.assets import RESOURCES
from qtgames.games.scrabble.tile_sets import TILE_SETS
from qtgames.games.scrabble.words.dawg import Dawg, DawgNode

FOLDER = RESOURCES / "words"

Vocabulary = Literal["all", "everyday"]


def dictionary(language: str = "en", vocabulary: Vocabulary = "all") -> Dawg:
    """Ask it ``tiles in dictionary(language)``."""
    return _dictionary(language, vocabulary)


@cache
def _dictionary(language: str, vocabulary: Vocabulary, /) -> Dawg:
    return Dawg((FOLDER / language / f"{vocabulary}.dawg").read_bytes(), TILE_SETS[language])


@cache
def word_graph(language: str, vocabulary: Vocabulary, /) -> DawgNode:
    return dictionary(language, vocabulary).inflate()


@cache
def offensive_words(language: str, /) -> frozenset[str]:
    """What bots and hints never spell, as tiles. People may, so these stay in the dictionary."""
    text = (FOLDER / language / "blocked.rot13").read_text(encoding="utf-8")
    return frozenset(TILE_SETS[language].fold(codecs.decode(text, "rot13")).split())


def notice(language: str) -> Path:
    """Who made a language's list, and on what terms."""
    return FOLDER / language / "NOTICE.txt"
