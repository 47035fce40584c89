from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.mazewar.rules.game import GAME
from qtgames.games.mazewar.rules.maze import generate, maze_of
from qtgames.games.mazewar.rules.state import MOVES, REMEMBERED_ABSENTEES, HitTally, MazeState
from qtgames.games.values import Phase, Player
from tests.games.mazewar.drawn import NAMES, corridor, drawn, ticks, top_row
from tests.games.table import Play, person

CROSSING = """
    #######
    #.#v#.#
    ###.###
    #>....#
    ###.###
    #.#.#.#
    #######
"""


def scores(play):
    return list(play.summary.scores.values())


def configure(play, **changes):
    play.become(GAME.configure(play.state, replace(play.state.options, **changes), play.table))


@pytest.mark.parametrize("size", [(20, 10), (3, 3), (40, 30), (3, 17)])
@pytest.mark.parametrize("seed", range(5))
def test_a_maze_is_connected_and_has_loops_and_no_dead_ends(size, seed):
    maze = maze_of(generate(*size, Random(seed)))
    reached = [(0, 0)]
    for cell in reached:
        reached += [other for other in maze.exits[cell].values() if other not in reached]
    assert (maze.width, maze.height) == size
    assert len(reached) == size[0] * size[1]
    assert min(map(len, maze.exits.values())) >= 2


def test_the_board_draws_each_player_where_positions_says():
    play = Play(GAME, *NAMES)
    assert (len(play.board), len(play.board[0])) == (21, 41)
    for column, row, heading in play.summary.positions.values():
        assert play.board[2 * row + 1][2 * column + 1] == heading
    assert len(play.summary.positions) == 8


@pytest.mark.parametrize(
    ("moves", "after"),
    [
        ("forward", "..>"),
        ("back", ">.."),
        ("left", ".^."),
        ("RIGHT", ".v."),
        ("right right forward", "<.."),
    ],
)
def test_keys_turn_a_quarter_and_step_one_cell(moves, after):
    play = corridor(".>.")
    play.move("Ann", *moves.split())
    assert top_row(play) == after


def test_a_step_into_a_wall_or_a_player_changes_nothing():
    play = corridor("><.")
    before = play.state
    play.move("Ann", "forward", "back")
    assert play.state is before


def test_an_unknown_move_is_refused_with_the_known_ones():
    with pytest.raises(IllegalMove, match="forward, back, left, right, fire"):
        corridor(">..").move("Ann", "jump")


def test_a_projectile_flies_a_cell_a_tick_and_stops_at_the_wall():
    play = corridor(">...")
    play.move("Ann", "fire")
    seen = [top_row(play)]
    for _ in range(3):
        play.wake()
        seen.append(top_row(play))
    assert seen == [">*..", ">.*.", ">..*", ">..."]
    assert scores(play) == [-1]


def test_a_shot_at_a_wall_still_costs_a_point():
    play = corridor("<..")
    play.move("Ann", "fire")
    assert (top_row(play), scores(play)) == ("<..", [-1])


@pytest.mark.parametrize(("cells", "wait"), [(">^.", 0), (">.^", 1), (">..^", 2)])
def test_a_projectile_hits_an_opponent_in_any_cell_that_it_enters(cells, wait):
    play = corridor(cells)
    before = play.state
    play.move("Ann", "fire")
    for _ in range(wait):
        assert scores(play) == [-1, 0]
        play.wake()
    assert (scores(play), play.state.projectiles) == ([10, -5], ())
    (hit,) = play.state.casualties_since(before)
    assert (hit.shooter, hit.victim) == ("Ann", "Bob")
    assert GAME.notices(before, play.state) == []


def test_whoever_steps_into_a_projectile_is_hit():
    play = corridor(">.<")
    play.move("Ann", "fire")
    play.move("Bob", "forward")
    assert (scores(play), play.state.projectiles) == ([10, -5], ())


def test_nobody_is_hurt_by_their_own_projectile():
    play = corridor(">..")
    play.move("Ann", "fire", "forward")
    assert (top_row(play), scores(play)) == (">*.", [-1])
    ahead = replace(play.state.runners[0], cell=(2, 0))
    play.become(replace(play.state, runners=(ahead,)))
    play.wake()
    assert (top_row(play), scores(play)) == ("..>", [-1])


@pytest.mark.parametrize("cells", [">.<", ">..<", ">...<", ">....<"])
def test_projectiles_that_meet_or_cross_destroy_each_other(cells):
    play = corridor(cells)
    play.move("Ann", "fire")
    play.move("Bob", "fire")
    ticks(play, 2)
    assert (top_row(play), scores(play)) == (cells, [-1, -1])


def test_projectiles_meet_at_a_crossing_too():
    play = drawn(CROSSING)
    play.move("Ann", "fire")
    play.move("Bob", "fire")
    assert play.state.projectiles == ()


def test_a_projectile_follows_another_without_harm():
    play = corridor(">>....")
    play.move("Bob", "fire", "left")
    play.become(
        replace(
            play.state, runners=(play.state.runners[0], replace(play.state.runners[1], cell=(0, 1)))
        )
    )
    play.move("Ann", "fire")
    play.wake()
    assert top_row(play) == ">.**.."


def test_two_projectiles_that_reach_a_player_together_make_one_hit():
    play = corridor(">.^.<")
    play.move("Cy", "fire")
    play.move("Ann", "fire")
    play.wake()
    assert (scores(play), play.state.projectiles) == ([-1, -5, 10], ())


def test_reloading_takes_three_ticks_in_which_only_firing_is_refused():
    play = corridor(".<.")
    play.move("Ann", "fire")
    for move in ("back", "left", "right"):
        with pytest.raises(IllegalMove, match="reloading"):
            play.move("Ann", "fire")
        play.move("Ann", move)
        play.wake()
    play.move("Ann", "fire")
    assert top_row(play) == ".*<"


