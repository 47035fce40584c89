"""How the engine shares out a game clock."""

import pytest

from qtgames.games.gomoku.bot.pace import LONGEST_S, USUAL_S, thinking_s

LONGEST_GAME = 19 * 19 // 2 + 1


@pytest.mark.parametrize(("left_s", "increment_s"), [(10, 0), (60, 0), (10, 1), (2, 1), (600, 0)])
def test_the_clock_outlasts_a_full_board_though_every_move_runs_over(left_s, increment_s):
    left_s -= 0.8  # A worker starts.
    for _move in range(LONGEST_GAME):
        left_s -= thinking_s(left_s, increment_s) + 0.02
        assert left_s > 0
        left_s += increment_s


def test_a_long_clock_gets_more_than_the_usual_second_and_a_short_one_less():
    assert USUAL_S < thinking_s(60) < thinking_s(3600) == LONGEST_S
    assert 0.1 < thinking_s(10) < thinking_s(10, 1) < USUAL_S
