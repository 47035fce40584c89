"""The history's list and record: what counts, and that the index never changes a figure."""

import asyncio
import os
import shutil

import pytest

from qtgames.client.history import reader
from qtgames.client.history.reader import read_history
from qtgames.client.history.standings import Tally, people, standings_of
from tests.client.past import DRAW, FIRST_WINS, LONG_AGO_S, SECOND_WINS, duel, keep, player
from tests.games.scrabble.playing import Scrabble

BRANCH = "a" * 10 + "b" * 6


async def record(person="Alice", kind=""):
    return standings_of(person, (await read_history()).games, kind)


async def against(person="Alice"):
    return {(one.name, one.level): one.tally for one in (await record(person)).opponents}


def scrabble(*names, plays=("8H HELLO", "H8 HATS")):
    game = Scrabble(*map(player, names))
    game.lay(*plays)
    return game


def passed_out(game):
    while game.state.turn is not None:
        game.move(game.mover, "pass")
    return game


@pytest.fixture
def parsed(monkeypatch):
    """The files that have been decoded."""
    paths, parse = [], reader.parse_save
    monkeypatch.setattr(reader, "parse_save", lambda p, data: paths.append(p) or parse(p, data))
    return paths


async def test_each_opponent_has_a_record_whatever_the_case_of_their_name():
    keep(duel(FIRST_WINS, second="bob"), number=1)
    keep(duel(SECOND_WINS), number=2, at_s=LONG_AGO_S + 1)
    keep(duel(DRAW, "Zoë", "Alice"), number=3)
    keep(duel(FIRST_WINS, second="Computer"), number=4)
    assert await against() == {
        ("Bob", ""): Tally(1, 1, 0),
        ("Zoë", ""): Tally(0, 0, 1),
        ("Computer", "hard"): Tally(1, 0, 0),
    }
    assert (await record()).tally == Tally(2, 1, 1)
    assert (await record(kind="gomoku")).tally == Tally()


async def test_a_game_kept_by_several_people_or_copied_is_one_game_for_each_player():
    path = keep(duel(FIRST_WINS), "Bob", "Alice")
    shutil.copy(path, path.with_stem("copy"))
    keep(duel("a1 b1"), "Watcher")
    (game,) = (await read_history()).games
    assert (game.digest.result, len(game.files)) == ("Alice wins!", 4)
    assert people([game]) == ["Alice", "Bob"]
    assert await against("Alice") == {("Bob", ""): Tally(won=1)}
    assert await against("Bob") == {("Alice", ""): Tally(lost=1)}
    assert await against("Watcher") == {}


async def test_games_unfinished_stopped_or_set_aside_are_listed_but_not_counted():
    stopped = duel("a1")
    stopped.become(stopped.game.stop(stopped.state, stopped.table))
    keep(stopped, number=1)
    keep(duel("a1"), number=2)
    keep(duel(FIRST_WINS), number=3, replaced=True)
    results = {game.digest.result for game in (await read_history()).games}
    assert results == {"The game was stopped", "Unfinished", "Set aside: Alice wins!"}
    assert await against() == {}


async def test_a_game_that_branched_counts_once_and_the_rematches_of_each_branch_count():
    keep(duel(FIRST_WINS))
    keep(duel(SECOND_WINS), instance=BRANCH, at_s=LONG_AGO_S + 1)
    assert (await record()).tally == Tally(won=1)
    keep(duel(DRAW), number=2)
    keep(duel(DRAW), number=2, instance=BRANCH)
    assert (await record()).tally == Tally(won=1, drawn=2)


async def test_scrabble_has_an_average_of_the_games_played_out_and_a_best_word():
    games = [passed_out(scrabble("Alice", "Bob")), passed_out(scrabble("Bob", "Alice", plays=()))]
    resigned = scrabble("Alice", "Bob", plays=("8H QUIZ",))
    resigned.move("Alice", "resign")
    for number, game in enumerate([*games, resigned, games[0]]):  # The last is a save, loaded.
        keep(game, number=number + 1)
    standings = await record()
    assert standings.tally.games == 3
    assert standings.average == (games[0].state.scores[0] + games[1].state.scores[1]) / 2
    assert (standings.best_word, standings.best_points) == ("QUIZ", 44)


async def test_among_several_players_each_opponent_is_beaten_or_not():
    game = scrabble("Bob", "Alice", "Zoë", plays=("8H QUIZzES", "H8 QATS"))
    game.move("Zoë", "resign")
    keep(passed_out(game))
    assert await against() == {("Bob", ""): Tally(lost=1), ("Zoë", ""): Tally(won=1)}
    assert (await record()).tally == Tally(lost=1)


async def test_only_what_has_changed_behind_the_index_is_read_again(parsed):
    _kept, deleted, _changed = (keep(duel(FIRST_WINS), number=n) for n in (1, 2, 3))
    assert (await record()).tally == Tally(won=3)
    parsed.clear()
    deleted.unlink()
    paths = {keep(duel(SECOND_WINS), number=3), keep(duel(DRAW), number=4)}
    assert (await record()).tally == Tally(1, 1, 1)
    assert set(parsed) == paths


async def test_a_file_replaced_by_one_of_the_same_size_and_time_is_noticed():
    path = keep(duel(FIRST_WINS))
    await read_history()
    other = path.with_suffix(".tmp")
    other.write_bytes(path.read_bytes().replace(b"Bob", b"Rob"))
    os.utime(other, (LONG_AGO_S, LONG_AGO_S))
    other.replace(path)
    assert await against() == {("Rob", ""): Tally(won=1)}


@pytest.mark.parametrize(
    "damage", [lambda d: b"", lambda d: d[:-9], lambda d: d.replace(b"Bob", b"Rob"), None]
)
async def test_a_damaged_or_unwritable_index_changes_nothing(home, damage):
    keep(duel(FIRST_WINS))
    await read_history()
    index = home / "history.index"
    if damage:
        index.write_bytes(damage(index.read_bytes()))
    else:
        index.unlink()
        index.mkdir()
    assert await against() == {("Bob", ""): Tally(won=1)}


async def test_an_index_of_another_version_is_not_used(parsed, monkeypatch):
    path = keep(duel(FIRST_WINS))
    await read_history()
    monkeypatch.setattr(reader, "__version__", "9")
    await read_history()
    assert parsed == [path, path]


async def test_a_deleted_game_leaves_no_name_in_the_index(home):
    path = keep(duel(FIRST_WINS))
    await read_history()
    path.unlink()
    await read_history()
    assert b"Bob" not in (home / "history.index").read_bytes()


async def test_a_file_that_cannot_be_read_is_left_out_and_counted():
    keep(duel(FIRST_WINS)).with_stem("broken").write_text("{")
    reading = await read_history()
    assert (len(reading.games), reading.unreadable, reading.complete) == (1, 1, True)


async def test_the_newest_games_come_first_and_a_cancelled_reading_is_not_wasted(parsed):
    game, reports = duel(FIRST_WINS), []
    for number in range(60):
        keep(game, number=number, at_s=LONG_AGO_S + number)
    task = asyncio.create_task(read_history(lambda so_far: (reports.append(so_far), task.cancel())))
    await asyncio.wait([task])
    assert (reports[0].games[0].digest.number, reports[0].complete) == (59, False)
    assert (await record()).tally == Tally(won=60)
    assert len(parsed) == 60
