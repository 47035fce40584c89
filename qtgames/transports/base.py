"""The transport interface. The client owns the replica, the request numbers and all resending.

A channel that can reach a referee says ``Status(linked=True)``, at first and again whenever the
referee or the link to it has changed. The client answers each with a ``Hello``.
"""

from __future__ import annotations

import enum
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from qtgames.session.messages import Downward, Status, Upward
from qtgames.session.state import SessionState
from qtgames.transports.listing import Listing

if TYPE_CHECKING:
    from qtgames.storage.identity import Identity


class Feature(enum.Enum):
    CREATE = "create"
    CHAT = "chat"
    WATCH = "watch"
    PASSWORD = "password"
    TAKEBACK = "takeback"
    BOTS = "bots"


EVERY_FEATURE = frozenset(Feature)


class NewSession(NamedTuple):
    copy: SessionState
    resumed: bool = False
    """The copy is a saved one, and others may have opened theirs already."""


class TransportNotice(NamedTuple):
    """A transport's own line: a notice for the chat pane, or one for the pane of traffic."""

    text: str
    kind: Literal["notice", "sent", "received", "fault"] = "notice"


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
