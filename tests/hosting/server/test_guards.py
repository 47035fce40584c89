"""A client that floods, stalls, lies or sends rubbish is dropped, and the others play on."""

import asyncio
import subprocess
from random import Random

import pytest
from msgspec import Raw
from msgspec.structs import replace

import qtgames
from qtgames.common import limits
from qtgames.games.catalogue import load_game
from qtgames.hosting.server import admission
from qtgames.net import wire
from qtgames.net.framing import HELLO, frame
from qtgames.session.actions import Sit
from qtgames.session.codec import encode
from qtgames.session.messages import Request
from qtgames.transports.server import messages
from tests.contract.club import SESSION, advance
from tests.hosting.server.callers import club_at, hung_up, raw_line, raw_member, server_in
from tests.hosting.server.serving import QTGAMES, Served
from tests.processes import frozen
from tests.waiting import PATIENCE_S, in_step, until, view_where


@pytest.fixture
async def table(tmp_path):
    """A game on a server process. Whatever the test does, it goes on with no link lost."""
    async with Served(tmp_path) as served, club_at(served.address) as club:
        alice, bob = await club.playing("gomoku")
        greetings = [one._membership.replica._hello.greeting for one in (alice, bob)]
        yield served, alice
        await advance(alice, bob, moves=2)
        assert greetings == [one._membership.replica._hello.greeting for one in (alice, bob)]
    assert served.log.read_text() == ""


async def ended(stream):
    try:
        async with asyncio.timeout(PATIENCE_S):
            while await stream.read():
                pass
    finally:
        stream.close()


async def test_rubbish_ends_only_its_own_connection(table):
    served, _alice = table
    noise = Random(1).randbytes
    for rubbish in (b"GET / HTTP/1.1\r\n\r\n", HELLO + b"\xff\xff", HELLO + frame(noise(500))):
        stream = await wire.connect("127.0.0.1", served.port)
        stream.write(rubbish)
        await ended(stream)
    for rubbish in (b"", noise(300), encode({"type": "create"}), b"\x91" * 100_000):
        for link in (raw_line(served.port), raw_member(served.port, "gomoku")):
            async with link as line:
                line.send(rubbish)
                await hung_up(line)


async def flood(send, messages):
    """Alice and Bob share this loop, and their links would fall silent if it never ran."""
    for count, message in enumerate(messages):
        send(message)
        if count % 500 == 499:
            await asyncio.sleep(0)


async def test_a_flood_of_messages_or_of_heartbeats_is_dropped(table):
    served, alice = table
    async with raw_member(served.port, "gomoku") as line:
        requests = (encode(Request(number, Sit())) for number in range(1, 10_000))
        await asyncio.gather(flood(line.send, requests), hung_up(line))
    async with raw_line(served.port) as line:
        line.send(encode(messages.Sync()))
        await asyncio.gather(flood(line._link._write, [b""] * 150_000), hung_up(line))
    await view_where(alice, lambda view: view.members == ("Alice", "Bob"))


async def test_a_members_copy_is_never_merged(table):
    served, alice = table
    real = alice._membership.copy
    forged = replace(real, progress=10**6, state=replace(real.state, placed=((7, 7),)))
    async with raw_member(served.port, "gomoku", forged) as line:
        assert messages.from_session(load_game("gomoku"))(await line.receive()).copy.state == (
            real.state
        )
    async with raw_line(served.port) as line:
        line.send(encode(messages.Restore("gomoku", 1, 1, Raw(encode(forged)))))
        assert messages.decode_from_lobby(await line.receive()) == messages.Ready(real.instance)
    await alice.say("still empty?")
    assert alice.view.state == real.state


async def test_a_copy_that_cannot_be_played_on_is_not_restored(table):
    served, alice = table
    real = replace(alice._membership.copy, name="Other")
    for copy in (
        {"name": "Other"},
        replace(real, name=" "),
        replace(real, game="take4"),
        replace(real, members=real.members * 2),
    ):
        async with raw_line(served.port) as line:
            line.send(encode(messages.Restore("gomoku", 1, 1, Raw(encode(copy)))))
            assert isinstance(messages.decode_from_lobby(await line.receive()), messages.Denied)


