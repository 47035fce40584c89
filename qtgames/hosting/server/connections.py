"""Each call to a server, from the handshake to the hang-up."""

import asyncio
import logging
from contextlib import suppress

from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import ClassPasswordNeeded, Dismissed, NameTaken, Refused
from qtgames.common.reasons import coded
from qtgames.hosting.server.admission import AdmissionControl, RateLimitedWire
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.listing_feed import ListingFeed
from qtgames.hosting.server.moderation import Moderation
from qtgames.hosting.server.people import People, Visitor, key_by_address
from qtgames.hosting.server.registry import SessionRegistry
from qtgames.hosting.server.tournaments.lobby_service import LobbyService
from qtgames.net import handshake
from qtgames.net.framing import LinkError
from qtgames.net.handshake import Credentials, LinkRequest
from qtgames.net.wire import Wire
from qtgames.session.codec import Malformed, encode
from qtgames.session.messages import Goodbye, Hello, TransferUp
from qtgames.transports.server import messages
from qtgames.transports.server.dialler import TemporaryRefusal
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import (
    Create,
    Denied,
    Ready,
    Rename,
    Restore,
    Sync,
    TemporaryDisconnect,
)
from qtgames.transports.server.person import person_key

log = logging.getLogger(__name__)

_WELCOME, _SYNCED = encode(messages.Welcome(introductions=True)), encode(messages.Synced())
_HANG_UP_S = 1.0


