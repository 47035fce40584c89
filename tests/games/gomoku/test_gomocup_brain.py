import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.games.gomoku.gomocup.pbrain import Brain
from qtgames.games.gomoku.gomocup.protocol import read_point

FOUR = ["0,0,1", "1,0,1", "2,0,1", "3,0,1"]


class Clock:
    """Moves on by 10 ms whenever it is read."""

    now = 0.0

    def __call__(self):
        self.now += 0.01
        return self.now


def answers(*lines, brain=None):
    brain = brain or Brain("hard", Random(1), Clock())
    return [answer for line in lines if (answer := brain.hear(line)) is not None]


def test_a_game_is_begun_taken_back_and_restarted():
    lines = "START 20", "BEGIN", "TAKEBACK 10,10", "BEGIN", "RESTART", "BEGIN"
    assert answers(*lines) == ["OK", "10,10"] * 3


def test_the_stones_of_a_board_are_kept_for_the_turns_after_it():
    theirs = ["0,5,2", "0,6,2", "0,7,2"]
    lines = "START 15", "BOARD", *FOUR, *theirs, "DONE", "TAKEBACK 4,0", "TAKEBACK 0,0"
    assert answers(*lines, "TURN 0,8")[:4] == ["OK", "4,0", "OK", "OK"]
    assert answers(*lines, "TURN 0,8")[4] in ("0,4", "0,9")


def test_case_spaces_blank_lines_and_unknown_info_do_not_matter():
    lines = "info folder C:\\a b", "INFO", "", " start\t15\r\n", "board", " 0 , 0 , 1", ""
    assert answers(*lines, *FOUR[1:], "done\r\n") == ["OK", "4,0"]


@pytest.mark.parametrize(("rule", "expected"), [(0, "4,0"), (1, "4,9")])
def test_rule_1_is_exactly_five(rule, expected):
    theirs = [f"{x},9,2" for x in range(4)]
    lines = f"INFO rule {rule}", "START 15", "BOARD", *FOUR, "5,0,1", *theirs, "DONE"
    assert answers(*lines) == ["OK", expected]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["START 21"], "from 5 to 20"),
        (["START"], "from 5 to 20"),
        (["TURN 15,0"], "0,0 to 14,14"),
        (["TURN -1,0"], "not a square"),
        (["TURN h8"], "not a square"),
        (["TURN 7,7"], "7,7 is taken"),
        (["TAKEBACK 1,1"], "no stone"),
        (["BOARD", "1,1,1", "1,1,2", "DONE"], "1,1 is taken"),
        (["BOARD", "1,1,3", "2,2,1", "DONE"], "x,y,1 or x,y,2"),
        (["START 15 20"], "square"),
        (["INFO rule 8", "TURN 1,1"], "Only rule 0"),
        (["INFO rule 2", "TURN 1,1"], "Only rule 0"),
        (["SWAP2BOARD", "1,1", "DONE"], "three or five"),
        (["BOARD", *(f"{x},{y},1" for x in range(15) for y in range(15)), "DONE"], "full"),
    ],
)
def test_a_bad_command_gets_one_error_with_its_cause_and_changes_nothing(lines, cause):
    _ok, _centre, error, *rest = answers("START 15", "BEGIN", *lines, "TAKEBACK 7,7")
    assert error.startswith("ERROR ")
    assert cause in error
    assert rest == ["OK"]


def test_moves_before_start_and_unknown_commands_are_refused():
    begin, unknown = answers("BEGIN", "RECTSTART 30,20")
    assert begin == "ERROR START must come first."
    assert unknown.startswith("UNKNOWN ")


@pytest.mark.parametrize(
    ("info", "least_s", "most_s"),
    [
        (["INFO timeout_turn 500"], 0.4, 0.5),
        (["INFO timeout_turn 2000", "INFO timeout_match 0"], 1.7, 2),
        (["INFO timeout_turn 30000", "INFO timeout_match 6000"], 0.2, 1),
        (["INFO timeout_turn 30000", "INFO time_left 6000"], 0.2, 1),
        (["INFO timeout_turn 0"], 0, 0.15),
        (["INFO time_left -5"], 0, 0.15),
    ],
)
def test_a_move_uses_its_time_and_no_more(info, least_s, most_s):
    clock = Clock()
    *_ok, move = answers(*info, "START 15", "TURN 7,7", brain=Brain("hard", Random(1), clock))
    assert read_point(move).within(15)
    assert least_s <= clock.now <= most_s


BLACKS_SIX = ["0,0,1", "0,9,2", "1,0,1", "1,9,2", "2,0,1", "2,9,2", "4,0,1", "3,9,2", "5,0,1"]


