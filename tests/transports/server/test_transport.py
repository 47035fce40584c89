"""A client's side of a server: reaching it, knowing it again, and finding it nearby."""

import asyncio
import json

import pytest

import qtgames
from qtgames.client.connection import LobbyConnection
from qtgames.net import beacons, wire
from qtgames.session.codec import encode
from qtgames.storage import known_servers
from qtgames.transports.address import Address, parse_address
from qtgames.transports.server import messages
from qtgames.transports.server.dialler import server_name
from qtgames.transports.server.transport import ServerTransport
from tests.contract.club import SESSION, advance
from tests.hosting.server.callers import club_at, server_in, venue_at
from tests.waiting import listed, until


async def test_a_lobby_says_why_its_server_is_out_of_reach_and_mends_itself(tmp_path):
    server = server_in(tmp_path)
    async with server, venue_at(server.own_address) as connection:
        async with club_at(server.own_address) as club:
            await advance(*await club.playing("gomoku"))
        troubles = connection.transport.troubles()
        assert (len(await connection.sessions()), await anext(troubles)) == (1, "")
        await server.stop()
        assert await anext(troubles) != ""
        await troubles.aclose()
        assert connection.transport.current() == ()
        with pytest.raises(qtgames.Unreachable, match="No server is running"):
            await connection.sessions()
        async with server_in(tmp_path, port=server.port):
            (listing,) = await until(connection.transport.current)
            assert (listing.address, connection.transport.trouble) == (
                str(server.own_address),
                None,
            )


@pytest.mark.parametrize(
    ("greeting", "cause"),
    [(b"", "within 0.5 s"), (b"SSH-2.0-x\r\n", "not a qtgames"), (b"QTGM\0\7\0\7", "newer")],
)
async def test_something_else_at_the_address_is_named_within_the_time_out(greeting, cause):
    callers = []

    def accept(stream):
        callers.append(stream)
        stream.write(greeting)

    async with await wire.listen("127.0.0.1", 0, accept) as listener:
        address = Address("qtgames", "127.0.0.1", listener.sockets[0].getsockname()[1])
        with pytest.raises(qtgames.Error, match=cause):
            async with LobbyConnection(
                address, ServerTransport(address, timeout_s=30 if greeting else 0.5)
            ):
                pass
        for stream in callers:
            stream.close()


async def test_many_looks_at_the_list_at_once_are_no_flood(tmp_path):
    async with server_in(tmp_path) as server, venue_at(server.own_address) as connection:
        assert set(await asyncio.gather(*(connection.sessions() for _ in range(3_000)))) == {()}


async def test_a_nearby_lobby_lists_and_plays_both_kinds_and_remembers_no_key(tmp_path, home):
    async with club_at("p2p") as club:
        lobby = await club.lobby("Bob")
        await (await club.lobby("Carol")).create("Among peers")
        async with (
            server_in(tmp_path) as server,
            LobbyConnection(server.own_address, server.transport()) as connection,
        ):
            await connection.create(SESSION, "Alice", game="take4", password="tea", options={})
            found = await listed(lobby, lambda found: len(found) == 2)
            assert [one.address for one in found] == ["", str(server.own_address)]
            for name, password in ("Among peers", ""), (SESSION, "tea"):
                await (await lobby.join(name, password=password)).play("mark a1")
            assert server.playing == 2
        await listed(lobby, lambda found: len(found) == 1)
    assert not (home / "known-servers.json").exists()


async def test_a_server_whose_key_is_not_the_announced_one_is_not_used(tmp_path):
    async with server_in(tmp_path) as server:
        address = server.own_address
        with pytest.raises(qtgames.ServerKeyChanged):
            async with LobbyConnection(address, ServerTransport(address, key="0" * 32)):
                pass


def test_a_server_has_one_name_however_its_address_is_written():
    spellings = ("Host.example", "qtgames://host.example.:24442", "HOST.example:24442#Friday")
    assert {server_name(parse_address(text)) for text in spellings} == {"host.example:24442"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_remembered_keys_survive_an_editor(home, encoding):
    text = json.dumps({"keys": {"HOST:1": "AB"}}, indent=1).replace("\n", "\r\n")
    (home / "known-servers.json").write_bytes(text.encode(encoding))
    assert known_servers.remember("host:1", "cd") == "ab"


def test_a_damaged_list_of_keys_is_kept_and_reported(home, caplog):
    (home / "known-servers.json").write_text("[1,")
    assert known_servers.remember("host:1", "ab") == "ab"
    (aside,) = home.glob("known-servers.json.damaged-*")
    assert (aside.read_text(), str(aside) in caplog.text) == ("[1,", True)


def test_the_bytes_of_the_messages_do_not_change():
    entry = messages.SessionListEntry("F", "take4", True, 2, 3, "0" * 16, 1, 1)
    assert encode(messages.Welcome()) == b"\x81\xa4type\xa7welcome"
    assert encode(messages.TemporaryDisconnect("x")) == b"\x82\xa4type\xa7parting\xa6reason\xa1x"
    assert encode(messages.Page((entry,), ("G",))) == (
        b"\x83\xa4type\xa4page\xa6listed\x91\x98\xa1F\xa5take4\xc3\x02\x03"
        b"\xb00000000000000000\x01\x01\xa4gone\x91\xa1G"
    )
    assert encode(messages.Create("F", "take4", 1, 1, {})) == (
        b"\x87\xa4type\xa6create\xa4name\xa1F\xa4game\xa5take4\xa8protocol\x01\xa5rules\x01"
        b"\xa7options\x80\xa8password\xc0"
    )
    assert messages.room_of("Friday", "take4") == "9b90743d3aaf08f35fd3284916436d24"
    (datagram,) = beacons.announcements((), (beacons.ServerBeacon("a" * 32, 1),))
    assert datagram[10:] == (
        b"\x83\xa4type\xa4here\xa7beacons\x90\xa7servers\x91\x82\xa3key\xd9 %s\xa4port\x01"
        % (b"a" * 32)
    )
