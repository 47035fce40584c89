import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qtgames.common.errors import BadFile
from qtgames.common.limits import RECORD_BYTES
from qtgames.games.gomoku.records.sgf import FORMAT
from qtgames.games.gomoku.rules import GAME
from tests.games.gomoku.games import assert_valid_or_refused, damaged, essentials, games
from tests.games.table import over_the_wire

BLACK_WINS = ";B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[ii];B[ea]"
SAMPLE = f"(;GM[4]CA[UTF-8]SZ[9]\nPB[Zoë]PW[O\\]wl]RE[B+]\nC[a (note;\\]\n]{BLACK_WINS})\n"


def read(text):
    return FORMAT.read(text.encode())


def played(text):
    return " ".join(map(str, read(text).state.placed))


def test_points_are_column_then_row_from_the_top_left():
    record = read(SAMPLE)
    assert GAME.board(record.state)[:2] == ("XXXXX....", "OOO......")
    assert (record.moves, record.winner, record.warnings) == (9, 0, ())
    assert GAME.summary(record.state).scores == {"Zoë": 1, "O]wl": 0}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(encoding):
    untidy = SAMPLE.replace("\n", "\r\n\r\n").replace(";B[", " ; b [").replace("PB", "PlayerBlack")
    assert FORMAT.read(f"My game (won)\n{untidy}17 [k11".encode(encoding)) == read(SAMPLE)


def test_the_declared_encoding_is_used_even_where_a_character_holds_a_bracket():
    record = FORMAT.read("(;CA[Shift_JIS]PB[ゾ表];B[hh])".encode("shift_jis"))
    assert (record.state.players[0].name, record.moves) == ("ゾ表", 1)


@pytest.mark.parametrize("root", ["", "GM[1]", "GM[5]5A[gg][hh]", "SZ[15:15]"])
def test_the_board_has_15_lines_unless_the_file_says_otherwise(root):
    assert read(f"(;{root};B[oo];)").state.size == 15


def test_only_the_main_line_of_the_first_game_is_read():
    text = "(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee]))"
    assert (played(text), read(text).warnings) == ("a1 b2 c3", ())
    record = read(f"{text}\n(;B[hh])")
    assert record.moves == 3
    assert record.warnings == ("Line 2: Another game begins here. Only the first was read.",)


TREE = """(;PB[Ann]PW[Bob]RE[B+R]C[A lesson];B[aa]
(;C[Best]W[bb](;B[cc])(;B[dd]C[Or this]))
(;W[ee];W[ff]))
(;AB[aa][bb]AW[cc]PL[B];B[hh])"""


def test_every_game_and_variation_can_be_had_and_a_broken_one_costs_no_other():
    found = FORMAT.read_all(f"{TREE}(;B[aa".encode())
    assert [(one.title, one.moves, one.winner) for one in found] == [
        ("Game 1: Ann v Bob", 3, 0),
        ("Game 1: Ann v Bob, variation 1 from move 3", 3, None),
        ("Game 1: Ann v Bob, variation 2 from move 2", 2, None),
        ("Game 2: Black v White", 1, None),
    ]
    assert found[1].notes == {0: "A lesson", 2: "Best", 3: "Or this"}
    assert found[2].warnings[0].startswith("Line 3: The stone at ff is out of turn")
    assert found[0].warnings[0].startswith("Line 4: A value opens")


def test_comments_are_kept_whole_and_written_back():
    long = "a [b\\]\nc " * 100 + "d"
    record = read(f"(;C[{long}];B[aa];W[bb]C[黑\\\\])")
    assert record.notes == {0: long.replace("\\", ""), 2: "黑\\"}
    assert FORMAT.read(FORMAT.write_record(record)) == record


def test_a_comment_that_swallows_a_move_is_a_warning():
    assert "run on into the next move" in read(r"(;B[aa]C[oops\];W[bb])").warnings[0]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("山田能", "shift_jis"),
        ("ゾウ", "shift_jis"),
        ("黑方", "gbk"),
        ("陳小明", "big5"),
        ("Иван", "cp1251"),
    ],
)
@pytest.mark.parametrize("label", ["", "CA[UTF-8]"])
def test_an_undeclared_encoding_is_guessed_with_a_warning(name, encoding, label):
    record = FORMAT.read(f"(;{label}\nPB[{name}];B[hh])".encode(encoding))
    assert (record.state.players[0].name, record.moves) == (name, 1)
    assert record.warnings[0].startswith("Line 2: The file does not give its encoding")


@pytest.mark.parametrize("name", ["Größe", "O’Neil", "Élodie à Orléans"])
def test_western_text_needs_no_label(name):
    record = FORMAT.read(f"(;PB[{name}];B[hh])".encode("cp1252"))
    assert (record.state.players[0].name, record.warnings) == (name, ())


