"""What a table says when its game is over."""

from collections.abc import Sequence
from typing import NamedTuple

from qtgames.client.roster import RosterEntry
from qtgames.client.view import View
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import joined


class Ending(NamedTuple):
    result: str
    scores: str
    """Empty where a game's scores are only its wins."""
    tally: str
    rematch: str
    """Who has asked for one."""


def ending_of(view: View, roster: Sequence[RosterEntry]) -> Ending | None:
    if not view.over:
        return None
    players = [one for one in roster if one.seated or one.wins]
    wins = {one.name: one.wins for one in players}
    listed = {name: count for name, count in wins.items() if count or len(wins) == 2}
    has_points = any(score != wins.get(name, score) for name, score in view.scores.items())
    scores = _ranked(view.scores, view.winners) if has_points else ""
    return Ending(view.status, scores, tally_text(listed), _asking(roster))


def tally_text(wins: dict[str, int]) -> str:
    """Empty if nobody has won yet."""
    return _("Games won: {tally}").format(tally=_ranked(wins)) if any(wins.values()) else ""


def _ranked(figures: dict[str, int], winners: Sequence[str] = ()) -> str:
    """The best first. Long tables are left to the cards."""
    ranked = sorted(figures.items(), key=lambda pair: (pair[0] not in winners, -pair[1]))
    shown = [f"{name}\u00a0{figure}" for name, figure in ranked[:3]]
    return " \u00b7 ".join(shown + ["\u2026"] * (len(ranked) > len(shown)))


def _asking(roster: Sequence[RosterEntry]) -> str:
    asking = [one for one in roster if one.wants_rematch]
    if others := [one.name for one in asking if not one.at_this_screen]:
        text = ngettext("{names} wants a rematch", "{names} want a rematch", len(others))
        return text.format(names=joined(others))
    return _("You have asked for a rematch") if asking else ""
