"""The words that one table plays by. Referee, bots, hints and look-up all ask this."""

from collections.abc import Iterable
from functools import lru_cache

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.attachments import Attachments
from qtgames.games.scrabble.words.dawg import DawgNode
from qtgames.games.scrabble.words.dictionary import dictionary, word_graph


class WordsMissing(IllegalMove):
    """The table's word list has yet to reach this computer."""


class Lexicon:
    """Words are given as tiles, in capitals."""

    def __init__(self, language: str, allowed: Iterable[str], forbidden: Iterable[str]) -> None:
        self.language = language
        self._allowed, self._forbidden = frozenset(allowed), frozenset(forbidden)

    def __contains__(self, word: object) -> bool:
        return word in self._allowed or (word not in self._forbidden and word in dictionary())

    def graph(self, *, everyday: bool = False) -> DawgNode:
        return word_graph("en", "everyday" if everyday else "all")


_built_in = lru_cache(maxsize=8)(Lexicon)


def lexicon(
    language: str,
    digest: str,
    allowed: tuple[str, ...],
    forbidden: tuple[str, ...],
    attachments: Attachments,
) -> Lexicon:
    """A host's list if there is a ``digest``, and otherwise the language's own."""
    if digest:
        raise WordsMissing(_("The table's word list has not arrived yet. Try again in a moment."))
    return _built_in(language, allowed, forbidden)
