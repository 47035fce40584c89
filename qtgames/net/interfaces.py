"""This computer's IPv4 networks, and which of them ``QTGAMES_INTERFACES`` lets us use."""

import asyncio
import os
import socket
from ipaddress import IPv4Interface, ip_address

from qtgames.common.errors import Unreachable
from qtgames.common.i18n import _

LOOPBACK = IPv4Interface("127.0.0.1/8")
VARIABLE = "QTGAMES_INTERFACES"


def _allowed_names() -> frozenset[str] | None:
    names = frozenset(name.strip().lower() for name in os.environ.get(VARIABLE, "").split(","))
    return (names - {""}) or None


def loopback_only() -> bool:
    names = _allowed_names()
    return names is not None and names <= {"loopback", "lo", "lo0"}


def interfaces() -> list[IPv4Interface]:
    """Listed afresh, since they come and go. Loopback is always first; others may be down."""
    return [LOOPBACK, *(interface for _name, interface in named_interfaces())]


def named_interfaces() -> list[tuple[str, IPv4Interface]]:
    """Without loopback, and each with the name of its adapter."""
    if loopback_only():
        return []
    import ifaddr

    names, found = _allowed_names(), []
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    for adapter in adapters:
        if names is None or names & {adapter.name.lower(), adapter.nice_name.lower()}:
            own = (IPv4Interface((ip.ip, ip.network_prefix)) for ip in adapter.ips if ip.is_IPv4)
            found += [(adapter.nice_name, one) for one in own if not one.is_loopback]
    return found


def route_to(address: str) -> str | None:
    """This computer's address from which a packet to that one would leave, if it could."""
    try:
        # Connecting a datagram socket picks the route and sends nothing.
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            probe.connect((address, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False


def permits(address: str) -> bool:
    """Whether a packet to this numeric address would leave by an allowed interface."""
    if _allowed_names() is None or is_loopback(address):
        return True
    return not loopback_only() and route_to(address) in {str(own.ip) for own in interfaces()}


def listening_address() -> str:
    return str(LOOPBACK.ip) if loopback_only() else "0.0.0.0"


async def resolve(host: str, family: int = socket.AF_UNSPEC) -> list[str]:
    """The permitted numeric addresses of a host, IPv4 first; ``Unreachable`` if there are none."""
    try:
        addresses = [str(ip_address(host))]
    except ValueError:
        addresses = await _look_up(host, family)
    if permitted := [address for address in addresses if permits(address)]:
        return permitted
    raise Unreachable(
        _("{host} is out of bounds, because the interfaces are limited to {names}.").format(
            host=host, names=os.environ.get(VARIABLE, "")
        )
    )


async def _look_up(host: str, family: int) -> list[str]:
    if host.lower() == "localhost":
        return [str(LOOPBACK.ip)]
    if loopback_only():
        return []  # Even asking for the name would send a packet.
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            host, None, family=family, type=socket.SOCK_STREAM
        )
    except (OSError, UnicodeError):
        raise Unreachable(_("No computer called {host} was found.").format(host=host)) from None
    return sorted({str(entry[4][0]) for entry in found}, key=lambda address: ":" in address)
