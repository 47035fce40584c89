"""Reaching one server, and making sure that it is the one meant."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.common import ports
from qtgames.common.errors import (
    ClassPasswordNeeded,
    Dismissed,
    Error,
    NameTaken,
    Refused,
    ServerKeyChanged,
    Unreachable,
)
from qtgames.common.i18n import _
from qtgames.common.reasons import worded
from qtgames.common.system_errors import cause_of
from qtgames.net import handshake, interfaces, wire
from qtgames.net.framing import LinkError
from qtgames.net.handshake import (
    BadPassword,
    Busy,
    Credentials,
    LinkRequest,
    OtherVersion,
    UnknownSession,
)
from qtgames.session.codec import Malformed, encode
from qtgames.storage import known_servers
from qtgames.transports import refusals
from qtgames.transports.address import Address
from qtgames.transports.server import messages
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import (
    Admitted,
    Create,
    Denied,
    Introduce,
    Ready,
    Restore,
    TemporaryDisconnect,
    TurnedAway,
)
from qtgames.transports.server.person import person_key, proof_for, stretch_class_password
from qtgames.transports.server.tournament_messages import (
    Done,
    FinishedGame,
    TournamentAnswer,
    TournamentRequest,
)


class TemporaryRefusal(Refused):
    """The server turned the caller away for a reason that may pass."""


class Introduced(NamedTuple):
    name: str = ""
    secret: bytes = b""
    """If it is not the dialler's own, this is a guest of the dialler's person."""


def refusal_in(message: TemporaryDisconnect | TurnedAway) -> Refused:
    why = worded(message.reason, message.code)
    if isinstance(message, TemporaryDisconnect):
        return TemporaryRefusal(why)
    return ClassPasswordNeeded(why) if message.class_password else Dismissed(why)


def server_name(address: Address) -> str:
    """``host:port``, the same however the address was written."""
    spelled = Address("qtgames", address.host.rstrip("."), address.port or ports.SERVER)
    return str(spelled).removeprefix("qtgames://")


def forget_key(address: Address) -> bool:
    """Accept whichever key the server shows next. Returns whether one was remembered."""
    return known_servers.forget(server_name(address))


class Dialler:
    def __init__(
        self,
        address: Address,
        timeout_s: float,
        key: str = "",
        connect: Callable[[], Awaitable[wire.Wire]] | None = None,
    ) -> None:
        """With a ``key`` only that one will do. Without, the first one met is remembered.

        ``connect`` takes the place of a call to the address.
        """
        self.name = server_name(address)
        self.timeout_s = timeout_s
        self.key = key
        self.secret: bytes | None = None
        """The person's, which by default is the home folder's."""
        self.admitted: Admitted | None = None
        """The server's latest answer to an introduction. An older server gives none."""
        self._address = address
        self._remembers = not key
        self._own_way = connect

    async def lobby(self, player: str = "") -> KeepAliveLink:
        """Raises ``qtgames.Error``."""
        async with self._in_time():
            return await self._enter_lobby(await self._connect(), Introduced(player))

    async def give_class_password(self, password: str) -> None:
        """The server then remembers this person. Raises ``ClassPasswordNeeded`` if it is wrong."""
        async with self._in_time():
            host = await self._proved_host()
        mine = Credentials(os.urandom(32), await stretch_class_password(password, self.key))
        async with self._in_time():
            stream, door = await self._connect(only=host), LinkRequest(messages.CLASS_DOOR)
            try:
                (await self._enter(stream, door, mine, Introduced())).close()
            except UnknownSession:  # It asks for none.
                pass
            except BadPassword:
                raise ClassPasswordNeeded(_("That is not the class password.")) from None
            except Busy:
                sentence = _("There have been too many wrong class passwords. Wait a moment.")
                raise TemporaryRefusal(sentence) from None

    async def session(
        self,
        request: LinkRequest,
        mine: Credentials,
        player: Introduced,
        on_miss: Callable[[], None],
    ) -> KeepAliveLink:
        """Raises ``qtgames.Error``, ``UnknownSession`` or ``BadPassword``.

        ``on_miss`` is told of a failure that may have let the other end test a password.
        """
        async with self._in_time():
            if mine.password is None:
                return await self._enter(await self._connect(), request, mine, player)
            stream = await self._connect(only=await self._proved_host())
            try:
                return await self._enter(stream, request, mine, player)
            except (UnknownSession, Busy, Refused):
                raise  # Before anything keyed, or from the real server.
            except BaseException:
                on_miss()
                raise

    async def ask(self, request: Create | Restore, player: str = "") -> str:
        """The instance of a session that is now there to be joined."""
        if isinstance(answer := await self.exchange(request, player), Ready):
            return answer.instance
        raise self._not_a_server()

    async def exchange(
        self, request: Create | Restore | TournamentRequest, player: str
    ) -> Ready | TournamentAnswer:
        """One request, on a link of its own."""
        link = await self.lobby(player)
        try:
            async with self._in_time():
                link.send(encode(request))
                answer = messages.decode_from_lobby(await link.receive())
        finally:
            link.close()
        match answer:
            case Ready() | Done() | FinishedGame():
                return answer
            case Denied(reason, name_taken, code):
                raise (NameTaken if name_taken else Refused)(worded(reason, code))
            case TemporaryDisconnect() | TurnedAway():
                raise refusal_in(answer)
        raise self._not_a_server()

    def lost(self) -> Unreachable:
        sentence = _("The connection to the server at {server} was lost.")
        return Unreachable(sentence.format(server=self.name))

    def silent(self) -> Unreachable:
        sentence = _("The server at {server} did not answer within {seconds:g} s.")
        return Unreachable(sentence.format(server=self.name, seconds=self.timeout_s))

    async def _proved_host(self) -> str:
        """The numeric address at which the server has just proved its key, on an unkeyed link.

        A keyed handshake shows the other end's key only after giving it a guess at the password.
        """
        stream = await self._connect()
        link = await self._enter_lobby(stream, None)
        try:
            link.hang_up()
            with suppress(LinkError):  # Once it hangs up, this link counts against no limit.
                await link.receive()
        finally:
            link.close()
        return stream.source

    async def _enter_lobby(self, stream: wire.Wire, player: Introduced | None) -> KeepAliveLink:
        try:
            return await self._enter(
                stream, LinkRequest(messages.LOBBY), Credentials(os.urandom(32)), player
            )
        except (UnknownSession, BadPassword):
            raise self._not_a_server() from None

    async def _enter(
        self, stream: wire.Wire, request: LinkRequest, mine: Credentials, player: Introduced | None
    ) -> KeepAliveLink:
        """With None for a ``player``, nobody is introduced."""
        link = None
        try:
            link = KeepAliveLink(await handshake.dial(stream, request, mine))
            await self._check_key(link.remote_key)
            opening = messages.decode_opening(await link.receive())
            if isinstance(opening, TemporaryDisconnect):
                raise refusal_in(opening)
            if player is not None:
                self.admitted = (
                    await self._introduce(link, player) if opening.introductions else None
                )
        except BaseException:
            (link or stream).close()
            raise
        return link

    async def _introduce(self, link: KeepAliveLink, player: Introduced) -> Admitted:
        if self.secret is None:
            from qtgames.storage.identity import install_secret

            self.secret = await asyncio.to_thread(install_secret)
        own = proof_for(self.secret, link.remote_key)
        proof = proof_for(player.secret, link.remote_key) if player.secret else own
        link.send(encode(Introduce(proof, player.name, None if proof == own else own)))
        match answer := messages.decode_from_lobby(await link.receive()):
            case Admitted():
                return answer if proof == own else replace(answer, key=person_key(own))
            case TemporaryDisconnect() | TurnedAway():
                raise refusal_in(answer)
        raise self._not_a_server()

    @asynccontextmanager
    async def _in_time(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(self.timeout_s):
                yield
        except TimeoutError:
            raise self.silent() from None
        except OtherVersion as error:
            raise refusals.other_version(theirs_is_newer=error.theirs_is_newer) from None
        except Busy:
            raise TemporaryRefusal(str(refusals.too_many_guesses())) from None
        except (UnknownSession, BadPassword):
            raise
        except (LinkError, Malformed):
            raise self._not_a_server() from None

    async def _connect(self, only: str = "") -> wire.Wire:
        if self._own_way is not None:
            return await self._own_way()
        for host in [only] if only else await interfaces.resolve(self._address.host):
            try:
                return await wire.connect(host, self._address.port or ports.SERVER)
            except OSError as error:
                failure = error
        if isinstance(failure, ConnectionRefusedError):
            raise Unreachable(_("No server is running at {server}.").format(server=self.name))
        raise Unreachable(
            _("The server at {server} cannot be reached: {cause}.").format(
                server=self.name, cause=cause_of(failure)
            )
        )

    async def _check_key(self, key: str) -> None:
        if key != self.key and self._remembers:  # The old one may have been forgotten since.
            self.key = await asyncio.to_thread(known_servers.remember, self.name, key)
        if key != self.key:
            raise self._key_changed(key)

    def _key_changed(self, key: str) -> Error:
        if not self._remembers:
            sentence = _("Another server has taken the place of the one at {server}.")
        else:
            sentence = _(
                "The key of the server at {server} has changed, from {old} to {new}. It may have "
                "been set up afresh, or someone may be posing as it. If whoever runs it confirms "
                "the new key, you can trust it. In a terminal, that is: qtgames forget {server}"
            )
        return ServerKeyChanged(sentence.format(server=self.name, old=self.key, new=key))

    def _not_a_server(self) -> Unreachable:
        sentence = _("What is at {server} hung up, or is not a qtgames server.")
        return Unreachable(sentence.format(server=self.name))
