"""What a review says of Gomoku moves. Searches are limited by positions, not by time."""

from itertools import pairwise

import pytest

from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.review import Reviewer
from qtgames.games.gomoku.rules.state import empty_game
from qtgames.games.squares import parse_square
from qtgames.games.values import Phase

FOUR = "h8 a1 i8 a3 j8 a5 k8"
QUIET = "h8 h9 i9 g7 i7 i8"


def positions(moves, **rules):
    states = [empty_game(15, **rules)]
    for move in moves.split():
        states.append(states[-1].after(parse_square(move, 15)))
    return states


def review(moves, last=1, adviser=None, **rules):
    """Of the last few moves, in order of play."""
    states, reviewer = positions(moves, **rules), Reviewer(SearchLimit(nodes=400))
    pairs = list(pairwise(states))[-last:]
    return [reviewer.appraise(one, then.last, adviser) for one, then in reversed(pairs)][::-1]


def test_passing_over_a_five_is_a_blunder_even_with_the_game_still_won():
    (found,) = review(f"{FOUR} a7 o15")
    assert (found.verdict, found.best in ("g8", "l8")) == ("blunder", True)
    assert (found.reason.startswith("Missed five in a row"), found.costs) == (
        True,
        {"Wins missed": 1},
    )


@pytest.mark.parametrize("five", ["g8", "l8"])
def test_either_five_is_best(five):
    (found,) = review(f"{FOUR} a7 {five}")
    assert (found.verdict, found.best, found.standing["Black"]) == ("best", five, 1)


@pytest.mark.parametrize("moves", ["h8 a1 i8 a3 j8 a5", "h8 h9 i8 i9 j8 o1"])
def test_ignoring_an_open_three_is_a_blunder_however_bad_the_position_was(moves):
    (found,) = review(moves)
    assert (found.verdict, found.best in ("f8", "g8", "k8", "l8")) == ("blunder", True)
    assert positions(f"{moves} {' '.join(found.punishment)}")[-1].winner == 0


def test_nothing_is_held_against_a_move_when_every_move_loses_as_soon():
    (found,) = review(f"{FOUR} g8")
    assert (found.verdict, found.reason) == ("best", "The game was already lost.")


def test_a_missed_forced_win_is_counted_and_comes_with_its_line():
    before = "h8 g8 i8 a1 j8 a3 k9 a5 k10 a7"
    (found,) = review(f"{before} o15")
    assert (found.verdict, found.best) == ("blunder", "k8")
    assert found.reason == "Missed a forced win in three, starting at k8."
    end = positions(f"{before} k8 {' '.join(found.line)}")[-1]
    assert (end.phase, end.winner) == (Phase.OVER, 0)


def test_a_stone_in_the_corner_is_an_error_and_the_graph_shows_it():
    sound, wasted = review(f"{QUIET} a15", last=2)
    assert wasted.is_error
    assert wasted.standing["Black"] < sound.standing["Black"]


def test_another_engines_move_is_the_best_one():
    (found,) = review("h8 a15", adviser=lambda state: parse_square("a15", 15))
    assert (found.verdict, found.best) == ("best", "a15")


def test_the_stones_of_a_swap2_opening_are_not_judged():
    assert [found.verdict for found in review("h8 a1 o15", last=3, swap2=True)] == [None] * 3
