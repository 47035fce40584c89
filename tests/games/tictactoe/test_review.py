from random import Random

import pytest

from qtgames.games.tictactoe.bot import TicTacToeBot
from qtgames.games.tictactoe.rules import GAME
from tests.games.table import Play


def last_of(moves):
    play = Play(GAME, "Ann", "Bob")
    for move in moves.split():
        before = play.state
        play.move(play.summary.turn, move)
    return TicTacToeBot("hard", Random(0)).appraise(before, play.state)


@pytest.mark.parametrize(
    ("moves", "verdict", "best", "reason"),
    [
        ("b1", "best", "b1", ""),
        ("a1 b2", "best", "b2", ""),
        ("a1 b1", "blunder", "b2", "Allows a fork"),
        ("a1 b2 b1 c3", "blunder", "c1", "unblocked"),
        ("a1 a2 b1 c3 b2", "blunder", "c1", "Missed three in a row"),
        ("a1 b1 c1", "mistake", None, "Missed a forced win"),
        ("a1 a2 b1 b2 c1", "best", "c1", ""),
    ],
)
def test_a_move_is_judged_against_perfect_play(moves, verdict, best, reason):
    found = last_of(moves)
    assert (found.verdict, found.best if best else None) == (verdict, best)
    assert reason in found.reason


def test_a_missed_win_comes_with_the_line_that_wins():
    found, play = last_of("a1 b1 c1"), Play(GAME, "Ann", "Bob")
    for move in ("a1", "b1", found.best, *found.line):
        play.move(play.summary.turn, move)
    assert (play.summary.winners, found.costs) == (("Ann",), {"Wins missed": 1})