def test_a_victim_reappears_in_any_free_cell_and_never_faces_a_wall():
    cells = set()
    for seed in range(60):
        play = corridor("><.", seed=seed)
        play.move("Ann", "fire")
        victim = play.state.runners[1]
        assert play.state.maze.ahead(victim.cell, victim.heading) is not None
        cells.add(victim.cell)
    assert cells == {(2, 0), (0, 1), (1, 1), (2, 1)}


@pytest.mark.parametrize("size", [3, 4, 8])
def test_mashed_keys_never_put_two_things_in_a_cell_and_the_scores_add_up(size):
    play, rng = Play(GAME, *NAMES, width=size, height=size), Random(size)
    for _ in range(1_500):
        seat, move = rng.randrange(8), rng.choice([*MOVES, "tick"])
        if move == "tick":
            play.wake()
        elif move != "fire" or not play.state.runners[seat].reload:
            play.move(NAMES[seat], move)
        things = sum(mark not in "#." for mark in "".join(play.board))
        assert things == 8 + len(play.state.projectiles)
    tallies = [runner.tally for runner in play.state.runners]
    assert scores(play) == [11 * t.hits - 5 * t.deaths - t.shots for t in tallies]
    assert sum(t.hits for t in tallies) == sum(t.deaths for t in tallies) > 10


def test_the_score_limit_ends_the_round_and_the_next_starts_level():
    play = corridor("><.", score_limit=10)
    before = play.state
    with pytest.raises(Refused, match="being played"):
        play.begin()
    play.move("Ann", "fire")
    assert (play.summary.winners, GAME.deadline(play.state)) == (("Ann",), None)
    assert GAME.notices(before, play.state)[-1] == "Ann wins the round."
    with pytest.raises(IllegalMove, match="over"):
        play.move("Bob", "left")
    play.begin()
    assert (play.state.phase, scores(play), play.summary.winners) == (Phase.PLAYING, [0, 0], ())


def test_the_time_limit_ends_the_round_and_equal_scores_share_it():
    play = corridor("<^^", round_seconds=1)
    play.move("Ann", "fire")
    ticks(play, 4)
    assert play.state.phase is Phase.PLAYING
    play.wake()
    assert play.summary.status == "Bob, Cy share the round"


def test_a_round_that_is_stopped_goes_to_the_leader():
    play = corridor("><.")
    play.move("Ann", "fire")
    play.become(GAME.stop(play.state, play.table))
    assert (play.state.phase, play.summary.winners) == (Phase.OVER, ("Ann",))
    with pytest.raises(Refused, match="No round"):
        GAME.stop(play.state, play.table)


def test_a_new_tick_keeps_the_round_and_a_new_size_begins_another():
    play = corridor("><.")
    play.move("Ann", "fire")
    configure(play, tick_ms=50)
    assert (scores(play), GAME.deadline(play.state).after_s) == ([10, -5], 0.05)
    configure(play, width=5, height=4)
    assert (scores(play), len(play.board), len(play.board[0])) == ([0, 0], 9, 11)


def test_a_leavers_shots_go_with_them_and_the_others_keep_theirs():
    play = corridor(">..>..^")
    play.move("Ann", "fire")
    play.move("Bob", "fire")
    del play.seated[0]
    play.reseat()
    assert top_row(play) == "...>*.^"
    ticks(play, 2)
    assert play.summary.scores == {"Bob": 10, "Cy": -5}


@pytest.mark.parametrize(
    ("since", "score"), [(REMEMBERED_ABSENTEES - 1, 10), (REMEMBERED_ABSENTEES, 0)]
)
def test_someone_who_returns_has_their_score_unless_too_many_left_since(since, score):
    play = corridor("><.")
    play.move("Ann", "fire")
    ann, bob = play.seated
    for number in range(since):
        play.seated = [bob, person(f"Guest {number}")]
        play.reseat()
        guest = replace(play.state.runners[1], tally=HitTally(shots=1))
        play.become(replace(play.state, runners=(play.state.runners[0], guest)))
    play.seated = [ann, bob]
    play.reseat()
    assert play.summary.scores == {"Ann": score, "Bob": -5}
    assert GAME.reseat(play.state, play.table) is play.state


def test_more_seated_members_than_seats_leave_the_players_in_place():
    play = Play(GAME, *NAMES)
    play.seated.insert(0, person("Ivy"))
    assert GAME.reseat(play.state, play.table) is play.state


def test_a_saved_round_gives_places_and_scores_back_by_name():
    saved = corridor("><.^")
    saved.move("Ann", "fire")
    play = Play(GAME, Player("another key", "ann"), "Zed")
    play.become(GAME.restore(play.state, saved.state, play.table))
    assert (play.state.walls, play.summary.scores) == (saved.state.walls, {"ann": 10, "Zed": 0})
    assert play.summary.positions["ann"] == (0, 0, ">")


@pytest.mark.parametrize(
    "damage",
    [
        {"walls": []},
        {"walls": ["###", "#..", "###"]},
        {"walls": ["#####", "#.#", "#####"]},
        {"runners": []},
        {"runners": [[[0, 0], ">"], [[0, 0], "<"]]},
        {"runners": [[[0, 0], ">"], [[9, 0], "<"]]},
        {"projectiles": [[1, 5, [2, 0], ">"]]},
    ],
)
def test_a_state_that_makes_no_sense_is_not_decoded(damage):
    raw = msgspec.to_builtins(corridor("><.").state)
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({**raw, **damage}, MazeState)
