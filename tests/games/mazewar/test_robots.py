from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from qtgames.games.mazewar.bot import Robot
from qtgames.games.mazewar.rules.game import GAME
from qtgames.games.values import LEVELS
from tests.games.mazewar.drawn import corridor, drawn, final_scores, robot_round

ALCOVE = """
    ###########
    #>.......^#
    #########.#
    #.#.#.#.#.#
    ###########
"""
CORNER = """
    #########
    #.#.#.#v#
    #######.#
    #.#.#.#.#
    #######.#
    #.#.#.#.#
    #######.#
    #.#.#.#.#
    #######.#
    #.#>....#
    #########
"""


def choices(level, play, name):
    key = play.player(name).key
    return {Robot(level, Random(seed)).choose(play.state, key, "") for seed in range(30)} - {None}


def test_a_medium_robot_turns_towards_its_prey_and_fires_when_it_has_a_line():
    assert choices("medium", corridor("^..<"), "Ann") == {"right"}
    assert choices("medium", corridor(">..^"), "Ann") == {"fire"}


def test_a_hard_robot_steps_out_of_the_way_of_a_shot():
    play = drawn(ALCOVE)
    play.move("Ann", "fire")
    assert choices("hard", play, "Bob") == {"back"}


def test_a_hard_robot_shoots_down_a_shot_that_it_faces():
    play = corridor(">.......<")
    play.move("Ann", "fire")
    assert "fire" not in choices("hard", play, "Bob")
    for _ in range(4):
        play.wake()
    assert choices("hard", play, "Bob") == {"fire"}


def test_a_hard_robot_fires_at_where_a_runner_is_going():
    play, bot = drawn(CORNER), Robot("hard", Random(0))
    key = play.player("Bob").key
    assert bot.choose(play.state, key, "") != "fire"
    play.move("Ann", "forward")
    assert bot.choose(play.state, key, "") == "fire"


@pytest.mark.parametrize("level", LEVELS)
def test_a_robot_alone_roams_and_keeps_to_the_key_rate(level):
    states = list(robot_round([level], seed=1, round_seconds=10))
    assert len({state.runners[0].cell for state in states}) > 8
    assert Robot(level, Random(0)).pause_s(states[0]) * GAME.move_rate.per_s >= 1


@pytest.mark.parametrize("size", [3, 12])
def test_a_full_maze_of_robots_makes_only_legal_moves(size):
    *_, last = robot_round([*LEVELS * 3][:8], seed=2, width=size, height=size, round_seconds=15)
    assert sum(runner.tally.hits for runner in last.runners) > 5
    assert not Robot("hard", Random(0)).due(last, last.players[0].key)
    assert Robot("hard", Random(0)).choose(replace(last, players=(), runners=()), "x", "") is None


@pytest.mark.parametrize("pair", list(pairwise(LEVELS)))
def test_each_level_outscores_the_one_below(pair):
    rounds = [final_scores(pair, seed, round_seconds=30) for seed in range(5)]
    assert sum(high > low for low, high in rounds) >= 3
