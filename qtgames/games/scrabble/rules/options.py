"""What the host can set."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.tiles import KINDS, STANDARD_VALUES, Values
from qtgames.games.values import Options

MOST_PLAYERS = 6
HIGHEST_VALUE = 99

Judge = Literal["dictionary", "host", "none"]
LetterValue = Annotated[int, Meta(ge=0, le=HIGHEST_VALUE)]

_JUDGES = {"dictionary": _("The dictionary"), "host": _("The host"), "none": _("Nobody")}


class ScrabbleOptions(Options, frozen=True, kw_only=True):
    judge: Annotated[Judge, Meta(title=_("Words are judged by"), extra={"labels": _JUDGES})] = (
        "dictionary"
    )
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
    letter_values: Annotated[
        dict[str, LetterValue],
        Meta(
            max_length=2 * len(KINDS),
            title=_("Letter values"),
            extra={"defaults": dict(STANDARD_VALUES)},
        ),
    ] = {}  # noqa: RUF012 (msgspec makes a new one for each instance)
    """Letters that are left out keep their standard value."""
    max_players: Annotated[int, Meta(ge=1, le=MOST_PLAYERS, title=_("Most players"))] = 4

    def __post_init__(self) -> None:
        for letter in self.letter_values:
            if not letter.isascii() or letter.upper() not in STANDARD_VALUES:
                raise ValueError(_("Only the letters A to Z, and ? for a blank, have values"))
        # Sorted capitals, so that equal options have equal bytes.
        tidy = sorted((letter.upper(), value) for letter, value in self.letter_values.items())
        force_setattr(self, "letter_values", dict(tidy))

    @property
    def values(self) -> Values:
        """What every tile is worth."""
        return {**STANDARD_VALUES, **self.letter_values}
