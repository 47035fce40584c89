"""What one screen may know of the table's words, and the host's say over single ones."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from qtgames.client.view import View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.board import SIZE, spellings
from qtgames.games.scrabble.rules.notation import parse_play
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import listed, plain
from qtgames.games.scrabble.words.lexicon import Lexicon, WordsMissing
from qtgames.games.squares import Square


class WordOffer(NamedTuple):
    """Something that the host can do about a word."""

    label: str
    changes: dict[str, Any]
    """To the options."""


class Answer(NamedTuple):
    text: str = ""
    good: bool = True
    definition: str = ""
    offer: WordOffer | None = None


def with_words(
    options: ScrabbleOptions, words: Collection[str], *, allowed: bool | None
) -> dict[str, Any]:
    """The changes that allow or forbid these words, or with None leave them to the word list."""
    lists = {True: set(options.allowed_words), False: set(options.forbidden_words)}
    for verdict, listed_words in lists.items():
        (listed_words.update if verdict is allowed else listed_words.difference_update)(words)
    return {
        "allowed_words": tuple(sorted(lists[True])),
        "forbidden_words": tuple(sorted(lists[False])),
    }


class TableWords:
    """It holds for one view. No word list is read until a word is asked about."""

    def __init__(self, view: View, *, hosting: bool) -> None:
        self._view = view
        self._state: ScrabbleState = view.state
        self._options = self._state.options
        self.secret = self._state.words_are_secret and bool(view.key)  # A record has no key.
        self.can_rule = hosting and not self.secret
        """Words can be allowed or forbidden from here."""

    @cached_property
    def _lexicon(self) -> Lexicon | None:
        with suppress(WordsMissing):
            return None if self.secret else self._options.words(self._view.attachments)
        return None

    @property
    def in_force(self) -> str:
        options = self._options
        if not options.word_list:
            return _("Built-in word list")
        if self._view.attachments(options.word_list) is None:
            text = _("Word list: {name}, on its way") if self._view.key else _("{name} is not here")
            return text.format(name=options.word_list_name)
        return _("Word list: {name}").format(name=options.word_list_name)

    @property
    def for_drafts(self) -> Lexicon | None:
        """What a draft can be checked against before it is played."""
        checked = self._state.judge == "dictionary" and not self._options.tournament
        return self._lexicon if checked else None

    def look_up(self, text: str) -> Answer:
        options = self._options
        if self.secret:
            return Answer(_("Not until the game ends"))
        if not text.strip():
            return Answer()
        if (tiles := options.tiles.spell(text.strip())) is None:
            return Answer(_("The tiles cannot spell that."), good=False)
        if self._lexicon is None:
            return Answer(_("The word list is not here yet."))
        word, good = plain(tiles), tiles in self._lexicon
        allowed: bool | None = not good
        label = _("Forbid") if good else _("Allow")
        if word in (*options.allowed_words, *options.forbidden_words):
            text = _("\u2713 The host allows it") if good else _("\u2717 The host forbids it")
            label, allowed = _("Stop Allowing") if good else _("Stop Forbidding"), None
        elif options.word_list:
            text = _("\u2713 In {name}") if good else _("\u2717 Not in {name}")
            text = text.format(name=options.word_list_name)
        else:
            text = _("\u2713 In the dictionary") if good else _("\u2717 Not in the dictionary")
        offer = WordOffer(label, with_words(options, [word], allowed=allowed))
        offered = self.can_rule and 2 <= len(tiles) <= SIZE
        return Answer(text, good, self._lexicon.definition(tiles), offer if offered else None)

    def words_at(self, square: Square) -> list[str]:
        """Those on the board that run through this square, as people write them."""
        return [plain(word) for word in self._tiles_at(square)]

    def definitions_at(self, square: Square) -> list[str]:
        words = list(self._tiles_at(square))
        if not (words and self._options.word_list) or self._lexicon is None:
            return []
        meanings = ((plain(word), self._lexicon.definition(word)) for word in words)
        return [f"{word}: {meaning}" for word, meaning in meanings if meaning]

    def _tiles_at(self, square: Square) -> Iterator[str]:
        board = self._state.board
        down = "".join(row[square.column] for row in board)
        for line, place in ((board[square.row], square.column), (down, square.row)):
            word = line[:place].rpartition(".")[2] + line[place:].partition(".")[0]
            if len(word) > 1 and line[place] != ".":
                yield word.upper()

    def offer_for_refused(self, move: str) -> WordOffer | None:
        """For a play that has just been turned down, if its words were the cause."""
        if not self.can_rule or self._state.judge != "dictionary" or self._lexicon is None:
            return None
        try:
            words = spellings(self._state.board, parse_play(self._state.board, move))
        except IllegalMove:
            return None
        bad = [word for word in dict.fromkeys(map(str.upper, words)) if word not in self._lexicon]
        # No list can hold a word that has two tiles for one, such as C and H for CH.
        if not bad or any(self._options.tiles.spell(word) != word for word in bad):
            return None
        changes = with_words(self._options, [plain(word) for word in bad], allowed=True)
        return WordOffer(_("Allow {words} at this table?").format(words=listed(bad)), changes)
