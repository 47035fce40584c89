"""The datagrams of discovery. Anyone can read or forge them, so they only ever lead to a dial."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from qtgames.common.limits import BEACON_BYTES, LISTED_PLAYERS
from qtgames.games.values import Count, Key, Name
from qtgames.net.framing import DATAGRAM_HELLO, versions
from qtgames.session.state import GameId, Instance, SessionName

Port = Annotated[int, Meta(ge=0, le=65_535)]
_Heads = Annotated[int, Meta(ge=0, le=10_000)]
LobbyKey = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
Players = Annotated[tuple[Name, ...], Meta(max_length=LISTED_PLAYERS)]

_TEXT_BYTES = 500
"""For the names in one beacon, so that it fits in a reply beside the servers and a person."""


class Beacon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One member of one session."""

    protocol: Count
    rules: Count
    name: SessionName
    instance: Instance
    game: GameId
    secure: bool
    members: _Heads
    """Zero from a joiner, who wants to be dialled but has nothing to list yet."""
    free_seats: _Heads
    key: Key
    port: Port
    players: Players = ()
    """The seated, unless it is secure. A name that does not fit is empty."""


class Person(Struct, frozen=True):
    """Someone with a lobby open. The key is random for each run, and proves nothing."""

    key: LobbyKey
    name: Name


class ServerBeacon(Struct, frozen=True):
    """A server, at the datagram's source. Its sessions are asked for over a link."""

    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    port: Annotated[int, Meta(ge=1, le=65_535)]


class Announcement(Struct, frozen=True, tag="here", omit_defaults=True):
    beacons: tuple[Beacon, ...]
    servers: tuple[ServerBeacon, ...] = ()
    people: Annotated[tuple[Person, ...], Meta(max_length=1)] = ()


class Farewell(Struct, frozen=True, tag="bye"):
    key: Key


class Query(Struct, frozen=True, tag="who"):
    nonce: Count
    """A query may arrive by several interfaces, and is answered once."""
    whole_computer: bool = False
    """Sent to one host, where it reaches only one of the processes that share the port."""
    people: bool | UnsetType = UNSET
    """The asker wants to know who has a lobby open."""


class Invitation(Struct, frozen=True, tag="invite"):
    to: LobbyKey
    sender: Name
    instance: Instance
    nonce: Count
    """It is sent several times, and shown once."""


Datagram = Announcement | Farewell | Query | Invitation

_decode = msgspec.msgpack.Decoder(Datagram).decode
_LENGTH_BYTES = 2


def pack(datagram: Datagram) -> bytes:
    """A query is padded to the size of the largest reply, so that it amplifies nothing."""
    body = msgspec.msgpack.encode(datagram)
    data = DATAGRAM_HELLO + len(body).to_bytes(_LENGTH_BYTES, "big") + body
    return data.ljust(BEACON_BYTES, b"\0") if isinstance(datagram, Query) else data


def unpack(data: bytes) -> Datagram | None:
    """None for anything that is not a datagram of ours."""
    start = len(DATAGRAM_HELLO) + _LENGTH_BYTES
    if len(data) > BEACON_BYTES or versions(data[: len(DATAGRAM_HELLO)]) is None:
        return None
    end = start + int.from_bytes(data[len(DATAGRAM_HELLO) : start], "big")
    try:
        datagram: Datagram = _decode(data[start:end])
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return None if isinstance(datagram, Query) and len(data) < BEACON_BYTES else datagram


def announcements(
    beacons: Iterable[Beacon],
    servers: tuple[ServerBeacon, ...] = (),
    people: tuple[Person, ...] = (),
) -> Iterator[bytes]:
    """As few datagrams as hold these beacons. The few servers and people go in the first."""
    batch: tuple[Beacon, ...] = ()
    for beacon in beacons:
        if batch and len(pack(Announcement((*batch, beacon), servers, people))) > BEACON_BYTES:
            yield pack(Announcement(batch, servers, people))
            batch, servers, people = (), (), ()
        batch += (beacon,)
    if batch or servers or people:
        yield pack(Announcement(batch, servers, people))


@lru_cache(maxsize=64)
def fitted_players(players: tuple[str, ...], session: str, own: str) -> tuple[str, ...]:
    """Each member starts with its ``own`` name, so that between them they name everyone."""
    room = _TEXT_BYTES - len(session.encode())
    first = players.index(own) if own in players else 0
    fitted = [""] * len(players)
    for place in (*range(first, len(players)), *range(first)):
        if (size := len(players[place].encode()) + 1) <= room:
            fitted[place], room = players[place], room - size
    return tuple(fitted)
