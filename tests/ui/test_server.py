"""Servers in the lobby, the server's own window, and the classic protocols in windows."""

import socket

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit, QPushButton, QSpinBox

from qtgames.hosting.classic.listeners import serve_gomoku, serve_ttt
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.settings import load_settings, update_settings
from tests.contract.moves import legal_move
from tests.ports import tcp_port
from tests.ui.people import labels
from tests.ui.test_duel_table import OPENER_WINS, play


def serving(people, folder, **config):
    server = Server(ServerConfig(**{"port": 0, "data": folder, "announce": False, **config}))
    return people.run(people.stack.enter_async_context(server))


def add(person, text):
    person.press("Add")
    person.type(person.dialog().findChild(QLineEdit), text)
    person.press("OK")


def names(person):
    return [row[0] for row in person.rows()]


def test_one_lobby_lists_nearby_and_remembered_sessions_and_plays_either(people, tmp_path):
    where = f"127.0.0.1:{serving(people, tmp_path).port}"
    people.run(people.script("Bob").create("Near"))
    people.run(people.script("Carol", where).create("Far"))
    first = people.start("Alice")
    add(first, where)
    people.until(lambda: load_settings().servers)
    update_settings(lambda settings: settings._replace(name="Alice"))
    alice = people.start(None, None)
    people.until(lambda: names(alice) == ["Nearby", "Near", where, "Far"])
    for session, host in (("Far", "Carol"), ("Near", "Bob")):
        alice.select(session)
        alice.press("Join", alice.lobby)
        alice.click_square("a1")
        people.until(lambda: alice.status == "Alice moved")
        assert alice.view.host == host
        alice.choose("Back to Lobby", alice.table)
        people.until(lambda: not alice.desktop.tables)


def test_a_remembered_server_that_is_down_says_so_and_can_be_forgotten(people):
    where = f"127.0.0.1:{tcp_port()}"
    update_settings(lambda settings: settings._replace(name="Alice", servers=[where]))
    alice = people.start(None, None)
    people.until(lambda: any(where in row and row != where for row in names(alice)))
    tree = alice.lobby.sessions
    tree.customContextMenuRequested.emit(tree.visualItemRect(tree.topLevelItem(1)).center())
    alice.choose("Forget This Server", alice.lobby)
    people.until(lambda: names(alice) == ["Nearby"])
    assert load_settings().servers == []


def test_connecting_to_a_silent_host_counts_down_and_can_be_cancelled(people):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        alice = people.start("Alice")
        add(alice, f"127.0.0.1:{silent.getsockname()[1]}")
        people.until(
            lambda: any("Giving up in" in " ".join(labels(d)) for d in alice.open_dialogs())
        )
        alice.press("Cancel", alice.dialog())
        people.until(lambda: not alice.open_dialogs())
    assert load_settings().servers == []


def test_a_changed_key_stops_with_a_warning_and_can_be_accepted(people, tmp_path):
    old = serving(people, tmp_path / "old")
    where = f"127.0.0.1:{old.port}"
    people.script("Alice", where)
    people.run(old.stop())
    serving(people, tmp_path / "new", port=old.port)
    alice = people.start("Alice")
    add(alice, where)
    assert "key" in alice.answer("Cancel")
    assert where not in names(alice)
    add(alice, where)
    alice.answer("Trust the New Key")
    people.until(lambda: where in names(alice))


def run_server(people, person):
    person.press("Run server", person.lobby)
    return people.until(lambda: person.desktop.server_window)


def test_stopping_the_apps_server_warns_and_tells_and_running_it_again_restores(people):
    port = tcp_port()
    update_settings(lambda settings: settings._replace(port=port))
    teacher = people.start("Teacher")
    window = run_server(people, teacher)
    assert window.header.address.text() == f"127.0.0.1:{port}"
    alice, bob = people.seated("tictactoe", "Alice", "Bob", address=window.header.address.text())
    play(people, (alice, bob), ["a1", "a2"])
    teacher.press("Stop Server", window)
    assert teacher.answer("Stop").startswith("2 people are playing")
    people.until(lambda: "stopped" in alice.banner and teacher.desktop.server_window is None)
    run_server(people, teacher)
    people.until(lambda: not alice.banner and not bob.banner)
    play(people, (alice, bob), OPENER_WINS["tictactoe"][2:])
    assert bob.status == "Alice wins!"


def test_the_apps_server_shows_its_key_so_that_a_warned_player_can_check_it(people):
    update_settings(lambda settings: settings._replace(port=tcp_port()))
    window = run_server(people, people.start("Teacher"))
    window.tabs.setCurrentIndex(window.tabs.count() - 1)
    assert len(window.server.key) == 32
    assert f"Its key is {window.server.key}." in labels(window)


