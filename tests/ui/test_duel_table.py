"""Gomoku and tic-tac-toe in windows: matches, take-backs, bots, shared screens and Continue."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLineEdit

from qtgames.games.squares import parse_square
from qtgames.storage.settings import update_settings
from tests.ui.people import labels

OPENER_WINS = {
    "tictactoe": ["a1", "a2", "b1", "b2", "c1"],
    "gomoku": ["h8", "h9", "i8", "i9", "j8", "j9", "k8", "k9", "l8"],
}


def by_click(person, square, qtbot):
    person.click_square(square)


def by_keys(person, square, qtbot):
    board = person.table.board
    target, at = parse_square(square, len(person.view.board)), board.cursor_square
    for steps, back, forth in (
        (target.column - at.column, Qt.Key.Key_Left, Qt.Key.Key_Right),
        (target.row - at.row, Qt.Key.Key_Up, Qt.Key.Key_Down),
    ):
        for _ in range(abs(steps)):
            qtbot.keyClick(board, forth if steps > 0 else back)
    qtbot.keyClick(board, Qt.Key.Key_Return)


def play(people, players, squares, how=by_click):
    for index, square in enumerate(squares):
        how(players[index % len(players)], square, people.qtbot)
        people.until(lambda s=square: all(one.view.last_move == s for one in players))


def scores(person):
    return {name: card.figure for name, card in person.cards.items()}


@pytest.mark.parametrize("how", [by_click, by_keys])
@pytest.mark.parametrize("game", OPENER_WINS)
def test_a_match_tallies_wins_and_the_loser_opens_the_next_game(people, game, how):
    alice, bob = people.seated(game, "Alice", "Bob")
    play(people, (alice, bob), OPENER_WINS[game], how)
    assert alice.status == bob.status == "Alice wins!"
    assert len(bob.table.board.lines(bob.view)) == 1
    people.until(lambda: bob.table.ending.tally.text() == "Games won: Alice\xa01 · Bob\xa00")
    alice.press("Rematch", alice.table)
    people.until(lambda: bob.view.turn == "Bob")
    play(people, (bob, alice), OPENER_WINS[game], how)
    people.until(lambda: scores(alice) == scores(bob) == {"Alice": "1", "Bob": "1"})


def test_a_move_out_of_turn_says_why_until_the_next_move(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    bob.click_square("b2")
    people.until(lambda: bob.status == "It is not your turn: Alice is to move.")
    play(people, (alice, bob), ["b2"])
    assert (bob.status, alice.status) == ("Your turn", "Bob to move")


@pytest.mark.parametrize(("answer", "last"), [("Accept", None), ("Decline", "b2")])
def test_a_take_back_needs_the_opponent_to_agree(people, answer, last):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    play(people, (alice, bob), ["b2"])
    alice.choose("Take Back", alice.table)
    people.until(lambda: bob.banner == "Alice asks to take a move back.")
    bob.press(answer, bob.table)
    people.until(lambda: not bob.banner and alice.view.state.takeback is None)
    assert alice.view.last_move == last


def test_a_double_click_that_began_on_the_banner_does_not_play_a_square(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    play(people, (alice, bob), ["b2"])
    alice.choose("Take Back", alice.table)
    bob.press("Decline", bob.table)
    people.until(lambda: not bob.banner)
    board, moves = bob.table.board, []
    board.moved.connect(moves.append)
    at = board.layout_now().rect(parse_square("b1", 3)).center().toPoint()
    people.qtbot.mouseDClick(board, Qt.MouseButton.LeftButton, pos=at)  # Only the second press.
    people.qtbot.mouseRelease(board, Qt.MouseButton.LeftButton, pos=at)
    assert not moves
    play(people, (bob, alice), ["b1"])


def test_a_double_click_on_a_dialog_does_not_play_the_square_under_it(people, qapp, request):
    hints = qapp.styleHints()
    usual_ms = hints.mouseDoubleClickInterval()
    request.addfinalizer(lambda: hints.setMouseDoubleClickInterval(usual_ms))
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    hints.setMouseDoubleClickInterval(60_000)
    board, before = alice.table.board, QCursor.pos()
    request.addfinalizer(lambda: QCursor.setPos(before))
    alice.choose("Resign", alice.table)
    alice.dialog()
    at = board.layout_now().rect(parse_square("b2", 3)).center().toPoint()
    QCursor.setPos(board.mapToGlobal(at))
    alice.answer("Cancel")
    alice.click_square("b2")
    play(people, (alice, bob), ["a1"])
    assert len(alice.view.state.placed) == 1


def test_the_board_size_can_be_set_between_games_and_never_during_one(people):
    alice, bob = people.seated("gomoku", "Alice", "Bob")
    assert not alice.command("Board Size", alice.table).isEnabled()
    people.until(lambda: not alice.command("Options", alice.table).isEnabled())
    bob.choose("Resign", bob.table)
    bob.answer("Resign")
    people.until(alice.command("Board Size", alice.table).isEnabled)
    people.until(alice.command("Options", alice.table).isEnabled)
    assert not bob.command("Board Size", bob.table).isEnabled()
    alice.choose("19 × 19", alice.table)
    people.until(lambda: bob.view.options["size"] == 19)
    alice.press("Rematch", alice.table)
    people.until(lambda: len(bob.view.board) == 19)
    play(people, (bob, alice), ["s19"])


@pytest.mark.parametrize(("card", "square"), [("Gomoku", "h8"), ("Tic-tac-toe", "a1")])
def test_one_click_plays_the_computer_which_gives_hints_and_allows_take_backs(people, card, square):
    alice = people.start("Alice")
    alice.press(card)
    alice.press("Play the computer")
    people.until(lambda: alice.view.turn == "Alice")
    alice.click_square(square)
    people.until(lambda: len(alice.view.state.placed) == 2)
    alice.choose("Hint", alice.table)
    people.until(lambda: alice.status.startswith("Hint: "))
    assert alice.status.removeprefix("Hint: ") == str(alice.table.board.cursor_square)
    alice.choose("Take Back", alice.table)
    people.until(lambda: not alice.view.state.placed)


def test_no_hint_is_offered_against_a_person(people):
    alice, _bob = people.seated("gomoku", "Alice", "Bob")
    people.until(lambda: not alice.command("Hint", alice.table).isVisible())


def test_an_engine_named_in_settings_takes_a_seat_and_a_broken_one_forfeits(people):
    python = f'"{sys.executable}"'
    engines = {"Ours": f"{python} -m qtgames pbrain", "Broken": f"{python} -c pass"}
    update_settings(lambda settings: settings._replace(engines=engines))
    for engine in engines:
        alice = people.start("Alice", "local", new=engine, game="gomoku")
        alice.table.menus.bots.aboutToShow.emit()
        alice.choose(engine, alice.table)
        people.until(lambda a=alice: a.view.turn == "Alice")
        alice.click_square("h8")
        people.until(lambda a=alice: a.view.over or len(a.view.state.placed) == 2)
        assert alice.view.over == (engine == "Broken")
    assert "Broken forfeits." in alice.chat
    assert alice.status == "Broken forfeited. Alice wins!"
    assert alice.view.winner == "Alice"


def add_player(people, person, name):
    person.choose("Add Player on This Computer", person.table)
    person.type(person.dialog().findChild(QLineEdit), name)
    person.press("OK")
    people.until(lambda: person.table.local.shared)


@pytest.mark.parametrize("address", ["local", "p2p"])
def test_two_people_share_one_screen(people, address):
    alice = people.start("Alice", address, new="Sofa", game="tictactoe")
    add_player(people, alice, "Bob")
    play(people, (alice,), OPENER_WINS["tictactoe"])
    assert alice.status == "Alice wins!"
    assert alice.table.windowTitle() == "Sofa — Alice & Bob — Tic-tac-toe"


def test_a_local_game_can_be_paused(people):
    alice = people.start("Alice", "local", new="Sofa", game="tictactoe")
    add_player(people, alice, "Bob")
    alice.choose("Pause", alice.table)
    people.until(lambda: alice.banner == "Paused")
    alice.click_square("a1")
    people.until(lambda: alice.status == "The game is paused.")
    alice.press("Resume", alice.table)
    people.until(lambda: not alice.banner)
    play(people, (alice,), ["a1"])


def test_leaving_in_mid_game_asks_and_resigning_gives_the_win(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    bob.table.close()
    assert "Keep your seat" in bob.answer("Cancel")
    assert bob.table.isVisible()
    bob.table.close()
    bob.answer("Resign")
    people.until(bob.running.done)
    people.until(lambda: alice.view.winner == "Alice")


def test_the_host_can_give_an_absent_players_seat_to_a_watcher(people):
    alice, bob, carol = people.seated("tictactoe", "Alice", "Bob", "Carol")
    play(people, (alice, bob), ["a1"])
    bob.quit()
    people.until(lambda: alice.banner == carol.banner == "Waiting for Bob")
    alice.press("Give Seat To", alice.table)
    alice.choose("Carol", alice.table)
    people.until(lambda: carol.view.turn == "Carol" and not carol.banner)
    play(people, (carol, alice), ["b2"])


def test_the_host_can_go_on_without_an_absent_player(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    bob.quit()
    alice.press("Go On Without", alice.table)
    alice.answer("Go On")
    people.until(lambda: alice.view.winner == "Alice" and not alice.banner)


def test_a_secure_game_is_continued_after_both_have_quit(people, monkeypatch):
    monkeypatch.setenv("QTGAMES_PASSWORD", "tea")
    alice, bob = people.seated("gomoku", "Alice", "Bob")
    play(people, (alice, bob), ["h8", "h9", "i8"])
    alice.table.close()
    alice.answer("Keep Seat")
    people.until(alice.running.done)
    bob.quit()

    def resume(person, password):
        person.select("Friday")
        person.press("Join")
        person.give_password(password)

    alice, bob = people.start("Alice"), people.start("Bob")
    assert ("Continue",) in alice.rows()
    resume(alice, "tae")
    people.until(lambda: "not the password" in " ".join(labels(alice.dialog())))
    alice.give_password("tea")
    people.until(lambda: alice.banner == "Waiting for Bob")
    resume(bob, "tea")
    people.until(lambda: not alice.view.paused and bob.view.last_move == "i8")
    play(people, (bob, alice), OPENER_WINS["gomoku"][3:])
    assert bob.status == "Alice wins!"
    bob.choose("Back to Lobby", bob.table)
    people.until(lambda: bob.lobby.isVisible() and ("Continue",) not in bob.rows())


def test_a_shared_screen_game_is_continued_with_both_players(people):
    alice = people.start("Alice", "local", new="Sofa", game="tictactoe")
    add_player(people, alice, "Bob")
    play(people, (alice,), ["a1"])
    alice.quit()
    alice = people.start("Alice")
    alice.select("Sofa")
    alice.press("Join")
    people.until(lambda: alice.table.local.shared and not alice.view.paused)
    play(people, (alice,), ["b2"])
