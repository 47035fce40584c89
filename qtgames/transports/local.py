"""Sessions within this process, for bots and for people who share a screen. No socket opens."""

import asyncio
import unicodedata
from collections.abc import AsyncIterator, Callable
from weakref import WeakValueDictionary

from qtgames.common import limits
from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.games.catalogue import load_game
from qtgames.games.values import Key
from qtgames.session.messages import Status, Upward
from qtgames.session.referee import Mail
from qtgames.session.state import SessionState
from qtgames.storage.attachments import home_attachments
from qtgames.storage.identity import Identity
from qtgames.transports import refusals
from qtgames.transports.address import Address
from qtgames.transports.base import (
    EVERY_FEATURE,
    BaseTransport,
    Channel,
    Incoming,
    NewSession,
    Traits,
)
from qtgames.transports.inbox import Inbox
from qtgames.transports.listing import Listing
from qtgames.transports.referee_runner import RefereeRunner


class LocalSession:
    """A referee, and the members in this process who follow it."""

    def __init__(
        self, copy: SessionState, on_change: Callable[[], None], password: str = ""
    ) -> None:
        self.password = password
        self.inboxes: dict[Key, Inbox] = {}
        self.referee = RefereeRunner(
            load_game(copy.game),
            copy,
            max_members=limits.PEER_MEMBERS,
            store=home_attachments(),
            post=self._post,
        )
        self._on_change = on_change

    def enter(self, key: Key) -> Channel:
        self.inboxes[key] = inbox = Inbox()
        inbox.put(Status(linked=True, instance=self.referee.copy.instance))
        return _LocalChannel(self, key, inbox)

    def leave(self, key: Key) -> None:
        if self.inboxes.pop(key, None) is not None:
            self.referee.drop(key)
        if not self.inboxes:
            self.referee.close()

    def _post(self, mail: list[Mail]) -> None:
        for to, message in mail:
            for key in self.inboxes.keys() & to:
                self.inboxes[key].put(message)
        self._on_change()


class _LocalChannel:
    def __init__(self, session: LocalSession, key: Key, inbox: Inbox) -> None:
        self._session = session
        self._key = key
        self._inbox = inbox

    def send(self, message: Upward) -> None:
        if self._session.inboxes.get(self._key) is self._inbox:
            self._session.referee.hear(self._key, message)

    async def receive(self) -> Incoming:
        return await self._inbox.get()

    async def aclose(self) -> None:
        self._session.leave(self._key)


class _LocalRegistry:
    """The sessions that every local lobby on one event loop sees."""

    def __init__(self) -> None:
        self.sessions: dict[tuple[str, str], LocalSession] = {}
        """By name and instance."""
        self.changes = ChangeNotifier()

    def tidy(self) -> None:
        self.sessions = {
            which: session for which, session in self.sessions.items() if session.inboxes
        }
        self.changes.notify()

    def listings(self) -> tuple[Listing, ...]:
        sessions = (session for _which, session in sorted(self.sessions.items()))
        return tuple(session.referee.listing(secure=bool(session.password)) for session in sessions)


_registries: WeakValueDictionary[asyncio.AbstractEventLoop, _LocalRegistry] = WeakValueDictionary()


class LocalTransport(BaseTransport):
    features = EVERY_FEATURE
    traits = Traits(in_process=True)

    def __init__(self, address: Address) -> None:
        self._registry = _registries.setdefault(asyncio.get_running_loop(), _LocalRegistry())

    async def start(self) -> None:
        pass

    async def catch_up(self) -> None:
        pass

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        return self._registry.changes.values(self._registry.listings)

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        sessions, password = self._registry.sessions, unicodedata.normalize("NFC", password)
        session = target.copy if isinstance(target, NewSession) else target
        which = session.name, session.instance
        if isinstance(target, NewSession) and which not in sessions:
            if not target.resumed and any(name == session.name for name, _instance in sessions):
                raise refusals.name_taken(session.name)
            sessions[which] = LocalSession(target.copy, self._registry.tidy, password)
        elif which not in sessions:
            raise refusals.no_such_session(session.name)
        if sessions[which].password not in ("", password):
            raise refusals.wrong_password(session.name)
        return sessions[which].enter(me.key)

    async def aclose(self) -> None:
        pass
