"""The engine under Renju."""

from random import Random

import pytest

from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.engine import NoAllowedMove, best_move
from qtgames.games.squares import parse_square
from qtgames.games.values import LEVELS


def move(mine, theirs, level="hard", black=True, size=15, seed=1):
    mine, theirs = ([parse_square(name, size) for name in side.split()] for side in (mine, theirs))
    rules = {"exact_five": False, "renju": True, "black": black}
    limit = SearchLimit(nodes=300)
    return str(best_move(size, mine, theirs, **rules, level=level, limit=limit, rng=Random(seed)))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("black", "white"),
    [
        ("f8 g8 h6 h7", "a1 o1 a15 o15"),
        ("e8 f8 g8 h5 h6 h7", "d8 h4 a1 o1 a15 o15"),
        ("e8 g8 i8 k8", "a1 o1 a15 o15"),
        ("e8 f8 g8 i8 j8", "d8 a1 o1 a15 o15"),
        ("f8 g8 h6 h7 d4", "i9 j10 k11 l12 m13"),
    ],
    ids=["two threes", "two fours", "two fours in line", "overline", "even to block a four"],
)
def test_black_never_fouls(level, black, white):
    assert "h8" not in {move(black, white, level, seed=seed) for seed in range(4)}


@pytest.mark.parametrize("level", LEVELS)
def test_five_wins_whatever_else_it_makes_and_white_wins_with_six(level):
    assert move("d8 e8 f8 g8 h6 h7 i7 j6", "c8", level) == "h8"
    assert move("e8 f8 g8 i8 j8", "d8", level, black=False) == "h8"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_white_wins_with_a_four_that_black_may_not_block(level):
    assert move("j10 k11 l12 a1", "f8 g8 h6 h7 m13", level, black=False) == "i9"


def test_black_says_so_when_every_point_is_forbidden():
    black = "a1 b1 c1 e1 f1"
    white = " ".join(f"{column}{row}" for column in "abcdef" for row in range(2, 7))
    with pytest.raises(NoAllowedMove, match="forbidden"):
        move(black, white, size=6)
