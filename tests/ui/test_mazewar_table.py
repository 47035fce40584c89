"""Windows that play Mazewar by key presses, over real sockets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from qtgames.games.mazewar.rules.maze import turned


@pytest.fixture
def pair(people):
    return people.seated("mazewar", "Alice", "Bob")


def test_a_key_in_one_window_turns_and_fires_in_both(people, qtbot, pair):
    alice, _bob = pair
    heading = turned(alice.view.positions["Alice"].heading, 1)
    qtbot.keyClick(alice.table.board, Qt.Key.Key_Right)
    people.until(lambda: all(one.view.positions["Alice"].heading == heading for one in pair))
    qtbot.keyClick(alice.table.board, Qt.Key.Key_Space)
    people.until(lambda: all(one.view.scores["Alice"] in (-1, 10) for one in pair))
    leader = "Alice" if alice.view.scores["Alice"] > 0 else "Bob"
    people.until(lambda: next(iter(alice.cards)) == leader)


def test_the_games_keys_are_only_letters_in_chat_until_enter_or_escape(people, qtbot, pair):
    alice, bob = pair
    table, place = alice.table, alice.view.positions["Alice"]
    table.activateWindow()
    table.chat.entry.setFocus()
    people.until(table.chat.entry.hasFocus)
    qtbot.keyClicks(table.chat.entry, "a sad vhq\r")
    people.until(lambda: "a sad vhq" in bob.chat)
    assert (bob.view.positions["Alice"], bob.view.scores["Alice"]) == (place, 0)
    assert not any(switch.isChecked() for switch in table.board.commands)
    assert table.board.hasFocus()
    table.chat.entry.setFocus()
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    assert table.board.hasFocus()
    qtbot.keyClick(table.board, Qt.Key.Key_V)
    assert table.board.first_person.isChecked()


def test_enter_opens_the_chat_and_sending_goes_back_to_the_maze(people, qtbot, pair):
    alice, bob = pair
    table = alice.table
    table.activateWindow()
    people.until(table.board.hasFocus)
    qtbot.keyClick(table.board, Qt.Key.Key_Return)
    people.until(table.chat.entry.hasFocus)
    qtbot.keyClicks(QApplication.focusWidget(), "behind you\r")
    people.until(lambda: "behind you" in bob.chat)
    assert table.board.hasFocus()


def test_q_asks_first_while_others_play_and_the_last_one_just_quits(people, qtbot, pair):
    alice, bob = pair
    qtbot.keyClick(bob.table.board, Qt.Key.Key_Q)
    assert "Others are playing" in bob.answer("Quit")
    people.until(lambda: list(alice.view.positions) == ["Alice"])
    qtbot.keyClick(alice.table.board, Qt.Key.Key_Q)
    people.until(alice.running.done)


def test_firing_on_after_a_stray_q_does_not_quit(people, qtbot, pair):
    alice, bob = pair
    qtbot.keyClick(bob.table.board, Qt.Key.Key_Q)
    question = bob.dialog()
    qtbot.keyClick(people.until(question.focusWidget), Qt.Key.Key_Space)
    people.until(lambda: not bob.open_dialogs())
    assert question.clickedButton().text().replace("&", "") == "Cancel"
    assert list(alice.view.positions) == ["Alice", "Bob"]


def test_a_click_on_the_scores_or_the_console_leaves_the_keys_with_the_maze(people, pair):
    alice, _bob = pair
    table = alice.table
    table.activateWindow()
    people.until(table.board.hasFocus)
    for pane in (table.players, table.chat.log):
        alice.click(pane.viewport())
        assert table.board.hasFocus()
