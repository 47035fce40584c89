"""What the banner over the board says, most pressing first, and what it offers to do about it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from qtgames.client.local_players import LocalPlayers
from qtgames.client.membership import Membership
from qtgames.client.view import Question, View
from qtgames.common.i18n import _
from qtgames.common.names import joined
from qtgames.games.catalogue import entry
from qtgames.session.messages import Choice


class Remedy(Enum):
    LEAVE = auto()
    RETURN_TO_ORIGINAL = auto()
    STAY_SEPARATE = auto()
    GIVE_SEAT = auto()
    GO_ON_WITHOUT = auto()
    RESUME = auto()


class RemedyOffer(NamedTuple):
    label: str
    remedy: Remedy


class MoveOffer(NamedTuple):
    """An answer to a question, which that member makes as a move."""

    label: str
    member: Membership
    move: str


class Banner(NamedTuple):
    text: str = ""
    """Empty when there is nothing to say."""
    offers: tuple[RemedyOffer | MoveOffer, ...] = ()


class SeatTakers(NamedTuple):
    """Who can be given the seat of a player who is away."""

    bot: bool
    watchers: tuple[str, ...]


def banner_for(
    local: LocalPlayers, question: Callable[[View], Question | None], *, out_of_step: bool
) -> Banner:
    """``question`` gives what the game itself is waiting for a member to answer."""
    first = local.first
    status, copy = first.status, first.copy
    back = _("&Back to the Tournament") if copy.fixture else _("Back to &Lobby")
    if first.gone:
        return Banner(str(first.error or ""), (RemedyOffer(back, Remedy.LEAVE),))
    if local.outage:
        return Banner(_("{reason} Still trying\u2026").format(reason=local.outage))
    if status.banner:
        return _asking(first, status.banner, status.choices)
    if status.unreachable:
        known = [one.name for key in status.unreachable if (one := copy.member(key))]
        text = _("Cannot reach {names}, whom the others are playing with. Still trying\u2026")
        return Banner(text.format(names=joined(known) or _("the referee")))
    if out_of_step:
        return Banner(_("Reconnecting\u2026"))
    if first.original_game.listing is not None:
        return Banner(
            _("The original game is in reach again."),
            (
                RemedyOffer(_("Go &Back to It"), Remedy.RETURN_TO_ORIGINAL),
                RemedyOffer(_("&Stay Here"), Remedy.STAY_SEPARATE),
            ),
        )
    if first.view.away:
        return _waiting(local)
    if copy.fixture and first.view.over:
        text = _("Table {table} has finished round {round}.")
        text = text.format(round=copy.fixture.round, table=copy.fixture.table)
        return Banner(text, (RemedyOffer(back, Remedy.LEAVE),))
    if copy.held:
        resume = RemedyOffer(_("&Resume"), Remedy.RESUME)
        return Banner(_("Paused"), (resume,) if local.host else ())
    for member in local.members:
        if asked := question(member.view):
            return _asking(member, asked.text, asked.choices)
    return Banner()


def seat_takers(member: Membership) -> SeatTakers:
    watchers = tuple(one.name for one in member.copy.listed if not one.seated)
    return SeatTakers(bool(entry(member.game.id).bot), watchers)


def _asking(member: Membership, text: str, choices: tuple[Choice, ...]) -> Banner:
    return Banner(text, tuple(MoveOffer(choice.label, member, choice.move) for choice in choices))


def _waiting(local: LocalPlayers) -> Banner:
    text = (
        _(
            "Waiting for {names}. Unless they have left, you are the one who is cut off: check "
            "this computer's network."
        )
        if local.first.cut_off
        else _("Waiting for {names}")
    )
    offers = (
        RemedyOffer(_("Give Seat &To\u2026"), Remedy.GIVE_SEAT),
        RemedyOffer(_("Go &On Without"), Remedy.GO_ON_WITHOUT),
    )
    return Banner(text.format(names=joined(local.first.view.away)), offers if local.decider else ())
