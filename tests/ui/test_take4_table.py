"""Windows that play Take 4 by clicks, over real sockets."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel

from qtgames.games.squares import Square
from qtgames.ui.toolkit.theme import theme
from tests.ui.people import LEFT


@pytest.fixture
def pair(people):
    return people.seated("take4", "Alice", "Bob")


def all_show(people, everyone, status):
    people.until(lambda: all(person.status == status for person in everyone))


def colour_at(person, square):
    board = person.table.board
    cell = board.layout_now().rect(square)
    return (
        board.grab()
        .toImage()
        .pixelColor(cell.center().toPoint() + QPoint(0, int(cell.height() / 4)))
    )


def test_every_window_shows_each_move_and_exactly_one_status(people, pair):
    alice, bob = pair
    empty = colour_at(bob, Square(0, 0))
    for square in ("a1", "b1", "c1"):
        alice.click_square(square)
    people.until(lambda: bob.view.board[0] == "XXX.....")
    all_show(people, pair, "Alice moved")
    people.until(lambda: colour_at(bob, Square(0, 0)) != empty)
    bob.click_square("d1")
    all_show(people, pair, "Bob wins!")
    assert len(alice.table.board.lines(alice.view)) == 1
    alice.click_square("b1")
    all_show(people, pair, "Alice removed a mark")
    assert bob.view.board[0] == "X.XX...."
    bob.press("Clear")
    all_show(people, pair, "Bob cleared the board")
    assert colour_at(alice, Square(0, 0)) == empty
    people.until(lambda: alice.table.moves.topLevelItemCount() == 6)


def test_arrivals_and_departures_are_told_and_the_others_play_on(people, pair):
    alice, bob = pair
    alice.click_square("d4")
    carol = people.start("Carol", join="Friday")
    people.until(lambda: "Carol joined." in bob.chat and carol.view.board[3] == "...X....")
    alice.table.close()
    people.until(alice.running.done)
    people.until(lambda: "Alice left." in bob.chat and "Bob is now the host." in carol.chat)
    assert bob.status == "Alice moved"
    carol.click_square("e5")
    all_show(people, (bob, carol), "Carol moved")


def test_a_square_pressed_by_two_people_at_once_stays_marked(people, pair, qtbot):
    alice, bob = pair
    board = bob.table.board
    centre = board.layout_now().rect(Square(3, 3)).center().toPoint()
    qtbot.mousePress(board, LEFT, pos=centre)
    alice.click_square("d4")
    all_show(people, pair, "Alice moved")
    seq = bob.view.seq
    qtbot.mouseRelease(board, LEFT, pos=centre)
    people.until(lambda: bob.view.seq > seq)
    assert bob.view.board[3] == "...X...."


def test_no_move_is_made_if_the_pointer_left_the_square(people, pair, qtbot):
    alice, _bob = pair
    board, geometry = alice.table.board, alice.table.board.layout_now()
    qtbot.mousePress(board, LEFT, pos=geometry.rect(Square(0, 0)).center().toPoint())
    qtbot.mouseRelease(board, LEFT, pos=geometry.rect(Square(1, 0)).center().toPoint())
    alice.click_square("h8")
    all_show(people, pair, "Alice moved")
    assert "".join(alice.view.board).count("X") == 1


def test_arrows_and_enter_play_and_are_reported_but_not_from_the_chat_box(people, pair, qtbot):
    alice, _bob = pair
    board = alice.table.board
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Return):
        qtbot.keyClick(alice.table.chat.entry, key)
    qtbot.keyClick(board, Qt.Key.Key_Up)
    assert board.accessibleDescription() == "e4, empty"
    qtbot.keyClick(board, Qt.Key.Key_Return)
    all_show(people, pair, "Alice moved")
    assert "".join(alice.view.board).count("X") == 1
    assert board.accessibleDescription() == "e4. Alice moved"


def test_a_watcher_can_join_in_later(people, pair):
    carol = people.start("Carol", join="Friday", watch=True)
    assert "Carol" not in carol.view.seats
    people.until(lambda: "watching" in carol.cards["Carol"].notes)
    carol.press("Join In")
    people.until(lambda: "Carol" in pair[0].view.seats)


def say(person, text, qtbot):
    person.type(person.table.chat.entry, text)
    qtbot.keyClick(person.table.chat.entry, Qt.Key.Key_Return)


def pick_player(people, person, name, qtbot):
    players = person.table.players
    (item,) = people.until(lambda: players.findItems(name, Qt.MatchFlag.MatchExactly))
    qtbot.mouseClick(players.viewport(), LEFT, pos=players.visualItemRect(item).center())


def write_to(people, person, name):
    reader = person.table.chat.reader
    people.until(lambda: reader.findData(name) > 0)
    reader.setCurrentIndex(reader.findData(name))


def test_choosing_a_players_card_leaves_the_chat_public(people, qtbot):
    alice, _bob, carol = people.seated("take4", "Alice", "Bob", "Carol")
    pick_player(people, alice, "Bob", qtbot)
    say(alice, "hello", qtbot)
    people.until(lambda: carol.said == "Alice: hello")


def test_chat_is_public_or_for_the_chosen_reader_and_stays_plain_text(people, qtbot):
    alice, bob, odd = people.seated("take4", "Alice", "Bob", "<b>x</b>")
    say(odd, "<i>hello</i>", qtbot)
    people.until(lambda: "<b>x</b>: <i>hello</i>" in alice.chat)
    write_to(people, alice, "Bob")
    say(alice, "psst", qtbot)
    people.until(lambda: "Alice to Bob, privately: psst" in bob.chat)
    odd.click_square("a1")
    all_show(people, (alice, odd), "<b>x</b> moved")
    assert "psst" not in odd.chat
    assert {one.textFormat() for one in alice.table.findChildren(QLabel)} == {
        Qt.TextFormat.PlainText
    }


def test_a_private_line_for_someone_who_has_left_is_not_sent_to_everyone(people, qtbot):
    alice, bob, carol = people.seated("take4", "Alice", "Bob", "Carol")
    write_to(people, alice, "Bob")
    bob.quit()
    people.until(lambda: alice.table.players.topLevelItemCount() == 2)
    say(alice, "psst", qtbot)
    people.until(lambda: "Nobody here is called Bob." in alice.status)
    assert alice.table.chat.entry.text() == "psst"
    assert "psst" not in carol.chat


def test_only_the_host_can_turn_chat_off(people, pair):
    alice, bob = pair
    assert not bob.command("Allow Chat", bob.table).isEnabled()
    alice.choose("Allow Chat", alice.table)
    people.until(lambda: not bob.table.chat.entry.isEnabled())
    assert "The host turned chat off." in bob.chat
    alice.choose("Allow Chat", alice.table)
    people.until(bob.table.chat.entry.isEnabled)


def test_a_kicked_player_is_told_in_a_banner_and_can_go_back_to_the_lobby(people, pair, qtbot):
    alice, bob = pair
    pick_player(people, alice, "Bob", qtbot)
    alice.choose("Remove Selected Player", alice.table)
    alice.answer("Remove")
    people.until(lambda: bob.banner == "The host removed you from this session.")
    people.until(lambda: "Bob was removed by the host." in alice.chat)
    bob.press("Back to Lobby")
    people.until(lambda: bob.lobby.isVisible() and not bob.desktop.tables)
    assert not bob.running.done()


def test_messages_can_be_saved_as_plain_text_and_cleared(people, pair, qtbot, tmp_path):
    alice, bob = pair
    say(bob, "a < b", qtbot)
    people.until(lambda: "a < b" in alice.chat)
    alice.choose("Save Messages", alice.table)
    alice.pick_file(tmp_path / "talk.txt")
    people.until((tmp_path / "talk.txt").exists)
    assert (tmp_path / "talk.txt").read_text() == "Bob joined.\nBob: a < b\n"
    alice.choose("Clear Messages", alice.table)
    assert alice.chat == ""


def test_the_theme_changes_live_and_keeps_the_chat(people, pair):
    alice, _bob = pair
    light = colour_at(alice, Square(0, 0))
    alice.choose("Dark", alice.table)
    assert theme().dark
    assert colour_at(alice, Square(0, 0)).lightness() < light.lightness()
    assert alice.table.palette().window().color().lightness() < 60
    assert alice.chat == "Bob joined."
