"""A duel on a board that is not square, with the example Connect Four."""

import runpy

import msgspec
import pytest

from qtgames import IllegalMove
from tests.games.table import Play
from tests.plugin_folder import EXAMPLES

GAME = runpy.run_path(EXAMPLES / "connect4" / "qtgames_connect4" / "rules.py")["GAME"]


def dropped(columns):
    play = Play(GAME, "Alice", "Bob")
    for column in columns:
        play.move(play.summary.turn, f"{column}1")
    return play


def test_a_line_may_end_in_the_last_column():
    play = dropped("ddeeffg")
    assert play.board == (*["......."] * 4, "...OOO.", "...XXXX")
    assert play.summary.winners == ("Alice",)


def test_a_full_board_is_a_draw():
    play = dropped("eddcgabdfcgggccbeecfacfgbbdfefedeabfaadbga")
    assert (play.summary.status, len(play.state.placed)) == ("Draw", 42)


@pytest.mark.parametrize(
    ("move", "reason"), [("a7", "a1 to g6"), ("h1", "a1 to g6"), ("a1", "full")]
)
def test_a_move_off_the_board_or_with_nowhere_to_land_is_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        dropped("aaaaaa").move("Alice", move)


def test_a_state_with_a_piece_below_the_last_row_is_refused():
    data = msgspec.json.encode(dropped("a").state).replace(b"[0,5]", b"[0,6]")
    with pytest.raises(msgspec.ValidationError, match="off the board"):
        msgspec.json.decode(data, type=GAME.state_type)
