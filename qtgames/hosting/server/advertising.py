"""Where a server can be reached: the addresses to give to friends, and its beacon."""

import enum
from ipaddress import IPv4Interface, ip_address
from typing import NamedTuple

from qtgames.common.i18n import _
from qtgames.net import interfaces
from qtgames.net.adapters import own_addresses
from qtgames.net.beacons import ServerBeacon
from qtgames.net.broadcast import Origin, discovery_port
from qtgames.transports.address import Address
from qtgames.transports.p2p.discovery import Discovery
from qtgames.transports.p2p.lan import LanCarrier
from qtgames.transports.server.dialler import server_name


class Scope(enum.IntEnum):
    ANYWHERE = enum.auto()
    NETWORK = enum.auto()
    COMPUTER = enum.auto()


class AdvertisedAddress(NamedTuple):
    host: str
    port: int
    scope: Scope

    @property
    def address(self) -> str:
        """As a friend would type it."""
        return server_name(Address("qtgames", self.host, self.port))

    @property
    def note(self) -> str:
        return {
            Scope.ANYWHERE: _("works from anywhere, unless a firewall is in the way"),
            Scope.NETWORK: _("works only on this network"),
            Scope.COMPUTER: _("works only on this computer"),
        }[self.scope]


def advertised_addresses(bind: str, port: int) -> list[AdvertisedAddress]:
    """The widest first. Loopback is given only when there is nothing better."""
    hosts = [bind]
    if ip_address(bind).is_unspecified:
        hosts = ["::1"] if ":" in bind else [one.host for one in own_addresses()]
    return sorted(
        (AdvertisedAddress(host, port, scope_of(host)) for host in hosts), key=lambda r: r.scope
    )


def scope_of(host: str) -> Scope:
    address = ip_address(host)
    if address.is_loopback:
        return Scope.COMPUTER
    return Scope.ANYWHERE if address.is_global else Scope.NETWORK


class Announcer(LanCarrier):
    """Tells nearby lobbies of a server, on the networks where it listens and no others."""

    def __init__(self, bind: str, beacon: ServerBeacon) -> None:
        super().__init__(Address("p2p"))
        self._bind = ip_address(bind)
        self._discovery = Discovery(self)
        self._discovery.offer(beacon, self._serves)

    async def begin(self) -> None:
        """Raises ``Unreachable``."""
        await self._discovery.start()

    def announce(self, datagram: bytes) -> None:
        if self._bind.is_unspecified or interfaces.loopback_only():
            super().announce(datagram)
        else:
            for own in self._networks():
                self.send(datagram, Origin(str(own.network.broadcast_address), discovery_port()))

    async def aclose(self) -> None:
        self._discovery.close()
        await super().aclose()

    def _serves(self, host: str) -> bool:
        return self._bind.is_unspecified or interfaces.is_loopback(host) == self._bind.is_loopback

    def _networks(self) -> list[IPv4Interface]:
        return [own for own in interfaces.interfaces() if own.ip == self._bind]
