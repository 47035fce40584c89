"""Whole games of Scrabble at three windows, peer to peer and on a server."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from qtgames.games.scrabble.rules.tiles import worth
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.records import read_game
from tests.games.scrabble.stacked import stack_the_deal
from tests.ui.scrabble_players import Key, Player, gather, start

RACKS = ("AEIOUVV", "CATXQN?", "DOGSERI")


@pytest.fixture(params=["p2p", "server"])
def address(request, people, monkeypatch):
    stack_the_deal(monkeypatch, *RACKS)
    if request.param == "p2p":
        return "p2p"
    server = Server(ServerConfig(bind="127.0.0.1", port=0, announce=False))
    people.run(people.stack.enter_async_context(server))
    return f"127.0.0.1:{server.port}"


@pytest.fixture
def host_process(address):
    command = [sys.executable, "-m", "tests.ui.scrabble_host", address, *RACKS]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        yield process
        process.kill()


def in_step(people, players):
    people.until(lambda: all(one.state == players[0].state and not one.banner for one in players))


def mover(people, players):
    in_step(people, players)
    return next(one for one in players if one.view.turn == one.view.me)


def take_turn(people, players, *, dragging):
    player = mover(people, players)
    turns, draft = len(player.state.turns), player.best()
    if draft is None:
        player.pass_turn()
    elif dragging:
        player.drag_out(draft)
        player.press("Done", player.table)
    else:
        player.type_out(draft)
        player.keys(Key.Key_Return)
    people.until(lambda: all(len(one.state.turns) > turns for one in players))
    assert player.state.turns[turns].draft == (draft or {})


def held(players):
    return {one.view.me: "".join(sorted(one.rack)) for one in players}


def test_three_windows_finish_a_game_whatever_befalls_it(people, address, host_process, tmp_path):
    def printed():
        return people.run(asyncio.to_thread(host_process.stdout.readline)).strip()

    def join(name):
        player = Player(people, people.start(name, address, join="Friday"))
        people.until(lambda: name in player.view.seats)
        return player

    assert printed() == "ready"
    bob, carol = join("Bob"), join("Carol")
    racks = {"Alice": printed(), "Bob": "?ACNQTX", "Carol": "DEGIORS"}
    people.until(lambda: bob.view.turn == carol.view.turn == "Bob")

    # The host is killed, and comes back to the same rack. A draft outlasts it.
    bob.drag(bob.rack.index("X"), "h8")
    host_process.kill()
    people.until(lambda: bob.banner == carol.banner == "Waiting for Alice")
    alice = join("Alice")
    players = [alice, bob, carol]
    in_step(people, players)
    assert bob.draft == {"h8": "X"}

    # A rejected word.
    bob.drag(bob.rack.index("Q"), "i8")
    bob.press("Done", bob.table)
    people.until(lambda: bob.status == "XQ is not in the dictionary." and not bob.draft)
    assert (held(players), bob.view.turn) == (racks, "Bob")

    # A dragged play with a blank, and a typed one.
    bob.drag_out({"h8": "C", "i8": "A", "j8": "r", "k8": "T"})
    bob.press("Done", bob.table)
    people.until(lambda: carol.tiles("LATEST") == {"h8": "C", "i8": "A", "j8": "r", "k8": "T"})
    carol.play("l8", "ed")
    people.until(lambda: alice.view.scores == {"Alice": 0, "Bob": 10, "Carol": 9})

    # A pass, and a time-out.
    alice.pass_turn()
    people.until(lambda: all("Alice passed." in one.chat for one in players))
    assert alice.state.turns[-1].swapped == len(alice.rack) == 7
    host, racks = next(one for one in players if one.view.hosting), held(players)
    host.configure(turn_seconds=3)
    people.until(lambda: all(one.cards["Bob"].clocks for one in players))
    people.until(lambda: "Bob ran out of time." in host.chat)
    host.configure(turn_seconds=0)
    people.until(lambda: not any(card.clocks for one in players for card in one.cards.values()))
    assert held(players) == racks

    # Saved, played on, stopped and loaded.
    in_step(people, players)
    saved, path = host.view, tmp_path / "friday.qtgame"
    host.choose("Save Game", host.table)
    host.pick_file(path)
    people.until(lambda: list(tmp_path.glob("friday*")))
    (path,) = tmp_path.glob("friday*")
    assert read_game(path)[1].scores == (0, 10, 9)
    take_turn(people, players, dragging=False)
    host.choose("Stop Game", host.table)
    host.answer("Stop")
    host.choose("Load Game", host.table)
    host.pick_file(path)
    people.until(lambda: all(one.state.number > saved.state.number for one in players))
    assert all(f"{host.view.me} loaded a saved game." in one.chat for one in players)
    assert held(players) == racks
    assert {(one.view.board, one.view.turn) for one in players} == {(saved.board, saved.turn)}

    while not alice.view.over:
        take_turn(people, players, dragging=len(alice.state.turns) % 2 == 0)
    in_step(people, players)
    for one in players:
        people.until(one.table.ending.isVisible)
        for name in one.view.winners:
            best = max(one.view.scores.values())
            assert one.cards[name].spoken.startswith(f"{name}, {best}, winner")
            assert f"{name}\xa0{best}" in one.table.ending.scores.text()
        if tiles := one.view.rack:
            rows = [line[1:] for line in one.table.moves.lines]
            assert (one.view.me, f"left with {tiles}", -worth(tiles, ENGLISH.values)) in rows
    assert alice.view.winners and alice.state.leftovers

    guest = next(one for one in players if one is not host)
    assert not guest.command("Clear Board", guest.table).isEnabled()
    host.press("Clear Board", host.table)
    people.until(lambda: not guest.tiles("PLAIN") and not guest.rack)


def test_everyone_quits_and_continues_from_the_lobby_with_the_same_racks(people, address):
    players = start(people, gather(people, "Alice", "Bob", "Carol", address=address))
    for _turn in range(4):
        take_turn(people, players, dragging=False)
    racks, board = held(players), players[0].view.board
    for one in players:
        one.quit()

    players = [Player(people, people.start(name)) for name in ("Carol", "Alice", "Bob")]
    for one in players:
        people.until(lambda one=one: ("Continue",) in one.rows())
        one.select("Friday")
        one.press("Join")
        assert one.view.board == board
    assert mover(people, players).view.me == "Bob"
    assert held(players) == racks
    take_turn(people, players, dragging=True)
