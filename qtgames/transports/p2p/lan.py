"""The local network as a carrier: UDP broadcasts, and TCP for the links."""

import asyncio
import socket
from collections.abc import Callable
from contextvars import Context
from ipaddress import IPv4Address

from qtgames.common import ports
from qtgames.common.errors import Unreachable
from qtgames.common.i18n import _
from qtgames.common.system_errors import cause_of
from qtgames.net import interfaces, wire
from qtgames.net.broadcast import Broadcaster, Origin, discovery_port
from qtgames.net.memory_wire import MemoryWire
from qtgames.transports.address import Address

_LINK_PORTS = 200


class LanCarrier:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._afar: list[Origin] = []
        self._udp: Broadcaster | None = None
        self._listener: asyncio.Server | None = None
        self._port = 0
        self._accept: Callable[[wire.Wire], None] | None = None

    async def start(self, hear: Callable[[bytes, Origin], None]) -> None:
        self._udp = Broadcaster(hear)
        if self._address.host:
            hosts = await interfaces.resolve(self._address.host, socket.AF_INET)
            self._afar = [Origin(host, self._address.port or discovery_port()) for host in hosts]
            self._udp.invited.update(hosts)
        await self._udp.start()

    def announce(self, datagram: bytes) -> None:
        if self._udp is not None:
            self._udp.announce(datagram)

    def send(self, datagram: bytes, to: Origin) -> None:
        if self._udp is not None:
            self._udp.send(datagram, to)

    def ask_afar(self, query: Callable[[], bytes]) -> None:
        for host in self._afar:
            self.send(query(), host)

    async def listen(self, accept: Callable[[wire.Wire], None]) -> int:
        for port in (*range(ports.FIRST_LINK, ports.FIRST_LINK + _LINK_PORTS), 0):
            try:
                self._listener = await wire.listen(interfaces.listening_address(), port, accept)
            except OSError as error:
                cause = cause_of(error)
            else:
                self._accept, self._port = accept, int(self._listener.sockets[0].getsockname()[1])
                return self._port
        raise Unreachable(_("Cannot listen for other players: {cause}.").format(cause=cause))

    async def dial(self, host: str, port: int) -> wire.Wire:
        try:
            IPv4Address(host)  # Another member may have suggested it: never look up a name.
        except ValueError as error:
            raise OSError(str(error)) from None
        if self._accept is None or port != self._port or not _is_here(host):
            return await wire.connect(host, port)
        # Members of one process, such as its guests in browsers, need no socket between them.
        near, far = MemoryWire.pair(host, host)
        Context().run(self._accept, far)  # Not in a guest's language.
        return near

    async def aclose(self) -> None:
        self._accept = None
        if self._udp is not None:
            self._udp.close()
        if self._listener is not None:
            self._listener.close()
        await asyncio.sleep(0)  # The sockets close on the loop's next turn.


def _is_here(host: str) -> bool:
    return any(str(own.ip) == host for own in interfaces.interfaces())