@pytest.mark.parametrize("start", [("INFO rule 4", "START 15"), ("INFO rule 2", "start 15 15")])
def test_under_renju_six_wins_for_white_alone(start):
    assert answers(*start, "BOARD", *BLACKS_SIX, "14,14,2", "DONE") == ["OK", "4,9"]
    assert answers(*start, "BOARD", "14,14,2", *BLACKS_SIX, "9,14,2", "DONE") == ["OK", "3,0"]


def test_yxboard_sets_the_stones_without_a_move_and_forbidden_points_are_blacks():
    lines = "yxshowinfo", "INFO rule 2", "START 15 15", "yxboard", *BLACKS_SIX, "done"
    assert answers(*lines, "yxhashclear", "yxshowforbid") == ["OK", "FORBID 0300."]
    assert answers(*lines, "INFO rule 0", "yxshowforbid", "TURN 9,9")[1:] == ["FORBID .", "3,0"]


def test_yxstop_ends_the_search_that_it_interrupts_and_no_later_one():
    brain = Brain("hard", Random(1), clock := Clock())
    brain.overhear("yxstop")
    _ok, move = answers("INFO timeout_turn 2000", "START 15", "TURN 7,7", "yxstop", brain=brain)
    assert read_point(move).within(15)
    assert clock.now < 0.3
    answers("START 15", "TURN 7,7", brain=brain)
    assert clock.now > 1.5


def test_time_left_outlasts_the_start_that_yixin_board_sends_before_each_move():
    brain = Brain("hard", Random(1), clock := Clock())
    lines = "INFO timeout_turn 30000", "START 15 15", "INFO time_left 3000", "START 15 15"
    answers(*lines, "TURN 7,7", brain=brain)
    assert clock.now < 0.5


STRONG_FOR_BLACK = ["7,7", "0,0", "8,7", "14,0", "7,8"]
STRONG_FOR_WHITE = ["0,0", "7,7", "14,14", "8,7", "0,14"]


def test_swap2board_opens_with_three_stones_and_takes_the_better_colour():
    def answer(stones):
        return answers("START 15", "SWAP2BOARD", *stones, "DONE")[1]

    assert len({read_point(point) for point in answer([]).split()} - {None}) == 3
    assert answer(STRONG_FOR_BLACK[:3]) == answer(STRONG_FOR_BLACK) == "SWAP"
    assert read_point(sixth := answer(STRONG_FOR_WHITE)).within(15)
    assert sixth not in STRONG_FOR_WHITE


def test_yixin_boards_swap2_is_answered_in_its_messages():
    def answer(stones, step):
        board = (f"{point},{1 + n % 2}" for n, point in enumerate(stones))
        return answers("START 15 15", "yxboard", *board, "done", f"yxswap2step{step}")[1]

    opening = [line.split() for line in answer([], 1).splitlines()]
    assert [(words[2], len(words)) for words in opening] == [(f"MOVE{n}", 5) for n in (1, 2, 3)]
    assert answer(STRONG_FOR_BLACK[:3], 2) == "MESSAGE SWAP2 SWAP1 YES"
    assert answer(STRONG_FOR_WHITE, 3) == "MESSAGE SWAP2 SWAP2 NO"


WORDS = st.sampled_from(
    [
        "START",
        "BEGIN",
        "TURN",
        "BOARD",
        "SWAP2BOARD",
        "YXBOARD",
        "DONE",
        "TAKEBACK",
        "INFO rule",
        "",
    ]
)


@given(st.lists(st.tuples(WORDS, st.text() | st.text("0123,-", max_size=5)).map(" ".join)))
def test_any_line_gets_at_most_one_line_in_answer(lines):
    for answer in answers("START 5", *lines, brain=Brain("easy", Random(1))):
        assert len(answer.splitlines()) == 1


def test_the_command_stops_thinking_when_told_and_ends_with_its_input_still_open():
    command = [sys.executable, "-m", "qtgames", "pbrain"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        run.stdin.write(b"INFO timeout_turn 600000\nSTART 15\nTURN 7,7\n")
        assert run.stdout.readline() == b"OK\n"
        run.stdin.write(b"yxstop\nEND\n")
        assert read_point(run.stdout.readline().decode()).within(15)
        assert run.wait() == 0


@pytest.mark.parametrize("ending", [b"END\r\nABOUT\r\n", b""])
def test_the_command_answers_on_its_pipes_ends_cleanly_and_loads_no_qt(ending):
    junk = b"\xff" * 10_000
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "qtgames", "pbrain"],
        input=b"\xef\xbb\xbfABOUT\r\n" + junk + b"\nSTART 15\r\nBEGIN\r\n" + ending,
        capture_output=True,
        check=True,
    )
    about, unknown, *rest = done.stdout.decode().splitlines()
    assert about.startswith('name="qtgames", version="')
    assert unknown.startswith("UNKNOWN ")
    assert rest == ["OK", "7,7"]
    assert b"gomocup.pbrain" in done.stderr
    assert b"PySide6" not in done.stderr
