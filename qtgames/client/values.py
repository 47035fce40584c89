"""The plain values of the layers below that a face shows, or hands back to the client."""

from qtgames.net.beacons import Person
from qtgames.session.fixtures import shown_name
from qtgames.session.messages import Choice
from qtgames.transports.address import Address, parse_address, parse_invitation
from qtgames.transports.base import Transport, TransportNotice
from qtgames.transports.listing import Listing
from qtgames.transports.server.notices import announcement_text, oversight_text

__all__ = [
    "Address",
    "Choice",
    "Listing",
    "Person",
    "Transport",
    "TransportNotice",
    "announcement_text",
    "oversight_text",
    "parse_address",
    "parse_invitation",
    "shown_name",
]
