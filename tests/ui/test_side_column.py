"""What surrounds a board: the cards, the tabs, earlier positions, notices and the ending."""

import pytest
from PySide6.QtCore import Qt

from qtgames.client.ending import ending_of
from qtgames.client.roster import roster_of
from qtgames.client.transcript import Notice
from qtgames.ui.table.game_chooser import GameChooser
from qtgames.ui.toolkit.options_form import OptionsDialog
from tests.ui.people import LEFT
from tests.ui.test_duel_table import OPENER_WINS, play


@pytest.fixture
def pair(people):
    return people.seated("tictactoe", "Alice", "Bob")


def test_cards_have_the_same_colours_on_every_screen_and_say_who_is_who(people):
    party = alice, _bob, _carol = people.seated("tictactoe", "Alice", "Bob", "Carol")
    people.until(lambda: all(len(one.cards) == 3 for one in party))
    (colours,) = {tuple(card.person.colour for card in one.cards.values()) for one in party}
    assert len(set(colours)) == 3
    spoken = [card.spoken for card in alice.cards.values()]
    assert spoken == ["Alice, 0, to move, you, host", "Bob, 0", "Carol, watching"]


def test_the_window_says_your_turn_and_says_when_play_is_paused(people, pair):
    alice, bob = pair
    people.until(lambda: alice.status == "Your turn")
    assert bob.status == alice.view.status == "Alice to move"
    bob.quit()
    people.until(lambda: alice.status == "Paused while waiting for Bob")
    people.until(lambda: "away" in alice.cards["Bob"].notes)


def test_a_tab_comes_with_its_first_line_and_chat_counts_what_is_unread(people, pair):
    alice, bob = pair
    people.until(lambda: alice.tabs == ["Chat", "Events"])
    play(people, pair, ["a1"])
    people.until(alice.table.moves.isVisible)
    for text in ("one", "two"):
        people.run(bob.table.local.first.say(text))
    people.until(lambda: alice.tabs == ["Moves", "Chat (2)", "Events"])
    assert bob.tabs[1] == "Chat"
    alice.open_tab("Chat (2)")
    assert (alice.tabs[1], alice.said) == ("Chat", "Bob: one\nBob: two")
    assert "Bob joined." in alice.events


def test_a_board_can_ask_for_the_chat(people, pair):
    alice, _bob = pair
    play(people, pair, ["a1"])
    people.until(alice.table.moves.isVisible)
    alice.table.board.chat_wanted.emit()
    assert alice.table.chat.entry.isVisible()
    assert alice.table.focusWidget() is alice.table.chat.entry


def test_an_important_notice_stays_until_it_is_read_or_no_longer_holds(people, pair):
    alice, _bob = pair
    member, banner = alice.table.local.first, alice.table.notices.banner
    for text in ("First", "Second"):
        member.tell(Notice(text, important=True))
    member.tell(Notice("Small"))
    assert (banner.text.text(), alice.table.bar.where.text()) == ("Second", "Small")
    alice.press("Dismiss", banner)
    assert banner.isVisible() and banner.text.text() == "First"
    member.tell(Notice("Mended", ends="First"))
    assert not banner.isVisible()


def test_a_clicked_move_shows_its_position_which_cannot_be_played_on(people, pair, qtbot):
    alice, bob = pair
    play(people, pair, ["a1", "b1", "c1"])
    people.until(lambda: len(bob.table.moves.lines) == 3)
    bob.click_row(bob.table.moves, 0)
    past = bob.table.look_back.past
    assert (past.view.board[0], bob.status) == ("X..", "Move 1 of 3. It is your turn")
    assert past.isVisible() and not bob.table.board.isVisible()
    qtbot.mouseClick(past, LEFT)
    qtbot.keyClick(past, Qt.Key.Key_Return)
    qtbot.keyClick(past, Qt.Key.Key_Right)
    assert past.view.board[0] == "XO."
    bob.press("Back to Game", bob.table)
    assert bob.status == "Your turn"
    play(people, (bob, alice), ["a3"])
    assert len(bob.view.state.placed) == 4


