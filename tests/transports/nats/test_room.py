"""What the broker and its other clients see, and what they can do to a game."""

import asyncio
import re
import subprocess
import sys
from random import Random

import nats
import pytest

from qtgames.net import beacons
from qtgames.transports.nats.carrier import room_subject
from qtgames.transports.nats.wire import HEADER
from tests.contract.club import SESSION, Club, advance
from tests.transports.nats.brokers import NatsServer, new_room, shared
from tests.waiting import until


async def listening(stack, server):
    """A client, and every message that the server carries from now on."""
    client = await stack.enter_async_context(await nats.connect(server.address))
    seen = []

    async def keep(message):
        seen.append((message.subject, message.data))

    await client.subscribe(">", cb=keep)
    await client.flush()
    return client, seen


async def test_a_subscriber_to_everything_learns_only_the_beacon_of_a_secure_session(stack):
    server = stack.enter_context(NatsServer())
    _client, seen = await listening(stack, server)
    club = Club(f"{server.address}/backroom", stack)
    alice = await club.create("Alicia", password="teapot")
    bob = await club.join("Roberto", password="teapot")
    await bob.play("mark d4")
    await alice.play("mark e5")
    await alice.say("meet me at noon")
    await until(lambda: bob.messages)
    await bob.leave()
    await until(lambda: any(isinstance(beacons.unpack(d), beacons.Farewell) for _s, d in seen))
    links = b"".join(data for subject, data in seen if subject.count(".") == 4)
    everything = b"".join(subject.encode() + data for subject, data in seen)
    assert len(links) > 1000
    assert SESSION.encode() in everything
    assert SESSION.encode() not in links
    for secret in ("Alicia", "Roberto", "teapot", "mark ", "meet me", "backroom", "presence"):
        assert secret.encode() not in everything


async def test_rooms_are_apart_and_no_name_becomes_a_wildcard(stack):
    server = stack.enter_context(NatsServer())
    _client, seen = await listening(stack, server)
    rooms = ["", "*", ">", "a.b", "a.*", "a%20b%0D%0APUB", "%E6%9D%8E"]
    for number, room in enumerate(rooms):
        lobby = await Club(f"{server.address}/{room}", stack).lobby("Alice")
        assert await lobby.sessions() == []
        await lobby.create(f"{number} *.>")
    assert len({subject.split(".")[1] for subject, _data in seen}) == len(rooms)
    assert all(re.fullmatch(r"qtgames(\.(all|[0-9a-f]+))+", subject) for subject, _data in seen)


def test_a_room_is_the_same_whatever_its_case_and_however_its_accents_were_typed():
    assert room_subject("Th\u00e9") == room_subject("the\u0301") != room_subject("the")


def test_the_subjects_and_segments_are_as_documented():
    assert room_subject("") == "qtgames.e3b0c44298fc1c14"
    assert HEADER.pack(b"D", 258) == b"D\0\0\0\0\0\0\1\2"


@pytest.mark.parametrize(
    "settings",
    [
        "max_payload: 1200",
        "accounts { club { users: [{ user: a, password: b }], limits { max_payload: 1200 } } }",
    ],
)
async def test_messages_are_cut_to_the_maximum_payload_of_the_server_or_account(stack, settings):
    server = stack.enter_context(NatsServer(settings))
    alice, bob = await Club(f"nats://a:b@127.0.0.1:{server.port}", stack).playing("scrabble")
    await alice.say("\u674e" * 2000)
    await until(lambda: bob.messages)
    assert bob.messages[0].text == "\u674e" * 2000
    assert server.figures()["total_connections"] == 2


async def test_rubbish_on_the_rooms_subjects_leaves_the_game_alone(stack, caplog):
    server = stack.enter_context(NatsServer())
    client, seen = await listening(stack, server)
    alice, bob = await Club(server.address, stack).playing("gomoku", password="tea")
    room, rng = room_subject(""), Random(1)
    for to in {subject.split(".")[3] for subject, _data in seen} | {"all"}:
        for tail in ("x", "*", "0" * 16, f"{'0' * 16}.{'1' * 8}a", f"{'0' * 16}.{'1' * 8}d"):
            for start in (b"", *(HEADER.pack(kind, 0) for kind in (b"C", b"D", b"?", b"F", b"R"))):
                await client.publish(
                    f"{room}.{to}.{tail}", start + rng.randbytes(rng.randrange(40))
                )
    await client.flush()
    await advance(alice, bob, moves=4)
    assert "".join(bob.view.board).replace(".", "") == "XOXO"
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.parametrize(("address", "loaded"), [("p2p", False), (None, True)])
def test_the_library_is_imported_only_for_an_address_that_needs_it(address, loaded):
    script = (
        "import asyncio, sys, qtgames\n"
        "async def main():\n"
        "    async with qtgames.connect(sys.argv[1], name='A') as lobby:\n"
        "        await lobby.create('B')\n"
        "asyncio.run(main())\n"
        "print('nats' in sys.modules, 'PySide6' in sys.modules)"
    )
    command = [sys.executable, "-W", "error", "-c", script, address or new_room()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == (f"{loaded} False\n", "")


async def test_the_commands_take_a_nats_address_and_an_invitation(stack):
    room = f"{shared().address}/commands"
    alice = await Club(room, stack).create("Alice", "tictactoe")
    command = [sys.executable, "-m", "qtgames"]
    listed = await asyncio.to_thread(subprocess.check_output, [*command, "list", room], text=True)
    assert listed.split()[:2] == [SESSION, "Tic-tac-toe"]
    with subprocess.Popen([*command, "bot", f"{room}#{SESSION}"], stdout=subprocess.DEVNULL) as bot:
        try:
            await until(lambda: alice.view.turn)
            await alice.play("b2")
            await until(lambda: "O" in "".join(alice.view.board))
        finally:
            bot.terminate()
