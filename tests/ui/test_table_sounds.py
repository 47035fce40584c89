"""What real tables ask the speaker to play, and the mute."""

import subprocess
import sys
import time

import pytest
from PySide6.QtCore import Qt

from qtgames.client.cues import Cue
from qtgames.client.membership import Membership
from qtgames.storage.settings import load_settings, update_settings
from qtgames.ui.sounds import table_sounds
from qtgames.ui.sounds.mute import mute_switch
from qtgames.ui.sounds.speaker import Speaker

CTRL_SHIFT = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def played(monkeypatch):
    cues = []
    monkeypatch.setattr(Speaker, "play", lambda self, cue: cues.append(cue))
    mute_switch.cache_clear()
    yield cues
    mute_switch.cache_clear()


def test_a_move_is_heard_unless_muted_and_the_mute_is_remembered(played, people, qtbot):
    (alice,) = people.seated("take4", "Alice")
    table = alice.table
    table.activateWindow()
    people.until(table.isActiveWindow)
    qtbot.keyClick(table, Qt.Key.Key_M, CTRL_SHIFT)
    assert load_settings().muted and mute_switch.__wrapped__().isChecked()
    alice.click_square("a1")
    people.until(lambda: alice.view.last_move and not table._sounds._soon.isActive())
    assert played == []
    alice.choose("Mute Sounds", table)
    alice.click_square("b1")
    people.until(lambda: played)
    assert (played, load_settings().muted) == ([Cue.MOVE], False)


def test_the_mover_is_warned_as_the_clock_runs_low(played, people, monkeypatch):
    monkeypatch.setattr(Membership, "clock_left_s", lambda self: 0.2)
    people.seated("tictactoe", "Alice", "Bob")
    people.until(lambda: Cue.LOW_TIME in played)


def test_a_player_is_warned_before_the_games_clock_runs_out(played, people):
    update_settings(lambda old: old._replace(options={"scrabble": {"clock_seconds": 1}}))
    (alice,) = people.seated("scrabble", "Alice", address="local")
    alice.press("Start", alice.table)
    people.until(
        lambda: Cue.LOW_TIME in played and "\u221210 for time" in alice.cards["Alice"].notes
    )
    assert ", \u22120:0" in alice.cards["Alice"].spoken


def test_a_long_wait_for_a_warning_is_made_in_steps_and_ends_no_sooner(qtbot, qapp, monkeypatch):
    monkeypatch.setattr(table_sounds, "_LONGEST_STEP_S", 0.03)
    countdown, began_s = table_sounds._Countdown(qapp), time.perf_counter()
    with qtbot.waitSignal(countdown.ended, timeout=30_000):
        countdown.set(0.2)
    assert time.perf_counter() - began_s > 0.18


def test_miniaudio_is_not_loaded_with_the_table():
    check = "import sys, qtgames.ui.table.window; assert 'miniaudio' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
