"""The words that one table plays by. Referee, bots, hints and look-up all ask this."""

from collections.abc import Iterable
from functools import lru_cache

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, again
from qtgames.games.attachments import AttachmentMissing, Attachments
from qtgames.games.scrabble.tile_sets import TILE_SETS
from qtgames.games.scrabble.words.compiled_list import CompiledList
from qtgames.games.scrabble.words.dawg import END, Dawg, DawgNode
from qtgames.games.scrabble.words.dictionary import dictionary, word_graph

FEWEST_EVERYDAY_WORDS = 2_000
"""With fewer, a bot that kept to them could hardly play."""


class WordsMissing(AttachmentMissing):
    """The table's word list has yet to reach this computer."""


class Lexicon:
    """Words are given as tiles, in capitals."""

    def __init__(
        self,
        language: str,
        allowed: Iterable[str] = (),
        forbidden: Iterable[str] = (),
        own: CompiledList | None = None,
        name: str = "",
    ) -> None:
        """``own`` is the host's list, which takes the place of the language's."""
        self.language = language
        self.tiles = TILE_SETS[language]
        self.title = name or _("the host's word list")
        """For the middle of a sentence."""
        if own is None:
            self.title = _("the {language} dictionary").format(language=again(self.tiles.title))
        self.has_definitions = own is not None and own.has_definitions
        self._allowed, self._forbidden = frozenset(allowed), frozenset(forbidden)
        self._own = own

    def __contains__(self, word: object) -> bool:
        return word in self._allowed or (word not in self._forbidden and word in self._listed)

    def __len__(self) -> int:
        """Apart from those that the host has allowed or forbidden. The first call counts them."""
        return len(self._listed)

    @property
    def _listed(self) -> Dawg:
        return dictionary(self.language) if self._own is None else self._own.words

    def definition(self, word: str) -> str:
        """Plain text, on one line. Empty if the list gives none."""
        return "" if self._own is None else self._own.definition(word.upper())

    def graph(self, *, everyday: bool = False) -> DawgNode:
        """Shared, so never to be changed. Of a host's list, ``everyday`` may be all of it."""
        return _graph(self.language, self._own, self._allowed, self._forbidden, everyday)


def lexicon(
    language: str,
    digest: str,
    allowed: tuple[str, ...],
    forbidden: tuple[str, ...],
    attachments: Attachments,
    name: str = "",
) -> Lexicon:
    """A host's list if there is a ``digest``, and otherwise the language's own."""
    if not digest:
        return _lexicon(language, allowed, forbidden, None, "")
    if (data := attachments(digest)) is None:
        raise WordsMissing(_("The table's word list has not reached this computer."))
    if (own := _opened(data)).language != language:
        text = _("That word list was read with the {theirs} tiles, and this table has the {ours}.")
        raise IllegalMove(
            text.format(theirs=TILE_SETS[own.language].title, ours=TILE_SETS[language].title)
        )
    return _lexicon(language, allowed, forbidden, own, name)


_lexicon = lru_cache(maxsize=8)(Lexicon)
_opened = lru_cache(maxsize=8)(CompiledList)


@lru_cache(maxsize=4)
def _graph(
    language: str,
    own: CompiledList | None,
    allowed: frozenset[str],
    forbidden: frozenset[str],
    everyday: bool,
) -> DawgNode:
    if own is None:
        root = word_graph(language, "everyday" if everyday else "all")
    else:
        root = _everyday_graph(own) if everyday else _whole_graph(own)
    for word in allowed | forbidden:
        root = _changed(root, word, present=word in allowed)
    return root


@lru_cache(maxsize=1)
def _whole_graph(own: CompiledList) -> DawgNode:
    return own.words.inflate()


@lru_cache(maxsize=1)
def _everyday_graph(own: CompiledList) -> DawgNode:
    whole = _whole_graph(own)
    shared, count = _overlap(word_graph(own.language, "everyday"), whole, {})
    return shared if count >= FEWEST_EVERYDAY_WORDS else whole


def _overlap(
    one: DawgNode, other: DawgNode, known: dict[tuple[int, int], tuple[DawgNode, int]]
) -> tuple[DawgNode, int]:
    """The graph of the words that are in both, and how many they are."""
    if (found := known.get((id(one), id(other)))) is None:
        node: DawgNode = {}
        count = 0
        for tile in filter(other.__contains__, one):
            child, words = (True, 1) if tile == END else _overlap(one[tile], other[tile], known)
            if words:
                node[tile] = child
                count += words
        found = known[id(one), id(other)] = node, count
    return found


def _changed(node: DawgNode, word: str, *, present: bool) -> DawgNode:
    """Other words share these nodes, so those along the word are copied."""
    step = word[:1] or END
    rest = _changed(node.get(step, {}), word[1:], present=present) if word else present
    return {**node, step: rest} if rest else {tile: node[tile] for tile in node if tile != step}