@pytest.mark.parametrize(
    ("rule", "winner"),
    [("0", 0), ("Japanese", 0), ("1", None), ("Standard", None), ("4", 1), ("RIF rule", 1)],
)
def test_the_rule_decides_what_six_black_stones_mean(rule, winner):
    six = ";B[aa];W[ai];B[ba];W[ci];B[ca];W[ei];B[ea];W[gi];B[fa];W[ii];B[da]"
    assert read(f"(;RU[{rule}]{six})").winner == winner


def test_a_set_up_position_is_where_the_moves_and_the_replay_start():
    record = read("(;AB[ba:da]AW[ii];B[ea];W[aa];B[fa])")
    assert (record.moves, record.winner, GAME.board(record.state)[0][:7]) == (3, 0, "OXXXXX.")
    assert [len(state.placed) for state in GAME.replay(record.state)] == [4, 5, 6, 7]
    assert [line.player for line in GAME.moves(record.state)] == ["Black", "White", "Black"]
    assert FORMAT.read(FORMAT.write(record.state)) == record


def test_a_puzzle_with_no_moves_says_who_is_to_play():
    assert GAME.summary(read("(;AB[aa]AW[bb]PL[W])").state).status == "White to move"


def test_stones_set_up_at_the_start_are_the_opening_moves():
    assert played("(;AB[aa][bb]AW[cc];W[dd])") == "a1 c3 b2 d4"


def test_tt_is_a_pass_except_on_the_largest_board():
    assert played("(;B[aa];W[tt];B[])") == "a1"
    assert played("(;SZ[20];B[aa];W[tt])") == "a1 t20"


@pytest.mark.parametrize(
    ("result", "winner", "status"),
    [
        ("W+Resign", 1, "Black resigned. White wins!"),
        ("b+t", 0, "White ran out of time. Black wins!"),
        ("B+1", 0, "Black wins!"),
        ("Draw", "draw", "Draw"),
        ("Void", None, "The game was stopped"),
        ("?", None, "White to move"),
    ],
)
def test_the_stated_result_ends_a_game_that_has_no_five(result, winner, status):
    record = read(f"(;RE[{result}];B[hh])")
    assert (record.winner, GAME.summary(record.state).status) == (winner, status)


def test_the_moves_outrank_the_stated_result():
    record = read(f"(;\nRE[W+R]{BLACK_WINS})")
    assert record.winner == 0
    assert record.warnings[0].startswith("Line 2: The result “W+R” disagrees")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "Line 1: An SGF record begins"),
        ("(;\nGM[3])", "Line 2: .* another game"),
        ("(;\nSZ[big])", "Line 2: “big” is not a board size"),
        ("(;\nRU[Caro])", "Line 2: This is a game of Caro"),
        ("(;AB[aa][bb]\nAW[aa]PL[B])", "Line 2: The point aa is already taken"),
        ("(;SZ[21])", "Line 1: The board is 21x21"),
        ("(;B[aa]\n;W[bb]", "Line 2: The file ends before"),
        ("(;C[\n]\n;W[bb)", "Line 3: A value opens"),
        ("(;B[aa]\n;W;B[cc])", "Line 2: The property W has no value"),
        ("(;B[aa]\n;[bb])", r"Line 2: “\[bb\]” does not belong"),
        ("(;B[aa]\n;W[h8])", "Line 2: “h8” is not a point"),
        ("(;B[aa]\n;W[pa])", "Line 2: The point pa is off"),
        ("(;B[aa]\n;B[bb])", "Line 2: The stone at bb is out of turn"),
        ("(;B[aa]\n;W[aa];B[bb])", "Line 2: The point aa is already taken"),
        ("(;B[aa]\n;AE[aa])", "Line 2: Stones are added or removed"),
    ],
)
def test_a_broken_file_is_refused_with_its_line_and_the_cause(text, complaint):
    with pytest.raises(BadFile, match=complaint):
        read(text)


def test_variations_may_nest_far_deeper_than_the_call_stack():
    assert played("(;" * 50_000 + "B[aa]" + ")" * 50_000) == "a1"


@pytest.mark.parametrize("filler", ["(;", "[", "C[]", ";B[aa]", "A", " ", "C[\\"])
def test_the_largest_file_of_rubbish_is_refused(filler):
    with pytest.raises(BadFile, match="Line"):
        read(("(;" + filler * (RECORD_BYTES // len(filler)))[:RECORD_BYTES])


@given(games())
def test_what_is_written_reads_back_the_same(state):
    record = FORMAT.read(FORMAT.write(state))
    assert (essentials(record.state), record.warnings) == (essentials(state), ())
    back = record.state
    assert (back.ending, back.swap2, back.clocks) == (state.ending, state.swap2, state.clocks)


@given(damaged(TREE.encode()))
def test_every_line_of_a_damaged_file_is_a_valid_game(data):
    try:
        found = FORMAT.read_all(data)
    except BadFile:
        found = []
    for record in found:
        assert over_the_wire(record.state, GAME.state_type) == record.state


@settings(max_examples=500)
@given(st.binary() | damaged(SAMPLE.encode()))
def test_any_bytes_give_a_valid_game_or_a_refusal(data):
    assert_valid_or_refused(FORMAT, data)
