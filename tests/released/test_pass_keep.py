"""The release lacks the move "pass keep", but follows the event that it makes."""

import pytest

import qtgames
from tests.released.games import agree, in_turn, play, seat_two
from tests.released.versions import NEW, OLD


def test_an_old_member_follows_a_pass_that_keeps_the_rack(players, addresses):
    ann, bob = seat_two(players[NEW], players[OLD], addresses["new server"], "scrabble")
    first, second = in_turn(ann, bob)
    racks = first.view.rack, second.view.rack
    play(first, "pass keep", second)
    play(second, "pass keep", first)
    agree(ann, bob)
    assert (first.view.rack, second.view.rack, bob.view.last_move) == (*racks, "pass")


def test_an_old_referee_refuses_it_with_the_example_that_the_window_knows(players, addresses):
    pair = seat_two(players[NEW], players[OLD], addresses["old server"], "scrabble")
    first, _second = in_turn(*pair)
    with pytest.raises(qtgames.IllegalMove, match="8H"):
        first.play("pass keep")
