"""The board by itself, with real key presses and real pixels."""

import time
from dataclasses import replace
from itertools import pairwise

import pytest
from msgspec import structs
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from qtgames.client.colours import colours_of
from qtgames.client.mazewar.motion import Kind
from qtgames.client.mazewar.narration import goal
from qtgames.common.limits import Bucket
from qtgames.games.mazewar.rules.game import GAME
from qtgames.games.mazewar.rules.state import Casualty
from qtgames.ui.boards.mazewar import MazewarBoard, sprites
from qtgames.ui.boards.mazewar.keys import Keys
from qtgames.ui.toolkit.widgets import column, panel
from tests.games.mazewar.drawn import corridor, drawn, view_for
from tests.games.table import Play, robot
from tests.waiting import PATIENCE_S

Key = Qt.Key
PATIENCE_MS = PATIENCE_S * 1000
LONG_NAME = "W" * 32


@pytest.fixture
def board(qtbot):
    board = MazewarBoard()
    board.chat, board.sent = QLineEdit(), []
    board.moved.connect(board.sent.append)
    window = panel(column(board, board.chat))
    qtbot.addWidget(window)
    window.resize(700, 600)
    with qtbot.waitActive(window, timeout=PATIENCE_MS):
        window.show()
        window.activateWindow()
    board.setFocus()
    board.show_view(view_for(corridor(">..<").state))
    yield board
    window.close()


def seen(board, area):
    """Whose colours appear in this part of the board: those of their cards, at full brightness."""
    image = board.grab(area.toRect()).toImage()
    pixels = {image.pixel(x, y) for x in range(0, image.width(), 3) for y in range(image.height())}
    bright = [colour for colour in map(QColor, pixels) if colour.value() > 200]
    cards = {name: QColor(colour) for name, colour in colours_of(board.view.members).items()}
    return {
        name
        for name, card in cards.items()
        for one in bright
        if abs(one.hue() - card.hue()) < 3 and abs(one.saturation() - card.saturation()) < 4
    }


def layout(board):
    return board.layout_for(board.view)


def repeat_timer(board):
    return board.findChild(Keys)._timer


def let_repeats_end(qtbot, board):
    qtbot.waitUntil(lambda: not repeat_timer(board).isActive(), timeout=PATIENCE_MS)


@pytest.mark.parametrize(
    ("move", "keys"),
    [
        ("forward", (Key.Key_Up, Key.Key_W)),
        ("back", (Key.Key_Down, Key.Key_S)),
        ("left", (Key.Key_Left, Key.Key_A)),
        ("right", (Key.Key_Right, Key.Key_D)),
        ("fire", (Key.Key_Space,)),
    ],
)
def test_a_key_press_is_one_move_sent_at_once(qtbot, board, move, keys):
    for key in keys:
        qtbot.keyClick(board, key)
    assert board.sent == [move] * len(keys)


def test_a_held_key_repeats_until_released_and_never_outruns_the_referee(qtbot, board):
    referee, allowed = Bucket(GAME.move_rate, time.monotonic()), []
    board.moved.connect(lambda: allowed.append(referee.take(time.monotonic())))
    qtbot.keyPress(board, Key.Key_Up)
    for _ in range(30):
        qtbot.keyClick(board, Key.Key_Left)
    qtbot.waitUntil(lambda: board.sent.count("forward") >= 4, timeout=PATIENCE_MS)
    qtbot.keyRelease(board, Key.Key_Up)
    count = len(board.sent)
    let_repeats_end(qtbot, board)
    assert allowed == [True] * count


def test_the_keyboards_own_repeat_neither_adds_moves_nor_ends_the_hold(qtbot, board):
    qtbot.keyPress(board, Key.Key_Up)
    for kind in [QEvent.Type.KeyPress, QEvent.Type.KeyRelease] * 20:
        repeat = QKeyEvent(kind, Key.Key_Up, Qt.KeyboardModifier.NoModifier, "", True)
        QApplication.sendEvent(board, repeat)
    assert board.sent == ["forward"]
    qtbot.waitUntil(lambda: len(board.sent) > 1, timeout=PATIENCE_MS)


