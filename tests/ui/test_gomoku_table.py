"""Renju, Swap2 and the ways to draw the board, in windows."""

from PySide6.QtCore import Qt

from qtgames.games.squares import parse_square
from qtgames.storage.settings import load_settings, update_settings
from tests.ui.test_duel_table import add_player


def with_options(**options):
    update_settings(lambda settings: settings._replace(options={"gomoku": options}))


def click(people, person, *squares):
    for square in squares:
        person.click_square(square)
        people.until(lambda s=square: person.view.last_move == s)


def picture(person, square):
    board = person.table.board
    return board.grab(board.layout_now().rect(parse_square(square, 15)).toRect()).toImage()


def listed(person):
    moves = person.table.moves
    return [moves.topLevelItem(row).text(2) for row in range(moves.topLevelItemCount())]


def test_swap2_is_taught_step_by_step_and_a_foul_is_marked_and_refused(people):
    with_options(renju=True, opening="swap2", clock_seconds=600)
    alice, bob = people.seated("gomoku", "Alice", "Bob")
    people.until(lambda: "place three stones" in alice.banner and "Alice places" in bob.banner)
    assert bob.table.board.badge("Bob") is None
    click(people, alice, "f8", "a1", "g8")
    people.until(lambda: bob.banner.startswith("Choose your colour"))
    click(people, bob, "a3", "h6")
    alice.press("Take White", alice.table)
    people.until(lambda: not alice.banner and not bob.banner)
    plain = picture(bob, "h8")
    for person, square in ((alice, "a5"), (bob, "h7"), (alice, "a9")):
        people.until(lambda p=person: p.status == "Your turn")
        click(people, person, square)
    people.until(lambda: bob.status == "Your turn" and len(listed(bob)) == 9)
    assert picture(bob, "h8") != plain
    assert listed(bob)[4:7] == ["h6", "takes white", "a5"]
    bob.click_square("h8")
    people.until(lambda: bob.status == "In Renju, black may not make two open threes at once.")


def test_at_a_shared_screen_the_prompt_names_whoever_is_to_choose(people):
    with_options(opening="swap2")
    alice = people.start("Alice", "local", new="Sofa", game="gomoku")
    add_player(people, alice, "Bob")
    click(people, alice, "h8", "a1", "i8")
    people.until(lambda: alice.banner.startswith("Bob: Choose your colour"))
    alice.press("Take Black", alice.table)
    people.until(lambda: [one.name for one in alice.view.state.players] == ["Bob", "Alice"])


def test_rows_from_the_bottom_change_what_the_window_says_and_not_the_move(people, qtbot):
    alice, bob = people.seated("gomoku", "Alice", "Bob")
    click(people, alice, "c2")
    people.until(lambda: listed(alice) == listed(bob) == ["c2"])
    alice.choose("Rows from the Bottom", alice.table)
    assert listed(alice) == listed(bob) == ["C14"]
    assert load_settings().rows_from_bottom
    bob.click_square("c2")
    assert bob.status == "C14 is already taken."
    qtbot.keyClick(bob.table.board, Qt.Key.Key_Up)
    assert bob.table.board.accessibleDescription() == "C15, empty"
    qtbot.keyClick(bob.table.board, Qt.Key.Key_Return)
    people.until(lambda: alice.view.last_move == "c1")


def test_move_numbers_are_drawn_on_the_stones_and_remembered(people):
    alice, bob = people.seated("gomoku", "Alice", "Bob")
    click(people, alice, "c2")
    people.until(lambda: bob.status == "Your turn")
    click(people, bob, "h8")
    people.until(lambda: alice.status == "Your turn" and not alice.table.board._arriving)
    plain = picture(alice, "c2")
    alice.choose("Move Numbers", alice.table)
    assert picture(alice, "c2") != plain
    assert type(alice.table.board)().actions()[0].isChecked()