class ConnectionHandler:
    def __init__(
        self,
        key: bytes,
        admission: AdmissionControl,
        registry: SessionRegistry,
        feed: ListingFeed,
        people: People,
        moderation: Moderation,
        tournaments: LobbyService,
    ) -> None:
        self.closing = False
        self._key, self._admission, self._registry, self._feed = key, admission, registry, feed
        self._people, self._moderation, self._tournaments = people, moderation, tournaments
        self._links: set[KeepAliveLink] = set()
        self._all_gone = asyncio.Event()
        self._calls = Tasks()

    def accept(self, wire: Wire) -> None:
        caller = None if self.closing else self._admission.admit(wire)
        if caller is None:
            wire.close()
        else:
            self._calls.start(self._serve(caller))

    async def aclose(self, reason: str) -> None:
        self.closing = True
        self._all_gone.clear()
        for link in self._links:
            link.send(encode(TemporaryDisconnect(*coded(reason))))
            link.hang_up()
        if self._links:
            await asyncio.wait([self._calls.start(self._all_gone.wait())], timeout=_HANG_UP_S)
        await self._calls.aclose()
        for caller in self._admission.callers:
            caller.close()

    async def _serve(self, caller: RateLimitedWire) -> None:
        link = None
        try:
            link, room, session = await self._shake_hands(caller)
            self._links.add(link)
            if refusal := caller.refusal or (session.outage if session else ""):
                link.send(encode(TemporaryDisconnect(*coded(refusal))))
                link.hang_up()
            else:
                link.send(_WELCOME)
                await self._receive(caller, link, room, session)
            while True:  # A link that is hanging up closes by itself.
                caller.charge(await link.receive())
        except (LinkError, Malformed, TimeoutError) as error:
            # What a decoder says may quote the message, which may hold a key.
            why = error if isinstance(error, LinkError) else type(error).__name__
            log.debug("The call from %s ended: %s", caller.source, why)
        finally:
            if link is not None:
                link.close()
                self._people.leave(link)
                self._links.discard(link)
                if not self._links:
                    self._all_gone.set()
            self._admission.release(caller)

    async def _shake_hands(
        self, caller: RateLimitedWire
    ) -> tuple[KeepAliveLink, str, HostedSession | None]:
        room, session = "", None

        def credentials_for(request: LinkRequest) -> Credentials | None:
            nonlocal room, session
            room = request.room
            if request.room == messages.LOBBY:
                return Credentials(self._key)
            if request.room == messages.CLASS_DOOR:
                password = self._moderation.rules.class_password
                guesses = self._moderation.guesses
                return Credentials(self._key, password, guesses) if password else None
            session = self._registry.find(request.room, request.instance)
            return Credentials(self._key, session.password, session.guesses) if session else None

        link = await handshake.answer(caller, credentials_for)
        caller.shaking_hands = False
        return KeepAliveLink(link), room, session

    async def _receive(
        self, caller: RateLimitedWire, link: KeepAliveLink, room: str, session: HostedSession | None
    ) -> None:
        """Learn who is calling, and serve them if the owner's rules let them in."""
        moderation = self._moderation
        visitor = Visitor(link, caller.source, caller.account, key_by_address(caller.source))
        data = await _first_message(caller, link)
        with suppress(Malformed):  # An older qtgames begins with what it wants.
            introduction = messages.decode_introduction(data)
            visitor.key = person_key(introduction.proof)
            if introduction.inviter is not None:
                visitor.inviter = person_key(introduction.inviter)
            moderation.name(visitor, introduction.name)
        try:
            if room == messages.CLASS_DOOR:
                moderation.note_password_given(visitor)
            moderation.check_entry(visitor)
            if visitor.identified:
                link.send(encode(moderation.admitted(visitor)))
                data = await _first_message(caller, link)
                moderation.check_entry(visitor)  # They may have been removed meanwhile.
            if session is None:
                await self._lobby(caller, visitor, data)
            else:
                await self._member(caller, visitor, session, data)
        except (Dismissed, ClassPasswordNeeded) as error:
            visitor.turn_away(error, at_table=session is not None)
        self._people.leave(link)

    async def _member(
        self, caller: RateLimitedWire, visitor: Visitor, session: HostedSession, data: bytes
    ) -> None:
        link, decode = visitor.link, messages.to_session(session.game)
        message = decode(data)
        if not isinstance(message, Hello):
            raise LinkError("a member did not begin with a hello")
        if session.closed or session.outage:
            raise LinkError("the session closed meanwhile")
        name, known = message.name, session.copy.member(link.remote_key)
        for claimed in (name, known.name) if known else (name,):
            self._moderation.check_name(visitor, claimed)
        self._moderation.name(visitor, name)
        self._moderation.check_entry(visitor)  # The hello's name is the one that counts.
        session.enter(visitor, message.run)
        self._people.arrive(visitor)
        try:
            while not link.hanging_up:
                if isinstance(message, Hello):
                    # Or a member could rewrite the game, or take a name that was not checked.
                    message = replace(message, copy=None, name=name)
                session.hear(link, message)
                if isinstance(message, Goodbye):
                    break
                message = decode(data := caller.charge(await link.receive()))
                if isinstance(message, TransferUp):
                    caller.count_as_piece(data)
        finally:
            session.leave(link)
        link.hang_up()

    async def _lobby(self, caller: RateLimitedWire, visitor: Visitor, data: bytes) -> None:
        link = visitor.link
        try:
            while not self.closing and not link.hanging_up:
                match messages.decode_to_lobby(data):
                    case Sync():
                        if link not in self._people.visitors:
                            self._people.arrive(visitor)
                        await self._feed.update(link)
                        self._tournaments.update(visitor)
                        link.send(_SYNCED)
                    case Rename(name):
                        self._moderation.name(visitor, name)
                        self._moderation.check_entry(visitor)
                        self._people.arrive(visitor)
                    case Create() | Restore() as opening:
                        link.send(encode(self._open(opening, visitor)))
                        break
                    case request:
                        link.send(encode(await self._tournaments.answer(request, visitor)))
                        break
                data = caller.charge(await link.receive())
        finally:
            self._feed.remove(link)
            self._tournaments.remove(visitor)
        link.hang_up()

    def _open(
        self, request: Create | Restore, maker: Visitor
    ) -> Ready | Denied | TemporaryDisconnect:
        try:
            if isinstance(request, Create):
                session = self._registry.create(request, maker)
            else:
                session = self._registry.restore(request, maker)
        except TemporaryRefusal as error:
            return TemporaryDisconnect(*coded(error))
        except (Refused, NameTaken) as error:
            reason, code = coded(error)
            return Denied(reason, isinstance(error, NameTaken), code)
        return Ready(session.copy.instance)


async def _first_message(caller: RateLimitedWire, link: KeepAliveLink) -> bytes:
    async with asyncio.timeout(limits.HANDSHAKE_S):
        return caller.charge(await link.receive())
