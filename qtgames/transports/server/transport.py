"""The transport for ``qtgames://`` addresses: a server's list of sessions, and the way in."""

from __future__ import annotations

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm, ChangeNotifier, Tasks
from qtgames.common.errors import ClassPasswordNeeded, Dismissed, Error, Refused
from qtgames.common.i18n import _
from qtgames.net.backoff import waits_s
from qtgames.net.framing import LinkError
from qtgames.net.handshake import Credentials
from qtgames.net.wire import Wire
from qtgames.session.codec import Malformed, encode
from qtgames.session.state import SessionState
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address
from qtgames.transports.base import (
    EVERY_FEATURE,
    BaseTransport,
    Channel,
    NewSession,
    ServerNotices,
    Traits,
)
from qtgames.transports.listing import Listing
from qtgames.transports.server import messages
from qtgames.transports.server.channel import ServerChannel
from qtgames.transports.server.dialler import Dialler, Introduced, refusal_in
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import (
    Admitted,
    Announcement,
    Page,
    Ready,
    Rename,
    Sync,
    Synced,
    TemporaryDisconnect,
    TurnedAway,
)
from qtgames.transports.server.person import stretch_session_password
from qtgames.transports.server.tournament_messages import (
    TournamentAnswer,
    TournamentNews,
    TournamentRequest,
)
from qtgames.transports.tournaments import MOST_TOURNAMENTS, TournamentListing

if TYPE_CHECKING:
    from qtgames.storage.identity import Identity

log = logging.getLogger(__name__)

_SYNC = encode(Sync())
_ANNOUNCED_S = 300


