"""The transport interface. The client owns the replica, the request numbers and all resending.

A channel that can reach a referee says ``Status(linked=True)``, at first and again whenever the
referee or the link to it has changed. The client answers each with a ``Hello``.
"""

from __future__ import annotations

import enum
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING, Literal, NamedTuple, Never, Protocol

from qtgames.session.messages import Downward, Status, Upward
from qtgames.session.state import SessionState
from qtgames.transports.listing import Listing

if TYPE_CHECKING:
    from qtgames.storage.identity import Identity
    from qtgames.transports.open_lobbies import OpenLobbies
    from qtgames.transports.tournaments import TournamentListing


class Feature(enum.Enum):
    """Plug-ins declare ``frozenset(Feature)``, and would claim any new member. See ``Traits``."""

    CREATE = "create"
    CHAT = "chat"
    WATCH = "watch"
    PASSWORD = "password"
    TAKEBACK = "takeback"
    BOTS = "bots"


EVERY_FEATURE = frozenset(Feature)


class Traits(NamedTuple):
    """What kind of transport it is, where a ``Feature`` is something that it lets members do."""

    plain_text: bool = False
    """The link is not encrypted, and its lines come as notices for the pane of traffic."""
    single_match: bool = False
    """A session is one match against another program, and leaving ends it."""
    negotiates_games: bool = False
    """No host starts a game: each is agreed through the choices of a ``Status``."""
    in_process: bool = False
    """Every member is in this process, so nobody can be invited and the host may pause."""
    peer_to_peer: bool = False
    """To a session an outage looks as if everyone else had left. Only ``troubles`` tells."""
    lists_servers: bool = False
    """The listings include those of ``servers``, each with its server's address."""


class NewSession(NamedTuple):
    copy: SessionState
    resumed: bool = False
    """The copy is a saved one, and others may have opened theirs already."""


class TransportNotice(NamedTuple):
    """A transport's own line: a notice for the chat pane, or one for the pane of traffic."""

    text: str
    kind: Literal["notice", "important", "sent", "received", "fault"] = "notice"


class ServerNotices(NamedTuple):
    """What one server has to tell a lobby."""

    address: str
    owner: str = ""
    owner_only: bool = False
    """Nobody else may make a session."""
    announcement: str = ""
    """The latest, for a few minutes."""
    announcements: int = 0
    """How many there have been, which tells one that is repeated."""
    refusal: str = ""
    """Why its owner's rules keep this person out."""
    locked: bool = False
    """The class password would let them in."""


Incoming = Downward | Status | TransportNotice


class Channel(Protocol):
    """One membership of one session."""

    def send(self, message: Upward) -> None:
        """Never waits or raises. What cannot be delivered is dropped."""

    async def receive(self) -> Incoming:
        """Raises ``qtgames.Error`` when the membership has ended for good."""

    async def aclose(self) -> None:
        """Deliver what was sent, if that can be done at once, and let go."""


class Transport(Protocol):
    """The least that a transport offers. ``BaseTransport`` has the rest."""

    features: frozenset[Feature]

    async def start(self) -> None:
        """Raises ``Unreachable`` or ``ServerKeyChanged``. ``aclose`` is called either way."""

    async def catch_up(self) -> None:
        """Return once the listings can be taken as complete."""

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        """What is known now, and then each change."""

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        """``copy`` gives the client's replica, from which a peer can take over as referee."""

    async def aclose(self) -> None: ...


class BaseTransport(Transport):
    """All that the client asks of a transport, with the default for each optional member."""

    @property
    def traits(self) -> Traits:
        # Plug-ins that predate traits say that they are a classic protocol by having no features.
        classic = not self.features
        return Traits(plain_text=classic, single_match=classic)

    @property
    def server_key(self) -> str:
        """A server's key, by which it is known under any of its addresses."""
        return ""

    @property
    def open_lobbies(self) -> OpenLobbies | None:
        """Where people can see and invite each other before any session exists."""
        return None

    def identify(self, secret: bytes) -> None:
        """Before ``start``: be known to servers by this secret, and not by the home folder's."""

    def appear(self, name: str) -> None:
        """Tell servers whose lobby this is. An empty name tells them nothing."""

    def notices(self) -> AsyncIterator[tuple[ServerNotices, ...]]:
        """Of each server that has any, now and on each change."""
        return _nothing()

    def tournaments(self) -> AsyncIterator[tuple[TournamentListing, ...]]:
        """Those of each server in reach, now and on each change."""
        return _nothing()

    def troubles(self) -> AsyncIterator[str]:
        """Why the address is out of reach, now and on each change; empty while all is well."""
        return _nothing()

    def servers(self) -> AsyncIterator[dict[str, str]]:
        """The key of each announced server in reach, by address, now and on each change."""
        return _nothing()


def with_defaults(transport: Transport) -> BaseTransport:
    """A plug-in need implement only ``Transport``, and may add ``troubles`` to that."""
    return transport if isinstance(transport, BaseTransport) else _PlainTransport(transport)


class _PlainTransport(BaseTransport):
    def __init__(self, plain: Transport) -> None:
        self._plain = plain

    @property
    def features(self) -> frozenset[Feature]:  # type: ignore[override]
        return self._plain.features

    async def start(self) -> None:
        await self._plain.start()

    async def catch_up(self) -> None:
        await self._plain.catch_up()

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        return self._plain.listings()

    def troubles(self) -> AsyncIterator[str]:
        return getattr(self._plain, "troubles", super().troubles)()

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        return await self._plain.open(target, me, password=password, copy=copy)

    async def aclose(self) -> None:
        await self._plain.aclose()


async def _nothing() -> AsyncIterator[Never]:
    return
    yield  # This makes it a generator.
