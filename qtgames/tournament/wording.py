"""A tournament's systems, results and tie-breaks, in words."""

from qtgames.common.i18n import _
from qtgames.tournament.standings import TieBreak
from qtgames.tournament.state import Pairing, System


def points_text(points: float) -> str:
    whole, part = divmod(round(points * 4), 4)
    return f"{whole if whole or not part else ''}{('', '¼', '½', '¾')[part]}"


def system_title(system: System) -> str:
    return {
        "swiss": _("Swiss"),
        "round-robin": _("Round robin"),
        "double-round-robin": _("Double round robin"),
    }[system]


def tie_break_title(tie_break: TieBreak) -> str:
    return {
        "buchholz": _("Buchholz"),
        "sonneborn_berger": _("SB"),
        "wins": _("Wins"),
    }[tie_break]


def tie_break_rule(system: System) -> str:
    if system == "swiss":
        return _(
            "Ties are broken by Buchholz (the points of all your opponents), then "
            "Sonneborn-Berger (SB: the points of those you beat, and half of those you drew "
            "with), then wins. A bye scores 1. For Buchholz and SB it counts as beating someone "
            "with your own points."
        )
    return _(
        "Ties are broken by Sonneborn-Berger (SB: the points of those you beat, and half of "
        "those you drew with), then wins."
    )


def score_text(pairing: Pairing) -> str:
    """As on a score sheet. Empty until there is a result."""
    if (result := pairing.result) is None:
        return ""
    return "\N{EN DASH}".join(points_text(result.points(n)) for n in range(len(pairing.names)))


def cause_text(pairing: Pairing) -> str:
    """Why the result is what it is. Empty for a game that was played out."""
    if (result := pairing.result) is None:
        return ""
    if result.cause == "absent" and result.winner == "neither":
        return _("Neither came")
    sentence = {
        "played": "",
        "bye": _("Bye"),
        "absent": _("{name} was absent"),
        "withdrawn": _("{name} withdrew"),
        "fault": _("{name} had a fault"),
        "stopped": _("Stopped"),
        "corrected": _("Set by the organiser"),
    }[result.cause]
    return sentence.format(name=pairing.second if result.winner == "first" else pairing.first)
