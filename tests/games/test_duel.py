import contextlib

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.tictactoe.rules import GAME
from qtgames.games.values import Phase, Player
from tests.games.table import Play, over_the_wire, person

FIRST_WINS = "a1 a2 b1 b2 c1"
DRAW = "b2 a1 c1 a3 a2 c2 b1 b3 c3"


@pytest.fixture
def play():
    return Play(GAME, "Alice", "Bob")


def take_turns(play, squares):
    for square in squares.split():
        play.move(play.summary.turn, square)


def seat(play, *names):
    play.seated = [person(name) for name in names]
    play.reseat()


def order(play):
    return [player.name for player in play.state.players]


def test_the_game_begins_when_both_seats_are_taken_with_the_creator_first():
    play = Play(GAME, "Alice")
    assert (play.summary.status, play.summary.turn) == ("Waiting for an opponent", None)
    with pytest.raises(IllegalMove, match="both seats"):
        play.move("Alice", "a1")
    with pytest.raises(Refused, match="two players"):
        play.begin()
    seat(play, "Alice", "Bob")
    assert (play.summary.status, play.state.number) == ("Alice to move", 1)
    assert GAME.reseat(play.state, play.table) is play.state


@pytest.mark.parametrize(
    ("name", "move", "reason"),
    [
        ("Alice", "a1", "not your turn: Bob"),
        ("Bob", " B2 ", "b2 is already taken"),
        ("Bob", "d1", "a1 to c3"),
        ("Bob", "", "a1 to c3"),
        ("Carol", "resign", "watching"),
        ("Bob", "takeback", "no move to take back"),
        ("Bob", "accept", "has not asked"),
    ],
)
def test_a_refusal_says_why(play, name, move, reason):
    play.move("Alice", "b2")
    with pytest.raises(IllegalMove, match=reason):
        play.move(name, move)


def test_a_line_wins_and_ends_the_game(play):
    take_turns(play, FIRST_WINS)
    summary = play.summary
    assert play.board == ("XXX", "OO.", "...")
    assert (summary.status, summary.winners, summary.turn) == ("Alice wins!", ("Alice",), None)
    assert (summary.last_move, summary.scores) == ("c1", {"Alice": 1, "Bob": 0})
    for move in ("c2", "takeback", "resign"):
        with pytest.raises(IllegalMove, match="over"):
            play.move("Bob", move)


def test_a_player_may_resign_out_of_turn(play):
    play.move("Bob", "Resign")
    assert play.summary.status == "Bob resigned. Alice wins!"
    assert GAME.moves(play.state)[-1][:3] == (1, "Bob", "resigned")


def test_the_loser_opens_the_next_game_and_wins_follow_the_person(play):
    take_turns(play, FIRST_WINS)
    play.begin()
    assert (order(play), play.state.number, play.board) == (["Bob", "Alice"], 2, ("...",) * 3)
    play.move("Bob", "resign")
    play.begin()
    assert (order(play), play.summary.scores) == (["Bob", "Alice"], {"Alice": 2, "Bob": 0})


def test_a_draw_or_a_stop_scores_for_nobody_and_keeps_the_order(play):
    take_turns(play, FIRST_WINS)
    play.begin()
    take_turns(play, DRAW)
    assert (play.summary.status, play.summary.winners) == ("Draw", ())
    play.begin()
    play.become(GAME.stop(play.state, play.table))
    assert play.summary.status == "The game was stopped"
    play.begin()
    assert (order(play), play.summary.scores) == (["Bob", "Alice"], {"Alice": 1, "Bob": 0})


def test_the_host_cannot_start_during_a_game_or_stop_after_one(play):
    with pytest.raises(Refused, match="being played"):
        play.begin()
    play.move("Alice", "resign")
    with pytest.raises(Refused, match="No game"):
        GAME.stop(play.state, play.table)


def test_a_pair_that_meets_again_keeps_its_wins_and_waits_for_the_host(play):
    take_turns(play, FIRST_WINS)
    seat(play, "Bob")
    seat(play, "Bob", "Alice")
    assert play.summary.status == "Alice wins!"
    play.begin()
    assert play.summary.scores == {"Alice": 1, "Bob": 0}


def test_a_different_pair_begins_by_itself_from_nothing(play):
    take_turns(play, FIRST_WINS)
    seat(play, "Alice", "Carol")
    assert (play.summary.status, play.state.number) == ("Alice to move", 2)
    assert play.summary.scores == {"Alice": 0, "Carol": 0}


@pytest.mark.parametrize(
    ("left", "status"), [(["Bob"], "Alice forfeited. Bob wins!"), ([], "The game was stopped")]
)
def test_a_player_who_loses_the_seat_forfeits(play, left, status):
    seat(play, *left)
    assert play.summary.status == status
    assert GAME.reseat(play.state, play.table) is play.state


