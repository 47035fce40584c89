"""Renju and Swap2 in words: why a point is forbidden, and what to do next in the opening."""

from typing import NamedTuple

from qtgames.common.i18n import _, again
from qtgames.games.gomoku.renju import Foul
from qtgames.games.gomoku.rules.state import GomokuState
from qtgames.games.gomoku.rules.swap2 import COLOURS, Colour, Step
from qtgames.games.values import Key

FOULS = {
    Foul.OVERLINE: _("In Renju, black may not make six or more in a row."),
    Foul.DOUBLE_FOUR: _("In Renju, black may not make two fours at once."),
    Foul.DOUBLE_THREE: _("In Renju, black may not make two open threes at once."),
}
RENJU_NOTICE = _("This is Renju: black may not play where a cross shows.")
CHOICE_LINES: dict[str, str] = {"black": _("takes black"), "white": _("takes white")}

_TO_THE_MOVER = (
    _(
        "Swap2: place three stones, starting with a black one. {other} may then take either "
        "colour, so make it even."
    ),
    _("Now place a white stone, the second of your three."),
    _("Now place a black stone. Then {other} chooses a colour."),
    _(
        "Choose your colour. White moves next. Or place two more stones, white and then black, "
        "and let {other} choose."
    ),
    _("Now place a black stone. Then {other} chooses a colour."),
    _("{other} has added two stones, and left the choice of colour to you. White moves next."),
)
"""By the number of stones on the board."""
_TO_THE_OTHER = {
    Step.OPEN: _("Swap2: {other} places three stones. Then you choose a colour."),
    Step.CHOOSE: _("{other} chooses a colour, or adds two stones and leaves the choice to you."),
    Step.EXTEND: _("{other} is adding two stones. Then you choose a colour."),
    Step.FINAL: _("{other} chooses a colour, and you get the other."),
}


class Prompt(NamedTuple):
    text: str
    choices: tuple[Colour, ...] = ()


def swap2_prompt(state: GomokuState, key: Key) -> Prompt | None:
    """What to tell a player while the colours are still to be chosen."""
    step, side = state.swap2_step, state.side_of(key)
    if step is None or side is None:
        return None
    other = state.players[1 - side].name
    if side != state.acting_side:
        return Prompt(_TO_THE_OTHER[step].format(other=other))
    text = _TO_THE_MOVER[len(state.placed)].format(other=other)
    return Prompt(again(text), COLOURS if step.is_choice else ())


def colours_notice(state: GomokuState) -> str:
    black, white = (player.name for player in state.players)
    return _("{black} plays black, and {white} plays white.").format(black=black, white=white)
