"""Laying tiles with the mouse and the keys."""

import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from qtgames.client.scrabble.blanks import marked_plays
from qtgames.games.scrabble.rules import judging
from qtgames.storage import history
from qtgames.ui.toolkit.theme import theme
from tests.games.scrabble.stacked import stack_the_deal
from tests.ui.scrabble_players import Key, Player, gather, start


@pytest.fixture(autouse=True)
def deal(monkeypatch):
    stack_the_deal(monkeypatch, "?ACEETX", "DGINORS")


@pytest.fixture
def alice(people):
    return start(people, gather(people, "Alice", address="local"))[0]


@pytest.fixture
def pair(people):
    return start(people, gather(people, "Alice", "Bob"))


def test_a_tile_is_dragged_to_the_board_across_it_back_and_along_the_rack(alice):
    alice.drag(2, "h8")
    assert (alice.rack, alice.draft) == ("?A EETX", {"h8": "C"})
    alice.drag("h8", "a1")
    assert alice.draft == {"a1": "C"}
    alice.drag("a1", 6)
    assert (alice.rack, alice.draft) == ("?AEETXC", {})
    alice.lift(5, 0)
    assert alice.rack == "X?AEETC"
    alice.drop(1)
    assert alice.rack == "?XAEETC"


def test_a_bad_drop_returns_the_tile_and_a_right_click_recalls_one(alice):
    alice.play("h8", "cat")
    rack = alice.rack
    alice.drag(1, "h9")
    alice.drag(2, "i9")
    for nowhere in ("h8", "h9", QPoint(-40, -40)):
        alice.drag(3, nowhere)
        alice.drag("i9", nowhere)
    alice.drag("h8", "a1")
    assert (alice.draft, alice.rack[3]) == ({"h9": "E", "i9": "E"}, "X")
    assert alice.tiles("LATEST") == {"h8": "C", "i8": "A", "j8": "T"}
    alice.tap("h9", Qt.MouseButton.RightButton)
    assert alice.draft == {"i9": "E"}
    alice.press("Undo", alice.table)
    assert (alice.rack, alice.draft) == (rack, {})


def test_this_turns_tiles_look_different_in_both_themes(people, alice):
    def colour(square):
        cell = alice.board.canvas.layout_now().board.cell
        point = alice.point(square) - QPoint(int(cell * 0.33), -int(cell * 0.25))
        return alice.board.canvas.grab().toImage().pixelColor(point).name()

    alice.play("h8", "ex")
    alice.drag(alice.rack.index("E"), "h10")
    people.until(lambda: len({colour(square) for square in ("h8", "h10", "h11")}) == 3)
    light = colour("h11")
    theme().set_mode("dark")
    assert colour("h11") != light
    assert colour("h8") != colour("h10")


def test_typing_uses_the_real_tile_first_and_shift_forces_a_blank(alice):
    alice.tap("h8")
    alice.keys("eee")
    assert alice.draft == {"h8": "E", "i8": "E", "j8": "e"}
    alice.keys("z")
    assert alice.status == "You have no Z, and no blank."
    alice.keys(Key.Key_Backspace, Key.Key_Backspace, "Xt")
    assert alice.draft == {"h8": "E", "i8": "x", "j8": "T"}
    alice.keys(Key.Key_Escape)
    assert (alice.rack, alice.draft) == ("?ACEETX", {})
    alice.tap("h8")
    QTest.keyClick(alice.board, "C")  # As with Caps Lock.
    alice.keys("at")
    assert alice.draft == {"h8": "C", "h9": "A", "h10": "T"}


def test_typing_skips_the_tiles_on_the_board_and_stops_at_its_edge(alice):
    alice.play("h8", "at")
    alice.tap("g8")
    alice.keys("ce")
    assert alice.draft == {"g8": "C", "j8": "E"}
    alice.tap("o1")
    alice.keys("xe")
    assert (alice.draft["o1"], alice.status) == ("X", "The word runs off the board.")


def test_a_game_can_be_played_by_keys_alone_and_is_described(people, alice):
    assert "Rack: blank, A, C, E, E, T, X." in alice.board.accessibleDescription()
    alice.keys(Key.Key_Left, Key.Key_Up, Key.Key_Space)
    assert alice.board.accessibleDescription().startswith("H7, empty, down.")
    alice.keys("axe")
    assert "Your play 20. AXE 20. Rack: blank, C, E, T." in alice.board.accessibleDescription()
    alice.keys(Key.Key_Return)
    people.until(lambda: "Alice: H7 AXE, 20." in alice.board.accessibleDescription())


