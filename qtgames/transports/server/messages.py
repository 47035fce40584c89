"""What a server and its clients say to each other, besides the messages of a session.

The server speaks first on every link: ``Welcome`` or ``TemporaryDisconnect``. A client that can
then introduces its person. A session's link goes on with what a member and a referee say anywhere.
A lobby's link carries the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any

from msgspec import UNSET, Meta, Raw, Struct, UnsetType
from msgspec.structs import asdict

from qtgames.common.limits import ANNOUNCEMENT_CHARS
from qtgames.common.reasons import Code, Reason
from qtgames.games.base import AnyGame
from qtgames.games.values import Count, Key, Name
from qtgames.net.beacons import Players
from qtgames.net.keys import digest
from qtgames.session.actions import Move
from qtgames.session.codec import Decoder, Malformed
from qtgames.session.messages import Downward, Goodbye, Request, Upward
from qtgames.session.state import GameId, Instance, SessionName
from qtgames.transports.listing import Listing
from qtgames.transports.server.tournament_messages import (
    TournamentAnswer,
    TournamentNews,
    TournamentRequest,
)

LOBBY = ""
CLASS_DOOR = "class"
"""The room whose password is the class password. Whoever is introduced there is let in for good."""
PAGE_ENTRIES = 200

Stretched = Annotated[bytes, Meta(min_length=32, max_length=32)]
Proof = Annotated[bytes, Meta(min_length=32, max_length=32)]


def room_of(name: str, game: str) -> str:
    """A session's id in a link request, which travels in clear and so must hide the name."""
    return digest("qtgames room", name, game).hex()[:32]


class Welcome(Struct, frozen=True, tag="welcome", omit_defaults=True):
    introductions: bool = False
    """The server takes an ``Introduce``. Older ones do not."""


class Introduce(Struct, frozen=True, tag="introduce", omit_defaults=True):
    """Answered by ``Admitted`` or ``TurnedAway``."""

    proof: Proof
    name: Name
    inviter: Proof | None = None
    """For a phone that was invited at someone's table."""


class Admitted(Struct, frozen=True, tag="admitted"):
    """A lobby is sent another when any of this changes."""

    key: Key
    """By which the server knows this person."""
    owner: Name
    owner_only: bool


class TurnedAway(Struct, frozen=True, tag="turned away"):
    reason: Reason
    code: Code | UnsetType = UNSET
    class_password: bool = False
    """Giving it would let them in."""


class Rename(Struct, frozen=True, tag="rename"):
    name: Name


class Announcement(Struct, frozen=True, tag="announcement"):
    text: Annotated[str, Meta(max_length=ANNOUNCEMENT_CHARS)]
    sender: Name
    code: Code | UnsetType = UNSET
    """Set if the words are the server's own, and not the owner's."""


class TemporaryDisconnect(Struct, frozen=True, tag="parting"):
    """The server ends this link for a reason that may pass, so it is worth trying again."""

    reason: Reason
    code: Code | UnsetType = UNSET


class SessionListEntry(Struct, frozen=True, array_like=True):
    name: SessionName
    game: GameId
    secure: bool
    members: Count
    free_seats: Count
    instance: Instance
    protocol: Count
    rules: Count

    @classmethod
    def of(cls, listing: Listing) -> "SessionListEntry":
        return cls(*(getattr(listing, name) for name in cls.__struct_fields__))


class Sync(Struct, frozen=True, tag="sync"):
    """Asks for the pages that bring the list up to date. From then on changes come unasked."""


class Page(Struct, frozen=True, tag="page", omit_defaults=True):
    listed: Annotated[tuple[SessionListEntry, ...], Meta(max_length=PAGE_ENTRIES)]
    gone: Annotated[tuple[SessionName, ...], Meta(max_length=PAGE_ENTRIES)]
    players: Annotated[dict[SessionName, Players], Meta(max_length=PAGE_ENTRIES)] = {}
    """For those of the listed that name any. A client of version 1 passes over it."""

    @classmethod
    def of(cls, listed: Sequence[Listing], gone: tuple[str, ...]) -> "Page":
        players = {one.name: one.players for one in listed if one.players}
        return cls(tuple(map(SessionListEntry.of, listed)), gone, players)

    def listings(self, address: str) -> Iterator[Listing]:
        for entry in self.listed:
            players = self.players.get(entry.name, ())
            yield Listing(**asdict(entry), address=address, players=players)


class Synced(Struct, frozen=True, tag="synced"):
    pass


class Create(Struct, frozen=True, tag="create"):
    """The server sets the game up itself, so a creator cannot stack it."""

    name: SessionName
    game: GameId
    protocol: Count
    rules: Count
    options: dict[str, Any]
    password: Stretched | None = None


class Restore(Struct, frozen=True, tag="restore"):
    """Offers a member's copy, which is used only if the server does not have the session."""

    game: GameId
    protocol: Count
    rules: Count
    copy: Raw
    password: Stretched | None = None
    unasked: bool = False
    """Sent while reconnecting, which must not undo the operator's closing of the session."""


class Ready(Struct, frozen=True, tag="ready"):
    instance: Instance


class Denied(Struct, frozen=True, tag="denied"):
    reason: Reason
    name_taken: bool = False
    code: Code | UnsetType = UNSET


ToLobby = Sync | Create | Restore | Rename | TournamentRequest
FromServer = TemporaryDisconnect | TurnedAway | Announcement
"""What may come at any time, on any link."""
FromLobby = (
    FromServer | Admitted | Page | Synced | Ready | Denied | TournamentNews | TournamentAnswer
)

decode_opening = Decoder[Welcome | TemporaryDisconnect](Welcome | TemporaryDisconnect)
decode_introduction = Decoder[Introduce](Introduce)
decode_to_lobby = Decoder[ToLobby](ToLobby)
decode_from_lobby = Decoder[FromLobby](FromLobby)


class _MoveRequest(Request, frozen=True, tag="request"):
    """Most of what a server reads. With its type known, it decodes many times faster."""

    action: Move


_decode_move = Decoder[Upward](_MoveRequest | Goodbye)


@cache
def to_session(game: AnyGame) -> Callable[[bytes], Upward]:
    decode_any = Decoder[Upward](Upward, game)

    def decode(data: bytes) -> Upward:
        try:
            return _decode_move(data)
        except Malformed:
            return decode_any(data)

    return decode


@cache
def from_session(game: AnyGame) -> Decoder[Downward | FromServer]:
    return Decoder(Downward | FromServer, game)