def test_losing_the_focus_lets_go_of_held_keys_and_chat_gets_the_letters(qtbot, board):
    qtbot.keyPress(board, Key.Key_W)
    board.chat.setFocus()
    qtbot.keyClicks(QApplication.focusWidget(), "wasd vhq")
    let_repeats_end(qtbot, board)
    assert (board.sent, board.chat.text()) == (["forward"], "wasd vhq")
    assert not any(switch.isChecked() for switch in board.commands)


def test_held_fire_waits_for_the_reload_while_other_keys_work(qtbot, board):
    play = corridor(">.....")
    play.move("Ann", "fire")
    board.show_view(view_for(play.state))
    qtbot.keyPress(board, Key.Key_Space)
    qtbot.keyClick(board, Key.Key_Left)
    for _repeat in range(4):
        qtbot.waitSignal(repeat_timer(board).timeout, timeout=PATIENCE_MS).wait()
    assert board.sent == ["left"]
    board.show_view(view_for(corridor(">.....").state))
    qtbot.waitUntil(lambda: "fire" in board.sent, timeout=PATIENCE_MS)


def test_no_move_is_sent_with_control_held_or_when_there_is_no_play(qtbot, board):
    qtbot.keyClick(board, Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    view = board.view
    for idle in (replace(view, over=True), replace(view, paused=True)):
        board.show_view(idle)
        qtbot.keyClick(board, Key.Key_Up)
    board.live = False
    board.show_view(view)
    qtbot.keyClick(board, Key.Key_Up)
    assert board.sent == []


def test_q_asks_the_window_to_quit(qtbot, board):
    with qtbot.waitSignal(board.quit_wanted):
        qtbot.keyClick(board, Key.Key_Q)


def test_v_or_a_click_on_the_small_view_swaps_them_and_the_choice_is_kept(qtbot, board):
    assert layout(board).map_area == layout(board).large
    qtbot.keyClick(board, Key.Key_V)
    assert layout(board).corridor_area == layout(board).large
    assert MazewarBoard().first_person.isChecked()
    qtbot.mouseClick(board, Qt.MouseButton.LeftButton, pos=layout(board).small.center().toPoint())
    assert layout(board).map_area == layout(board).large


def test_each_player_has_their_cards_colour_on_the_map_until_they_are_hidden(qtbot, board):
    board.show_view(view_for(Play(GAME, "Di", "Bob", "Flo", robot("Robot")).state, "Di"))
    assert seen(board, layout(board).map_area) == {"Di", "Bob", "Flo", "Robot"}
    qtbot.keyClick(board, Key.Key_H)
    assert seen(board, layout(board).map_area) == {"Di"}


def test_shapes_tell_you_people_and_robots_apart_without_colour():
    one, two, three = (sprites.badge(kind, "#ffffff").pixmap(64).toImage() for kind in Kind)
    assert one != two != three != one


@pytest.mark.parametrize("name", ["Ann", "Wendy"])
def test_the_host_hides_opponents_and_their_shots_on_the_map_alone(board, monkeypatch, name):
    monkeypatch.setattr(board.theme, "animated", False)
    play, maps = corridor(">....<", hide_opponents=True), []
    for move in ("left", "right", "fire"):
        play.move("Bob", move)
        board.show_view(view_for(play.state, name))
        maps.append(board.grab(layout(board).map_area.toRect()).toImage())
    assert maps[0] == maps[1] == maps[2]
    assert seen(board, layout(board).map_area) == {"Ann"}
    assert "Bob" in seen(board, layout(board).corridor_area)
    assert not board.hide_opponents.isEnabled()


def test_the_feed_lists_the_rounds_latest_hits_newest_first(board):
    hits = tuple(Casualty(n, "Ann", f"Gone {n}", (0, 0)) for n in range(1, 9))
    board.first_person.trigger()
    for casualties, victims in ((hits, [8, 7, 6, 5]), ((), [])):
        board.show_view(view_for(structs.replace(board.view.state, casualties=casualties)))
        board.grab()
        lines = ["".join(text for text, _colour in line) for line in layout(board).feed.lines]
        assert lines == [f"Ann vaporised Gone {n}" for n in victims]


def test_a_screen_reader_hears_of_a_hit_between_others_last(board):
    play = corridor("^><.")
    board.show_view(view_for(play.state))
    play.move("Bob", "fire")
    board.show_view(view_for(play.state))
    assert board.accessibleDescription().endswith("Bob vaporised Cy")


def test_a_wall_straight_ahead_has_joints_both_ways(board):
    board.first_person.trigger()
    board.show_view(view_for(corridor("<..").state))
    image, area = board.grab().toImage(), layout(board).corridor_area
    assert area.width() * area.height() > 0.9 * board.width() * board.height()
    x, y = area.center().toPoint().toTuple()
    for line in (
        [(x + step, y + 20) for step in range(-150, 150)],
        [(x + 20, y + step) for step in range(-100, 100)],
    ):
        dark = [image.pixelColor(*point).value() < 60 for point in line]
        assert sum(one and not before for before, one in pairwise(dark)) >= 2


@pytest.mark.parametrize(
    ("options", "words"),
    [({}, ""), ({"round_seconds": 90, "score_limit": 50}, "1:30 left · First to 50")],
)
def test_the_strip_says_what_ends_the_round(options, words):
    assert goal(corridor(">.", **options).state) == words


def test_the_corridor_shows_an_opponent_ahead_and_none_behind_a_wall(board):
    assert seen(board, layout(board).corridor_area) == {"Bob"}
    board.show_view(view_for(drawn("####### #>..#<# #######").state))
    assert seen(board, layout(board).corridor_area) == set()


@pytest.mark.parametrize("bot", [False, True])
def test_an_opponent_looks_different_for_each_way_that_they_face(board, monkeypatch, bot):
    monkeypatch.setattr(board.theme, "animated", False)
    play, pictures = corridor(">>."), []
    if bot:
        play.seated[1] = robot("Bob")
        play.become(GAME.restore(play.state, play.state, play.table))
    for _ in range(4):
        play.move("Bob", "left")
        board.show_view(view_for(play.state))
        picture = board.grab(layout(board).corridor_area.toRect()).toImage()
        assert picture not in pictures
        pictures.append(picture)


def test_the_reload_indicator_changes_with_each_tick(board, monkeypatch):
    monkeypatch.setattr(board.theme, "animated", False)
    play, pictures = corridor("<.."), []
    play.move("Ann", "fire")
    for _ in range(4):
        board.show_view(view_for(play.state))
        picture = board.grab().toImage()
        assert picture not in pictures
        pictures.append(picture)
        play.wake()


def test_a_screen_reader_hears_the_way_ahead_and_each_hit(board):
    assert board.accessibleDescription() == (
        "Bob is 3 cells ahead. Open for 3 cells. Facing east in column 1, row 1."
    )
    play = corridor("><.")
    board.show_view(view_for(play.state))
    play.move("Bob", "fire")
    board.show_view(view_for(play.state))
    assert board.accessibleDescription().startswith("Bob vaporised you. You lose 5.")


def test_a_watcher_sends_nothing_and_chooses_whom_to_follow(qtbot, board):
    board.show_view(view_for(corridor(">..<").state, "Wendy"))
    qtbot.keyClick(board, Key.Key_Up)
    qtbot.keyClick(board, Key.Key_Right)
    assert (board.sent, board.accessibleDescription()[:6]) == ([], "Ann is")


@pytest.mark.parametrize("size", [(3, 3), (40, 30), (3, 30), (40, 3)])
def test_any_maze_fits_the_smallest_board_in_either_view(board, size):
    play = Play(GAME, "Ann", LONG_NAME, width=size[0], height=size[1])
    board.show_view(view_for(play.state))
    board.setFixedSize(board.minimumSizeHint())
    for _ in range(2):
        board.first_person.trigger()
        corners = (
            layout(board).overhead.point(-0.5, -0.5),
            layout(board).overhead.point(size[0] - 0.5, size[1] - 0.5),
        )
        assert all(map(layout(board).map_area.contains, corners))
        assert LONG_NAME in seen(board, layout(board).map_area)


def test_a_maze_with_nobody_in_it_is_painted(board):
    play = corridor(">..")
    play.seated.clear()
    play.reseat()
    board.show_view(view_for(play.state))
    assert seen(board, layout(board).large) == set()
