"""NATS addresses in the lobby, and logins that are used but never shown."""

import logging
import stat
import sys

import pytest
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from qtgames.storage.settings import load_settings, update_settings
from tests.processes import WINE
from tests.transports.nats.brokers import NatsServer
from tests.ui.people import labels
from tests.ui.test_server import add, names

SECRET = "s3cret"

needs_refusals = pytest.mark.skipif(WINE, reason="Wine does not tell Qt of a refused connection")


@pytest.fixture
def broker(people):
    update_settings(lambda settings: settings._replace(name="Alice"))
    return people.stack.enter_context(NatsServer(f'authorization {{ token: "{SECRET}" }}'))


def room(broker, login=""):
    return f"nats://{login}{'@' if login else ''}127.0.0.1:{broker.port}/club"


def shown(person):
    """Everything that can be read in any window, under the pointer or by a screen reader."""
    texts = [repr(person.rows()), QGuiApplication.clipboard().text()]
    for widget in QApplication.allWidgets():
        if widget.isVisible():
            texts += [widget.windowTitle(), widget.toolTip(), *labels(widget)]
            texts += [widget.accessibleName(), widget.accessibleDescription()]
            if isinstance(widget, QComboBox):
                texts += map(widget.itemText, range(widget.count()))
            elif isinstance(widget, QLineEdit):
                texts.append(widget.displayText())
    return "\n".join(texts)


def paste(person, text):
    QGuiApplication.clipboard().setText(text)
    keys = QKeySequence(QKeySequence.StandardKey.Paste)
    next(one for one in person.lobby.actions() if one.shortcut() == keys).trigger()


def test_a_login_is_kept_in_the_private_settings_alone_and_serves_to_continue(
    people, broker, home, caplog
):
    caplog.set_level(logging.DEBUG)
    bob = people.run(people.script("Bob", room(broker, SECRET)).create("Friday", game="gomoku"))
    alice = people.start("Alice")
    add(alice, room(broker, SECRET))
    alice.select("Friday")
    seen = shown(alice)
    alice.press("Join", alice.lobby)
    people.until(lambda: bob.view.turn == "Bob")
    people.run(bob.play("h8"))
    people.until(lambda: "X" in "".join(alice.view.board))
    alice.choose("Copy Invitation", alice.table)
    people.until(lambda: QGuiApplication.clipboard().text() == f"{room(broker)}#Friday")
    seen += shown(alice)
    alice.quit()
    people.run(bob.leave())

    again = people.start("Alice", None)
    people.until(lambda: "Continue" in names(again))
    seen += shown(again)
    again.select("Friday")
    again.press("Join", again.lobby)
    assert again.view.board == bob.view.board
    assert room(broker) in seen
    assert SECRET not in seen + shown(again) + caplog.text
    holders = [p for p in home.rglob("*") if p.is_file() and SECRET.encode() in p.read_bytes()]
    assert holders == [home / "settings.json"]
    assert sys.platform == "win32" or stat.S_IMODE(holders[0].stat().st_mode) == 0o600


@pytest.mark.parametrize("way", ["pasted", "added", "command line"])
def test_an_invitation_uses_the_login_that_was_added_for_its_server(people, broker, way):
    people.run(people.script("Bob", room(broker, SECRET)).create("Friday"))
    known = room(broker, SECRET).replace("/club", "/another")
    update_settings(lambda settings: settings._replace(servers=[known]))
    invitation = f"{room(broker)}#Friday"
    alice = people.start("Alice", invitation if way == "command line" else None)
    if way != "command line":
        (paste if way == "pasted" else add)(alice, invitation)
    people.until(lambda: alice.desktop.tables)
    assert set(alice.view.members) == {"Alice", "Bob"}


def test_an_invitation_that_lacked_a_login_works_once_the_server_has_been_added(people, broker):
    people.run(people.script("Bob", room(broker, SECRET)).create("Friday"))
    alice = people.start("Alice", None)
    add(alice, f"{room(broker)}#Friday")
    assert "needs a login" in alice.answer("OK")
    add(alice, room(broker, SECRET).replace("/club", "/another"))
    people.until(lambda: load_settings().servers)
    paste(alice, f"{room(broker)}#Friday")
    people.until(lambda: alice.desktop.tables)
    assert set(alice.view.members) == {"Alice", "Bob"}


def test_a_corrected_login_replaces_the_old_one(people, broker):
    people.run(people.script("Bob", room(broker, SECRET)).create("Friday"))
    update_settings(lambda settings: settings._replace(servers=[room(broker, "stale")]))
    alice = people.start("Alice", None)
    people.until(lambda: any("did not accept" in name for name in names(alice)))
    add(alice, room(broker, "mistyped"))
    assert "did not accept" in alice.answer("OK")
    add(alice, room(broker, SECRET))
    people.until(lambda: names(alice) == ["Nearby", room(broker), "Friday"])
    assert load_settings().servers == [room(broker, SECRET)]
    paste(alice, f"{room(broker)}#Friday")
    people.until(lambda: set(alice.view.members) == {"Alice", "Bob"})


@needs_refusals
def test_the_heading_says_when_the_server_goes_and_recovers_when_it_is_back(people, broker):
    alice = people.start("Alice", room(broker, SECRET))
    people.until(lambda: names(alice) == [room(broker), "No sessions yet."])
    broker.kill()
    gone = f"No NATS server is running at 127.0.0.1:{broker.port}."
    people.until(lambda: names(alice) == [room(broker), gone])
    assert SECRET not in shown(alice)
    people.stack.enter_context(NatsServer(port=broker.port))
    people.until(lambda: names(alice) == [room(broker), "No sessions yet."])


@needs_refusals
def test_a_table_blames_the_lost_server_and_not_the_other_player(people, broker):
    alice, bob = people.seated("gomoku", "Alice", "Bob", address=room(broker, SECRET))
    broker.kill()
    gone = f"No NATS server is running at 127.0.0.1:{broker.port}. Still trying\u2026"
    people.until(lambda: alice.view.paused and alice.banner == bob.banner == gone)
    assert alice.table.bar.connection.text() == "Reconnecting"
    people.stack.enter_context(NatsServer(port=broker.port))
    people.until(lambda: not any(one.banner or one.view.paused for one in (alice, bob)))
    assert alice.table.bar.connection.text() == "Connected"
    alice.click_square("h8")
    people.until(lambda: bob.view.turn == "Bob")


def test_an_invitation_on_the_command_line_asks_for_the_sessions_password(people, broker):
    people.run(people.script("Bob", room(broker, SECRET)).create("Friday", password="tea"))
    alice = people.start("Alice", f"{room(broker, SECRET)}#Friday")
    asking = people.until(lambda: [d for d in alice.open_dialogs() if d.findChild(QLineEdit)])[0]
    alice.type(asking.findChild(QLineEdit), "tea")
    alice.press("OK", asking)
    people.until(lambda: set(alice.view.members) == {"Alice", "Bob"})
