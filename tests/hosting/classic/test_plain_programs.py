"""Programs as students write them from the protocols' descriptions: blocking, with no buffer."""

import asyncio
import socket

import pytest

import qtgames
from qtgames.hosting.classic.listeners import serve_gomoku, serve_ttt
from qtgames.transports.classic import line_writer, ttt
from tests.transports.classic.peers import HOST, lab, play
from tests.waiting import PATIENCE_S, until

__all__ = ["lab"]


def call(port):
    return socket.create_connection((HOST, int(port)), PATIENCE_S)


def listen():
    door = socket.create_server((HOST, 0))
    door.settimeout(PATIENCE_S)
    return door, door.getsockname()[1]


def exactly(link, count):
    data = b""
    while len(data) < count and (more := link.recv(count - len(data))):
        data += more
    return data


def one_or_ten(link):
    first = exactly(link, 1)
    return first + exactly(link, 9) if first == b"B" else first


async def test_a_caller_who_sends_no_line_end_can_read_exactly_1_or_10_bytes(lab):
    def program(port):
        with call(port) as link:
            heard = [link.recv(100)]
            for message in (b"BX--------", b"BXX--O----", b"Q"):
                link.sendall(message)
                heard.append(one_or_ten(link))
            return [*heard, link.recv(100)]

    heard = await asyncio.to_thread(program, (await lab.serve(serve_ttt)).port)
    assert heard == [b"TTT V0.1\n", b"BX---O----", b"BXXO-O----", b"Q", b""]


async def test_a_caller_whose_line_end_comes_late_still_gets_whole_lines(lab):
    def program(port):
        with call(port) as link:
            link.recv(100)
            link.sendall(b"BX--------")
            first = exactly(link, 10)
            link.sendall(b"\r\n")
            first += exactly(link, 1)
            link.sendall(b"BXX--O----")
            return first, link.recv(100)

    heard = await asyncio.to_thread(program, (await lab.serve(serve_ttt)).port)
    assert heard == (b"BX---O----\n", b"BXXO-O----\n")


@pytest.mark.parametrize(
    ("banner", "query", "end"),
    [
        (b"TTT V0.1", "", b""),
        (b"TTT V0.1\n", "", b"\n"),
        (b"TTT V0.1\n", "?newline=no", b""),
        (b"TTT V0.1", "?newline=YES", b"\n"),
    ],
)
async def test_our_client_ends_lines_as_the_server_does_or_as_the_address_says(
    lab, banner, query, end
):
    def program():
        with door, door.accept()[0] as link:
            link.sendall(banner)
            heard = exactly(link, 10 + len(end))
            link.sendall(b"BX---O----")
            heard += exactly(link, 10 + len(end))
            link.sendall(b"Q")
            return heard + link.recv(100)

    door, port = listen()
    serving = asyncio.create_task(asyncio.to_thread(program))
    alice = await lab.join(f"ttt://{HOST}:{port}{query}")
    await play(alice, "a1")
    await play(alice, "b1")
    assert await serving == b"BX--------" + end + b"BXX--O----" + end


async def test_a_server_that_may_be_waiting_for_a_line_end_is_explained(lab, monkeypatch):
    monkeypatch.setattr(ttt, "SILENCE_S", 0.01)
    alice = await lab.join(f"ttt://{HOST}:{(await lab.door('TTT V0.1')).port}")
    await play(alice, "a1")
    await until(lambda: "?newline=yes" in alice.traffic[-1].text)
    with pytest.raises(qtgames.Refused, match="newline=yes or no"):
        await lab.join(f"ttt://{HOST}?newline=maybe")


async def test_a_player_2_gets_one_message_from_each_read(lab):
    def program(port):
        with call(port) as link:
            link.sendall(b"gomoku\n")
            role, (_host, port, game_id) = link.recv(100), link.recv(100).split()
        with call(port) as link:
            link.sendall(game_id + b"\n")
            return role, link.recv(100)

    port = (await lab.serve(serve_gomoku, spar="first")).port
    for _call in range(5):
        assert await asyncio.to_thread(program, port) == (b"client\n", b"ready\n")


async def test_a_player_1_gets_one_message_from_each_read(lab):
    def program():
        with matchmaker, player_1:
            with matchmaker.accept()[0] as link:
                heard = [link.recv(100)]
                link.sendall(f"client\n{HOST} {own_port} 7\n".encode())
            with player_1.accept()[0] as link:
                heard.append(link.recv(100))
                link.sendall(b"ready\n")
                return [*heard, link.recv(100), link.recv(100)]

    (matchmaker, port), (player_1, own_port) = listen(), listen()
    serving = asyncio.create_task(asyncio.to_thread(program))
    await play(await lab.join(f"gomoku://{HOST}:{port}"), "b1")
    assert await serving == [b"gomoku\n", b"7\n", b"15\n", b"0 1\n"]


async def test_the_address_waits_for_the_end_of_a_slow_greeting(lab, monkeypatch):
    monkeypatch.setattr(line_writer, "GREETING_S", PATIENCE_S)
    listener = await lab.serve(serve_gomoku, spar="first")
    with call(listener.port) as slow:
        slow.sendall(b"gomo")
        prompt = await lab.call(listener.port)
        assert await prompt.ask("gomoku") == "client" and await prompt.line()
        assert slow.recv(100) == b"client\n"
        slow.sendall(b"ku\n")
        assert len((await asyncio.to_thread(slow.recv, 100)).split()) == 3


async def test_a_caller_who_has_finished_sending_is_still_told_all(lab):
    def program(port):
        with call(port) as link:
            link.sendall(b"gomoku\n")
            link.shutdown(socket.SHUT_WR)
            return exactly(link, 100).split()[:2]

    port = (await lab.serve(serve_gomoku, spar="first")).port
    assert await asyncio.to_thread(program, port) == [b"client", HOST.encode()]


async def test_the_listener_tells_who_is_calling_and_how_their_games_stand(lab):
    listener, changes = await lab.serve(serve_ttt), []
    listener.on_change = lambda: changes.append(len(listener.present))
    program = await lab.call(listener.port)
    await program.expect("TTT V0.1")
    (caller,) = listener.present
    assert (caller.source, caller.status, caller.copy) == (HOST, "No game has begun", None)
    await program.ask("BX--------")
    assert caller.status == f"{HOST} to move"
    assert caller.game.board(caller.copy.state) == ("X..", ".O.", "...")
    program.close()
    await until(lambda: changes[-1] == 0)

    matchmaker = await lab.serve(serve_gomoku)
    (await lab.call(matchmaker.port)).send("gomoku\n4000 7\n")
    await until(
        lambda: [c.status for c in matchmaker.present] == ["Player 1, waiting for Player 2"]
    )
