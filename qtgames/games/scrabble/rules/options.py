"""What the host can set."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from qtgames.common.i18n import _
from qtgames.games.attachments import Attachments, Digest
from qtgames.games.clocks import TimedOptions
from qtgames.games.scrabble.rules.tiles import BINGO_BONUS
from qtgames.games.scrabble.tile_sets import (
    ENGLISH,
    LANGUAGES,
    TILE_SETS,
    TileSet,
    Values,
    from_notation,
    plain,
    to_notation,
)
from qtgames.games.scrabble.words.lexicon import Lexicon, lexicon
from qtgames.games.values import PLAIN, Preset

MOST_PLAYERS = 6
HIGHEST_VALUE = 99
MOST_KINDS = 40
"""Of tile, in any set."""
MOST_HOUSE_WORDS = 500
LIST_NAME_CHARS = 80
_LONGEST_WORD = 15

Judge = Literal["dictionary", "host", "none"]
Challenge = Literal["none", "single", "double", "five"]
Language = Literal["en", "de", "fr", "es", "nl", "pl", "ca", "no"]
LetterValue = Annotated[int, Meta(ge=0, le=HIGHEST_VALUE)]
_Words = tuple[Annotated[str, Meta(max_length=4 * _LONGEST_WORD)], ...]

_JUDGES = {"dictionary": _("The dictionary"), "host": _("The host"), "none": _("Nobody")}
CHALLENGES = {
    "none": _("None: words are judged as they are played"),
    "single": _("Single: a wrong challenge costs nothing"),
    "double": _("Double: a wrong challenge loses a turn"),
    "five": _("Five points: a wrong challenge gives five away"),
}
_LANGUAGES = {code: TILE_SETS[code].title for code in LANGUAGES}
_LATER = {"since": 2}
_OF_THE_LANGUAGE = {"belongs_to": "language"}
_NOT_IN_FORMS = _LATER | _OF_THE_LANGUAGE | {"hidden": True}


def _standard_values(options: Mapping[str, Any]) -> dict[str, int]:
    values = TILE_SETS[options["language"]].values
    return {to_notation(tile): value for tile, value in values.items()}


class ScrabbleOptions(TimedOptions, frozen=True, kw_only=True):
    language: Annotated[
        Language, Meta(title=_("Language"), extra=_LATER | {"labels": _LANGUAGES, "locale": True})
    ] = "en"
    judge: Annotated[
        Judge,
        Meta(
            title=_("Words are judged by"),
            extra={"labels": _JUDGES, "needs": {"challenge": "none"}},
        ),
    ] = "dictionary"
    challenge: Annotated[
        Challenge,
        Meta(
            title=_("Challenges"),
            description=_("With challenges, any word stands unless another player doubts it."),
            extra=_LATER | {"labels": CHALLENGES},
        ),
    ] = "none"
    turn_seconds: Annotated[
        int, Meta(ge=0, le=3600, title=_("Seconds a turn"), description=_("0 sets no limit."))
    ] = 0
    tournament: Annotated[
        bool,
        Meta(
            title=_("Tournament rules"),
            description=_("Passing keeps your rack, and a swap needs seven tiles in the bag."),
        ),
    ] = False
    bingo_bonus: Annotated[
        int, Meta(ge=0, le=2 * BINGO_BONUS, title=_("Bonus for seven tiles"), extra=_LATER)
    ] = BINGO_BONUS
    endless: Annotated[
        bool,
        Meta(
            title=_("Only the host ends the game"),
            description=_("Play goes on when someone has no tiles left, or everyone passes."),
            extra=_LATER,
        ),
    ] = False
    letter_values: Annotated[
        dict[str, LetterValue],
        Meta(
            max_length=2 * MOST_KINDS,
            title=_("Letter values"),
            extra=_OF_THE_LANGUAGE | {"defaults": _standard_values},
        ),
    ] = {}  # noqa: RUF012 (msgspec makes a new one for each instance)
    """By the tile in notation. Those that are left out keep their standard value."""
    max_players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS, title=_("Most players"))] = 4
    word_list: Annotated[
        Digest, Meta(title=_("Word list"), extra=_NOT_IN_FORMS | {"editor": "word_list"})
    ] = ""
    """The host's own, compiled, in place of the language's."""
    word_list_name: Annotated[
        str, Meta(max_length=LIST_NAME_CHARS, pattern=PLAIN, extra=_NOT_IN_FORMS)
    ] = ""
    allowed_words: Annotated[_Words, Meta(max_length=MOST_HOUSE_WORDS, extra=_NOT_IN_FORMS)] = ()
    forbidden_words: Annotated[_Words, Meta(max_length=MOST_HOUSE_WORDS, extra=_NOT_IN_FORMS)] = ()
    """These two overrule the word list. They are in capitals, as people write them."""

    def __post_init__(self) -> None:
        # Sorted capitals, so that equal options have equal bytes.
        values = ((self._tile(letter), value) for letter, value in self.letter_values.items())
        force_setattr(self, "letter_values", dict(sorted(values)))
        for name in ("allowed_words", "forbidden_words"):
            force_setattr(self, name, tuple(sorted(set(map(self._word, getattr(self, name))))))
        if both := set(self.allowed_words).intersection(self.forbidden_words):
            raise ValueError(_("{word} is both allowed and forbidden").format(word=min(both)))

    def _tile(self, written: str) -> str:
        tile = from_notation(f"[{written}]" if written.isalpha() else written).strip("[]")
        tile = next((kind for kind in self.tiles.kinds if tile in (kind, kind.lower())), "")
        if not tile:
            if self.tiles is ENGLISH:
                raise ValueError(_("Only the letters A to Z, and ? for a blank, have values"))
            raise ValueError(_("This language has no tile {tile}").format(tile=written[:8]))
        return to_notation(tile)

    def _word(self, written: str) -> str:
        tiles = self.tiles.spell(written.strip()) or ""
        if not 2 <= len(tiles) <= _LONGEST_WORD:
            text = _("“{word}” is not 2 to 15 of this language's tiles")
            raise ValueError(text.format(word=written[:20]))
        return plain(tiles)

    @property
    def tiles(self) -> TileSet:
        return TILE_SETS[self.language]

    @property
    def values(self) -> Values:
        """What every tile is worth."""
        changed = {from_notation(tile): value for tile, value in self.letter_values.items()}
        return {**self.tiles.values, **changed}

    def words(self, attachments: Attachments) -> Lexicon:
        """What the table plays by. Raises ``WordsMissing`` while a host's list is on its way."""
        allowed, forbidden = (
            tuple(map(self.tiles.fold, words))
            for words in (self.allowed_words, self.forbidden_words)
        )
        name = self.word_list_name
        return lexicon(self.language, self.word_list, allowed, forbidden, attachments, name)


_FAMILY = {
    "challenge": "none",
    "tournament": False,
    "bingo_bonus": BINGO_BONUS,
    "endless": False,
    "clock_seconds": 0,
    "increment_seconds": 0,
}
PRESETS = (
    Preset(_("Family"), _("No clock, and a word that is not one can be tried again."), _FAMILY),
    Preset(
        _("Club"),
        _("25 minutes each. Any word stands unless challenged, and the loser loses a turn."),
        _FAMILY | {"challenge": "double", "tournament": True, "clock_seconds": 25 * 60},
    ),
    Preset(
        _("Until We Stop"),
        _("No bonus for seven tiles, and only the host ends the game."),
        _FAMILY | {"bingo_bonus": 0, "endless": True},
    ),
)
