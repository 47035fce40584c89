"""Being seen in other people's lobbies, inviting them, and being invited."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from qtgames.client.sources import SessionSource, SessionSources
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import joined
from qtgames.net.beacons import Invitation, Person
from qtgames.transports.listing import Listing

if TYPE_CHECKING:
    from qtgames.client.membership import Membership


class NearbyPerson(NamedTuple):
    source: SessionSource
    person: Person


class ReceivedInvitation(NamedTuple):
    source: SessionSource
    invitation: Invitation
    listing: Listing

    @property
    def sender(self) -> str:
        return self.invitation.sender

    def ignore(self) -> None:
        if lobbies := self.source.lobbies:
            lobbies.ignore(self.invitation)


def nearby_people(sources: SessionSources) -> list[NearbyPerson]:
    """Someone who is seen at two addresses counts at the first."""
    found: dict[str, NearbyPerson] = {}
    for source in sources.listed:
        for person in source.people:
            found.setdefault(person.key, NearbyPerson(source, person))
    return list(found.values())


def next_invitation(sources: SessionSources) -> ReceivedInvitation | None:
    """The oldest whose session is listed at the address where it was heard."""
    for source in sources.listed:
        for invitation in source.lobbies.invitations() if source.lobbies else ():
            for listing in source.listings:
                if listing.instance == invitation.instance:
                    return ReceivedInvitation(source, invitation, listing)
    return None


def invite(source: SessionSource, member: Membership, people: Sequence[Person]) -> None:
    """Ask some of ``source.people`` to the member's session, and note it in their transcript."""
    from qtgames.client.transcript import Notice

    if source.lobbies is None:
        raise Refused(_("Nobody can be invited here. Send them an invitation to paste instead."))
    invited = source.lobbies.invite(people, member.view.me, member.copy.instance)
    for sentence, group in (
        (_("You invited {names}."), invited),
        (_("{names} cannot be invited just now."), [one for one in people if one not in invited]),
    ):
        if group:
            member.tell(Notice(sentence.format(names=joined(one.name for one in group))))
