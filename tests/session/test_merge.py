from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from qtgames.games.catalogue import load_game
from qtgames.session import actions
from qtgames.session.merge import merge
from qtgames.session.state import LastRequest
from tests.session.room import Room

MOVES = {
    "take4": ("mark a1", "mark b1", "mark c1", "unmark a1", "clear"),
    "tictactoe": ("a1", "b1", "b2", "resign"),
}
OTHERS = {"say": actions.Say("hello"), "kick": actions.Kick("Cy"), "mute": actions.AllowChat(False)}


def played(game, *steps, started_ms=1_000, seed=0):
    room = Room(game, "Ann", "Bob", "Cy", started_ms=started_ms, seed=seed)
    for step in steps:
        if step in OTHERS:
            room.ask("Ann", OTHERS[step])
        else:
            room.play(room.summary.turn or "Bob", step)
    return room.copy


@st.composite
def copies(draw, game):
    """Short histories from few choices, so that ties at each step of the merge are common."""
    steps = draw(st.lists(st.sampled_from((*MOVES[game], *OTHERS)), max_size=3))
    copy = played(game, *steps, started_ms=draw(st.integers(1, 2)), seed=draw(st.integers(0, 1)))
    return replace(copy, clock_ms=draw(st.none() | st.integers(0, 2)))


@pytest.mark.parametrize("game", MOVES)
@settings(max_examples=200)
@given(data=st.data())
def test_merging_is_commutative_associative_and_idempotent(game, data):
    a, b, c = (data.draw(copies(game)) for _ in range(3))
    join = partial(merge, load_game(game))
    assert join(a, a) == a
    assert join(a, b) == join(b, a) == join(join(a, b), b)
    assert join(join(a, b), c) == join(a, join(b, c))


def marks(one, other):
    return [str(square) for square in merge(load_game("take4"), one, other).state.marks]


def test_in_take_4_the_earlier_start_wins_however_few_its_moves():
    earlier = played("take4", "mark a1", started_ms=999)
    assert marks(earlier, played("take4", "mark b1", "mark c1")) == ["a1"]


def test_in_take_4_on_equal_starts_more_moves_win_counting_removals_and_clears():
    busier = played("take4", "mark a1", "unmark a1", "clear")
    assert marks(busier, played("take4", "mark b1", "mark c1", "say", "say")) == []


def test_in_take_4_on_equal_moves_the_marks_are_united():
    assert marks(played("take4", "mark a1"), played("take4", "mark b1")) == ["a1", "b1"]


def test_in_other_games_more_progress_wins_and_then_the_earlier_start():
    join = partial(merge, load_game("tictactoe"))
    early, late = played("tictactoe", "a1", started_ms=1), played("tictactoe", "b2")
    longer = played("tictactoe", "b1", "b2")
    assert join(early, late).state == early.state
    assert join(early, longer).state == longer.state


def test_a_kick_stands_only_if_its_copy_does_but_no_request_is_taken_twice():
    winner = replace(
        played("take4", started_ms=1), taken={1: LastRequest(5, 9), 2: LastRequest(1, 2)}
    )
    loser = replace(played("take4", "kick"), taken={1: LastRequest(3, 4), 2: LastRequest(7, 8)})
    merged = merge(load_game("take4"), winner, loser)
    assert (merged.kicked, merged.taken) == ((), {1: LastRequest(5, 9), 2: LastRequest(7, 8)})
    assert merge(load_game("take4"), replace(loser, started_ms=0), winner).kicked == ("Cy",)
