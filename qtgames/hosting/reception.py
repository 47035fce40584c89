"""Each call to a server, from the handshake to the hang-up."""

import asyncio
import logging

from msgspec.structs import replace

from qtgames import limits
from qtgames.errors import NameTaken, Refused
from qtgames.hosting.gate import Caller, Gate
from qtgames.hosting.house import House
from qtgames.hosting.noticeboard import Noticeboard
from qtgames.hosting.room import Room
from qtgames.net import handshake
from qtgames.net.framing import LinkError
from qtgames.net.handshake import Credentials, Knock
from qtgames.net.wire import Wire
from qtgames.reasons import coded
from qtgames.session.codec import Malformed, encode
from qtgames.session.messages import Goodbye, Hello
from qtgames.transports.flow import Tasks
from qtgames.transports.server import messages
from qtgames.transports.server.dialler import NotNow
from qtgames.transports.server.line import Line
from qtgames.transports.server.messages import Create, Denied, Parting, Ready, Restore, Sync

log = logging.getLogger(__name__)

_WELCOME, _SYNCED = encode(messages.Welcome()), encode(messages.Synced())
_PARTING_S = 1.0


class Reception:
    def __init__(self, key: bytes, gate: Gate, house: House, noticeboard: Noticeboard) -> None:
        self.closing = False
        self._key, self._gate, self._house, self._noticeboard = key, gate, house, noticeboard
        self._lines: set[Line] = set()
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
            line.send(encode(Parting(*coded(reason))))
            line.part()
        if self._lines:
            await asyncio.wait([self._calls.start(self._all_gone.wait())], timeout=_PARTING_S)
        await self._calls.aclose()
        for caller in self._gate.callers:
            caller.close()

    async def _serve(self, caller: Caller) -> None:
        line = None
        try:
            line, room = await self._shake_hands(caller)
            self._lines.add(line)
            if refusal := caller.refusal or (room.excuse if room else ""):
                line.send(encode(Parting(*coded(refusal))))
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

    async def _shake_hands(self, caller: Caller) -> tuple[Line, Room | None]:
        room = None

        def door(knock: Knock) -> Credentials | None:
            nonlocal room
            if knock.room == messages.LOBBY:
                return Credentials(self._key)
            room = self._house.behind(knock.room, knock.instance)
            return Credentials(self._key, room.password, room.guesses) if room else None

        link = await handshake.answer(caller, door)
        caller.shaking_hands = False
        return Line(link), room

    async def _member(self, caller: Caller, line: Line, room: Room) -> None:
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

    async def _lobby(self, caller: Caller, line: Line) -> None:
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

    def _open(self, request: Create | Restore, account: str) -> Ready | Denied | Parting:
        try:
            if isinstance(request, Create):
                room = self._house.create(request, account)
            else:
                room = self._house.restore(request, account)
        except NotNow as error:
            return Parting(*coded(error))
        except (Refused, NameTaken) as error:
            reason, code = coded(error)
            return Denied(reason, isinstance(error, NameTaken), code)
        return Ready(room.copy.instance)


async def _first_message(caller: Caller, line: Line) -> bytes:
    async with asyncio.timeout(limits.HANDSHAKE_S):
        return caller.charge(await line.receive())
