"""Games go on through lost messages, dead nodes, delay and stalls."""

import asyncio
import socket

import nats
import pytest

import qtgames
from qtgames.client.connection import LobbyConnection
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.transports.address import parse_address
from qtgames.transports.nats.carrier import room_subject
from qtgames.transports.nats.connection import Connection
from qtgames.transports.nats.wire import DATA, HEADER
from tests.contract.club import SESSION, Club, advance
from tests.transports.nats.brokers import NatsServer, cluster, new_room, shared
from tests.transports.nats.players import insist, seated
from tests.transports.nats.proxy import Proxy
from tests.waiting import PATIENCE_S, in_step, listed, until

DELAY_S = 0.15
STALL_S = 5


async def test_a_lost_message_ends_its_link_and_the_move_arrives_on_the_next(stack, monkeypatch):
    room = new_room()
    alice, bob = await seated(stack, room, room, "gomoku")
    publish, lost, streams = Connection.publish, [], set()

    async def lossy(connection, subject, payload):
        if payload[:1] == DATA:
            streams.add(subject.rpartition(".")[2][:-1])
            if not lost and len(payload) > HEADER.size + 40:
                return lost.append(payload)
        return await publish(connection, subject, payload)

    monkeypatch.setattr(Connection, "publish", lossy)
    await insist(alice, "h8")
    await insist(bob, "h9")
    await until(lambda: alice.view.board == bob.view.board)
    assert "".join(alice.view.board).replace(".", "") == "XO"
    assert lost
    assert len(streams) > 1


async def test_a_player_who_is_cut_off_as_a_slow_consumer_comes_back_and_misses_no_move(stack):
    server = stack.enter_context(NatsServer("max_payload: 64KB\nmax_pending: 256KB"))
    proxy = await stack.enter_async_context(Proxy(server.port))
    alice, bob = await seated(stack, server.address, f"nats://127.0.0.1:{proxy.port}", "gomoku")
    flood = await stack.enter_async_context(await nats.connect(server.address))
    await insist(alice, "a1")
    await insist(bob, "a2")
    with proxy.not_reading():
        async with asyncio.timeout(PATIENCE_S):
            while not server.figures()["slow_consumers"]:
                await flood.publish(f"{room_subject('')}.all.noise", bytes(60_000))
                await flood.flush()
    await insist(alice, "b1")
    await insist(bob, "b2")
    await until(lambda: alice.view.board == bob.view.board)
    assert [row[:3] for row in bob.view.board[:2]] == ["XX.", "OO."]


@pytest.mark.parametrize("killed", [0, 1])
async def test_killing_a_players_node_loses_no_move(stack, killed):
    nodes = stack.enter_context(cluster())
    alice, bob = await seated(stack, nodes[0].address, nodes[1].address, "gomoku")
    await insist(alice, "a1")
    await insist(bob, "a2")
    await in_step(alice, bob)
    nodes[killed].kill()
    for session, move in ((alice, "b1"), (bob, "b2"), (alice, "c1")):
        await insist(session, move)
    await until(lambda: alice.view.board == bob.view.board)
    assert [row[:4] for row in bob.view.board[:2]] == ["XXX.", "OO.."]


async def test_a_node_that_falls_silent_is_left_for_another(stack, monkeypatch):
    monkeypatch.setattr("qtgames.transports.nats.broker._QUIET_S", 0.2)
    monkeypatch.setattr("qtgames.transports.nats.broker._SILENCE_S", 1.0)
    nodes = stack.enter_context(cluster(2))
    proxy = await stack.enter_async_context(Proxy(nodes[0].port))
    alice, bob = await seated(stack, f"nats://127.0.0.1:{proxy.port}", nodes[1].address, "gomoku")
    proxy.stall(10 * PATIENCE_S)
    await insist(alice, "a1")
    await insist(bob, "a2")
    await until(lambda: alice.view.board[1][0] == "O")


