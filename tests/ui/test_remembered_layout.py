from itertools import count

import pytest
from PySide6.QtCore import QSize

from qtgames.storage.settings import update_settings

SIZE = QSize(760, 560)
NAMES = (f"Table {number}" for number in count())


def at_a_table(people, game="gomoku"):
    alice = people.start("Alice", "local", new=next(NAMES), game=game)
    people.until(alice.table.isVisible)
    return alice


def handles(window):
    return [one.sizes() for one in window.splitters]


def test_the_lobby_comes_back_at_its_size(people):
    alice = people.start("Alice")
    alice.lobby.resize(size := QSize(alice.lobby.width(), 640))
    alice.quit()
    assert people.start("Alice").lobby.height() == size.height()


@pytest.mark.parametrize("ending", ["quit", "Back to Lobby"])
def test_each_games_table_comes_back_with_its_size_splitters_and_toolbar(people, ending):
    alice = at_a_table(people)
    table = alice.table
    table.resize(SIZE)
    alice.choose("Toolbar", table)
    people.settle(table)
    untouched = handles(table)
    for one in table.splitters:
        one.moveSplitter(one.sizes()[0] - 60, 1)
    moved = handles(table)
    assert all(now != before for now, before in zip(moved, untouched, strict=True))
    if ending != "quit":
        alice.choose(ending, table)
        people.until(lambda: table not in alice.desktop._windows)
    alice.quit()
    again = at_a_table(people)
    people.settle(again.table)
    assert (again.table.size(), handles(again.table)) == (SIZE, moved)
    assert not again.command("Toolbar", again.table).isChecked()
    assert at_a_table(people, "take4").table.size() != SIZE


@pytest.mark.parametrize("rubbish", ["zz", "00ff", "\ud800"])
def test_a_layout_that_makes_no_sense_gives_the_usual_one(people, rubbish):
    usual = at_a_table(people).table
    parts = dict.fromkeys(usual.remembered_layout(), rubbish)
    update_settings(lambda settings: settings._replace(windows=parts))
    table = at_a_table(people).table
    assert (table.size(), handles(table)) == (usual.size(), handles(usual))
