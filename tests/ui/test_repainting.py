from itertools import pairwise
from random import Random

import pytest
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QWidget

from qtgames.client.clock_faces import ClockFace
from qtgames.client.roster import RosterEntry
from qtgames.common.errors import IllegalMove
from qtgames.ui.table.player_card import Card
from qtgames.ui.table.score_panel import ScorePanel, Scores
from qtgames.ui.toolkit.theme import theme
from tests.waiting import in_step


def is_as_if_repainted(window, area):
    shown = window.screen().grabWindow(window.winId()).toImage().copy(area)
    return shown == window.grab(area).toImage().convertToFormat(shown.format())


@pytest.mark.parametrize("animated", [False, True], ids=["still", "animated"])
@pytest.mark.parametrize("game", ["take4", "gomoku", "tictactoe"])
def test_the_screen_shows_what_a_whole_repaint_would_after_every_move(
    people, monkeypatch, game, animated
):
    monkeypatch.setattr(theme(), "animated", animated)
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
        people.until(lambda: not table.board._arriving)
        people.settle(table)
        people.qtbot.wait(1)  # One turn of the loop, which paints what was asked for.
        assert is_as_if_repainted(table, area), move
        boards.add(alice.view.board)
    assert len(boards) >= 5


@pytest.mark.parametrize("size", [(130, 44), (205, 250), (301, 93), (430, 700)])
def test_the_scores_show_what_a_whole_repaint_would_after_every_change(loop, qtbot, size):
    window, rng = QWidget(), Random(0)
    qtbot.addWidget(window)
    window.resize(*size)
    (panel := ScorePanel(window)).resize(*size)
    window.show()
    qtbot.waitExposed(window)
    blank = RosterEntry(**dict.fromkeys(RosterEntry._fields, False))
    blank = blank._replace(score=0, seated=True, present=True, colour="#2f6fc1")
    cards = [Card(blank._replace(name=name), None, (), True) for name in ("Zoë", "Maximilian")]
    status, pictures = "", []
    for _change in range(60):
        one = cards[seat := rng.randrange(2)]
        cards[seat] = rng.choice(
            [
                one._replace(clocks=(ClockFace(rng.randrange(900), True, False),)),
                one._replace(person=one.person._replace(score=rng.randrange(400))),
                one._replace(person=one.person._replace(to_move=not one.person.to_move)),
                one._replace(person=one.person._replace(present=not one.person.present)),
            ]
        )
        status = rng.choice([status, status, "Zoë to play", "Paused while waiting for Maximilian"])
        panel.show_scores(Scores("Spring jumpy", tuple(cards), status, "Zoë leads"))
        qtbot.wait(1)
        pictures.append(window.grab().toImage())
        QPixmapCache.clear()
        assert is_as_if_repainted(window, window.rect())
        assert pictures[-1] == window.grab().toImage()
    assert sum(before != after for before, after in pairwise(pictures)) > 50