async def test_a_lobby_says_when_the_server_is_gone_and_the_game_resumes_when_it_is_back(stack):
    with NatsServer() as server:
        alice, bob = await seated(stack, server.address, server.address, "gomoku")
        connection = await stack.enter_async_context(LobbyConnection(parse_address(server.address)))
        troubles = connection.transport.troubles()
        assert await anext(troubles) == ""
        await advance(alice, bob)
    assert await anext(troubles) == f"No NATS server is running at 127.0.0.1:{server.port}."
    with pytest.raises(qtgames.Unreachable, match="No NATS server"):
        await connection.sessions()
    with NatsServer(port=server.port):
        assert await anext(troubles) == ""
        await insist(bob, "h8")
        await until(lambda: alice.view.board == bob.view.board)
    assert "".join(alice.view.board).replace(".", "") == "XO"


async def test_an_advertised_node_that_is_out_of_bounds_is_neither_looked_up_nor_dialled(
    stack, monkeypatch
):
    hosts, really_open = [], asyncio.open_connection

    async def open_connection(host, port, **more):
        hosts.append(host)
        if host != "127.0.0.1":
            raise OSError("not on this computer")
        return await really_open(host, port, **more)

    monkeypatch.setattr(asyncio, "open_connection", open_connection)
    monkeypatch.setattr(socket, "getaddrinfo", only_loopback(socket.getaddrinfo, hosts))
    for far in ("node.invalid", "192.0.2.1"):
        with cluster(2, f'client_advertise: "{far}:4222"') as nodes:
            connection = await stack.enter_async_context(
                LobbyConnection(parse_address(nodes[0].address))
            )
            assert far in [
                node.host for node in connection.transport._broker._connection.advertised
            ]
            nodes[0].kill()
            async for trouble in connection.transport.troubles():
                if trouble:
                    break
    assert set(hosts) == {"127.0.0.1"}


def only_loopback(getaddrinfo, hosts):
    def look_up(host, *arguments, **more):
        hosts.append(host)
        if host != "127.0.0.1":
            raise socket.gaierror("not on this computer")
        return getaddrinfo(host, *arguments, **more)

    return look_up


@pytest.mark.parametrize(("host_far", "lobby_far"), [(False, True), (True, False), (True, True)])
async def test_a_new_lobby_lists_a_session_whichever_of_them_is_far_away(
    stack, host_far, lobby_far
):
    near = new_room()
    proxy = await stack.enter_async_context(Proxy(shared().port, DELAY_S))
    far = near.replace(str(shared().port), str(proxy.port), 1)
    async with qtgames.connect(near, name="Carol") as witness:
        assert await witness.sessions() == []
        await Club(far if host_far else near, stack).create("Alice")
        await listed(witness, len)  # The first beacon is past, so the next lobby has to ask.
    lobby = await Club(far if lobby_far else near, stack).lobby("Bob")
    assert [listing.name for listing in await lobby.sessions()] == [SESSION]


@pytest.mark.parametrize("scheme", ["nats", "qtgames"])
async def test_a_game_finishes_through_delay_and_five_second_stalls(stack, scheme, tmp_path):
    if scheme == "nats":
        port = stack.enter_context(NatsServer()).port
    else:
        server = await stack.enter_async_context(Server(ServerConfig(port=0, data=tmp_path)))
        port = server.own_address.port
    proxies = [await stack.enter_async_context(Proxy(port, DELAY_S)) for _ in range(2)]
    players = await seated(stack, *(f"{scheme}://127.0.0.1:{p.port}" for p in proxies), "tictactoe")
    stalls = {1: proxies, 3: proxies[1:]}
    for number, move in enumerate(["a1", "a2", "b1", "b2", "c1"]):
        player = players[number % 2]
        await until(lambda player=player: player.view.turn == player.view.me)
        for proxy in stalls.get(number, ()):
            proxy.stall(STALL_S)
        await insist(player, move)
    await until(lambda: all(player.view.over for player in players))
    assert {(player.view.winner, player.view.board) for player in players} == {
        ("Alice", ("XXX", "OO.", "..."))
    }
