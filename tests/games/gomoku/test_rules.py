from itertools import chain, zip_longest

import pytest
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.games.gomoku.rules import GAME, GomokuOptions, empty_game
from qtgames.games.gomoku.rules.state import SetUp
from qtgames.games.squares import Square
from tests.games.gomoku.games import after
from tests.games.table import Play, over_the_wire

FAR_APART = ["o1", "o3", "o5", "o7", "o9", "o11", "o13", "m1", "m3", "m5"]


def black_plays(squares, **options):
    play = Play(GAME, "Alice", "Bob", **options)
    black = squares.split()
    for square in filter(None, chain(*zip_longest(black, FAR_APART[: len(black) - 1]))):
        play.move(play.summary.turn, square)
    return play


def resize(play, size):
    play.become(GAME.configure(play.state, GomokuOptions(size=size), play.table))


@pytest.mark.parametrize(
    "line", ["a1 b1 c1 e1 d1", "h11 h12 h13 h14 h15", "a1 b2 c3 d4 e5", "a15 b14 c13 d12 e11"]
)
def test_five_in_a_row_wins(line):
    play = black_plays(line)
    assert play.summary.status == "Alice wins!"
    assert [set(map(str, found)) for found in play.state.lines] == [set(line.split())]


@pytest.mark.parametrize(("exact", "status"), [(False, "Alice wins!"), (True, "Bob to move")])
def test_six_in_a_row_wins_unless_exactly_five_is_asked_for(exact, status):
    assert black_plays("a1 b1 c1 e1 f1 d1", exact_five=exact).summary.status == status


@pytest.mark.parametrize(("exact", "lengths"), [(False, [6, 5]), (True, [5])])
def test_every_winning_line_is_shown_and_no_other(exact, lengths):
    play = black_plays("a1 b1 c1 e1 f1 d2 d3 d4 d5 d1", exact_five=exact)
    assert [len(line) for line in play.state.lines] == lengths


@pytest.mark.parametrize(
    ("black", "point", "reason"),
    [
        ("a1 b1 c1 e1 f1", "d1", "six or more"),
        ("b1 c1 d1 a2 a3 a4", "a1", "two fours"),
        ("f8 g8 h6 h7", "h8", "two open threes"),
    ],
)
def test_under_renju_a_forbidden_point_is_marked_and_refused_with_the_reason(black, point, reason):
    play = black_plays(black, renju=True)
    assert play.state.forbidden == {}
    play.move("Bob", "k15")
    assert list(map(str, play.state.forbidden)) == [point]
    with pytest.raises(IllegalMove, match=reason):
        play.move("Alice", point)
    play.move("Alice", "a15")
    play.move("Bob", point)


@pytest.mark.parametrize("exact", [False, True])
def test_under_renju_black_wins_with_five_and_white_with_five_or_more(exact):
    assert black_plays("a1 b1 c1 e1 d1", renju=True, exact_five=exact).state.winner == 0
    assert after("a9 a1 c9 b1 e9 c1 g9 e1 i9 f1 k9 d1", renju=True, exact_five=exact).winner == 1


@pytest.mark.parametrize(
    ("column_d", "status"),
    [("OOXO", "Draw"), ("OOOO", "Black has only forbidden moves left. White wins!")],
)
def test_black_with_no_allowed_point_draws_unless_white_could_make_five(column_d, status):
    rows = ["XXX.XXO", "OOX?OOX", "XXO?XXO", "OOX?OOX", "XXO?XXO", "OOXXOOX", "XXOOXOO"]
    cells = "".join(rows).replace("?", "{}").format(*column_d)
    black, white = (
        [Square(n % 7, n // 7) for n, cell in enumerate(cells) if cell == mark] for mark in "XO"
    )
    state = replace(empty_game(7, renju=True), placed=(*black, *white[:-1]))
    state = state.with_extras(set_up=SetUp(len(black), len(white) - 1, first=1))
    assert GAME.summary(state.after(white[-1])).status == status


def test_a_full_board_is_a_draw():
    squares = [Square(column, row) for row in range(9) for column in range(9)]
    black = [square for square in squares if (square.column // 2 + square.row) % 2 == 0]
    white = [square for square in squares if square not in black]
    play = Play(GAME, "Alice", "Bob", size=9)
    for square in filter(None, chain(*zip_longest(black, white))):
        play.move(play.summary.turn, str(square))
    assert (play.summary.status, play.summary.scores) == ("Draw", {"Alice": 0, "Bob": 0})


@pytest.mark.parametrize("size", [8, 20])
def test_a_session_plays_on_9_to_19_lines(size):
    with pytest.raises(Refused, match=r"size.*from 9 to 19"):
        Play(GAME, "Alice", size=size)


def test_a_record_may_have_20_lines():
    state = empty_game(20).after(Square(19, 19))
    assert GAME.board(over_the_wire(state, GAME.state_type))[19] == "." * 19 + "X"


def test_the_size_changes_at_once_before_the_first_game_and_never_during_one():
    play = Play(GAME, "Alice")
    resize(play, 9)
    assert play.board == ("." * 9,) * 9
    with pytest.raises(Refused, match="between games"):
        resize(black_plays("h8"), 9)


def test_a_finished_game_keeps_its_board_and_rule_until_the_next_begins():
    play = black_plays("a1 b1 c1 e1 f1 d1")
    board, lines = play.board, play.state.lines
    play.become(GAME.configure(play.state, GomokuOptions(size=9, exact_five=True), play.table))
    assert (play.board, play.state.lines) == (board, lines)
    play.begin()
    assert (len(play.board), play.state.exact_five) == (9, True)
    with pytest.raises(IllegalMove, match="a1 to i9"):
        play.move("Bob", "j1")
