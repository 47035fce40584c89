import pytest

from qtgames.common.errors import IllegalMove
from qtgames.games.take4.rules import GAME, REMEMBERED_MOVES
from tests.games.table import Play


@pytest.fixture
def play():
    return Play(GAME, "Alice", "Bob")


def marks(squares):
    return [f"mark {square}" for square in squares.split()]


def test_a1_is_at_the_top_left_in_either_case(play):
    play.move("Alice", "mark a1", " MARK  H8 ", "mark C2")
    assert play.board == ("X.......", "..X.....", *["........"] * 5, ".......X")


@pytest.mark.parametrize("line", ["a1 b1 d1 c1", "h5 h6 h7 h8", "b2 c3 d4 e5", "a8 b7 c6 d5"])
def test_whoever_completes_four_in_a_row_wins(play, line):
    *first, last = marks(line)
    play.move("Alice", *first)
    assert (play.summary.status, play.state.lines) == ("Alice moved", ())
    play.move("Bob", last)
    assert (play.summary.status, play.summary.winners) == ("Bob wins!", ("Bob",))
    assert [sorted(map(str, found)) for found in play.state.lines] == [sorted(line.split())]


def test_a_line_does_not_wrap_round_the_edge(play):
    play.move("Alice", *marks("g1 h1 a2 b2"))
    assert play.summary.status == "Alice moved"


@pytest.mark.parametrize("square", ["h8", "b2", "a6"])
def test_a_mark_outside_the_line_on_the_board_does_not_win(play, square):
    play.move("Alice", *marks("a1 a2 a3 a4"))
    play.move("Bob", f"mark {square}")
    assert (play.summary.status, play.summary.winners) == ("Bob moved", ())
    assert [line.text for line in GAME.moves(play.state)[-2:]] == ["a4, wins", square]


@pytest.mark.parametrize("squares", ["a5", "h1 h2 h3 h4"])
def test_a_mark_that_lengthens_the_line_or_makes_another_wins(play, squares):
    play.move("Alice", *marks("a1 a2 a3 a4"))
    play.move("Bob", *marks(squares))
    assert play.summary.winners == ("Bob",)


def test_every_line_is_found_when_one_mark_makes_several(play):
    play.move("Alice", *marks("a4 b4 c4 d1 d2 d3 d4"))
    assert len(play.state.lines) == 2


def test_marks_can_be_removed_and_cleared_after_a_win(play):
    play.move("Alice", *marks("a1 a2 a3 a4"))
    play.move("Bob", "unmark a2")
    assert (play.summary.status, play.summary.winners) == ("Bob removed a mark", ())
    play.move("Alice", "clear")
    assert play.summary.status == "Alice cleared the board"
    assert play.board == ("........",) * 8
    assert play.state.move_count == 6


def test_the_second_mark_on_one_square_leaves_it_marked_and_the_win_with_the_first(play):
    play.move("Alice", *marks("a1 a2 a3 a4"))
    play.move("Bob", "mark a4")
    assert (play.board[3], play.summary.status) == ("X.......", "Alice wins!")


@pytest.mark.parametrize("move", ["", "d4", "mark", "mark i1", "mark a9", "mark a0", "mark d٤"])
def test_a_move_that_makes_no_sense_says_what_would(play, move):
    with pytest.raises(IllegalMove, match=r"mark d4|a1 to h8"):
        play.move("Alice", move)


def test_the_state_does_not_grow_with_the_length_of_play(play):
    play.move("Alice", *["mark a1", "unmark a1"] * 200)
    lines = GAME.moves(play.state)
    assert len(lines) == REMEMBERED_MOVES
    assert (lines[-1].number, lines[-1].text) == (400, "removed a1")
