"""The plain values of the layers below that a face shows, or hands back to the client."""

from qtgames.net.beacons import Person
from qtgames.session.messages import Choice
from qtgames.transports.address import Address, parse_address, parse_invitation
from qtgames.transports.base import TransportNotice
from qtgames.transports.listing import Listing

__all__ = [
    "Address",
    "Choice",
    "Listing",
    "Person",
    "TransportNotice",
    "parse_address",
    "parse_invitation",
]