def test_a_blank_asks_for_its_letter_and_goes_back_if_it_gets_none(people, alice):
    alice.drag(0, "h8")
    alice.press("Cancel", alice.dialog())
    people.until(lambda: alice.rack == "?ACEETX")
    alice.drag(0, "h8")
    QTest.keyClick(alice.dialog(), "q")
    people.until(lambda: alice.draft == {"h8": "q"})
    alice.drag("h8", "g8")
    assert alice.draft == {"g8": "q"}
    alice.tap("g8")
    alice.name_blank("z")
    assert alice.draft == {"g8": "z"}
    alice.drag("g8", 0)
    assert alice.rack == "?ACEETX"


def test_the_words_and_score_of_the_draft_show_as_it_is_laid(alice):
    alice.play("h8", "cat")
    alice.tap("i9")
    alice.keys("x")
    assert (alice.breakdown.total, alice.breakdown.items) == ("17", (("AX", "17", "plain"),))
    alice.keys("e")
    assert [item[:2] for item in alice.breakdown.items][:2] == [("XE ✗", "17"), ("AX", "17")]
    alice.drag("j9", "m9")
    assert (alice.breakdown.total, alice.breakdown.note) == ("", "The tiles must leave no gaps.")
    alice.keys(Key.Key_Return)
    assert (alice.draft, alice.status) == ({}, "The tiles must leave no gaps.")


def test_a_draft_waits_for_its_turn_and_loses_only_a_square_that_is_taken(people, pair):
    alice, bob = pair
    bob.drag(6, 0)
    bob.drag_out({"j8": "D", "k8": "S"})
    bob.keys(Key.Key_Return)
    assert (bob.status, bob.rack) == ("It is not your turn.", "  GINOR")
    bob.lift(2, "a1")
    alice.drag(6, 0)
    alice.play("h8", "cat")
    assert alice.rack.startswith("X?EE")
    people.until(lambda: bob.view.turn == "Bob")
    bob.drop(2)
    assert (bob.draft, bob.rack) == ({"k8": "S"}, " DGINOR")
    bob.choose("Done", bob.table)
    people.until(lambda: alice.view.last_move == "8H CATS")


def test_a_swap_changes_the_chosen_tiles_and_keeps_the_order_of_the_rest(people, alice):
    alice.drag(3, 0)
    alice.press("Swap", alice.table)
    alice.tap(0)
    alice.keys("x", "t", "t")
    assert alice.breakdown[:2] == ("Swap", "2")
    alice.press("Done", alice.table)
    people.until(lambda: "Alice swapped 2" in alice.chat)
    assert alice.rack.startswith("?ACET")
    assert len(alice.rack) == 7


def test_shuffle_and_sort_change_only_the_order(alice):
    alice.press("Shuffle", alice.table)
    assert alice.rack != "".join(sorted(alice.rack)) == "?ACEETX"
    alice.choose("Sort Rack", alice.table)
    assert alice.rack == "ACEETX?"


def test_passing_with_tiles_on_the_board_asks_first(people, alice):
    alice.drag(1, "h8")
    alice.press("Pass", alice.table)
    alice.answer("Cancel")
    assert (alice.draft, alice.state.turns) == ({"h8": "A"}, ())
    alice.press("Pass", alice.table)
    assert alice.answer("Change Tiles").startswith("Pass, and not play these tiles?")
    people.until(lambda: "Alice passed." in alice.chat)
    assert (alice.draft, len(alice.rack)) == ({}, 7)


def test_the_bag_and_the_unseen_tiles_are_counted_apart(pair):
    counts = pair[0].board.tiles.counts
    assert (counts.bag.text(), counts.unseen.text()) == ("86", "93")
    assert [counts.letters.counts[kind] for kind in "?EXD"] == [1, 10, 0, 4]


