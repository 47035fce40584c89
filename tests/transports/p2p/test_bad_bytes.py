"""No bytes on a link or at the beacon port crash a peer or stall the others."""

import asyncio
import logging
import socket
from random import Random

import pytest
from msgspec.structs import replace

from qtgames.games.catalogue import BUILT_IN
from qtgames.net import beacons, handshake, wire
from qtgames.net.broadcast import discovery_port
from qtgames.net.framing import HELLO, frame
from qtgames.session import actions
from qtgames.session.codec import Decoder, Malformed, encode
from qtgames.session.messages import Hello, Request, Upward
from qtgames.transports.p2p.election import Presence
from tests.contract.club import advance
from tests.contract.moves import OPTIONS
from tests.net.messages import MESSAGES
from tests.session.room import Room, seat_key
from tests.transports.p2p.rubbish import channel_of, damaged, guest_of
from tests.transports.p2p.sightings import beacon
from tests.waiting import until


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.mark.parametrize("password", ["", "tea"])
async def test_rubbish_before_the_handshake_ends_only_that_call(club, password):
    rng, (alice, bob) = Random(1), await club.playing("take4", password)
    channel = channel_of(alice)
    opening = handshake._Opening(handshake.LinkRequest(channel.room, channel._me), b"A" * 33)
    silent = await wire.connect("127.0.0.1", channel._port)
    for _ in range(120):
        line = await wire.connect("127.0.0.1", channel._port)
        noise = frame(rng.randbytes(rng.choice((0, 32, 48, 2_000))))
        knock = frame(damaged(replace(opening, spake=opening.spake * bool(password)), rng))
        line.write(rng.choice((noise, HELLO + noise, *[HELLO + knock + noise + noise] * 3)))
        line.finish()
        while await line.read():
            pass
        line.close()
    await advance(alice, bob, moves=2)
    silent.close()
    assert alice.view.board == bob.view.board


async def test_well_encrypted_rubbish_ends_only_that_link(club):
    rng, (alice, bob) = Random(2), await club.playing("take4")
    await advance(alice, bob)
    copy = alice._membership.copy
    hello = Hello("Eve", seat_key("Eve"), 7, 1, watch=True)
    valid = [*MESSAGES.values(), *[replace(hello, copy=copy)] * 10]
    for _ in range(150):
        async with guest_of(rng.choice((alice, bob)), rng.randbytes(32)) as (link, _reading):
            link.send(b"T" + encode([(1, Presence(None, 0, False, False)), (2, hello)]))
            for number in range(3, 8):
                message = b"T" + damaged([(number, rng.choice(valid))], rng)
                link.send(rng.choice((*[message] * 8, rng.randbytes(9), b"G" + rng.randbytes(9))))
    await until(lambda: alice.view.members == bob.view.members == ("Alice", "Bob"))
    await advance(alice, bob, moves=2)
    assert alice.view.board == bob.view.board


async def test_a_guest_who_floods_the_board_is_dropped_while_the_others_play(club):
    alice, bob = await club.playing("take4")
    async with guest_of(alice, b"e" * 32) as (link, reading):
        for number in range(2_000):
            link.send(b"T" + encode([(number, Request(number, actions.Sit()))]))
        await advance(alice, bob, moves=2)
        await asyncio.wait_for(reading, 30)
    await advance(alice, bob)


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_damaged_copy_in_a_hello_keeps_a_newcomer_out(game):
    rng, heard = Random(game), 0
    room = Room(game, "Ann", "Bob", **OPTIONS.get(game, {}))
    room.ask("Ann", actions.Start())
    decode, sound = Decoder(Upward, room.game), room.copy
    winning = replace(sound, started_ms=1, progress=sound.progress + 50)
    for _ in range(1_500):
        try:
            hello = decode(damaged(Hello("Eve", seat_key("Eve"), 7, 1, copy=winning), rng))
        except Malformed:
            continue
        heard += 1
        room = Room(game, "Ann", copy=sound)
        room.referee.hear("Eve", hello, 0)
        room.deaf.add("Eve")
        room.join("Cy")
        assert room.ask("Cy", actions.Say("hello")) in ("done", "The host has turned chat off.")
        assert room.game.board(room.replicas["Cy"].copy.state)
    assert heard > 100


async def test_rubbish_and_forgeries_at_the_beacon_port_disturb_nobody(club):
    rng, (alice, bob) = Random(3), await club.playing("take4")
    key = channel_of(alice)._me
    # Forged beacons give the port of a listener that hangs up, so that no other socket is called.
    dead_end = await wire.listen("127.0.0.1", 0, lambda line: line.close())
    port = dead_end.sockets[0].getsockname()[1]
    valid = [beacons.Farewell(key), beacons.Query(1, True)]
    valid.append(beacons.Announcement((beacon(key, name="Other", port=port),)))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        udp.bind(("127.0.0.1", 0))
        for number in range(1_500):
            body = damaged(rng.choice(valid), rng)
            framed = HELLO + len(body).to_bytes(2, "big") + body
            forged = tuple(beacon(f"{number}-{n}", port=port) for n in range(7))
            choices = framed, framed.ljust(1_200, b"\0"), rng.randbytes(rng.randrange(1_400))
            data = rng.choice((*choices, beacons.pack(beacons.Announcement(forged))))
            udp.sendto(data, ("127.255.255.255", discovery_port()))
            await asyncio.sleep(0)
            if number % 500 == 499:
                await advance(alice, bob)
    assert alice.view.members == bob.view.members == ("Alice", "Bob")
    await asyncio.gather(alice.leave(), bob.leave())
    last = await wire.connect("127.0.0.1", port)
    assert not await last.read()  # So every earlier call has been hung up on too.
    last.close()
    dead_end.close()