def test_someone_who_is_handed_a_seat_gets_the_position_but_not_the_wins(play):
    take_turns(play, FIRST_WINS)
    play.begin()
    play.move("Bob", "b2")
    play.become(replace(play.state, players=(person("Bob"), person("Carol"))))
    seat(play, "Bob", "Carol")
    assert (play.summary.status, play.board[1]) == ("Carol to move", ".X.")
    play.move("Bob", "resign")
    assert play.summary.scores == {"Bob": 0, "Carol": 1}


def test_a_loaded_match_keeps_its_wins_under_new_keys(play):
    take_turns(play, FIRST_WINS)
    saved = replace(play.state, players=(Player("a", "Alice"), Player("b", "Bob")))
    play.become(GAME.restore(play.state, saved, play.table))
    assert (play.summary.scores, play.state.number) == ({"Alice": 1, "Bob": 0}, 2)


@pytest.mark.parametrize(
    ("asker", "other", "row"), [("Alice", "Bob", "XO."), ("Bob", "Alice", "X..")]
)
def test_a_take_back_undoes_the_askers_move_and_any_reply(play, asker, other, row):
    take_turns(play, "a1 b1 c1")
    play.move(asker, "takeback")
    assert (play.summary.status, play.board[0]) == (f"{asker} asks to take back a move", "XOX")
    play.move(other, "accept")
    assert (play.summary.status, play.board[0]) == (f"{asker} to move", row)


def test_only_the_opponent_answers_and_one_request_stands_at_a_time(play):
    take_turns(play, "a1 b1")
    play.move("Bob", "takeback")
    for name, move, reason in [
        ("Bob", "accept", "has not asked"),
        ("Bob", "takeback", "already asked"),
        ("Alice", "takeback", "asked first"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            play.move(name, move)


@pytest.mark.parametrize("answer", ["decline", "c3", "resign"])
def test_any_other_move_ends_the_request_and_undoes_nothing(play, answer):
    play.move("Alice", "a1", "takeback")
    play.move("Bob", answer)
    assert (play.state.takeback, play.board[0]) == (None, "X..")


def test_notices_tell_what_changed_however_far_apart_the_states_are(play):
    def told(name, *moves):
        before = play.state
        play.move(name, *moves)
        return GAME.notices(before, play.state)

    assert told("Alice", "a1") == []
    assert told("Alice", "takeback") == ["Alice asks to take back a move."]
    assert told("Bob", "decline") == ["Bob declined the take-back."]
    play.move("Alice", "takeback")
    assert told("Bob", "accept") == ["Alice took back a move."]
    assert told("Bob", "resign") == ["Bob resigned. Alice wins!"]
    before = play.state
    assert GAME.notices(before, before) == []
    play.begin()
    take_turns(play, DRAW)
    assert GAME.notices(before, play.state) == ["Game 2: Bob moves first.", "Draw"]


def test_a_replay_passes_through_the_positions_that_were_played(play):
    seen = [play.state]
    for square in FIRST_WINS.split():
        take_turns(play, square)
        seen.append(play.state)
    assert GAME.replay(play.state) == seen


@pytest.mark.parametrize(
    "damage",
    [
        {"placed": [[0, 0], [0, 0]]},
        {"placed": [[3, 0]]},
        {"placed": [[-1, 0]]},
        {"placed": [[column, row] for column in range(3) for row in range(3)]},
        {"size": 4},
        {"players": []},
        {"phase": "over"},
        {"winner": 0},
        {"phase": "over", "ending": "resigned", "winner": 2},
        {"phase": "over", "ending": "line", "winner": 1},
        {"takeback": 0},
    ],
)
def test_a_state_whose_fields_disagree_does_not_decode(play, damage):
    with pytest.raises(msgspec.ValidationError):
        over_the_wire(msgspec.to_builtins(play.state) | damage, GAME.state_type)


WORDS = [*DRAW.split(), "takeback", "accept", "decline", "resign"]


@given(st.lists(st.tuples(st.sampled_from(["Alice", "Bob"]), st.sampled_from(WORDS)), min_size=40))
def test_whatever_is_tried_the_state_stays_valid_and_the_wins_add_up(attempts):
    play, won = Play(GAME, "Alice", "Bob"), {"Alice": 0, "Bob": 0}
    for name, move in attempts:
        with contextlib.suppress(IllegalMove):
            play.move(name, move)
        play.become(play.state)
        if play.state.phase is Phase.OVER:
            for winner in play.summary.winners:
                won[winner] += 1
            play.begin()
        assert play.summary.scores == won
