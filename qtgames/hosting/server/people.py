"""Who is at a server. Each link has a visitor, and the visitors who share a key are one person."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.common.names import folded, unnumbered
from qtgames.session.state import SessionState
from qtgames.transports.server.keepalive import KeepAliveLink

_BY_ADDRESS = "address:"


def key_by_address(source: str) -> str:
    """For an older qtgames, which cannot say who it is."""
    return _BY_ADDRESS + source


class Table(Protocol):
    """What is asked of a ``HostedSession``."""

    copy: SessionState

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
    session: Table | None = None
    """None in a lobby."""

    @property
    def identified(self) -> bool:
        """If not, they understand none of the messages that came with introductions."""
        return not self.key.startswith(_BY_ADDRESS)


class Place(NamedTuple):
    session: str
    seated: bool


class Person(NamedTuple):
    key: str
    names: tuple[str, ...]
    """Several if windows or scripts that share a home folder go by different names."""
    source: str
    owner: bool
    identified: bool
    places: tuple[Place, ...]
    """Empty for someone who is only in the lobby."""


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
        groups: dict[tuple[str, bool], list[Visitor]] = {}
        for visitor in self.visitors.values():
            if visitor.name:
                groups.setdefault((visitor.key, visitor.owner), []).append(visitor)
        people = map(_person, groups.values())
        return tuple(sorted(people, key=lambda one: (not one.owner, folded(one.names[0]), one.key)))


def _person(visitors: list[Visitor]) -> Person:
    names: dict[str, str] = {}
    places: dict[str, bool] = {}
    for visitor in visitors:
        names.setdefault(folded(unnumbered(visitor.name)), visitor.name)
        if visitor.session is not None:
            copy = visitor.session.copy
            member = copy.member(visitor.link.remote_key)
            places[copy.name] = places.get(copy.name) or bool(member and member.seated)
    latest = visitors[-1]
    return Person(
        latest.key,
        tuple(names.values()),
        latest.source,
        latest.owner,
        latest.identified,
        tuple(map(Place._make, places.items())),
    )
