"""Which options can change when, and what else changes with them."""

from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _, ngettext, phrase
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import LANGUAGES
from qtgames.games.scrabble.words.lexicon import WordsMissing
from qtgames.games.values import Phase, RefereeContext

_OF_ONE_GAME = (
    *("language", "word_list", "word_list_name", "challenge", "bingo_bonus", "endless"),
    *("clock_seconds", "increment_seconds"),
)
"""A score sheet is read by these, so changing one clears a finished game away."""
_OF_ONE_LANGUAGE = ("word_list", "allowed_words", "forbidden_words")
"""A new language puts these back to their defaults."""


def check_language(options: ScrabbleOptions) -> None:
    if options.language not in LANGUAGES:
        text = _("There is no {language} word list, so such games can only be read from records.")
        raise Refused(text.format(language=phrase(options.tiles.title)))


def fixed_options(state: ScrabbleState) -> tuple[str, ...]:
    if state.phase is not Phase.PLAYING:
        return ()
    words = ("allowed_words", "forbidden_words") if state.words_are_secret else ()
    return ("tournament", "max_players", *_OF_ONE_GAME, *words)


def configure(
    state: ScrabbleState, options: ScrabbleOptions, table: RefereeContext
) -> ScrabbleState:
    old = state.options
    changed = {
        name for name in old.__struct_fields__ if getattr(options, name) != getattr(old, name)
    }
    if fixed := changed.intersection(fixed_options(state)):
        raise Refused(_why_fixed(fixed))
    if "max_players" in changed and options.max_players < len(table.seated):
        raise Refused(
            ngettext(
                "{count} player is already seated.",
                "{count} players are already seated.",
                len(table.seated),
            ).format(count=len(table.seated))
        )
    if "language" in changed:
        check_language(options)
        stale = set(_OF_ONE_LANGUAGE) - changed
        options = replace(options, **{name: getattr(ScrabbleOptions(), name) for name in stale})
    if not options.word_list:
        options = replace(options, word_list_name="")
    if "word_list" in changed:
        try:
            options.words(table.attachments)
        except WordsMissing:
            pass  # The referee fetches it, and then asks again.
        except IllegalMove as error:
            raise Refused(*error.args) from None
    if state.phase is Phase.OVER and changed.intersection(_OF_ONE_GAME):
        return ScrabbleState(options=options, number=state.number)
    return replace(state, options=options)


def _why_fixed(fixed: set[str]) -> str:
    if "word_list" in fixed:
        return _("The word list can be changed between games, not during one.")
    if fixed & {"allowed_words", "forbidden_words"}:
        return _("In a game with challenges, words can be allowed or forbidden only between games.")
    return _("During a game only the judge, the turn limit and letter values can change.")
