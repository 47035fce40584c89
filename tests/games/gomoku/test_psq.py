import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qtgames.common.errors import BadFile, Refused
from qtgames.common.limits import RECORD_BYTES
from qtgames.games.gomoku.records.psq import FORMAT
from qtgames.games.gomoku.rules import GAME
from qtgames.games.gomoku.rules.state import SetUp
from tests.games.gomoku.games import after, assert_valid_or_refused, damaged, essentials, games

HEADER = "Piskvorky 20x20, 11:11, 0"
BLACK_WINS = "1,1,0 1,2,5 2,1,9 2,2,0 3,1,0 3,2,0 4,1,0 20,20,0 5,1,812"
SAMPLE = "\n".join([HEADER, *BLACK_WINS.split(), "Zoë", "OWL.zip", "-1", ""])


def read(lines):
    return FORMAT.read("\n".join([HEADER, *lines.split()]).encode())


def test_moves_are_column_then_row_from_one_with_black_first():
    record = FORMAT.read(SAMPLE.encode())
    board = GAME.board(record.state)
    assert (board[0][:6], board[1][:4], board[19][19]) == ("XXXXX.", "OOO.", "O")
    assert (record.moves, record.winner, record.warnings) == (9, 0, ())
    assert GAME.summary(record.state).scores == {"Zoë": 1, "OWL": 0}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(encoding):
    untidy = "\n" + SAMPLE.replace("\n", " \r\n\r\n").replace(",", " , ").replace("Pisk", "PISK")
    assert FORMAT.read(untidy.encode(encoding)) == FORMAT.read(SAMPLE.encode())


@pytest.mark.parametrize(("status", "winner"), [("1,Freestyle", "ANT"), ("2,Freestyle", "OWL")])
def test_the_status_line_tells_which_name_won_and_not_which_colour(status, winner):
    record = read(f"{BLACK_WINS} ANT.zip OWL.zip -1 {status}")
    assert (record.winner, GAME.summary(record.state).winners) == (0, (winner,))


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("ANT OWL -1", "ANT to move"),
        ("ANT OWL -1 2,Renju", "OWL wins!"),
        ("ANT OWL -1 0,Renju", "Draw"),
        ("ANT OWL 15", "ANT ran out of time. OWL wins!"),
        ("ANT OWL -2", "ANT forfeited. OWL wins!"),
        ("8,8,0 ANT OWL -1 1,Freestyle", "OWL forfeited. ANT wins!"),
        ("homo-1 homo-2 -1 1,Freestyle", "Black wins!"),
    ],
)
def test_the_status_lines_end_a_game_that_has_no_five(ending, status):
    assert GAME.summary(read(f"8,8,0 9,9,0 {ending}").state).status == status


def test_an_engine_said_to_have_won_in_its_own_turn_is_named_only_in_a_warning():
    record = read("8,8,0 9,9,0 ANT OWL -1 1,Freestyle")
    assert record.winner is None
    assert record.warnings[0].startswith("Line 7: ANT won, but")


def test_the_header_tells_which_of_the_names_began():
    record = FORMAT.read(SAMPLE.replace("11:11, 0", "11:11, 1").encode())
    assert (record.winner, GAME.summary(record.state).winners) == (0, ("OWL",))


SIX = "1,1 1,9 2,1 3,9 3,1 5,9 5,1 7,9 6,1 9,9 4,1"


def test_under_renju_a_last_move_that_is_a_foul_loses():
    assert read(f"{SIX} ANT OWL -1").winner == 0
    status = GAME.summary(read(f"{SIX} OWL ANT -1 1,Renju2").state).status
    assert status == "ANT made a forbidden move. OWL wins!"


def test_under_renju_a_foul_that_nobody_claimed_is_a_warning():
    record = read(f"{SIX} 12,12 ANT OWL -1 -1,Renju")
    assert (record.moves, record.winner) == (12, None)
    assert record.warnings[0].startswith("Line 12: Play goes on after a foul at 4,1")


