"""What is shown between events, and what can be seen from where."""

import math
from itertools import pairwise
from random import Random

import pytest

from qtgames.client.mazewar.motion import Motion, Pose
from qtgames.client.mazewar.visibility import Eye, look
from qtgames.games.mazewar.rules.maze import generate
from tests.games.mazewar.drawn import corridor, drawn, robot_round

BEND = """
    #######
    #>....#
    #####.#
    #^....#
    #######
"""


def test_a_step_glides_to_the_ordered_cell_and_stops_there():
    play = corridor(">..")
    motion = Motion(play.state, "key-Ann")
    play.move("Ann", "forward")
    motion.follow(play.state, 10)
    places = [motion.scene(10 + wait).figures[0].pose.x for wait in (0, 0.05, 0.2, 9)]
    assert 0 < places[0] < places[1] < places[2] == places[3] == 1
    assert motion.moving(10.05) and not motion.moving(11)


def test_a_turn_takes_the_short_way_round():
    play = corridor("^..")
    motion = Motion(play.state, "key-Ann")
    play.move("Ann", "left")
    motion.follow(play.state, 10)
    assert -90 < motion.scene(10.05).figures[0].pose.angle < 0


def test_a_victim_bursts_where_they_stood_and_does_not_glide_away():
    play = corridor("><.")
    motion = Motion(play.state, "key-Bob")
    play.move("Ann", "fire")
    motion.follow(play.state, 10)
    scene = motion.scene(10)
    assert scene.figures[1].pose[:2] == play.state.runners[1].cell
    assert [burst[:4] for burst in scene.bursts] == [("Bob", 1, 0, True)]
    assert motion.scene(11).bursts == []


def test_nothing_is_ever_shown_where_the_referee_has_not_put_it():
    states, rng = robot_round(["hard"] * 6, seed=4, round_seconds=10), Random(4)
    motion, now_s = Motion(next(states), ""), 0.0
    for state in states:
        motion.follow(state, now_s)
        now_s += rng.choice([0, 0.01, 0.03, 0.5])
        scene = motion.scene(now_s)
        cells = [(round(shot.pose.x), round(shot.pose.y)) for shot in scene.shots]
        assert cells == [one.cell for one in state.projectiles]
        for figure, runner in zip(scene.figures, state.runners, strict=True):
            x, y = figure.pose[:2]
            lines = [state.maze.corridor(runner.cell, way) for way in "^>v<"]
            reach = {runner.cell, *(cell for line in lines for cell in line)}
            assert {(math.floor(x), math.floor(y)), (math.ceil(x), math.ceil(y))} <= reach


@pytest.mark.parametrize("seed", range(4))
def test_the_walls_in_sight_fill_the_view_from_any_pose(seed):
    rng = Random(seed)
    walls = generate(20, 10, rng)
    for _ in range(100):
        pose = Pose(rng.randrange(20), rng.randrange(10), rng.choice([45, 90, rng.random() * 360]))
        faces = look(walls, Eye(pose), 1.3).faces
        assert (faces[0].edges[0].slope, faces[-1].edges[-1].slope) == pytest.approx((-1.3, 1.3))
        for one, other in pairwise(faces):
            assert one.edges[-1].slope == pytest.approx(other.edges[0].slope, abs=1e-6)


def test_a_corridor_is_seen_to_its_end_and_nothing_through_its_wall():
    eye = Eye(Pose(0, 0, 90))
    visible = look(drawn(BEND).state.walls, eye, 1.3)
    assert {(0, 0), (1, 0), (2, 0)} <= visible.cells
    for cell, seen in (((2, 0), True), ((1, 1), False)):
        right, depth = eye.locate(*cell)
        gap = visible.opening((right - 0.2) / depth, (right + 0.2) / depth, depth)
        assert (gap is not None) == seen
