"""The clock for a whole game, through a real referee and replicas."""

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from qtgames.client.view import clocks_in
from qtgames.games.duel.state import Ending
from qtgames.session import actions
from qtgames.session.messages import Export
from tests.session.room import Room


def timed(game="gomoku", **options):
    return Room(game, "Ann", "Bob", **{"clock_seconds": 60, **options})


def clocks(room, name="Ann"):
    copy = room.replicas[name].copy_at(room.now_s)
    return {who: round(left, 1) for who, left in clocks_in(room.game, copy).items()}


@pytest.mark.parametrize("game", ["gomoku", "tictactoe"])
def test_a_move_costs_its_time_and_earns_the_increment_on_every_copy(game):
    room = timed(game, increment_seconds=2)
    room.wait(10)
    assert clocks(room) == {"Ann": 50, "Bob": 60}
    room.play("Ann", "a1")
    room.wait(3)
    room.play("Bob", "b2")
    assert clocks(room, "Ann") == clocks(room, "Bob") == {"Ann": 52, "Bob": 59}
    assert room.replicas["Bob"].copy == room.copy
    assert room.copy.state.clocks.moves_ms == (10_000, 3_000)


def test_a_game_without_a_clock_is_still_version_1():
    room = Room("gomoku", "Ann", "Bob", increment_seconds=0)
    room.wait(5)
    room.play("Ann", "h8")
    assert (room.copy.rules, room.copy.running_ms, room.copy.state.clocks) == (1, UNSET, UNSET)
    assert clocks(room) == {}
    assert room.referee.next_wake_s is None


def test_running_out_loses_and_the_next_game_has_full_clocks():
    room = timed()
    room.wait(59.9)
    assert room.summary.turn == "Ann"
    room.wait(1)
    assert room.summary.status == "Ann ran out of time. Bob wins!"
    assert clocks(room) == {"Ann": 0, "Bob": 60}
    room.ask("Ann", actions.Start())
    assert clocks(room) == {"Ann": 60, "Bob": 60}


def test_a_move_made_too_late_loses_even_before_the_referee_has_called_time():
    room = timed()
    room.wait(60.1)
    assert room.play("Ann", "h8") != "done"
    assert (room.copy.state.ending, room.copy.state.placed) == (Ending.TIME, ())


def test_a_move_made_in_time_counts_though_it_arrives_just_after():
    room = timed()
    room.wait(59.9)
    move = room.move("Ann", "h8")
    room.wait(0.3)
    assert room.ask("Ann", move) == "done"
    assert clocks(room)["Ann"] == 0.1


def test_a_mover_is_believed_only_so_far():
    room = timed()
    room.wait(30)
    room.ask("Ann", replace(room.move("Ann", "h8"), running_ms=0))
    assert clocks(room)["Ann"] == 32


def test_a_referee_that_stalls_charges_nobody_for_it():
    room = timed()
    room.wait(5)
    room.now_s += 100
    room.referee.wake(room.now_s)
    room.play("Ann", "h8")
    assert clocks(room)["Ann"] == 55


def test_chat_and_a_request_to_take_back_neither_stop_a_clock_nor_earn_time():
    room = timed(increment_seconds=5)
    room.play("Ann", "h8")
    room.wait(4)
    room.ask("Ann", actions.Say("hurry"))
    room.play("Ann", "takeback")
    room.wait(4)
    assert clocks(room) == {"Ann": 65, "Bob": 52}
    room.play("Bob", "accept")
    room.wait(1)
    assert clocks(room) == {"Ann": 64, "Bob": 52}
    assert room.copy.state.clocks.moves_ms == ()


def test_clocks_stand_while_play_is_paused():
    room = timed()
    room.wait(10)
    room.ask("Ann", actions.Hold(True))
    room.wait(500)
    room.ask("Ann", actions.Hold(False))
    room.wait(1)
    room.drop("Bob")
    room.wait(500)
    assert clocks(room) == {"Ann": 49, "Bob": 60}


def test_a_new_referee_goes_on_from_the_same_time_less_the_silence_of_the_old():
    room = timed()
    room.wait(20)
    room.hand_over(room.replicas["Ann"].copy_at(room.now_s), "Ann", "Bob")
    assert clocks(room, "Ann") == clocks(room, "Bob") == {"Ann": 43.5, "Bob": 60}
    room.wait(44)
    assert room.copy.state.ending is Ending.TIME


def test_a_saved_game_is_loaded_with_the_time_that_was_left():
    room = timed()
    room.wait(25)
    room.referee.hear("Ann", _request(room, actions.Save()), room.now_s)
    (saved,) = (m.copy for _to, m in room.referee.take_mail() if isinstance(m, Export))
    other = Room("gomoku", "Ann", "Bob")
    other.ask("Ann", actions.Stop())
    assert other.ask("Ann", actions.Load(saved)) == "done"
    assert clocks(other) == {"Ann": 35, "Bob": 60}


def test_a_timed_game_on_show_keeps_its_version_when_the_clock_is_turned_off():
    room = timed()
    room.wait(61)
    room.ask("Ann", actions.Configure({"clock_seconds": 0}))
    assert room.copy.rules == 2
    room.ask("Ann", actions.Start())
    assert (room.copy.rules, clocks(room)) == (1, {})


def _request(room, action):
    room.replicas["Ann"].request(action, room.now_s)
    return room.replicas["Ann"].take_mail()[-1]
