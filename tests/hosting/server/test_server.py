"""Running a server: from the command line, and as a window would."""

import json
import re
import sys
from ipaddress import IPv4Interface

import pytest

import qtgames
from qtgames.client.connection import LobbyConnection
from qtgames.hosting.server import advertising
from qtgames.net import adapters, wire
from qtgames.storage import history
from tests.contract.club import SESSION, advance
from tests.contract.moves import GAMES
from tests.hosting.server.callers import club_at, server_in, venue_at
from tests.hosting.server.serving import Served, run
from tests.waiting import until, view_where

WITHOUT_QT = (
    "import sys; sys.modules.update(PySide6=None, shiboken6=None, qasync=None);"
    "from qtgames.cli import main; sys.exit(main())"
)


async def test_serve_referees_every_game_with_no_qt_and_prints_each_port(tmp_path):
    classic = ("--ttt-port", "0", "--gomoku-port", "0", "--spar", "first")
    served = Served(tmp_path, *classic, command=(sys.executable, "-c", WITHOUT_QT))
    async with served, club_at(served.address) as club:
        assert f"{served.address}  works only on this computer" in served.printed
        for scheme in ("ttt", "gomoku"):
            port = re.search(rf"{scheme}://127\.0\.0\.1:(\d+)", served.printed)[1]
            (await wire.connect("127.0.0.1", int(port))).close()
        lobby = await club.lobby("Alice")
        for game in GAMES:
            await lobby.create(game, game=game)
        for where in (served.address, "p2p"):
            found = json.loads((await run("list", where, "--json")).stdout)
            assert [one["name"] for one in found] == sorted(GAMES)
        assert await served.stop() == 0
    assert served.log.read_text() == ""


async def test_a_server_that_cannot_start_says_why_and_holds_nothing(tmp_path):
    (tmp_path / "file").touch()
    async with server_in(tmp_path / "first") as first:
        for change, cause in (
            ({"port": first.port}, f"Port {first.port} is in use"),
            ({"ttt_port": first.port}, str(first.port)),
            ({"bind": "no such host"}, "no such host"),
            ({"data": tmp_path / "file"}, "Cannot use the folder"),
        ):
            with pytest.raises(qtgames.Error, match=cause):
                await server_in(tmp_path, **change).start()
    async with server_in(tmp_path) as server:
        assert server.bind == "127.0.0.1"


@pytest.mark.parametrize(
    "call", [("serve", "--port", "65536"), ("serve", "--spar", "third"), ("forget", "p2p")]
)
async def test_a_wrong_call_has_status_2(call):
    result = await run(*call)
    assert (result.returncode, "--help" in result.stderr) == (2, True)


def test_each_address_says_how_far_it_works(monkeypatch):
    own = [IPv4Interface(text) for text in ("127.0.0.1/8", "192.168.1.5/24", "10.0.0.9/8")]
    monkeypatch.setattr(
        adapters.interfaces, "named_interfaces", lambda: [("eth", o) for o in own[1:]]
    )
    monkeypatch.setattr(adapters, "_is_up", lambda interface: interface != own[2])
    (only,) = advertising.advertised_addresses("0.0.0.0", 24442)
    assert (only.address, only.note) == ("192.168.1.5:24442", "works only on this network")
    assert advertising.scope_of("8.8.8.8") is advertising.Scope.ANYWHERE


async def test_the_operator_sees_watches_and_closes_a_session(tmp_path):
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        counts = server.changes.values(lambda: server.playing)
        assert await anext(counts) == 0
        alice, bob = await club.playing("gomoku")
        assert await anext(counts) == 2
        await counts.aclose()
        async with LobbyConnection(server.own_address, server.transport()) as connection:
            await connection.join(server.sessions()[0], "Operator", password="", watch=True)
        server.close_session(SESSION)
        for session in (alice, bob):
            with pytest.raises(qtgames.Refused, match="closed this session"):
                await view_where(session, lambda view: False)
        assert (server.sessions(), server.playing) == ((), 0)
    async with server_in(tmp_path) as server:
        assert server.sessions() == ()


async def test_reconnecting_does_not_undo_a_closing(tmp_path):
    async with server_in(tmp_path) as server, club_at(server.own_address) as club:
        alice, _bob = await club.playing("gomoku")
        alice._membership._channel._link.close()
        server.close_session(SESSION)
        with pytest.raises(qtgames.Refused, match="closed this session"):
            await view_where(alice, lambda view: False)
        assert server.sessions() == ()


async def test_players_reopen_a_game_that_the_server_has_lost(tmp_path):
    async with server_in(tmp_path / "old") as server, club_at(server.own_address) as club:
        alice, bob = await club.playing("scrabble", "tea")
        await advance(alice, bob, moves=2)
    saves = {entry.saved.player: entry.saved for entry in history.unfinished()}
    async with server_in(tmp_path / "new") as server, venue_at(server.own_address) as connection:
        again = [await connection.resume(saves[name], password="tea") for name in ("Bob", "Alice")]
        await until(lambda: not any(one.view.paused for one in again))
        for now, was in zip(again, (bob.view, alice.view), strict=True):
            assert (now.view.board, now.view.rack) == (was.board, was.rack)


async def test_the_classic_protocols_can_be_switched_while_it_runs(tmp_path):
    async with server_in(tmp_path) as server:
        await server.serve_ttt(0)
        await server.serve_gomoku(0)
        port = server.classic_ports["ttt"]
        await server.serve_ttt(None)
        assert list(server.classic_ports) == ["gomoku"]
        with pytest.raises(ConnectionRefusedError):
            await wire.connect("127.0.0.1", port)
