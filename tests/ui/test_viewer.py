"""History, and stepping through games and records."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from qtgames.common.errors import BadFile
from qtgames.storage import history
from qtgames.storage.records import read_game
from qtgames.ui.menus.history.dialog import HistoryDialog
from qtgames.ui.viewer.window import Viewer
from tests.ui.test_duel_table import OPENER_WINS, play
from tests.ui.test_history import cells

PSQ = "Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n11,11,0\r\n20,20,0\r\n"


def viewer_of(people, person):
    return people.until(lambda: [w for w in person.desktop._windows if isinstance(w, Viewer)])[0]


def stones(viewer):
    return len(viewer.board.pieces)


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "Game.PSQ"
    path.write_text(PSQ, newline="")
    return path


def test_a_record_opens_at_its_end_and_steps_by_keys_slider_and_list(people, qtbot, record):
    alice = people.start(None, None, file=record)
    viewer = viewer_of(people, alice)
    assert (stones(viewer), len(viewer.board.view.board), alice.lobby.isVisible()) == (3, 20, False)
    qtbot.keyClick(viewer.slider, Qt.Key.Key_Left)
    assert stones(viewer) == 2
    start = QPoint(1, viewer.slider.height() // 2)
    qtbot.mouseClick(viewer.slider, Qt.MouseButton.LeftButton, pos=start)
    assert (stones(viewer), viewer.controls.counter.text()) == (0, "0 / 3")
    viewer.moves.select(0)
    assert viewer.board.view.last_move == "j10"
    viewer.close()
    people.until(alice.running.done)


def test_a_file_dropped_on_a_window_opens_and_a_broken_one_is_refused_with_its_line(people, record):
    alice = people.start("Alice")

    def drop():
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(record))])
        nothing = Qt.KeyboardModifier.NoModifier
        alice.lobby.dropEvent(
            QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, nothing)
        )

    record.write_text(PSQ.replace("11,11,0\r", "11,31,0\r"), newline="")
    drop()
    assert "Line 3" in alice.answer("OK")
    record.write_text(PSQ, newline="")
    drop()
    assert stones(viewer_of(people, alice)) == 3


def test_history_lists_a_finished_game_once_and_it_can_be_viewed_and_exported(people, tmp_path):
    alice, bob = people.seated("gomoku", "Alice", "Bob")
    play(people, (alice, bob), OPENER_WINS["gomoku"])
    people.until(lambda: len(list(history.entries())) == 2 and not history.unfinished())
    alice.choose("History", alice.table)
    games = alice.dialog(HistoryDialog).games
    (row,) = people.until(lambda: cells(games))
    assert [row[i] for i in (0, 2, 3, 4)] == ["Gomoku", "Friday", "Alice, Bob", "Alice wins!"]
    alice.press("View")
    viewer = viewer_of(people, alice)
    assert (stones(viewer), viewer.status.text()) == (9, "Alice wins!")
    alice.choose("Export Record", viewer)
    alice.pick_file(tmp_path / "won.sgf")
    people.until((tmp_path / "won.sgf").exists)
    assert read_game(tmp_path / "won.sgf")[1][1:3] == (9, 0)


def test_history_gives_no_winner_for_a_maze_with_one_player(people):
    (alice,) = people.seated("mazewar", "Alice", address="local")
    people.run(alice.table.local.first.play("fire"))
    alice.choose("Back to Lobby", alice.table)
    people.until(lambda: alice.lobby.isVisible() and list(history.entries()))
    alice.choose("History", alice.lobby)
    games = alice.dialog(HistoryDialog).games
    assert people.until(lambda: cells(games))[0][4] == "No winner"


def test_the_history_keeps_a_take_4_win_that_later_marks_have_followed(people):
    (alice,) = people.seated("take4", "Alice", address="local")
    for square in ("a1", "a2", "a3", "a4", "h8"):
        people.run(alice.table.local.first.play(f"mark {square}"))
    alice.choose("Back to Lobby", alice.table)
    people.until(lambda: alice.lobby.isVisible() and list(history.entries()))
    alice.choose("History", alice.lobby)
    games = alice.dialog(HistoryDialog).games
    people.until(lambda: [row[4] for row in cells(games)] == ["Games won: Alice\u00a01"])


def test_a_game_can_be_deleted_from_the_history(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    play(people, (alice, bob), OPENER_WINS["tictactoe"])
    people.until(lambda: len(list(history.entries())) == 2 and not history.unfinished())
    alice.choose("History", alice.table)
    alice.press("Delete", alice.dialog(HistoryDialog))
    alice.answer("Delete")
    people.until(lambda: not list(history.entries()))


def test_what_is_no_game_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("milk")
    with pytest.raises(BadFile, match=r"notes\.txt is not a saved game or a record"):
        read_game(tmp_path / "notes.txt")
