"""Which of this computer's addresses to give to someone else."""

import re
from ipaddress import IPv4Interface
from typing import NamedTuple

from qtgames.net import interfaces

_ELSEWHERE = "192.0.2.1"
"""Reserved for examples. Its route is the default one."""
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]|vmnet|vbox|tun|tap|wg|utun|ppp|zt|bridge)"
    r"|tailscale|zerotier|vpn|virtualbox|vmware|hyper-v|wireguard|wintun|hamachi",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|802\.11", re.IGNORECASE)


class OwnAddress(NamedTuple):
    host: str
    adapter: str
    """Empty for loopback."""


def own_addresses() -> list[OwnAddress]:
    """The likeliest to be in reach from this room first. Loopback only if there is no other."""
    default = interfaces.route_to(_ELSEWHERE) if not interfaces.loopback_only() else None
    working = [one for one in interfaces.named_interfaces() if _is_up(one[1])]
    return ranked(working, default) or [OwnAddress(str(interfaces.LOOPBACK.ip), "")]


def ranked(named: list[tuple[str, IPv4Interface]], default: str | None) -> list[OwnAddress]:
    """A VPN often has the default route, and no phone can reach that."""

    def drawbacks(one: tuple[str, IPv4Interface]) -> tuple[bool, ...]:
        name, own = one
        virtual, wired = bool(_VIRTUAL.search(name)), not _WIRELESS.search(name)
        return virtual, own.is_link_local, str(own.ip) != default, wired

    return [OwnAddress(str(own.ip), name) for name, own in sorted(named, key=drawbacks)]


def _is_up(interface: IPv4Interface) -> bool:
    """An interface that is down has no route."""
    return interfaces.route_to(str(interface.network.broadcast_address)) == str(interface.ip)
