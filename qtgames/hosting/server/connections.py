"""Each call to a server, from the handshake to the hang-up."""

import asyncio
import logging

from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import NameTaken, Refused
from qtgames.common.reasons import coded
from qtgames.hosting.server.admission import AdmissionControl, RateLimitedWire
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.listing_feed import ListingFeed
from qtgames.hosting.server.registry import SessionRegistry
from qtgames.net import handshake
from qtgames.net.framing import LinkError
from qtgames.net.handshake import Credentials, LinkRequest
from qtgames.net.wire import Wire
from qtgames.session.codec import Malformed, encode
from qtgames.session.messages import Goodbye, Hello
from qtgames.transports.server import messages
from qtgames.transports.server.dialler import TemporaryRefusal
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import (
    Create,
    Denied,
    Ready,
    Restore,
    Sync,
    TemporaryDisconnect,
)

log = logging.getLogger(__name__)

_WELCOME, _SYNCED = encode(messages.Welcome()), encode(messages.Synced())
_PARTING_S = 1.0


class ConnectionHandler:
    def __init__(
        self, key: bytes, gate: AdmissionControl, house: SessionRegistry, noticeboard: ListingFeed
    ) -> None:
        self.closing = False
        self._key, self._gate, self._house, self._noticeboard = key, gate, house, noticeboard
        self._lines: set[KeepAliveLink] = set()
        self._all_gone = asyncio.Event()
        self._calls = Tasks()

    def accept(self, wire: Wire) -> None:
        caller = None if self.closing else self._gate.admit(wire)
        if caller is None:
            wire.close()
        else:
            self._calls.start(self._serve(caller))

    async def aclose(self, reason: str) -> None:
        self.closing = True
        self._all_gone.clear()
        for line in self._lines:
            line.send(encode(TemporaryDisconnect(*coded(reason))))
            line.part()
        if self._lines:
            await asyncio.wait([self._calls.start(self._all_gone.wait())], timeout=_PARTING_S)
        await self._calls.aclose()
        for caller in self._gate.callers:
            caller.close()

    async def _serve(self, caller: RateLimitedWire) -> None:
        line = None
        try:
            line, room = await self._shake_hands(caller)
            self._lines.add(line)
            if refusal := caller.refusal or (room.excuse if room else ""):
                line.send(encode(TemporaryDisconnect(*coded(refusal))))
                line.part()
            else:
                line.send(_WELCOME)
                await (self._member(caller, line, room) if room else self._lobby(caller, line))
            while True:  # A parted line closes by itself.
                caller.charge(await line.receive())
        except (LinkError, Malformed, TimeoutError) as error:
            # What a decoder says may quote the message, which may hold a key.
            why = error if isinstance(error, LinkError) else type(error).__name__
            log.debug("The call from %s ended: %s", caller.source, why)
        finally:
            if line is not None:
                line.close()
                self._lines.discard(line)
                if not self._lines:
                    self._all_gone.set()
            self._gate.release(caller)

    async def _shake_hands(
        self, caller: RateLimitedWire
    ) -> tuple[KeepAliveLink, HostedSession | None]:
        room = None

        def credentials_for(request: LinkRequest) -> Credentials | None:
            nonlocal room
            if request.room == messages.LOBBY:
                return Credentials(self._key)
            room = self._house.behind(request.room, request.instance)
            return Credentials(self._key, room.password, room.guesses) if room else None

        link = await handshake.answer(caller, credentials_for)
        caller.shaking_hands = False
        return KeepAliveLink(link), room

    async def _member(
        self, caller: RateLimitedWire, line: KeepAliveLink, room: HostedSession
    ) -> None:
        decode = messages.to_session(room.game)
        message = decode(await _first_message(caller, line))
        if not isinstance(message, Hello):
            raise LinkError("a member did not begin with a hello")
        if room.closed or room.excuse:
            raise LinkError("the session closed meanwhile")
        room.enter(line, message.run)
        try:
            while not line.parting:
                if isinstance(message, Hello):
                    message = replace(message, copy=None)  # Or a member could rewrite the game.
                room.hear(line, message)
                if isinstance(message, Goodbye):
                    break
                message = decode(caller.charge(await line.receive()))
        finally:
            room.leave(line)
        line.part()

    async def _lobby(self, caller: RateLimitedWire, line: KeepAliveLink) -> None:
        data = await _first_message(caller, line)
        try:
            while not self.closing:
                request = messages.decode_to_lobby(data)
                if not isinstance(request, Sync):
                    line.send(encode(self._open(request, caller.account)))
                    break
                await self._noticeboard.update(line)
                line.send(_SYNCED)
                data = caller.charge(await line.receive())
        finally:
            self._noticeboard.remove(line)
        line.part()

    def _open(
        self, request: Create | Restore, account: str
    ) -> Ready | Denied | TemporaryDisconnect:
        try:
            if isinstance(request, Create):
                room = self._house.create(request, account)
            else:
                room = self._house.restore(request, account)
        except TemporaryRefusal as error:
            return TemporaryDisconnect(*coded(error))
        except (Refused, NameTaken) as error:
            reason, code = coded(error)
            return Denied(reason, isinstance(error, NameTaken), code)
        return Ready(room.copy.instance)


async def _first_message(caller: RateLimitedWire, line: KeepAliveLink) -> bytes:
    async with asyncio.timeout(limits.HANDSHAKE_S):
        return caller.charge(await line.receive())
