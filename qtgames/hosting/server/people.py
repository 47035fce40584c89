"""Who is at a server. Each link has a visitor, and those of one key and name are one person."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.common.errors import ClassPasswordNeeded, Refused
from qtgames.common.names import folded, unnumbered
from qtgames.common.reasons import coded
from qtgames.session.codec import encode
from qtgames.session.messages import Dismissal
from qtgames.session.state import SessionState
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import Announcement, TemporaryDisconnect, TurnedAway

_BY_ADDRESS = "address:"


def key_by_address(source: str) -> str:
    """For an older qtgames, which cannot say who it is."""
    return _BY_ADDRESS + source


def plain_name(name: str) -> str:
    """The same for Alice and for Alice (2), her second window."""
    return folded(unnumbered(name))


class Table(Protocol):
    """What is asked of a ``HostedSession``."""

    copy: SessionState
    visitors: dict[str, Visitor]

    def expel(self, link: KeepAliveLink) -> None: ...
    def tell(self, visitor: Visitor, sender: str, text: str) -> None: ...


@dataclass(eq=False, slots=True)
class Visitor:
    link: KeepAliveLink
    source: str
    """The address that they call from."""
    account: str
    """What the caps count that address as."""
    key: str
    """One for each home folder or browser, whatever the name."""
    name: str = ""
    """Empty in a lobby whose person is hidden."""
    owner: bool = False
    inviter: str = ""
    """For a phone that was invited at someone's table, their key."""
    session: Table | None = None
    """None in a lobby."""

    @property
    def identified(self) -> bool:
        """If not, they understand none of the messages that came with introductions."""
        return not self.key.startswith(_BY_ADDRESS)

    def tell(self, announcement: Announcement) -> None:
        """An older qtgames gets it as a line of chat at a table, and not at all in a lobby."""
        if self.identified:
            self.link.send(encode(announcement))
        elif self.session is not None:
            self.session.tell(self, announcement.sender or "qtgames", announcement.text)

    def turn_away(self, why: Refused, *, at_table: bool) -> None:
        """Tell them why, in a message that they understand, and hang up."""
        reason, code = coded(why)
        if self.identified:
            message: object = TurnedAway(reason, code, isinstance(why, ClassPasswordNeeded))
        else:
            message = (Dismissal if at_table else TemporaryDisconnect)(reason, code)
        self.link.send(encode(message))
        self.link.hang_up()
        if self.session is not None:
            self.session.expel(self.link)


class Place(NamedTuple):
    session: str
    seated: bool


class Person(NamedTuple):
    key: str
    name: str
    source: str
    owner: bool
    identified: bool
    places: tuple[Place, ...]
    """Empty for someone who is only in the lobby."""
    shared: bool
    """Another name has this key: someone on the same home folder, or this person's alias."""


class People:
    def __init__(self, changes: ChangeNotifier) -> None:
        self.visitors: dict[KeepAliveLink, Visitor] = {}
        self._changes = changes

    def arrive(self, visitor: Visitor) -> None:
        """Also for one who is here already, and has another name."""
        self.visitors[visitor.link] = visitor
        self._changes.notify()

    def leave(self, link: KeepAliveLink) -> None:
        if self.visitors.pop(link, None) is not None:
            self._changes.notify()

    def present(self) -> tuple[Person, ...]:
        """Each person who has given a name, once: the owner first, and then by name."""
        by_key: dict[str, dict[str, list[Visitor]]] = {}
        for visitor in self.visitors.values():
            if visitor.name and not visitor.link.hanging_up:
                name = "" if visitor.owner else plain_name(visitor.name)
                by_key.setdefault(visitor.key, {}).setdefault(name, []).append(visitor)
        people = (
            _person(group, shared=len(groups) > 1)
            for groups in by_key.values()
            for group in groups.values()
        )
        return tuple(sorted(people, key=lambda one: (not one.owner, folded(one.name), one.key)))


def _person(visitors: list[Visitor], *, shared: bool) -> Person:
    places: dict[str, bool] = {}
    for visitor in visitors:
        if visitor.session is not None:
            copy = visitor.session.copy
            member = copy.member(visitor.link.remote_key)
            places[copy.name] = places.get(copy.name) or bool(member and member.seated)
    first = visitors[0]
    return Person(
        first.key,
        first.name,
        visitors[-1].source,
        first.owner,
        first.identified,
        tuple(map(Place._make, places.items())),
        shared,
    )