async def test_a_frozen_player_is_away_and_returns_by_itself(tmp_path):
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        alice = await club.create("Alice", "gomoku")
        bot = subprocess.Popen([*QTGAMES, "bot", str(server.own_address), "--level", "easy"])
        try:
            await view_where(alice, lambda view: view.turn == "Alice")
            await alice.play("h8")
            await view_where(alice, lambda view: view.turn == "Alice")
            with frozen(bot):
                await view_where(alice, lambda view: view.paused)
            await view_where(alice, lambda view: not view.paused)
        finally:
            bot.kill()
            bot.wait()


async def test_a_caller_who_says_nothing_is_dropped(tmp_path, monkeypatch):
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        await club.create("Alice")
        monkeypatch.setattr(limits, "HANDSHAKE_S", 1.0)
        silent = await wire.connect("127.0.0.1", server.port)
        async with raw_line(server.port, messages.room_of(SESSION, "take4")) as line:
            await asyncio.gather(hung_up(line), ended(silent))


async def test_a_member_who_stops_reading_is_dropped_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BACKLOG_BYTES", 64 * limits.KIB)
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(10**6, 10**6))
    monkeypatch.setattr(admission, "_MESSAGES", limits.Rate(10**6, 10**6))
    monkeypatch.setattr("qtgames.transports.server.keepalive.SILENCE_S", 600)
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        alice, bob = await club.playing("take4")
        async with raw_member(server.port, "take4"):
            await view_where(alice, lambda view: "Mallory" in view.members)
            for _ in range(20_000):
                if "Mallory" not in alice.view.members:
                    break
                await alice.say("李" * 2_000)
        await in_step(alice, bob)
        assert len(alice.messages) > 10 and server.playing == 2
        assert alice.view.members == ("Alice", "Bob") and alice.messages[-1] == bob.messages[-1]


@pytest.fixture
def from_afar(monkeypatch):
    monkeypatch.setattr(admission, "is_loopback", lambda address: False)


async def test_connections_from_one_address_are_capped_and_the_cap_is_named(tmp_path, from_afar):
    async with (
        server_in(tmp_path, connections_per_address=2) as server,
        club_at(server.own_address) as club,
    ):
        async with raw_line(server.port) as line, raw_line(server.port):
            with pytest.raises(qtgames.Refused, match="connections from one address is 2"):
                await club.lobby("Carol")
            line.hang_up()
            await hung_up(line)
        assert await (await club.lobby("Carol")).sessions() == []


async def test_sessions_from_one_address_are_capped_until_one_ends(tmp_path, from_afar):
    async with (
        server_in(tmp_path, sessions_per_address=2) as server,
        club_at(server.own_address) as club,
    ):
        lobby = await club.lobby("Alice")
        first, _second = await lobby.create("1"), await lobby.create("2")
        with pytest.raises(qtgames.Refused, match="sessions from one address is 2"):
            await lobby.create("3")
        await first.leave()
        await until(lambda: len(server.sessions()) == 1)
        await lobby.create("3")


async def test_loopback_is_exempt_from_the_caps_by_address_but_not_from_the_total(tmp_path):
    caps = {"connections_per_address": 1, "sessions_per_address": 1, "sessions": 3}
    async with server_in(tmp_path, **caps) as server, club_at(server.own_address) as club:
        lobby = await club.lobby("Alice")
        for name in "123":
            await lobby.create(name)
        with pytest.raises(qtgames.Refused, match="allows 3 sessions"):
            await lobby.create("4")


def test_an_ipv6_network_counts_as_one_address():
    assert admission.account_of("2001:db8::1") == admission.account_of("2001:db8::2") != ""
    assert admission.account_of("192.0.2.1") != admission.account_of("192.0.2.2")
