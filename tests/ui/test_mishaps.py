"""An error that nobody expected, and a damaged settings file."""

import logging
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from qtgames.storage.saves import SUFFIX, read_save
from qtgames.ui.startup.crashes import log_path, reporting_crashes
from qtgames.ui.toolkit.widgets import action

# The whole application, which prints its first message and quits.
FIRST_MESSAGE = """
import signal, sys
from PySide6.QtWidgets import QMessageBox
from qtgames.cli import main

def shown(box, _event):
    print(box.text())
    signal.raise_signal(signal.SIGTERM)

QMessageBox.showEvent = shown
sys.exit(main(["--p2p", "Alice"]))
"""


def fail():
    raise RuntimeError("the fuse blew")


async def fail_later():
    fail()


WAYS = {
    "slot": lambda window, _loop: action(window, "", fail).trigger(),
    "callback": lambda _window, loop: loop.call_soon(fail),
    "job": lambda window, _loop: window.jobs.run(fail_later),
}


@pytest.fixture(autouse=True)
def errors_are_meant(caplog):
    caplog.handler.addFilter(quiet := logging.Filter("nothing"))
    yield
    caplog.handler.removeFilter(quiet)


@pytest.mark.parametrize("way", WAYS)
def test_an_error_is_logged_and_shown_and_the_game_is_saved(people, home, monkeypatch, way):
    monkeypatch.setattr("qtgames.client.autosave._UNHURRIED_S", 3600)
    alice = people.start("Alice", "local", new="Friday", game="take4")
    alice.click_square("c3")
    people.until(lambda: alice.view.last_move)

    def saves():
        return [read_save(path) for path in home.glob(f"history/**/*{SUFFIX}")]

    assert not saves()
    with reporting_crashes(alice.desktop, verbose=False):
        WAYS[way](alice.table, people.loop)
        assert "RuntimeError: the fuse blew" in alice.dialog(QMessageBox).detailedText()
        text = alice.answer("OK")
    assert "Your game is saved" in text
    assert str(log_path()) in text
    assert all(part in log_path().read_text() for part in ("Traceback", "the fuse blew"))
    (saved,) = people.until(saves)
    assert saved.copy.state == alice.view.state
    alice.click_square("d4")
    people.until(lambda: alice.view.last_move == "mark d4")


def test_an_error_that_repeats_is_logged_each_time_and_shown_once(people):
    alice = people.start("Alice")
    with reporting_crashes(alice.desktop, verbose=False):
        (faulty := action(alice.lobby, "", fail)).trigger()
        assert "saved" not in alice.answer("OK")
        people.until(logging.getLogger().handlers[-1]._dialog.done)
        faulty.trigger()
        assert log_path().read_text().count("Traceback") == 2
        action(alice.lobby, "", lambda: 1 / 0).trigger()  # It is shown only if that one was not.
        assert "ZeroDivisionError" in alice.dialog(QMessageBox).detailedText()
        alice.answer("OK")
    assert not alice.open_dialogs()


def test_an_error_is_shown_even_if_it_cannot_be_logged(people):
    log_path().parent.write_text("a file in the folder's place")
    alice = people.start("Alice")
    with reporting_crashes(alice.desktop, verbose=False):
        action(alice.lobby, "", fail).trigger()
        assert "the fuse blew" in alice.dialog(QMessageBox).detailedText()


def test_a_damaged_settings_file_is_set_aside_with_a_notice_at_the_start(home):
    (home / "settings.json").write_text('{"name": "Ali')
    command = [sys.executable, "-c", FIRST_MESSAGE]
    said = subprocess.check_output(command, encoding="utf-8", timeout=60)
    (aside,) = (path for path in home.glob("settings*") if path.read_text() == '{"name": "Ali')
    assert aside.name != "settings.json"
    assert "Line 1: A closing quote is missing." in said
    assert said.endswith(f"The old file is now {aside}.\n")
