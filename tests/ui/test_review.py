"""Reviewing a game, trying other moves, and playing on from a position."""

from PySide6.QtCore import Qt

from qtgames.ui.menus.history.dialog import HistoryDialog
from tests.games.scrabble.stacked import stack_the_deal
from tests.ui.test_duel_table import OPENER_WINS, play
from tests.ui.test_history import cells
from tests.ui.test_viewer import viewer_of

FORKED = ["a1", "b1", "b2", "c3", "a3", "a2", "c1"]
VARIATIONS = "(;GM[4]SZ[15]PB[Ann]PW[Bob];B[hh]C[A <b>fine</b> start](;W[ii])(;W[aa];B[bb]))"


def reviewed(people, person):
    viewer = viewer_of(people, person)
    people.until(
        lambda: viewer.review and viewer.review.complete and not viewer.menus.cancel.isVisible()
    )
    return viewer


def click_square(qtbot, viewer, name):
    ((square, _letter),) = viewer.board.squares_of(viewer.board.view, name)
    qtbot.mouseClick(viewer.board, Qt.MouseButton.LeftButton, pos=square.center().toPoint())


def lost_game(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    play(people, (alice, bob), FORKED)
    bob.press("Review", bob.table)
    return alice, bob, reviewed(people, bob)


def test_the_loser_is_shown_their_mistake_and_how_it_is_punished(people):
    _alice, bob, viewer = lost_game(people)
    bob.press("Next Mistake", viewer)
    assert viewer.panel.verdict.text() == "Blunder: Bob, b1"
    assert "b2 was safe" in viewer.panel.reason.text()
    assert (viewer.advice.isVisible(), viewer.moves.topLevelItem(1).toolTip(2)) == (True, "Blunder")
    assert "Bob\n2 best, 0 good, 0 mistakes, 1 blunder." in viewer.summary.toPlainText()
    bob.press("Show Me", viewer)
    bob.choose("Last Position", viewer)
    assert viewer.status.text() == "Trying moves: Alice wins!"


def test_moves_are_tried_by_the_rules_and_leave_the_game_as_it_was(people, qtbot):
    _alice, bob, viewer = lost_game(people)
    viewer.slider.setValue(1)
    bob.press("Try Moves", viewer)
    click_square(qtbot, viewer, "a1")
    assert viewer.status.text() == "a1 is already taken."
    for square in ("b2", "c3"):
        click_square(qtbot, viewer, square)
    assert viewer.board.view.board == ("X..", ".O.", "..X")
    bob.press("Back to Game", viewer)
    assert (viewer.board.view.board[1], viewer.board.live) == ("...", False)


def test_play_from_here_lets_you_make_the_mistaken_move_again_against_the_computer(people):
    _alice, bob, viewer = lost_game(people)
    bob.press("Next Mistake", viewer)
    bob.press("Play From Here", viewer)
    bob.answer("Bob")
    table = people.until(lambda: bob.desktop.tables[1:])[0]
    member = table.local.first
    assert (member.view.board[0], member.view.seats, member.view.turn) == (
        "X..",
        ("Computer", "Bob"),
        "Bob",
    )
    people.run(member.play("b2"))
    people.until(lambda: "".join(member.view.board).count("X") == 2)


def test_there_is_no_review_during_ones_own_game_with_people(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    play(people, (alice, bob), OPENER_WINS["tictactoe"][:3])
    assert not alice.table.menus.review.isVisible()
    alice.choose("History", alice.table)
    people.until(lambda: cells(alice.dialog(HistoryDialog).games))
    alice.press("Review")
    viewer = viewer_of(people, alice)
    assert viewer.review is None
    assert "while you are playing Tic-tac-toe with people" in viewer.status.text()
    alice.press("Play From Here", viewer)
    assert "with people" in alice.answer("OK")


def test_a_cancelled_review_keeps_what_it_found_and_can_go_on(people):
    alice, bob = people.seated("tictactoe", "Alice", "Bob")
    play(people, (alice, bob), FORKED)
    alice.press("Review", alice.table)
    viewer = viewer_of(people, alice)
    viewer.menus.cancel.trigger()
    assert not viewer.review.complete
    alice.press("Review", viewer)
    assert len(reviewed(people, alice).review.moves) == len(FORKED)


def test_a_stopped_scrabble_game_is_judged_by_ones_own_racks_alone(people, monkeypatch, qtbot):
    stack_the_deal(monkeypatch, "RETAINS", "SEEDING")
    alice, bob = people.seated("scrabble", "Alice", "Bob", address="local")
    people.run(alice.table.local.first.start())
    for person, move in ((alice, "8H RAT"), (bob, "8H ...S")):
        people.until(lambda p=person: p.view.turn == p.view.me)
        people.run(person.table.local.first.play(move))
    people.run(alice.table.local.first.stop())
    alice.press("Review", alice.table)
    viewer = reviewed(people, alice)
    assert [move.appraisal.verdict for move in viewer.review.moves] == ["blunder", None]
    alice.press("Next Mistake", viewer)
    alice.press("Show Me", viewer)
    assert viewer.board.view.scores["Alice"] > 50


def test_each_variation_opens_with_its_notes_as_plain_text(people, tmp_path):
    (path := tmp_path / "study.sgf").write_text(VARIATIONS)
    alice = people.start(None, None, file=path)
    viewer = viewer_of(people, alice)
    viewer.lines.setCurrentIndex(1)
    assert (viewer.lines.count(), len(viewer.board.pieces)) == (2, 3)
    viewer.slider.setValue(1)
    assert viewer.notes.toPlainText() == "A <b>fine</b> start"
    alice.choose("Export Record", viewer)
    alice.pick_file(tmp_path / "kept.sgf")
    people.until((tmp_path / "kept.sgf").exists)
    assert "A <b>fine</b> start" in (tmp_path / "kept.sgf").read_text()


def test_a_reason_names_squares_as_the_rim_does(people, tmp_path):
    stones = ";B[hc];W[aa];B[ic];W[ac];B[jc];W[gc];B[kc];W[ae]"
    (path := tmp_path / "open.sgf").write_text(f"(;GM[4]SZ[15]{stones})")
    viewer = viewer_of(people, alice := people.start(None, None, file=path))
    alice.press("Review", viewer)
    people.until(lambda: "l3 was needed" in viewer.panel.reason.text())
    alice.choose("Rows from the Bottom", viewer)
    assert viewer.panel.verdict.text() == "Blunder: White, A11"
    assert "L13 was needed" in viewer.panel.reason.text()
