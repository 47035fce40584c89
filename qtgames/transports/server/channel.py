"""One membership on a server: a link of its own, which is made again whenever it is lost."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from msgspec import Raw
from msgspec.structs import replace

from qtgames.common.errors import ClassPasswordNeeded, Error, NameTaken, Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.common.reasons import worded
from qtgames.games.catalogue import load_game
from qtgames.games.options import as_sent
from qtgames.net.backoff import waits_s
from qtgames.net.framing import LinkError
from qtgames.net.handshake import BadPassword, Credentials, LinkRequest, UnknownSession
from qtgames.session.codec import Malformed, encode
from qtgames.session.messages import Dismissal, Goodbye, Hello, Snapshot, Status, Upward
from qtgames.session.state import SessionState
from qtgames.session.upgrades import check_playable
from qtgames.transports import refusals
from qtgames.transports.base import Incoming, NewSession, TransportNotice
from qtgames.transports.inbox import Inbox
from qtgames.transports.listing import Listing
from qtgames.transports.server import messages
from qtgames.transports.server.dialler import Dialler, Introduced, TemporaryRefusal, refusal_in
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.lost_games import lost_game
from qtgames.transports.server.messages import (
    Announcement,
    Create,
    Restore,
    TemporaryDisconnect,
    TurnedAway,
)
from qtgames.transports.server.notices import announcement_text, oversight_text
from qtgames.transports.server.retries import KeyedRetries

log = logging.getLogger(__name__)

_NOBODY = Introduced()


class ServerChannel:
    def __init__(
        self,
        dialler: Dialler,
        target: Listing | NewSession,
        mine: Credentials,
        copy: Callable[[], SessionState | None],
        player: Introduced = _NOBODY,
    ) -> None:
        session = target.copy if isinstance(target, NewSession) else target
        self._dialler, self._target, self._mine, self._copy = dialler, target, mine, copy
        self._name, self._instance, self._player = session.name, session.instance, player
        self._game = load_game(session.game)
        self._decode = messages.from_session(self._game)
        self._retries = KeyedRetries(time.monotonic())
        self._inbox = Inbox()
        self._link: KeepAliveLink | None = None
        self._task: asyncio.Task[None] | None = None
        self._entered = False
        self._ending = False

    async def open(self) -> None:
        if isinstance(self._target, NewSession):
            copy = self._target.copy
            asking = self._restore(copy) if self._target.resumed else self._create(copy)
            self._instance = await asking
        try:
            self._link = await self._dial()
        except UnknownSession:
            raise refusals.no_such_session(self._name) from None
        except BadPassword:
            raise refusals.wrong_password(self._name) from None
        self._task = asyncio.get_running_loop().create_task(self._run(self._link))

    def send(self, message: Upward) -> None:
        if isinstance(message, Hello):
            message = replace(message, copy=None)  # The server's own copy is the one that counts.
        elif isinstance(message, Goodbye):
            self._ending = True
        if self._link is not None:
            self._link.send(encode(message))

    async def receive(self) -> Incoming:
        return await self._inbox.get()

    async def aclose(self) -> None:
        self._ending = True
        if self._task is None:
            return
        link = self._link
        try:
            if link is not None:
                link.hang_up()  # The server hangs up once it has read everything.
            else:
                self._task.cancel()
            await asyncio.wait([self._task])
        finally:
            if link is not None:
                link.close()

    async def _run(self, link: KeepAliveLink) -> None:
        try:
            while True:
                why = await self._listen(link)
                if self._ending:
                    return
                if not self._entered:
                    raise why
                link = self._link = await self._reconnect(why)
        except Error as error:
            self._inbox.end(error)

    async def _listen(self, link: KeepAliveLink) -> Error:
        """Pass on what the server says until the link ends; returns why it did."""
        self._inbox.put(Status(linked=True, instance=self._instance, older=link.version < 2))
        try:
            while True:
                message = self._decode(await link.receive())
                if isinstance(message, TemporaryDisconnect):
                    return refusal_in(message)
                if isinstance(message, TurnedAway):
                    raise refusal_in(message)
                if isinstance(message, Announcement):
                    text = announcement_text(message.sender, message.text)
                    text = worded(message.text, message.code) if message.code else text
                    self._inbox.put(TransportNotice(text, "important"))
                    continue
                if isinstance(message, Snapshot):  # A restarted server may have upgraded it.
                    check_playable(self._game, message.copy.protocol, message.copy.rules)
                    self._note_entry()
                self._ending |= isinstance(message, Dismissal)
                self._inbox.put(message)
        except LinkError as error:
            log.debug("The link to %s ended: %s", self._dialler.name, error)
            return self._dialler.lost()
        except Malformed as error:
            log.debug("%s sent something malformed: %r", self._dialler.name, error)
            raise Refused(
                _("The server sent something unreadable. Try updating qtgames on this computer.")
            ) from None
        finally:
            self._link = None
            link.close()

    def _note_entry(self) -> None:
        admitted = self._dialler.admitted
        if not self._entered and admitted and admitted.owner not in ("", self._player.name):
            self._inbox.put(TransportNotice(oversight_text(admitted.owner)))
        self._entered = True

    async def _reconnect(self, why: Error) -> KeepAliveLink:
        waits, shown = waits_s(), ""
        while True:
            banner = _("{cause} Trying again…").format(cause=why)
            if banner != shown:
                self._inbox.put(Status(linked=False, banner=banner))
                shown = banner
            await asyncio.sleep(next(waits))
            try:
                return await self._rejoin()
            except (TemporaryRefusal, NameTaken, ClassPasswordNeeded) as error:
                why = error
            except Unreachable as error:  # Less telling than the reason that is already shown.
                log.debug("%s", error)

    async def _rejoin(self) -> KeepAliveLink:
        with suppress(UnknownSession, BadPassword):
            return await self._dial()
        copy = self._copy()
        assert copy is not None
        await self._restore(copy, unasked=True)
        try:
            return await self._dial()
        except (UnknownSession, BadPassword):
            raise self._dialler.lost() from None

    async def _dial(self) -> KeepAliveLink:
        copy = self._copy()
        people = sum(member.level is None for member in copy.listed) if copy else 1
        await asyncio.sleep(self._retries.wait_s(people, time.monotonic()))
        request = LinkRequest(messages.room_of(self._name, self._game.id), instance=self._instance)
        return await self._dialler.session(
            request,
            self._mine,
            self._player,
            lambda: self._retries.failed(people, time.monotonic()),
        )

    async def _create(self, copy: SessionState) -> str:
        options, password = as_sent(copy.state.options), self._mine.password
        request = Create(copy.name, copy.game, copy.protocol, copy.rules, options, password)
        return await self._dialler.ask(request, self._player.name)

    async def _restore(self, copy: SessionState, *, unasked: bool = False) -> str:
        data, password = Raw(encode(copy)), self._mine.password
        request = Restore(copy.game, copy.protocol, copy.rules, data, password, unasked)
        try:
            return await self._dialler.ask(request, self._player.name)
        except NameTaken:
            raise lost_game(self._game, copy) from None