def test_keys_in_the_look_up_box_and_the_chat_do_not_play(alice):
    alice.keys("cat")
    alice.choose("Look Up a Word", alice.table)
    alice.keys("quixotic", Key.Key_Return)
    assert alice.board.tiles.answer.text() == "✓ In the dictionary"
    alice.keys("x")
    assert alice.board.tiles.answer.text() == "✗ Not in the dictionary"
    alice.keys(Key.Key_Escape)
    assert alice.table.focusWidget() is alice.board
    alice.table.chat.entry.setFocus()
    QTest.keyClick(alice.table.chat.entry, Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert (len(alice.draft), alice.board.editor.sent) == (3, "")


def test_hint_lists_the_best_plays_and_lays_out_the_chosen_one(people, alice):
    plays = alice.board.side.hints.plays
    alice.choose("Hint", alice.table)
    people.until(lambda: plays.topLevelItemCount() == 10 and alice.draft)
    alice.keys(Key.Key_Down, Key.Key_Return)
    move, points = (plays.topLevelItem(1).text(column) for column in (0, 1))
    people.until(lambda: marked_plays(alice.view.last_move or "") == move)
    assert alice.view.scores == {"Alice": int(points)}
    assert not plays.isVisible()
    assert alice.table.focusWidget() is alice.board


def test_the_whole_table_fits_a_small_screen(people, alice):
    alice.configure(turn_seconds=60)
    people.until(lambda: alice.cards["Alice"].clocks)
    alice.table.resize(910, 480)
    people.until(lambda: 430 < alice.board.height() < 480)
    side = alice.board.side
    assert (alice.table.width(), alice.table.height()) == (910, 480)
    size = alice.board.size()
    alice.choose("Hint", alice.table)
    people.until(side.hints.isVisible)
    people.until(lambda: side.minimumSizeHint().height() <= side.height())
    assert alice.board.size() == size
    assert alice.board.canvas.layout_now().board.cell >= 24


def test_a_clicked_tile_goes_to_the_next_free_square_that_is_clicked(alice):
    alice.tap(2)
    alice.tap("h8")
    alice.tap(6)
    alice.tap(1)  # A change of mind.
    alice.tap("h8")
    alice.tap("i8")
    assert (alice.draft, alice.rack) == ({"h8": "C", "i8": "A"}, "?  EETX")
    for let_go in (lambda: alice.tap(5), lambda: alice.keys(Key.Key_Escape)):
        alice.tap(5)
        let_go()
        assert (alice.board.editor.chosen, len(alice.draft)) == (None, 2)
    alice.tap(0)
    alice.tap("j8")
    alice.name_blank("t")
    assert alice.draft["j8"] == "t"


def test_a_refusal_goes_with_the_next_change_to_the_draft(alice):
    alice.keys("zz")
    assert alice.status == "You have no Z, and no blank."
    alice.keys(Key.Key_Backspace)
    assert alice.status == "Your turn"


def test_a_pass_warns_that_it_changes_the_rack_and_can_keep_it(people, alice):
    assert "changes all your tiles" in alice.pass_turn("Keep Tiles")
    people.until(lambda: alice.state.turns)
    assert (alice.state.turns[0].kind, alice.state.turns[0].swapped) == ("pass", 0)
    assert alice.rack == "?ACEETX"


def test_a_pass_that_changes_no_tile_asks_nothing(people):
    (alice,) = gather(people, "Alice", address="local")
    people.run(alice.table.local.first.configure({"tournament": True}))
    start(people, [alice])
    alice.press("Pass", alice.table)
    people.until(lambda: alice.state.turns)


def test_a_referee_that_cannot_keep_the_tiles_is_explained(people, alice, monkeypatch):
    monkeypatch.setattr(judging, "PASS_AND_KEEP", None)
    alice.pass_turn("Keep Tiles")
    people.until(lambda: "an older qtgames runs this game" in alice.status)
    assert (alice.state.turns, alice.board.editor.can_move) == ((), True)


def test_a_blank_is_bracketed_in_the_lists(people, alice):
    alice.play("h8", "Lace")
    row = people.until(lambda: alice.table.moves.topLevelItem(0))
    assert (row.text(2), alice.breakdown.items[0].text) == ("8H [L]ACE", "[L]ACE")
    assert alice.view.last_move == "8H lACE"


def test_the_look_up_field_stays_where_it_is_when_it_answers(people, alice):
    alice.choose("Look Up a Word", alice.table)
    query = alice.board.tiles.query
    people.settle(alice.table)
    before = query.mapTo(alice.table, QPoint()), query.size()
    alice.keys("qxz")
    people.settle(alice.table)
    assert query.isVisible() and (query.mapTo(alice.table, QPoint()), query.size()) == before


def test_an_earlier_position_takes_no_tiles_and_the_draft_waits(people, pair):
    alice, bob = pair
    alice.play("h8", "cat")
    people.until(lambda: bob.view.turn == "Bob")
    bob.play("k8", "s")
    people.until(lambda: len(alice.table.moves.lines) == 2)
    alice.drag(0, 1)
    alice.drag(alice.rack.index("E"), "h9")
    alice.click_row(alice.table.moves, 0)
    past = alice.table.look_back.past
    assert (past.view.board[7].strip("."), past.editor.rack.order) == ("CAT", [])
    QTest.keyClick(past, Key.Key_Return)
    alice.press("Back to Game", alice.table)
    assert (alice.draft, alice.board.editor.sent) == ({"h9": "E"}, "")


def test_continue_brings_back_the_racks_order_and_the_time_played(people, alice):
    alice.play("h8", "cat")
    alice.press("Shuffle", alice.table)
    rack, personal = alice.rack, alice.table.local.first.personal
    alice.quit()
    played_s = personal.played_s(0)
    again = Player(people, people.start("Alice"))
    again.select("Friday")
    again.press("Join")
    people.until(lambda: again.rack == rack)
    ((_path, saved),) = history.unfinished()
    assert again.table.local.first.personal.played_s(time.monotonic()) >= played_s > 0
    assert saved.played_ms >= round(played_s * 1000)
