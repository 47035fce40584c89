"""What must stay in sight, and in line, when room is short."""

from PySide6.QtCore import QPoint

from qtgames.hosting.classic.listeners import serve_ttt
from qtgames.ui.table.window import TableWindow
from tests.contract.moves import legal_move
from tests.ui.test_server import listener


def test_a_table_does_not_open_wider_for_buttons_that_are_hidden(people, monkeypatch):
    widths, show = [], TableWindow.show

    def measure(table):
        widths.append(table.minimumSizeHint().width())
        show(table)

    monkeypatch.setattr(TableWindow, "show", measure)
    (alice,) = people.seated("scrabble", "Alice", address="local")
    assert widths == [alice.table.minimumSizeHint().width()]


def test_four_players_are_all_in_sight_in_the_smallest_window(people):
    (alice,) = people.seated("scrabble", "Alice", address="local")
    table, players = alice.table, alice.table.players
    table.resize(table.minimumSizeHint())
    for _ in range(3):
        people.run(table.commands.add_bot("easy"))
    last = people.until(lambda: players.topLevelItem(3))
    people.until(lambda: players.visualItemRect(last).bottom() < players.viewport().height())


def test_the_lobbys_options_are_in_line_with_the_fields_above(people):
    alice = people.start("Alice")
    lobby = alice.lobby

    def left(field):
        return field.mapTo(lobby, QPoint()).x()

    for game, option in (("scrabble", "judge"), ("gomoku", "size"), ("mazewar", "width")):
        alice.click(lobby.form.cards.cards[game])
        field = lobby.form.options.widget().findChild(object, option)
        people.until(
            lambda field=field: field.isVisible() and left(field) == left(lobby.form.where)
        )


def test_a_banner_leaves_the_whole_of_a_classic_board_in_sight(people):
    port = listener(people, serve_ttt("127.0.0.1", 0)).port
    alice = people.start("Alice", f"ttt://127.0.0.1:{port}")
    people.until(lambda: alice.view.turn == "Alice")
    overlay, board = alice.table.overlay, alice.table.board
    while not alice.view.over:
        placed = len(alice.view.state.placed)
        alice.click_square(legal_move(alice.view))
        people.until(lambda n=placed: alice.view.over or len(alice.view.state.placed) == n + 2)
    people.until(lambda: alice.banner and board.y() > overlay.banner.geometry().bottom())
    alice.press("Go first", overlay.banner)
    people.until(lambda: alice.banner == "The first move is yours.")
    people.until(lambda: board.y() > overlay.banner.geometry().bottom())
    alice.click_square("b1")
    people.until(lambda: not alice.banner and board.geometry() == overlay.rect())
