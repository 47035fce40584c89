"""What must stay in sight, and in line, when room is short."""

import pytest
from PySide6.QtCore import QPoint, QSize

from qtgames.client.transcript import Notice
from qtgames.games.catalogue import BUILT_IN
from qtgames.hosting.classic.listeners import serve_ttt
from qtgames.ui.table.window import TableWindow
from tests.contract.moves import legal_move
from tests.ui.people import LEFT
from tests.ui.test_server import listener

SMALL = QSize(910, 480)
"""What 1366 by 768 pixels at 150% leave under a title bar."""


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

    lobby.resize(SMALL)
    for game, option in (("scrabble", "language"), ("gomoku", "preset"), ("mazewar", "width")):
        alice.click(lobby.form.cards.cards[game])
        field = lobby.form.options.widget().findChild(object, option)
        people.until(
            lambda field=field: field.isVisible() and left(field) == left(lobby.form.where)
        )
        area = lobby.form.options
        assert area.widget().size() == area.viewport().size() == area.size()


def test_a_banner_leaves_the_whole_of_a_classic_board_in_sight(people):
    port = listener(people, serve_ttt("127.0.0.1", 0)).port
    alice = people.start("Alice", f"ttt://127.0.0.1:{port}")
    people.until(lambda: alice.view.turn == "Alice")
    banner, board = alice.table.banner, alice.table.board
    people.until(board.isVisible)
    before = area_of(board)
    while not alice.view.over:
        placed = len(alice.view.state.placed)
        alice.click_square(legal_move(alice.view))
        people.until(lambda n=placed: alice.view.over or len(alice.view.state.placed) == n + 2)
    people.until(lambda: alice.banner and area_of(banner).left() > before.right())
    alice.press("Go first", banner)
    people.until(lambda: alice.banner == "The first move is yours.")
    assert area_of(board) == before
    alice.click_square("b1")
    people.until(lambda: not alice.banner)
    assert area_of(board) == before


def area_of(widget):
    return widget.rect().translated(widget.mapTo(widget.window(), QPoint()))


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_full_table_fits_a_small_screen_and_leaves_its_board_the_height(people, game):
    (alice,) = people.seated(game, "Alice", address="local")
    table, host = alice.table, alice.table.local.first
    table.resize(SMALL)
    while table.menus.add_bot.isEnabled() and len(alice.view.seats) < 8:
        people.run(host.add_bot("easy"))
        people.until(lambda: len(alice.cards) == len(alice.view.members))
    for number in range(6):
        people.run(people.script(f"Watcher {number}", "local").join("Friday", watch=True))
    if host.can_start:
        people.run(host.start())
    for stop in (False, game != "take4"):
        if stop:
            people.run(host.stop())
            people.until(table.ending.isVisible)
        people.until(lambda: len(alice.cards) == len(alice.view.members))
        people.until(lambda: table.board.height() >= SMALL.height() - 45)
        assert table.size() == SMALL
        people.until(lambda: area_of(table.bar).bottom() < SMALL.height())
        for menu in table.menuBar().actions():
            assert menu.menu().sizeHint().height() <= SMALL.height(), menu.text()


def test_on_a_low_screen_the_rack_stands_beside_a_scrabble_board_of_half_the_width(people, qtbot):
    (alice,) = people.seated("scrabble", "Alice", address="local")
    alice.table.resize(910, 500)
    alice.press("Start", alice.table)
    canvas = alice.table.board.canvas
    people.until(lambda: alice.view.rack and canvas.layout_now().upright)
    layout = canvas.layout_now()
    assert layout.board.frame.width() + layout.rack.width() > alice.table.width() / 2
    assert layout.rack.left() > layout.board.frame.right()
    assert [layout.slot_near(layout.slot(index).center()) for index in range(7)] == [*range(7)]
    assert layout.slot_near(layout.board.frame.center()) is None
    slot = next(i for i, tile in enumerate(alice.view.rack) if tile != "?")
    for place in layout.slot(slot), layout.board.frame:
        qtbot.mouseClick(canvas, LEFT, pos=place.center().toPoint())
    assert [str(square) for square in alice.table.board.editor.draft] == ["h8"]


def test_on_a_low_screen_a_notice_waits_for_a_more_pressing_banner(people):
    (alice,) = people.seated("scrabble", "Alice", address="local")
    table, host = alice.table, alice.table.local.first
    table.resize(SMALL)
    for _ in range(2):
        people.run(host.add_bot("easy"))
    people.run(host.start())
    host.tell(Notice("A notice that is long enough to take several lines. " * 2, important=True))
    people.until(table.notices.banner.isVisible)
    people.run(host.set_paused(True))
    people.until(lambda: table.banner.isVisible() and not table.notices.banner.isVisible())
    assert not alice.command("Take Back", table).isEnabled()
    people.run(host.set_paused(False))
    people.until(lambda: table.notices.banner.isVisible() and not table.banner.isVisible())
    assert table.size() == SMALL
