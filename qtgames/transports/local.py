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
from qtgames.storage.identity import Identity
from qtgames.transports import refusals
from qtgames.transports.address import Address
from qtgames.transports.base import EVERY_FEATURE, Channel, Incoming, NewSession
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
        self.court = RefereeRunner(
            load_game(copy.game), copy, max_members=limits.PEER_MEMBERS, post=self._post
        )
        self._on_change = on_change

    def enter(self, key: Key) -> Channel:
        self.inboxes[key] = inbox = Inbox()
        inbox.put(Status(linked=True, instance=self.court.copy.instance))
        return _LocalChannel(self, key, inbox)

    def leave(self, key: Key) -> None:
        if self.inboxes.pop(key, None) is not None:
            self.court.drop(key)
        if not self.inboxes:
            self.court.close()

    def _post(self, mail: list[Mail]) -> None:
        for to, message in mail:
            for key in self.inboxes.keys() & to:
                self.inboxes[key].put(message)
        self._on_change()


class _LocalChannel:
    def __init__(self, room: LocalSession, key: Key, inbox: Inbox) -> None:
        self._room = room
        self._key = key
        self._inbox = inbox

    def send(self, message: Upward) -> None:
        if self._room.inboxes.get(self._key) is self._inbox:
            self._room.court.hear(self._key, message)

    async def receive(self) -> Incoming:
        return await self._inbox.get()

    async def aclose(self) -> None:
        self._room.leave(self._key)


class _LocalRegistry:
    """The rooms that every local lobby on one event loop sees."""

    def __init__(self) -> None:
        self.rooms: dict[tuple[str, str], LocalSession] = {}
        """By name and instance."""
        self.changes = ChangeNotifier()

    def tidy(self) -> None:
        self.rooms = {which: room for which, room in self.rooms.items() if room.inboxes}
        self.changes.notify()

    def listings(self) -> tuple[Listing, ...]:
        rooms = (room for _which, room in sorted(self.rooms.items()))
        return tuple(room.court.listing(secure=bool(room.password)) for room in rooms)


_houses: WeakValueDictionary[asyncio.AbstractEventLoop, _LocalRegistry] = WeakValueDictionary()


class LocalTransport:
    features = EVERY_FEATURE

    def __init__(self, address: Address) -> None:
        self._house = _houses.setdefault(asyncio.get_running_loop(), _LocalRegistry())

    async def start(self) -> None:
        pass

    async def catch_up(self) -> None:
        pass

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        return self._house.changes.values(self._house.listings)

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        rooms, password = self._house.rooms, unicodedata.normalize("NFC", password)
        session = target.copy if isinstance(target, NewSession) else target
        which = session.name, session.instance
        if isinstance(target, NewSession) and which not in rooms:
            if not target.resumed and any(name == session.name for name, _instance in rooms):
                raise refusals.name_taken(session.name)
            rooms[which] = LocalSession(target.copy, self._house.tidy, password)
        elif which not in rooms:
            raise refusals.no_such_session(session.name)
        if rooms[which].password not in ("", password):
            raise refusals.wrong_password(session.name)
        return rooms[which].enter(me.key)

    async def aclose(self) -> None:
        pass
