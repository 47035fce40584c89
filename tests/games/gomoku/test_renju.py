"""Each picture is the top left of a board, and the question is whether black may play at ``?``."""

import pytest

from qtgames.games.gomoku.renju import Foul, forbidden_points, foul_at
from qtgames.games.squares import Square

SIZE = 15


def stones(picture, mark):
    rows = enumerate(picture.split())
    return [Square(x, y) for y, row in rows for x, found in enumerate(row) if found == mark]


def verdict(picture):
    (square,), black, white = (stones(picture, mark) for mark in "?XO")
    foul = foul_at(square, black, white, SIZE)
    assert forbidden_points(black, white, SIZE).get(square) == foul
    return foul


def test_six_in_a_row_is_an_overline():
    assert verdict("XXX?XX") is Foul.OVERLINE


@pytest.mark.parametrize("line", ["X.X?X.X", "XX.?X.XX", "XXX.?.XXX"])
def test_two_fours_can_lie_on_one_line(line):
    assert verdict(line) is Foul.DOUBLE_FOUR


def test_two_fours_are_a_foul_even_if_both_are_blocked_at_one_end():
    assert verdict("?XXX X X X") is Foul.DOUBLE_FOUR


def test_a_straight_four_is_one_four():
    assert verdict(".XX?X.") is None


def test_four_stones_that_can_only_make_six_are_no_four():
    assert verdict("?XXX.X X X X") is None


@pytest.mark.parametrize("rest", ["X X X X X", "X X X"])
def test_a_five_is_allowed_whatever_else_it_makes(rest):
    assert verdict(f"?XXXX {rest}") is None


@pytest.mark.parametrize(
    ("across", "foul"),
    [
        ("..?XX...", Foul.DOUBLE_THREE),
        ("..?X.X..", Foul.DOUBLE_THREE),
        (".O?XX...", None),
        ("O.?XX.O.", None),
        ("..?X.X.X", None),
        ("..?XXX..", None),
    ],
)
def test_a_three_counts_only_if_it_can_become_a_straight_four(across, foul):
    assert verdict(f". . {across} ..X ..X") is foul


def test_the_edge_of_the_board_blocks_a_three():
    assert verdict(". . ?XX X X") is None


def test_a_three_does_not_count_if_its_straight_four_would_be_a_foul():
    picture = """
        ......
        ......
        .?X.X.
        .X....
        .X....
    """
    assert verdict(picture) is Foul.DOUBLE_THREE
    six_at_d3 = """
        ...X..
        ...X..
        .?X.X.
        .X.X..
        .X.X..
        ...X..
    """
    assert verdict(six_at_d3) is None


def test_a_three_does_not_count_if_its_straight_four_would_come_with_a_five():
    picture = """
        ...X..
        ...X..
        .?X.X.
        .X.X..
        .X.X..
    """
    assert verdict(picture) is None
