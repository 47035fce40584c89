"""The engine's openings and choices under Swap2."""

from random import Random

import pytest

from qtgames.games.gomoku.bot.analysis import analyse
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.swap2 import choose_colour, next_stone
from qtgames.games.squares import parse_square

BRIEF = SearchLimit(nodes=600)
FREESTYLE = {"exact_five": False, "renju": False}


def opening(size, count, seed, rules=FREESTYLE):
    stones, rng = [], Random(seed)
    while len(stones) < count:
        stones.append(next_stone(size, stones[::2], stones[1::2], **rules, limit=BRIEF, rng=rng))
    return stones


def colour(moves):
    stones = [parse_square(name, 15) for name in moves.split()]
    return choose_colour(15, stones[::2], stones[1::2], **FREESTYLE, limit=BRIEF, rng=Random(1))


@pytest.mark.parametrize("size", [5, 9, 20])
def test_an_opening_is_five_different_squares_of_the_board(size):
    stones = opening(size, 5, size, {"exact_five": False, "renju": True})
    assert len({square for square in stones if square.within(size)}) == 5


def test_openings_differ_and_are_even():
    openings = {tuple(opening(15, 3, seed)) for seed in range(4)}
    assert len(openings) == 4
    for stones in openings:
        terms = {**FREESTYLE, "limit": BRIEF, "rng": Random(2)}
        assert abs(analyse(15, stones[::2], stones[1::2], black_to_move=False, **terms).value) < 0.3


def test_the_better_colour_is_taken():
    assert colour("h8 a1 i9") == "black"
    assert colour("a1 h8 o15") == "white"
    assert colour("h8 a1 i9 o1 i7") == "black"
    assert colour("a1 h8 o15 i9 a15") == "white"
