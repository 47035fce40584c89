import asyncio
import struct
import time
from contextlib import AsyncExitStack

import pytest
from msgspec.structs import replace

import qtgames
from qtgames.client import connection
from qtgames.net import broadcast, framing, handshake, wire
from qtgames.storage import history
from tests.contract.club import SESSION, Club, advance
from tests.net.ends import flipped
from tests.transports.p2p.rubbish import channel_of
from tests.transports.p2p.sightings import beacon
from tests.waiting import in_step, listed, until


@pytest.fixture
def traffic(monkeypatch):
    """Every byte that this process writes to a socket."""
    recorded, write, send = bytearray(), wire.TcpWire.write, broadcast.Broadcaster._send
    monkeypatch.setattr(
        wire.TcpWire, "write", lambda self, data: (recorded.extend(data), write(self, data))
    )
    monkeypatch.setattr(
        broadcast.Broadcaster,
        "_send",
        lambda self, data, to: (recorded.extend(data), send(self, data, to)),
    )
    return recorded


def discovery_of(lobby):
    return lobby._connection.transport.discovery


async def test_a_recorded_secure_session_holds_no_name_move_chat_or_password(club, traffic):
    alice = await club.create("Alice", password="darjeeling")
    robert = await club.join("Robert", password="darjeeling")
    await robert.play("mark d4")
    await alice.say("meet at noon")
    await in_step(alice, robert)
    stretched = channel_of(alice).credentials.password
    assert SESSION.encode() in traffic and len(traffic) > 2_000
    for secret in (b"Alice", b"Robert", b"mark", b"at noon", b"darjeeling", stretched):
        assert secret not in traffic


async def test_play_goes_on_over_a_new_link_after_a_frame_is_altered(club):
    alice, bob = await club.playing("take4", "tea")
    [neighbour] = channel_of(bob)._mesh._neighbours.values()
    write = neighbour.link.wire.write
    neighbour.link.wire.write = lambda data: write(flipped(data, 5))
    await bob.play("mark a1")
    await until(lambda: alice.view.board[0][0] == "X" and len(alice.view.members) == 2)
    assert alice.view.state.move_count == 1
    assert neighbour not in channel_of(bob)._mesh._neighbours.values()


async def test_a_secure_member_takes_no_open_call(club):
    alice = await club.create("Alice", password="tea")
    channel = channel_of(alice)
    line = await wire.connect("127.0.0.1", channel._port)
    with pytest.raises(handshake.BadPassword):
        request = handshake.LinkRequest(channel.room, channel._me)
        await handshake.dial(line, request, handshake.Credentials(b"e" * 32))
    line.close()


@pytest.mark.parametrize("way", ["resume", "join"])
async def test_a_saved_secure_game_is_never_handed_to_an_open_session(club, monkeypatch, way):
    alice, bob = await club.playing("gomoku", "tea")
    await advance(alice, bob)
    await asyncio.gather(alice.leave(), bob.leave())
    saved = next(e.saved for e in history.unfinished() if e.saved.player == "Alice")
    real, instance = connection.new_session_state, saved.copy.instance
    monkeypatch.setattr(
        connection, "new_session_state", lambda *a: replace(real(*a), instance=instance)
    )
    eve, lobby = await club.create("Eve", "gomoku"), await club.lobby("Alice")
    await listed(lobby, lambda listings: [one.secure for one in listings] == [False])
    if way == "resume":
        resumed = await lobby._connection.resume(saved, password="tea")
        assert channel_of(eve).room != resumed._channel.room and "Eve" not in resumed.view.members
    else:
        await in_step(await lobby.join(SESSION), eve)
    assert eve.view.state.placed == ()


@pytest.mark.parametrize(
    ("version", "advice"), [(3, "Update it on this computer"), (0, "updated there")]
)
@pytest.mark.parametrize("layer", ["protocol", "rules", "link"])
async def test_another_version_is_met_with_which_side_to_update(layer, version, advice):
    calls = []

    def greet(line):
        calls.append(line)
        line.write(framing.MAGIC + struct.pack(">HH", version, version))

    other = await wire.listen("127.0.0.1", 0, greet)
    claims = {"port": other.sockets[0].getsockname()[1]} | {layer: version}
    claims.pop("link", None)
    async with AsyncExitStack() as stack:
        stack.callback(other.close)
        lobby = await Club("p2p", stack).lobby("Alice")
        discovery_of(lobby).publish(beacon("a", **claims))
        with pytest.raises(qtgames.Refused, match=advice):
            await lobby.join(SESSION)
    for line in calls:
        line.close()
    await asyncio.sleep(0)


async def test_a_wrong_guess_at_one_member_is_charged_at_the_others(club):
    alice, bob = await club.playing("take4", "tea")
    counted, guesses = [], channel_of(bob).credentials.guesses
    guesses.adjust = lambda source, now_s, count: counted.append((source, count))
    channel = channel_of(alice)
    line = await wire.connect("127.0.0.1", channel._port)
    with pytest.raises(handshake.BadPassword):
        request = handshake.LinkRequest(channel.room, channel._me)
        await handshake.dial(line, request, handshake.Credentials(b"e" * 32, b"coffee"))
    line.close()
    await until(lambda: ("127.0.0.1", -1) in counted)


async def test_calling_a_member_who_went_back_to_the_lobby_costs_no_guess_and_stops(
    club, monkeypatch
):
    alice, bob = await club.playing("take4", "tea")
    guesses, spent, dial = channel_of(alice).credentials.guesses, [], handshake.dial
    monkeypatch.setattr(guesses, "adjust", lambda source, now_s, count: spent.append(count))
    monkeypatch.setattr(handshake, "dial", lambda *a: (spent.append(0), dial(*a))[1])
    await bob.leave()
    await until(lambda: spent)
    dialling, rounds_s, began_s = channel_of(alice)._dialling, [], time.monotonic()
    calls = dialling.calls
    monkeypatch.setattr(dialling, "calls", lambda *a, **k: rounds_s.append(a[2]) or calls(*a, **k))
    # She has had the chance of four more calls, and every wait between them has run out.
    await until(lambda: len(rounds_s) >= 4 and rounds_s[-1] > began_s + 2.2)
    await until(lambda: not dialling.under_way)
    assert sum(spent) == 0 and spent.count(0) <= 2
