from random import Random

import pytest

from qtgames.games.lines import runs_through
from qtgames.games.squares import Square, parse_square
from qtgames.games.take4.bot import Take4Bot
from qtgames.games.take4.rules import GAME, RUN, SIZE
from qtgames.games.values import LEVELS
from tests.games.table import Play, robot

SQUARES = {Square(column, row) for column in range(SIZE) for row in range(SIZE)}


@pytest.fixture
def play():
    return Play(GAME, "Alice", robot("Bot"))


def bot(level):
    return Take4Bot(level, Random(level))


def can_be_won(marks):
    return any(len(run) >= RUN for free in SQUARES - marks for run in runs_through(marks, free))


def test_it_answers_a_persons_mark_and_nothing_else(play):
    easy = bot("easy")
    assert not easy.due(play.state, "key-Bot")
    for name, move, due in [
        ("Alice", "mark a1", True),
        ("Bot", "mark h8", False),
        ("Alice", "unmark a1", False),
        ("Alice", "mark a1", True),
        ("Alice", "clear", False),
    ]:
        play.move(name, move)
        assert easy.due(play.state, "key-Bot") == due


def test_it_has_nothing_to_do_once_the_board_holds_a_line(play):
    play.move("Alice", "mark a1", "mark a2", "mark a3", "mark a4")
    assert not bot("hard").due(play.state, "key-Bot")
    assert bot("hard").choose(play.state, "key-Bot", "") is None


def test_an_answer_that_lands_after_a_persons_line_does_not_win(play):
    play.move("Alice", "mark a1")
    late = bot("easy").choose(play.state, "key-Bot", "")
    column = "h" if late[-2] < "e" else "b"
    play.move("Alice", *(f"mark {column}{row}" for row in range(1, 5)))
    play.move("Bot", late)
    assert play.summary.status == "Bot moved"


@pytest.mark.parametrize("level", LEVELS)
def test_it_takes_a_win(play, level):
    play.move("Alice", "mark a8", "mark b7", "mark d5")
    assert bot(level).choose(play.state, "key-Bot", "") == "mark c6"


@pytest.mark.parametrize("level", LEVELS)
def test_it_hands_over_a_win_only_when_every_square_would(play, level):
    player, marks = bot(level), set()
    while not can_be_won(marks):
        move = player.choose(play.state, "key-Bot", "")
        play.move("Bot", move)
        before, marks = marks, marks | {parse_square(move.split()[1], SIZE)}
        assert len(marks) == len(before) + 1
    assert all(can_be_won(before | {square}) for square in SQUARES - before)


@pytest.mark.parametrize(("better", "worse"), [("medium", "easy"), ("hard", "medium")])
def test_each_level_beats_the_one_below(play, better, worse):
    bots, wins = [bot(better), bot(worse)], 0
    for game in range(40):
        play.move("Alice", "clear")
        while not play.state.lines:
            mover = bots[(game + len(play.state.marks)) % 2]
            play.move("Bot", mover.choose(play.state, "key-Bot", ""))
        wins += mover.level == better
    assert wins >= 32
