"""The bytes of version 1. Changing any of them takes a new version."""

from pathlib import Path

import pytest
from msgspec import msgpack

from qtgames.games.catalogue import load_game
from qtgames.net import beacons, handshake
from qtgames.net.framing import HELLO
from qtgames.net.keys import stretch
from qtgames.session.actions import ACTIONS
from qtgames.session.changes import CHANGES
from qtgames.session.codec import Decoder, encode
from qtgames.storage.identity import derive_identity
from qtgames.transports.p2p import mesh
from qtgames.transports.p2p.dialling import Contact
from qtgames.transports.p2p.peer import Tuple
from qtgames.transports.server import messages as server
from tests.games.golden_cases import missing_cases
from tests.net.messages import MESSAGES, SERVER_MESSAGES
from tests.transports.p2p.sightings import beacon

_LINES = Path(__file__).with_name("golden.txt").read_text().splitlines()
GOLDEN = {name: bytes.fromhex(digits) for name, digits in map(str.split, _LINES)}

ServerMessage = server.Welcome | server.Introduce | server.ToLobby | server.FromLobby

DATAGRAMS = {
    "beacon": beacons.Announcement((beacon("a"),)),
    "farewell": beacons.Farewell("a"),
    "query": beacons.Query(5),
}
OPENINGS = {
    "opening": handshake._Opening(handshake.LinkRequest("room", "a", "1" * 16), b"spake"),
    "reply": handshake._Reply(refusal="busy"),
    "introduction": mesh._Introduction(7, 24450, (Contact("b", "127.0.0.2", 24451),)),
}


def test_the_hello_keeps_its_layout_and_still_offers_version_1():
    assert HELLO == b"QTGM\x00\x01\x00\x02"


@pytest.mark.parametrize("name", MESSAGES)
def test_a_message_keeps_its_bytes(name):
    assert encode(MESSAGES[name]) == GOLDEN[name]
    assert Decoder(Tuple, load_game("take4"))(GOLDEN[name]) == MESSAGES[name]


@pytest.mark.parametrize("name", SERVER_MESSAGES)
def test_a_message_to_or_from_a_server_keeps_its_bytes(name):
    assert encode(SERVER_MESSAGES[name]) == GOLDEN[name]
    assert Decoder(ServerMessage)(GOLDEN[name]) == SERVER_MESSAGES[name]


@pytest.mark.parametrize("name", DATAGRAMS)
def test_a_datagram_keeps_its_bytes(name):
    packed = beacons.pack(DATAGRAMS[name])
    assert packed == GOLDEN[name].ljust(1_200 if name == "query" else 0, b"\0")
    assert beacons.unpack(packed) == DATAGRAMS[name]


@pytest.mark.parametrize("name", OPENINGS)
def test_the_start_of_a_link_keeps_its_bytes(name):
    assert msgpack.encode(OPENINGS[name]) == GOLDEN[name]


async def test_keys_and_passwords_are_derived_as_they_always_were():
    ann = derive_identity(bytes(32), "take4", "Friday", "Ann")
    assert bytes.fromhex(ann.key) + ann.seat_key == GOLDEN["keys"]
    assert await stretch("tea", "take4", "Friday") == GOLDEN["password"]


def test_every_message_action_and_change_has_golden_bytes():
    """A field that is added later needs none, so long as it is left out at its default."""
    kinds = Tuple, ACTIONS, CHANGES, ServerMessage
    samples = *MESSAGES.values(), *SERVER_MESSAGES.values()
    assert missing_cases(kinds, samples, except_omitted=True) == []
