"""UDP to and from everyone nearby.

All processes on a computer listen on one shared port, where a unicast would reach only one of
them. So each sends from a socket of its own, and takes replies there.
"""

import asyncio
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Any, NamedTuple

from qtgames.common import ports
from qtgames.common.errors import Unreachable
from qtgames.common.i18n import _
from qtgames.common.system_errors import cause_of
from qtgames.net import interfaces

_LOOPBACK_GROUP = "239.255.24.41"
_LOOPBACK_BROADCASTS = sys.platform == "linux"


class Origin(NamedTuple):
    """Where a datagram came from, and so where a reply goes."""

    host: str
    port: int


def discovery_port() -> int:
    text = os.environ.get("QTGAMES_DISCOVERY_PORT", "").strip() or str(ports.DISCOVERY)
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and 0 < int(text) < 65_536):
        raise Unreachable(
            _("QTGAMES_DISCOVERY_PORT must be a number from 1 to 65535, not “{text}”.").format(
                text=text
            )
        )
    return int(text)


class Broadcaster(asyncio.DatagramProtocol):
    def __init__(self, hear: Callable[[bytes, Origin], None]) -> None:
        self.invited: set[str] = set()
        """Hosts to hear even though they are neither on-link nor private."""
        self._hear = hear
        self._port = discovery_port()
        self._interfaces = interfaces.interfaces()
        self._transports: list[asyncio.BaseTransport] = []
        self._own: socket.socket | None = None

    async def start(self) -> None:
        try:
            await self._serve(self._port, self._prepare_shared)
            self._own = await self._serve(0, self._prepare_own)
        except OSError as error:
            self.close()
            raise Unreachable(
                _("Cannot listen for nearby sessions on UDP port {port}: {cause}.").format(
                    port=self._port, cause=cause_of(error)
                )
            ) from None

    def announce(self, data: bytes) -> None:
        self._interfaces = interfaces.interfaces()
        targets = {own.network.broadcast_address for own in self._interfaces}
        targets -= {own.ip for own in self._interfaces}
        for target in targets:
            self._send(data, Origin(str(target), self._port))
        if not _LOOPBACK_BROADCASTS:
            self._send(data, Origin(_LOOPBACK_GROUP, self._port))

    def send(self, data: bytes, to: Origin) -> None:
        if interfaces.permits(to.host):
            self._send(data, to)

    def close(self) -> None:
        self._own = None
        for transport in self._transports:
            transport.close()

    def datagram_received(self, data: bytes, address: tuple[Any, ...]) -> None:
        host = address[0]
        if (host in self.invited or self._nearby(IPv4Address(host))) and interfaces.permits(host):
            self._hear(data, Origin(host, address[1]))

    def _nearby(self, source: IPv4Address) -> bool:
        return any(source in own.network for own in self._interfaces) or not source.is_global

    def _send(self, data: bytes, to: Origin) -> None:
        if self._own is not None:
            with suppress(OSError):  # An interface that is down, or a full buffer.
                self._own.sendto(data, to)

    async def _serve(self, port: int, prepare: Callable[[socket.socket], str]) -> socket.socket:
        udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            udp.bind((prepare(udp), port))
            loop = asyncio.get_running_loop()
            transport, _protocol = await loop.create_datagram_endpoint(lambda: self, sock=udp)
        except BaseException:
            udp.close()
            raise
        self._transports.append(transport)
        return udp

    @staticmethod
    def _prepare_shared(udp: socket.socket) -> str:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if not _LOOPBACK_BROADCASTS:
            if hasattr(socket, "SO_REUSEPORT"):
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            membership = socket.inet_aton(_LOOPBACK_GROUP) + interfaces.LOOPBACK.ip.packed
            with suppress(OSError):
                udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, membership)
        return "0.0.0.0"  # Any narrower address would miss broadcasts.

    @staticmethod
    def _prepare_own(udp: socket.socket) -> str:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if not _LOOPBACK_BROADCASTS:
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, interfaces.LOOPBACK.ip.packed)
        return interfaces.listening_address()
