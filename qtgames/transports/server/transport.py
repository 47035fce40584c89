"""The transport for ``qtgames://`` addresses: a server's list of sessions, and the way in."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from qtgames.common import limits
from qtgames.common.asyncio_helpers import ChangeNotifier, Tasks
from qtgames.common.errors import Error
from qtgames.common.reasons import worded
from qtgames.net.backoff import waits_s
from qtgames.net.framing import LinkError
from qtgames.net.handshake import Credentials
from qtgames.net.keys import stretch
from qtgames.session.codec import Malformed, encode
from qtgames.session.state import SessionState
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address
from qtgames.transports.base import EVERY_FEATURE, BaseTransport, Channel, NewSession, Traits
from qtgames.transports.listing import Listing
from qtgames.transports.server import messages
from qtgames.transports.server.channel import ServerChannel
from qtgames.transports.server.dialler import Dialler, TemporaryRefusal
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import Page, Sync, Synced, TemporaryDisconnect

if TYPE_CHECKING:
    from qtgames.storage.identity import Identity

log = logging.getLogger(__name__)

_SYNC = encode(Sync())


class ServerTransport(BaseTransport):
    features = EVERY_FEATURE
    traits = Traits()

    def __init__(self, address: Address, *, timeout_s: float | None = None, key: str = "") -> None:
        """``timeout_s`` defaults to the setting. A ``key`` is demanded, and not remembered."""
        self.trouble: Error | None = None
        """Why the server is out of reach just now. Its list is empty meanwhile."""
        self.changes = ChangeNotifier()
        self._dialler = Dialler(address, timeout_s or max(1, load_settings().timeout_s), key)
        self.address = f"qtgames://{self._dialler.name}"
        self._listed: dict[str, Listing] = {}
        self._sorted: tuple[Listing, ...] | None = ()
        self._link: KeepAliveLink | None = None
        self._syncing: list[asyncio.Future[Error | None]] | None = None
        """Who waits for the answer to the Sync that is on its way, if one is."""
        self._waiting: list[asyncio.Future[Error | None]] = []
        """Who waits for the next Sync to be sent."""
        self._hurry = asyncio.Event()
        self._tasks = Tasks()

    @property
    def server_key(self) -> str:
        return self._dialler.key

    async def start(self) -> None:
        self._tasks.start(self._run())
        await self.catch_up()

    async def catch_up(self) -> None:
        """Raises the reason if the server cannot be reached now."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(answer)
        self._hurry.set()
        self._sync()
        try:
            async with asyncio.timeout(self._dialler.timeout_s):
                error = await answer
        except TimeoutError:
            error = self._dialler.silent()
        if error is not None:
            raise error

    def current(self) -> tuple[Listing, ...]:
        if self._sorted is None:
            order = sorted(self._listed, key=lambda name: (name.casefold(), name))
            self._sorted = tuple(self._listed[name] for name in order)
        return self._sorted

    def listings(self) -> AsyncIterator[tuple[Listing, ...]]:
        return self.changes.values(self.current)

    def troubles(self) -> AsyncIterator[str]:
        return self.changes.values(lambda: str(self.trouble or ""))

    async def open(
        self,
        target: Listing | NewSession,
        me: Identity,
        *,
        password: str,
        copy: Callable[[], SessionState | None],
    ) -> Channel:
        session = target.copy if isinstance(target, NewSession) else target
        secure = bool(password) if isinstance(target, NewSession) else target.secure
        stretched = await stretch(password, session.game, session.name) if secure else None
        channel = ServerChannel(self._dialler, target, Credentials(me.private_key, stretched), copy)
        await channel.open()
        return channel

    async def aclose(self) -> None:
        await self._tasks.aclose()
        self._fail(self._dialler.lost())
        self.changes.end()

    async def _run(self) -> None:
        waits = waits_s()
        while True:
            try:
                await self._follow(await self._dialler.lobby())
            except Error as error:
                log.debug("%s", error)
                if self.trouble is None:
                    waits = waits_s()
                self._fail(error)
            self._hurry.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(next(waits)):
                    await self._hurry.wait()

    async def _follow(self, link: KeepAliveLink) -> None:
        listed: dict[str, Listing] = {}
        self._link = link
        self._sync()
        try:
            while True:
                match messages.decode_from_lobby(await link.receive()):
                    case Page() as page:
                        self._turn(page, listed)
                    case Synced() if self._syncing is not None:
                        if self._listed is not listed:
                            self._listed, self._sorted, self.trouble = listed, None, None
                            self.changes.notify()
                        _answer(self._syncing, None)
                        self._syncing = None
                        if self._waiting:
                            self._sync()
                    case TemporaryDisconnect(reason, code):
                        raise TemporaryRefusal(worded(reason, code))
        except (LinkError, Malformed):
            raise self._dialler.lost() from None
        finally:
            self._link = None
            link.close()

    def _sync(self) -> None:
        """One at a time, so that many callers at once do not add up to a flood."""
        if self._link is not None and self._syncing is None:
            self._syncing, self._waiting = self._waiting, []
            self._link.send(_SYNC)

    def _turn(self, page: Page, listed: dict[str, Listing]) -> None:
        for name in page.gone:
            listed.pop(name, None)
        for listing in page.listings(self.address):
            if listing.name in listed or len(listed) < limits.SERVER_SESSIONS:
                listed[listing.name] = listing
        if self._listed is listed:
            self._sorted = None
            self.changes.notify()

    def _fail(self, error: Error) -> None:
        self.trouble, self._listed, self._sorted = error, {}, ()
        _answer([*(self._syncing or ()), *self._waiting], error)
        self._syncing, self._waiting = None, []
        self.changes.notify()


def _answer(waiting: list[asyncio.Future[Error | None]], error: Error | None) -> None:
    for answer in waiting:
        if not answer.done():
            answer.set_result(error)
