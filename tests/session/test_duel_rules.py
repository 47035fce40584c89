"""What the later options of Gomoku and tic-tac-toe do to a session: its clocks and its version."""

import pytest

from qtgames.client.view import clocks_in
from qtgames.games.values import Phase
from qtgames.session import actions
from tests.session.room import Room


def test_in_swap2_the_clock_that_runs_is_the_actors_and_stays_theirs_when_colours_change():
    room = Room("gomoku", "Ann", "Bob", opening="swap2", clock_seconds=60, increment_seconds=1)
    for name, move, spent_s in (("Ann", "a1", 2), ("Ann", "a9", 3), ("Ann", "b1", 4)):
        room.wait(spent_s)
        room.play(name, move)
    room.wait(20)
    room.play("Bob", "black")
    assert clocks_in(room.game, room.copy) == {"Ann": 54, "Bob": 40}
    room.wait(5)
    room.play("Ann", "h8")
    assert room.copy.state.clocks.moves_ms == (2_000, 3_000, 4_000, 5_000)
    room.play("Bob", "takeback")
    room.play("Ann", "accept")
    assert clocks_in(room.game, room.copy) == {"Ann": 50, "Bob": 40}
    room.wait(41)
    assert room.summary.status == "Bob ran out of time. Ann wins!"
    assert room.replicas["Ann"].copy == room.replicas["Bob"].copy == room.copy


@pytest.mark.parametrize("game", ["gomoku", "tictactoe"])
def test_a_game_lost_on_time_says_so_in_its_moves_and_replays_with_the_clocks_of_each_move(game):
    room = Room(game, "Ann", "Bob", clock_seconds=60)
    for name, move in (("Ann", "a1"), ("Bob", "b2")):
        room.wait(10)
        room.play(name, move)
    room.wait(51)
    assert room.game.moves(room.copy.state)[-1][:3] == (3, "Ann", "ran out of time")
    left_ms = [state.clocks.left_ms for state in room.game.replay(room.copy.state)]
    assert left_ms == [(60_000, 60_000), (50_000, 60_000), (0, 50_000)]


@pytest.mark.parametrize(
    ("game", "option", "used", "default"),
    [
        ("gomoku", "renju", True, False),
        ("gomoku", "opening", "swap2", "free"),
        ("tictactoe", "clock_seconds", 60, 0),
    ],
)
def test_a_finished_game_holds_the_later_version_only_until_a_seat_is_free(
    game, option, used, default
):
    room = Room(game, "Ann", "Bob", **{option: used})
    room.play("Ann", "a1")
    room.play("Bob", "resign")
    room.ask("Ann", actions.Configure({option: default}))
    assert (room.copy.rules, room.copy.state.phase) == (2, Phase.OVER)
    room.drop("Bob")
    assert (room.copy.rules, room.copy.state.phase) == (1, Phase.WAITING)
    room.join("Bob")
    assert (room.copy.rules, room.copy.state.number) == (1, 2)
    assert room.summary.scores == {"Ann": 1, "Bob": 0}