def test_an_earlier_position_stays_as_the_game_goes_on_but_not_into_the_next(people, pair):
    alice, bob = pair
    play(people, pair, OPENER_WINS["tictactoe"][:4])
    bob.click_row(bob.table.moves, 0)
    play(people, pair, OPENER_WINS["tictactoe"][4:])
    people.until(lambda: bob.status == "Move 1 of 5")
    alice.press("Rematch", alice.table)
    people.until(lambda: bob.table.look_back.past is None and bob.status == "Your turn")


def test_take4_shows_the_board_before_a_clear_and_escape_goes_back(people, qtbot):
    (alice,) = people.seated("take4", "Alice", address="local")
    for move in ("mark a1", "mark b1", "unmark a1", "clear", "mark c1"):
        people.run(alice.table.local.first.play(move))
    people.until(lambda: len(alice.table.moves.lines) == 5)
    for row, shown in enumerate(("X..", "XX.", ".X.", "...")):
        alice.click_row(alice.table.moves, row)
        assert alice.table.look_back.past.view.board[0][:3] == shown
    qtbot.keyClick(alice.table.moves, Qt.Key.Key_Escape)
    assert alice.table.board.isVisible()


def test_the_ending_can_be_stepped_back_from_and_passes_on_a_wish_for_a_rematch(people, pair):
    alice, bob = pair
    play(people, pair, OPENER_WINS["tictactoe"])
    people.until(bob.table.ending.isVisible)
    bob.choose("Step Through Moves", bob.table)
    assert (bob.table.ending.result.text(), bob.status) == ("Alice wins!", "Move 0 of 5")
    assert "Another Game" not in bob.buttons
    bob.press("Rematch", bob.table)
    people.until(lambda: alice.table.ending.rematch.text() == "Bob wants a rematch")
    people.until(lambda: bob.table.ending.rematch.text() == "You have asked for a rematch")
    alice.press("Rematch", alice.table)
    people.until(lambda: bob.status == "Your turn" and not bob.table.ending.isVisible())


def test_another_game_takes_everyone_from_a_game_that_has_no_end(people):
    alice, _bob = pair = people.seated("take4", "Alice", "Bob")
    alice.press("Another Game", alice.table)
    chooser = alice.dialog(GameChooser)
    alice.press("Gomoku", chooser)
    alice.press("More", chooser)
    more = alice.dialog(OptionsDialog)
    more.findChild(object, "size").setValue(11)
    alice.press("OK", more)
    people.until(lambda: chooser.options["size"] == 11)
    alice.press("Play", chooser)
    people.until(lambda: all(len(one.view.board) == 11 for one in pair))


@pytest.mark.parametrize("game", ["take4", "scrabble"])
def test_someone_who_stands_up_to_watch_gets_no_dead_buttons(people, game):
    _alice, bob = people.seated(game, "Alice", "Bob")
    bob.choose("Stand Up to Watch", bob.table)
    people.until(lambda: "Join In" in bob.buttons)
    assert all(bob.buttons.values())
    assert not {"Clear", "Done", "Resign"} & bob.buttons.keys()


def test_a_player_who_resigned_is_marked_and_never_listed_before_the_winner(people):
    alice, bob, carol = people.seated("scrabble", "Alice", "Bob", "Carol")
    people.run(alice.table.local.first.start())
    people.run(alice.table.local.first.play("resign"))
    people.until(lambda: "out of the game" in carol.cards["Alice"].notes)
    assert "out of the game" not in carol.cards["Bob"].notes
    people.until(lambda: bob.view.state == carol.view.state)
    people.run(bob.table.local.first.play("resign"))
    people.until(lambda: carol.view.over)
    member = carol.table.local.first
    assert ending_of(member.view, roster_of(member.view, member.copy)).scores.startswith("Carol")
