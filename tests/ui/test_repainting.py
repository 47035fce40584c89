from random import Random

import pytest

from qtgames.common.errors import IllegalMove
from qtgames.ui.toolkit.theme import theme
from tests.waiting import in_step


@pytest.mark.parametrize("game", ["take4", "gomoku", "tictactoe"])
def test_the_screen_shows_what_a_whole_repaint_would_after_every_move(people, monkeypatch, game):
    monkeypatch.setattr(theme(), "animated", False)
    alice = people.start("Alice", "local", new="Friday", game=game)
    table, rng = alice.table, Random(0)
    bob = people.run(people.script("Bob", "local").join("Friday"))
    people.qtbot.mouseMove(table.board, table.board.rect().center())
    area = table.board.rect().translated(table.board.mapTo(table, table.board.rect().topLeft()))
    boards = set()
    for _try in range(60):
        square = f"{rng.choice('abcde')}{rng.randint(1, 3)}"
        move = f"{rng.choice(('mark', 'mark', 'unmark'))} {square}" if game == "take4" else square
        player = bob if bob.view.turn == "Bob" else table.local.first
        try:
            people.run(player.play(move))
        except IllegalMove:
            continue
        people.run(in_step(player, table.board))
        people.qtbot.wait(1)  # One turn of the loop, which paints what was asked for.
        shown = table.screen().grabWindow(table.winId()).toImage().copy(area)
        assert shown == table.grab(area).toImage().convertToFormat(shown.format()), move
        boards.add(alice.view.board)
    assert len(boards) >= 5
