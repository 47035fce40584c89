"""The history's window: the record, the choices above it, and the keyboard."""

import pytest
from PySide6.QtCore import Qt

from qtgames.ui.menus.history.dialog import HistoryDialog
from tests.client.past import DRAW, FIRST_WINS, LONG_AGO_S, SECOND_WINS, duel, keep
from tests.client.test_past_games import passed_out, scrabble


def cells(view):
    model = view.model()
    columns = range(model.columnCount())
    return [[model.index(row, c).data() for c in columns] for row in range(model.rowCount())]


def tally(dialog):
    figures = dialog.figures
    return [one.value.text() for one in (figures.won, figures.lost, figures.drawn)]


@pytest.fixture
def opened(people):
    games = [duel(FIRST_WINS), duel(SECOND_WINS, second="<b>Zoë"), duel(DRAW, second="Computer")]
    for number, game in enumerate([*games, passed_out(scrabble("Alice", "Bob"))]):
        keep(game, "Alice", *["Bob"][number:], number=number, at_s=LONG_AGO_S - number)
    alice = people.start("Alice", "local")
    alice.choose("History", alice.lobby)
    dialog = alice.dialog(HistoryDialog)
    people.until(lambda: dialog.opponents.items)
    return alice, dialog


def test_the_record_is_shown_in_all_and_against_each_opponent(opened):
    _alice, dialog = opened
    assert [row[:5] for row in cells(dialog.opponents)][1:] == [
        ["<b>Zoë", "0", "1", "0", "0%"],
        ["Computer (Hard)", "0", "0", "1", "0%"],
    ]
    assert dialog.figures.drawn.accessibleName() == "Drawn: 1"
    assert dialog.figures.word.value.text() == "HELLO"
    assert dialog.figures.average.isVisible()


def test_the_record_can_be_another_persons_or_of_one_game(people, opened):
    _alice, dialog = opened
    dialog.kind.setCurrentText("Tic-tac-toe")
    people.until(lambda: tally(dialog) == ["1", "1", "1"])
    assert (len(cells(dialog.games)), dialog.figures.average.isVisible()) == (3, False)
    dialog.person.setCurrentText("Bob")
    people.until(lambda: tally(dialog) == ["0", "1", "0"])


def test_finding_a_name_narrows_both_lists(opened):
    alice, dialog = opened
    alice.type(dialog.search, "zo")
    assert [row[3] for row in cells(dialog.games)] == ["Alice, <b>Zoë"]
    assert [row[0] for row in cells(dialog.opponents)] == ["<b>Zoë"]


def test_a_deleted_game_leaves_the_record_and_the_next_is_chosen(people, opened):
    alice, dialog = opened
    people.qtbot.keyClick(dialog.games, Qt.Key.Key_Down)
    alice.press("Delete", dialog)
    alice.answer("Delete")
    people.until(lambda: len(dialog.opponents.items) == 2)
    assert dialog.games.chosen.digest.result == "Draw"


def test_reading_more_moves_neither_the_choice_nor_the_view(people, opened):
    _alice, dialog = opened
    for number in range(10, 90):
        keep(duel(DRAW), number=number, at_s=LONG_AGO_S - number)
    dialog.read()
    people.until(lambda: tally(dialog)[2] == "81")
    people.qtbot.keyClick(dialog.games, Qt.Key.Key_Down)
    chosen, bar = dialog.games.chosen, dialog.games.verticalScrollBar()
    people.until(lambda: bar.maximum() > 40)
    bar.setValue(40)
    keep(duel(DRAW), number=99, at_s=LONG_AGO_S + 1)
    dialog.read()
    people.until(lambda: tally(dialog)[2] == "82")
    assert (dialog.games.chosen, bar.value()) == (chosen, 40)


def test_enter_views_the_chosen_game(people, opened):
    alice, dialog = opened
    people.qtbot.keyClick(dialog.games, Qt.Key.Key_Return)
    people.until(lambda: len(alice.desktop._windows) == 2)