class ServerTransport(BaseTransport):
    features = EVERY_FEATURE
    traits = Traits()

    def __init__(
        self,
        address: Address,
        *,
        timeout_s: float | None = None,
        key: str = "",
        connect: Callable[[], Awaitable[Wire]] | None = None,
    ) -> None:
        """``timeout_s`` defaults to the setting. A ``key`` is demanded, and not remembered.

        The address's login is the class password.
        """
        self.trouble: Error | None = None
        """Why the server is out of reach just now. Its list is empty meanwhile."""
        self.changes = ChangeNotifier()
        self._dialler = Dialler(
            address, timeout_s or max(1, load_settings().timeout_s), key, connect
        )
        self.address = f"qtgames://{self._dialler.name}"
        self._class_password = ":".join(filter(None, (address.user, address.password)))
        self._typed = not key
        if self._typed and not self._class_password:  # Anyone can announce a server.
            self._class_password = os.environ.get("QTGAMES_CLASS_PASSWORD", "")
        self._player = ""
        self._announcement, self._announcements = "", 0
        self._lapse = Alarm(self._forget_announcement)
        self._listed: dict[str, Listing] = {}
        self._sorted: tuple[Listing, ...] | None = ()
        self._tournaments: dict[str, TournamentListing] = {}
        self.closed = False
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

    @property
    def admitted(self) -> Admitted | None:
        """None with an older server."""
        return self._dialler.admitted

    def identify(self, secret: bytes) -> None:
        self._dialler.secret = secret

    def appear(self, name: str) -> None:
        before, self._player = self._player, name
        if name != before and self._link is not None and self.admitted is not None:
            self._link.send(encode(Rename(name)))

    @property
    def kept_out(self) -> bool:
        """The server is there, and its owner's rules do not let this person in."""
        return isinstance(self.trouble, ClassPasswordNeeded | Dismissed)

    def current_notices(self) -> tuple[ServerNotices, ...]:
        if self.kept_out:
            locked = isinstance(self.trouble, ClassPasswordNeeded)
            return (ServerNotices(self.address, refusal=str(self.trouble), locked=locked),)
        if self.trouble or not (terms := self.admitted) or not (terms.owner or self._announcement):
            return ()
        announced = self._announcement, self._announcements
        return (ServerNotices(self.address, terms.owner, terms.owner_only, *announced),)

    def notices(self) -> AsyncIterator[tuple[ServerNotices, ...]]:
        return self.changes.values(self.current_notices)

    async def give_class_password(self, password: str) -> None:
        await self._dialler.give_class_password(password)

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

    def current_tournaments(self) -> tuple[TournamentListing, ...]:
        return tuple(reversed(self._tournaments.values()))

    def tournaments(self) -> AsyncIterator[tuple[TournamentListing, ...]]:
        return self.changes.values(self.current_tournaments)

    async def ask(self, request: TournamentRequest, player: str = "") -> Ready | TournamentAnswer:
        if self.admitted is None and self.trouble is None:
            raise Refused(_("Tournaments need a newer qtgames on the server."))
        return await self._dialler.exchange(request, player or self._player)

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
        stretched = (
            await stretch_session_password(password, session.game, session.name) if secure else None
        )
        mine = Credentials(me.private_key, stretched)
        channel = ServerChannel(self._dialler, target, mine, copy, Introduced(me.name, me.secret))
        await channel.open()
        return channel

    async def aclose(self) -> None:
        self.closed = True
        await self._tasks.aclose()
        self._lapse.set(None)
        self._fail(self._dialler.lost())
        self.changes.end()

    async def _run(self) -> None:
        waits = waits_s()
        while True:
            try:
                await self._follow(await self._enter_lobby())
            except Error as error:
                log.debug("%s", error)
                if self.trouble is None:
                    waits = waits_s()
                self._fail(error)
            self._hurry.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(next(waits)):
                    await self._hurry.wait()

    async def _enter_lobby(self) -> KeepAliveLink:
        player = self._player
        try:
            link = await self._dialler.lobby(player)
        except ClassPasswordNeeded as error:
            if not self._class_password:
                raise (self._how_to_give_it() if self._typed else error) from None
            try:
                await self.give_class_password(self._class_password)
            except ClassPasswordNeeded:
                self._class_password = ""  # Trying it again would only use up guesses.
                raise
            link = await self._dialler.lobby(player)
        if player != self._player and self.admitted is not None:
            link.send(encode(Rename(self._player)))
        return link

    def _how_to_give_it(self) -> ClassPasswordNeeded:
        sentence = _(
            "This server asks for its class password. Give it once, in the address, as "
            "PASSWORD@{server}, or in QTGAMES_CLASS_PASSWORD."
        )
        return ClassPasswordNeeded(sentence.format(server=self._dialler.name))

    async def _follow(self, link: KeepAliveLink) -> None:
        listed: dict[str, Listing] = {}
        tournaments: dict[str, TournamentListing] = {}
        self._link = link
        self._sync()
        try:
            while True:
                match messages.decode_from_lobby(await link.receive()):
                    case Page() as page:
                        self._turn(page, listed)
                    case TournamentNews() as news:
                        self._take_news(news, tournaments)
                    case Synced() if self._syncing is not None:
                        if self._listed is not listed:
                            self._listed, self._sorted, self.trouble = listed, None, None
                            self._tournaments = tournaments
                            self.changes.notify()
                        _answer(self._syncing, None)
                        self._syncing = None
                        if self._waiting:
                            self._sync()
                    case Admitted() as admitted:
                        self._dialler.admitted = admitted
                        self.changes.notify()
                    case Announcement(text):
                        self._announcement, self._announcements = text, self._announcements + 1
                        self._lapse.set(time.monotonic() + _ANNOUNCED_S)
                        self.changes.notify()
                    case TemporaryDisconnect() | TurnedAway() as refusal:
                        raise refusal_in(refusal)
        except (LinkError, Malformed):
            raise self._dialler.lost() from None
        finally:
            self._link = None
            link.close()

    def _forget_announcement(self) -> None:
        self._announcement = ""
        self.changes.notify()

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

    def _take_news(self, news: TournamentNews, known: dict[str, TournamentListing]) -> None:
        if news.listing is None:
            known.pop(news.id, None)
        elif news.id in known or len(known) < MOST_TOURNAMENTS:
            known[news.id] = replace(news.listing, id=news.id, address=self.address)
        self.changes.notify()

    def _fail(self, error: Error) -> None:
        self._tournaments = {}
        self.trouble, self._listed, self._sorted = error, {}, ()
        _answer([*(self._syncing or ()), *self._waiting], error)
        self._syncing, self._waiting = None, []
        self.changes.notify()


def _answer(waiting: list[asyncio.Future[Error | None]], error: Error | None) -> None:
    for answer in waiting:
        if not answer.done():
            answer.set_result(error)
