"""This computer's network as a face needs it: its addresses, and why others might not reach it."""

from qtgames.common import ports
from qtgames.common.i18n import _
from qtgames.net import interfaces
from qtgames.net.adapters import OwnAddress, own_addresses
from qtgames.net.broadcast import discovery_port
from qtgames.net.interfaces import is_loopback, listening_address, permits

__all__ = [
    "OwnAddress",
    "is_loopback",
    "listening_address",
    "own_addresses",
    "permits",
    "why_phones_go_missing",
    "why_sessions_go_missing",
]


def why_sessions_go_missing() -> str:
    own = [str(one.ip) for one in interfaces.interfaces() if not one.is_loopback]
    if own:
        here = _("This computer is at {addresses}.").format(addresses=", ".join(own))
    elif interfaces.loopback_only():
        here = _("qtgames has been told to stay on this computer, so it sees no others.")
    else:
        here = _("This computer is not on any network.")
    causes = _(
        "A session shows here within a second if both computers are on one network. "
        "If it does not, the usual causes are:\n\n"
        "\u2022 They are on different networks. Join the same Wi-Fi, or use Add with "
        "p2p:// and the other computer's address.\n\n"
        "\u2022 A guest or school Wi-Fi keeps its devices apart. Use a phone's hotspot, "
        "or a server that both can reach.\n\n"
        "\u2022 A firewall blocks qtgames. It needs UDP port {udp}, and TCP ports from {tcp} "
        "upwards on at least one of the two."
    ).format(udp=discovery_port(), tcp=ports.FIRST_LINK)
    return f"{causes}\n\n{here}"


def why_phones_go_missing(port: int) -> str:
    if interfaces.loopback_only():
        return _("qtgames has been told to stay on this computer, so no phone can reach it.")
    if is_loopback(own_addresses()[0].host):
        return _("This computer is not on any network. Join a Wi-Fi, or a phone's hotspot.")
    return _(
        "If the page does not open:\n"
        "\u2022 Put the phone on the same Wi-Fi as this computer, with any VPN off.\n"
        "\u2022 A guest or school Wi-Fi may keep its devices apart. Use a phone's hotspot.\n"
        "\u2022 Let qtgames through this computer's firewall. It needs TCP port {port}."
    ).format(port=port)
