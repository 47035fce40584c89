"""The owner at the server's window, and what the class sees of it."""

import socket

import pytest
from PySide6.QtCore import Qt

from qtgames.storage.settings import load_settings, update_settings
from tests.hosting.server.classroom import OWNER, Classroom
from tests.ports import tcp_port
from tests.ui.people import labels
from tests.ui.test_server import add, names, run_server, serving


@pytest.fixture
def teacher(people):
    update_settings(lambda settings: settings._replace(port=tcp_port()))
    teacher = people.start(OWNER)
    teacher.window = run_server(people, teacher)
    teacher.room = Classroom(teacher.window.server, people.stack)
    return teacher


def listed(tree):
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [tuple(filter(None, map(item.text, range(4)))) for item in items]


def choose(people, person, tree, name):
    *_, item = people.until(lambda: tree.findItems(name, Qt.MatchFlag.MatchExactly))
    tree.scrollToItem(item)
    person.click_row(tree, tree.indexOfTopLevelItem(item))


def open_settings(window):
    window.tabs.setCurrentIndex(window.tabs.count() - 1)


def test_the_owner_mutes_removes_and_lets_back_someone_from_the_list(people, teacher):
    window, tree = teacher.window, teacher.window.people.list
    bob = people.run(teacher.room.create("Bob"))
    expected = [
        (OWNER, "In the lobby", "127.0.0.1", "Owner"),
        ("Bob", "Playing in Friday", "127.0.0.1"),
    ]
    people.until(lambda: listed(tree) == expected)
    choose(people, teacher, tree, "Bob")
    teacher.press("Mute", window)
    people.until(lambda: listed(tree)[1][-1] == "Muted")
    teacher.press("Unmute", window)
    people.until(lambda: listed(tree) == expected)
    teacher.press("Remove", window)
    teacher.answer("Remove")
    people.until(lambda: bob.gone and listed(tree)[-1] == ("Bob", "127.0.0.1", "Removed"))
    choose(people, teacher, tree, "Bob")
    teacher.press("Let Back", window)
    people.until(lambda: not window.server.moderation.rules.removed)
    people.run(teacher.room.create("Bob"))


def test_everyone_at_one_computer_can_be_removed_at_once(people, teacher):
    bob = people.run(teacher.room.create("Bob"))
    alias = people.run(teacher.room.join("Rob", computer="Bob"))
    people.until(lambda: len(listed(teacher.window.people.list)) == 3)
    choose(people, teacher, teacher.window.people.list, "Rob")
    teacher.press("Remove", teacher.window)
    assert "Bob and Rob are using" in teacher.answer("Remove Everyone at That Computer")
    people.until(lambda: bob.gone and alias.gone)


def test_an_announcement_shows_in_a_lobby_and_at_a_table_whose_game_is_then_stopped(
    people, teacher
):
    window = teacher.window
    alice, _bob = people.seated("gomoku", "Alice", "Bob", address=window.header.address.text())
    carol = people.start("Carol")
    people.until(lambda: any("Ms Lee owns this server" in name for name in names(carol)))
    assert "no racks and no private chat" in alice.events
    teacher.type(window.announcement, "Five <b>minutes</b>")
    teacher.press("Announce", window)
    said = "Ms Lee announces: Five <b>minutes</b>"
    people.until(lambda: names(carol)[0] == said and alice.table.notices.banner.text.text() == said)
    choose(people, teacher, window.sessions.list, "Friday")
    teacher.press("Stop Game", window)
    teacher.answer("Stop")
    people.until(lambda: alice.view.over and "owner has stopped" in alice.events)


def test_the_owner_watches_a_secure_table_and_comes_back_to_a_seat_taken_there(people, teacher):
    window = teacher.window
    ann = people.run(teacher.room.create("Ann", "scrabble", secure="tea"))
    choose(people, teacher, window.sessions.list, "Friday")
    teacher.press("Watch", window)
    teacher.press("Join In", teacher.table)
    people.until(lambda: OWNER in ann.view.seats)
    people.run(ann.start())
    rack = people.until(lambda: teacher.view.rack)
    seat = teacher.table.local.first
    teacher.table.left.emit(True)
    people.until(lambda: ann.view.paused and seat.closed)
    teacher.press("Watch", window)
    people.until(lambda: teacher.view.rack == rack)


def test_the_owners_name_follows_the_lobby(people, teacher):
    teacher.type(teacher.lobby.player, "Mrs Lee")
    people.until(
        lambda: (
            listed(teacher.window.people.list)[:1]
            == [("Mrs Lee", "In the lobby", "127.0.0.1", "Owner")]
        )
    )


def test_the_window_lists_classic_callers_and_remembers_its_settings(people, teacher):
    window, port = teacher.window, tcp_port()
    open_settings(window)
    window.classic.ttt_port.setValue(port)
    for switch in (
        window.classic.ttt,
        window.rules.owner_only,
        window.rules.quiet,
        window.rules.password,
    ):
        switch.click()
    teacher.give_password("marmalade")
    people.until(lambda: window.server.moderation.asks_password)
    teacher.press("Stop Server", window)
    people.until(lambda: teacher.desktop.server_window is None)
    window = run_server(people, teacher)
    assert window.summary.text() == "Class password · Only you make sessions · Chat is muted"
    people.until(lambda: window.server.classic_ports == {"ttt": port})
    with socket.create_connection(("127.0.0.1", port)):
        people.until(lambda: "Classic tic-tac-toe" in str(listed(window.people.list)))


def test_a_nearby_server_asks_for_its_class_password_once(people, tmp_path):
    server = serving(people, tmp_path, announce=True, class_password="marmalade")
    room = Classroom(server, people.stack)
    people.run(room.create("Ann", password="marmalade"))
    alice = people.start("Alice")
    alice.select("Class password")
    assert "Friday" not in names(alice)
    alice.type(alice.lobby.password, "jam")
    alice.press("Join", alice.lobby)
    people.until(lambda: any("not the class" in str(labels(one)) for one in alice.open_dialogs()))
    alice.give_password("marmalade")
    people.until(lambda: "Friday" in names(alice))
    again = people.start("Alice")
    people.until(lambda: "Friday" in names(again))


@pytest.mark.parametrize("login", ["", "marmalade@"])
def test_adding_a_server_asks_for_its_class_password_and_does_not_store_it(people, tmp_path, login):
    where = f"127.0.0.1:{serving(people, tmp_path, class_password='marmalade').port}"
    alice = people.start("Alice")
    add(alice, login + where)
    if not login:
        people.until(lambda: any("asks for it" in str(labels(one)) for one in alice.open_dialogs()))
        alice.give_password("marmalade")
    people.until(lambda: load_settings().servers == [f"qtgames://{where}"])
    people.until(lambda: names(alice)[1:] == [where, "No sessions yet."])
