"""A server's page. Each browser there has a lobby of its own, as a window would."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import NamedTuple

from qtgames.client.network import is_loopback
from qtgames.client.values import Address, Transport
from qtgames.common import limits
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.common.system_errors import cannot_listen
from qtgames.web.certificate import Certificate
from qtgames.web.guest import Caller
from qtgames.web.link import Link, link_to
from qtgames.web.listener import Listener
from qtgames.web.lobby_guest import LobbyGuest, Visit
from qtgames.web.messages import Hello


class ServerAccess(NamedTuple):
    address: Address
    key: str
    transport: Callable[[str, str], Transport]
    """For a guest's IP address and the class password that they gave."""
    asks_password: Callable[[], bool]


class WebLobby:
    """It is as open as the server itself, whose rules and limits hold for every browser."""

    def __init__(
        self, server: ServerAccess, certificate: Certificate | None, names: Sequence[str]
    ) -> None:
        self._server, self._encrypted = server, certificate is not None
        self._names = [*names, *(certificate.names if certificate else ())]
        tls = certificate.context if certificate else None
        self._listener = Listener(self._admit, tls=tls, names=self._names)
        self._guests: dict[bytes, LobbyGuest] = {}
        self._closings = Tasks()
        self._closed = False

    async def start(self, host: str, port: int) -> None:
        try:
            await self._listener.start(host, port)
        except OSError as error:
            raise Unreachable(cannot_listen(host, port, error)) from None

    def link(self, host: str) -> Link:
        """``host`` is the server's own address, which is used if it was given no name."""
        name = next((name for name in self._names if "*" not in name), host)
        return link_to(name, self._listener.port, tls=self._encrypted)

    async def aclose(self) -> None:
        self._closed = True
        for guest in list(self._guests.values()):
            self._forget(guest)
        await self._closings.finished()
        await self._listener.aclose()

    def _admit(self, hello: Hello, caller: Caller) -> LobbyGuest:
        if self._closed:
            raise _stopped()
        secret = sha256(f"qtgames browser {self._server.key} {caller.device}".encode()).digest()
        if secret not in self._guests:
            counts = Counter(guest.visit.caller.source for guest in self._guests.values())
            crowded = counts[caller.source] >= limits.BROWSERS_PER_ADDRESS
            if counts.total() >= limits.BROWSERS or (crowded and not is_loopback(caller.source)):
                raise Refused(_("This server has as many browsers as it allows. Wait here."))
            server = self._server
            visit = Visit(server.address, caller, secret, server.transport, server.asks_password)
            self._guests[secret] = LobbyGuest(visit, hello, self._forget)
        return self._guests[secret]

    def _forget(self, guest: LobbyGuest) -> None:
        if self._guests.get(guest.visit.secret) is guest:
            del self._guests[guest.visit.secret]
            self._closings.start(guest.aclose(_stopped()))


def _stopped() -> Refused:
    return Refused(_("The server has been stopped. This page will come back when it does."))
