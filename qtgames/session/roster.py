"""Who is in the session and who has a seat, as members come and go."""

from collections.abc import Container

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _, ngettext
from qtgames.common.names import folded, player_name, unused_name
from qtgames.games.values import Key, Phase
from qtgames.session.changes import Listed, Removed
from qtgames.session.event_draft import EventDraft
from qtgames.session.state import Member, needed

REMEMBERED_ABSENTEES = 32


def admit(draft: EventDraft, key: Key, name: str, *, wants_seat: bool) -> None:
    if key in draft.copy.kicked:
        raise Refused(kicked_reason())
    known = draft.copy.member(key)
    if known is None or not known.listed:
        check_room(draft)
    member = (
        replace(known, present=True, elsewhere=False)
        if known
        else Member(key, claim_name(draft, name))
    )
    if wants_seat and not member.seated and draft.free_seats:
        member = replace(member, seated=True)
    if member != known:
        draft.add(Listed(member))


def kicked_reason() -> str:
    return _("The host removed you from this session.")


def check_room(draft: EventDraft) -> None:
    if len(draft.copy.listed) >= draft.max_members:
        raise Refused(
            ngettext(
                "This session is full: it can have {most} member.",
                "This session is full: it can have {most} members.",
                draft.max_members,
            ).format(most=draft.max_members)
        )


def claim_name(draft: EventDraft, name: str) -> str:
    """A name that nobody listed has. Someone who has merely been here gives theirs up."""
    name = unused_name(player_name(name), (member.name for member in draft.copy.listed))
    for member in draft.copy.members:
        if not member.listed and folded(member.name) == folded(name):
            draft.add(Removed(member.key))
    return name


def depart(draft: EventDraft, key: Key, *, for_good: bool) -> None:
    member = draft.copy.member(key)
    if member is None:
        return
    if for_good and key not in needed(draft.game, draft.copy):
        draft.add(Removed(key))
    elif member.present:
        draft.add(Listed(replace(member, present=False)))


def call_roll(draft: EventDraft, linked: Container[Key]) -> None:
    """After a merge the roster may show people who are kicked or not here."""
    for member in draft.copy.members:
        if member.key in draft.copy.kicked:
            draft.add(Removed(member.key))
        elif member.level is None and member.key not in linked:
            depart(draft, member.key, for_good=False)
    _free_unneeded_seats(draft)


def settle(draft: EventDraft, *, reseat: bool = True) -> None:
    """Let the seats and the game catch up with each other."""
    _free_unneeded_seats(draft)
    if reseat:
        draft.rearrange(draft.game.reseat(draft.state, draft.table))
    _free_unneeded_seats(draft)
    for member in draft.copy.members:
        if member.wants_rematch and not (member.present and draft.copy.state.phase is Phase.OVER):
            draft.add(Listed(replace(member, wants_rematch=False)))
    absentees = [member for member in draft.copy.members if not member.listed]
    for member in absentees[:-REMEMBERED_ABSENTEES]:
        draft.add(Removed(member.key))


def _free_unneeded_seats(draft: EventDraft) -> None:
    keepers = needed(draft.game, draft.copy)
    for member in draft.copy.members:
        if member.seated and not member.present and member.key not in keepers:
            draft.add(Listed(replace(member, seated=False)))