def test_an_announced_servers_session_is_listed_and_its_operator_can_watch_and_close_it(people):
    update_settings(lambda settings: settings._replace(port=tcp_port()))
    teacher = people.start("Teacher")
    window = run_server(people, teacher)
    alice = people.start("Alice")
    server = f"{window.header.address.text()} (nearby)"
    people.until(lambda: server in names(alice))
    alice.lobby.form.where.setCurrentText(server)
    alice.type(alice.lobby.form.session_name, "Friday")
    alice.press("New")
    window.sessions.list.setCurrentItem(people.until(lambda: window.sessions.list.topLevelItem(0)))
    teacher.press("Watch", window)
    people.until(lambda: alice.view.members == ("Alice", "Teacher"))
    assert alice.view.seats == ("Alice",)
    teacher.press("Close", window)
    teacher.answer("Close")
    people.until(lambda: "closed" in alice.banner)


def listener(people, starting):
    started = people.run(starting)
    people.stack.push_async_callback(started.aclose)
    return started


def test_classic_tic_tac_toe_shows_traffic_disables_chat_and_offers_the_three_choices(people):
    port = listener(people, serve_ttt("127.0.0.1", 0)).port
    alice = people.start("Alice", f"ttt://127.0.0.1:{port}")
    people.until(lambda: alice.view.turn == "Alice")
    alice.click_square("a1")
    people.until(lambda: len(alice.view.state.placed) == 2)
    assert "→ BX--------" in alice.table.traffic.toPlainText()
    width = alice.table.traffic.fontMetrics().horizontalAdvance
    assert width("---------") == width("XOXOXOXOX")
    assert not alice.table.chat.entry.isEnabled()
    assert not alice.command("Take Back", alice.table).isEnabled()
    assert alice.command("Resign", alice.table).isEnabled()
    while not alice.view.over:
        placed = len(alice.view.state.placed)
        alice.click_square(legal_move(alice.view))
        people.until(lambda n=placed: alice.view.over or len(alice.view.state.placed) == n + 2)
    banner = alice.table.banner
    offers = people.until(
        lambda: [one.text() for one in banner.findChildren(QPushButton) if one.isVisible()]
    )
    assert offers == ["Go first", "Let the other side go first", "Quit"]
    alice.press("Quit", banner)
    people.until(alice.running.done)


def test_file_connect_plays_classic_gomoku_at_player_twos_size_and_disconnect_confirms(people):
    port = listener(people, serve_gomoku("127.0.0.1", 0, spar=None)).port
    alice = people.start("Alice", f"gomoku://127.0.0.1:{port}")
    people.until(lambda: "server" in alice.table.traffic.toPlainText())
    bob = people.start("Bob")
    bob.choose("Connect", bob.lobby)
    dialog = bob.dialog()
    dialog.findChild(QComboBox).setCurrentText("Classic Gomoku matchmaker")
    bob.type(dialog.findChild(QLineEdit, "host"), "127.0.0.1")
    dialog.findChild(QSpinBox, "port").setValue(port)
    dialog.findChild(QSpinBox, "size").setValue(13)
    bob.press("OK")
    people.until(lambda: bob.view.turn == "Bob" and len(alice.view.board) == 13)
    play(people, (bob, alice), OPENER_WINS["gomoku"])
    bob.press("Continue", bob.table)
    people.until(lambda: alice.view.turn == "Alice")
    assert bob.view.scores["Bob"] == 1
    alice.choose("Disconnect", alice.table)
    alice.answer("Disconnect")
    people.until(lambda: alice.lobby.isVisible() and "ended" in bob.banner)


@pytest.mark.parametrize("switch", ["Tic-tac-toe server", "Play Callers Myself"])
def test_classic_tic_tac_toe_can_be_hosted_from_the_servers_window(people, switch):
    update_settings(lambda settings: settings._replace(port=tcp_port()))
    teacher = people.start("Teacher")
    window, port = run_server(people, teacher), tcp_port()
    window.tabs.setCurrentIndex(window.tabs.count() - 1)
    window.classic.ttt_port.setValue(port)
    teacher.press(switch, window)
    people.until(lambda: window.server.classic_ports or teacher.desktop.tables)
    alice = people.start("Alice", f"ttt://127.0.0.1:{port}")
    people.until(lambda: alice.view.turn == "Alice")
    alice.click_square("a1")
    if teacher.desktop.tables:
        people.until(lambda: teacher.view.turn == "Teacher")
        teacher.click_square("b2")
    people.until(lambda: alice.view.last_move == "b2")