def test_an_unfinished_game_that_version_1_exported_is_no_draw():
    assert FORMAT.read(b"Piskvorky 15x15, 8:9, 0\n8,9,0\nAnn\nBob\n-1\n0,Standard").winner is None


def test_piskvork_is_given_no_level_and_no_program_to_start():
    lines = FORMAT.write(after("i8", black="Ann", white="calc.exe")).decode().split("\r\n")
    assert lines[:4] == ["Piskvorky 15x15, 0:0, 0", "9,8,0", "homo-Ann", "homo-calc.exe"]


def test_a_set_up_position_is_not_written_as_if_it_had_been_played():
    with pytest.raises(Refused, match="Export it as SGF"):
        FORMAT.write(after("a1 b1").with_extras(set_up=SetUp(2, 0, first=1)))


def test_a_last_move_on_a_taken_point_is_left_out_with_a_warning():
    record = read("8,8,0 9,9,0 8,8,1 -1")
    assert (record.moves, record.winner) == (2, None)
    assert record.warnings == (
        "Line 4: The point 8,8 is already taken, so this last move was not played.",
    )


def test_moves_after_a_five_are_left_out_with_a_warning():
    record = read(f"{BLACK_WINS} 9,9,0 10,10,0")
    assert (record.moves, record.winner) == (9, 0)
    assert record.warnings[0].startswith("Line 11: The game is already over")


def test_play_that_goes_on_after_six_in_a_row_is_read_as_exactly_five():
    record = read("1,1 1,9 2,1 2,9 3,1 3,9 5,1 4,9 6,1 9,9 4,1 5,9")
    assert (record.moves, record.winner, record.state.exact_five) == (12, 1, True)
    assert record.warnings[0].startswith("Line 13: Play goes on")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "Line 1: A Piskvork record begins"),
        ("\n\n8,8,0", "Line 3: A Piskvork record begins"),
        ("Piskvorky 20x15, 1:1, 0", "Line 1: The board is 20x15"),
        ("Piskvorky 40x40, 1:1, 0", "Line 1: The board is 40x40"),
        (f"{HEADER}\n8,8,0\n21,1,0", "Line 3: The point 21,1 is off"),
        (f"{HEADER}\n0,8,0", "Line 2: The point 0,8 is off"),
        (f"{HEADER}\n8,8,0\n8,8,0\n9,9,0", "Line 3: The point 8,8 is already taken"),
        (f"{HEADER}\n8,8,0\noops\n9,9,0", "Line 3: “oops” is not a move"),
        (f"{HEADER}\n8,8,0\n9,x,0", "Line 3: “9,x,0” is not a move"),
        (f"{HEADER}\n8;8;0\n9;9;0", "Line 2: “8;8;0” is not a move"),
        (f"{HEADER}\n8,8,0\nANT\nOWL\n-1\n2,Caro", "Line 6: This is a game of Caro"),
        (f"{HEADER}\n8,8,0\n9,", "Line 3: “9,” is not a move"),
    ],
)
def test_a_broken_file_is_refused_with_its_line_and_the_cause(text, complaint):
    with pytest.raises(BadFile, match=complaint):
        FORMAT.read(text.encode())


@pytest.mark.parametrize("filler", [b"1,1,0\n", b"9", b"1 ", b"x\n"])
def test_the_largest_file_of_rubbish_is_refused(filler):
    data = f"{HEADER}\n1,".encode() + filler * (RECORD_BYTES // len(filler))
    with pytest.raises(BadFile, match="Line"):
        FORMAT.read(data[:RECORD_BYTES])
    with pytest.raises(BadFile, match="5 MiB"):
        FORMAT.read(data)


@given(games())
def test_what_is_written_reads_back_the_same(state):
    record = FORMAT.read(FORMAT.write(state))
    assert (essentials(record.state), record.warnings) == (essentials(state), ())


@settings(max_examples=500)
@given(st.binary() | damaged(SAMPLE.encode()))
def test_any_bytes_give_a_valid_game_or_a_refusal(data):
    assert_valid_or_refused(FORMAT, data)
