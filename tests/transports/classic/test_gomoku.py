import pytest

from qtgames.common.errors import Refused
from qtgames.games.duel.state import Ending
from qtgames.games.squares import Square
from qtgames.transports.classic.gomoku import GomokuPlayer
from qtgames.transports.classic.gomoku_dialect import Dialect, parse_dialect
from qtgames.transports.classic.match import THEM, US
from tests.transports.classic.transcripts import check

WE_WIN = "".join(f"! {Square(n, 0)} | > 0 {n} | < 1 {n} |" for n in range(4)) + "! e1 | > 0 4 |"
THEY_WIN = (
    "".join(f"< 0 {n} | ! {Square(n, 1)} | > 1 {n} |" for n in range(4)) + "< 0 4 | > you win |"
)


def player(listens, query=""):
    return lambda: GomokuPlayer("42", parse_dialect(query), 0, listens=listens)


def first(transcript, query=""):
    return check(player(True, query), f"< 42 | > ready | < 9 | {transcript}")


def second(transcript, query=""):
    return check(player(False, f"size=9&{query}"), f"> 42 | < ready | > 9 | {transcript}")


def test_player_2_sends_the_id_and_the_size_and_opens_as_black():
    rig = check(player(False), "> 42 | < READY | > 15 | ! c8 | > 7 2")
    assert rig.end.state.players == (US, THEM) and rig.end.state.size == 15


def test_player_2s_size_is_used_and_rows_come_before_columns():
    rig = check(player(True, "size=9"), "< 42 | > ready | < 19 | < 18 2")
    assert (rig.end.state.size, str(rig.end.state.last)) == (19, "c19")


@pytest.mark.parametrize("text", ["43", "-1", "ready"])
def test_a_wrong_id_is_answered_only_by_closing(text):
    assert not check(player(True), f"< {text} | = wrong game id").end.met


def test_meeting_is_timed_but_a_thinking_person_is_not():
    check(player(True), "+ 30 | = game id")
    check(player(False), "> 42 | + 30 | = ready")
    check(player(True), "< 42 | > ready | + 9999 | < 9 | + 9999 | < 0 0 | + 9999")


def test_tokens_are_separated_by_any_white_space():
    rig = check(player(True), "< \\r\\n 42\t9 3\\r\\n\\n4\\r | > ready")
    assert rig.end.state.last == Square(4, 3)
    assert second(f"{WE_WIN} < You | < WIN").offered == ["continue", "end"]


def test_base_1_counts_from_1():
    assert str(second("! a1 | > 1 1 | < 9 9", "base=1").end.state.last) == "i9"


def test_six_in_a_row_wins_too():
    moves = "".join(f"< 0 {n} | ! {Square(n, 1)} | > 1 {n} |" for n in (0, 1, 2, 4, 5))
    first(f"{moves} < 0 3 | > you win")


def test_after_continue_the_loser_opens_as_black_and_scores_follow_the_person():
    ours = second(f"{WE_WIN} < you win | ! continue | > continue | < 4 4").end.state
    assert (ours.players, ours.wins, ours.size) == ((THEM, US), (0, 1), 9)
    theirs = first(f"{THEY_WIN} < continue | ! e5 | > 4 4", "size=19").end.state
    assert (theirs.players, theirs.wins, theirs.size) == ((US, THEM), (0, 1), 9)


def test_opens_winner_lets_the_winner_open():
    second(f"{WE_WIN} < you win | ! continue | > continue | ! e5 | > 4 4", "opens=winner")
    first(f"{THEY_WIN} < continue 4 4 | ! a1 | > 0 0", "opens=winner")


def test_end_ends_the_match():
    second(f"{WE_WIN} < you win | ! end | > end | = You ended")
    assert first(f"{THEY_WIN} < End | = other side ended").end.state.ending is Ending.LINE


def test_a_full_board_scores_for_nobody_and_black_opens_again_with_nothing_sent():
    squares = [Square(column, row) for row in range(9) for column in range(9)]
    black = [s for s in squares if (s.column // 2 + s.row) % 2 == 0]
    white = [s for s in squares if s not in black]
    assert (len(black), len(white)) == (41, 40)
    order = [square for pair in zip(black, white, strict=False) for square in pair] + black[-1:]

    def game(our_side):
        return "".join(
            f"! {s} | > {s.row} {s.column} |" if n % 2 == our_side else f"< {s.row} {s.column} |"
            for n, s in enumerate(order)
        )

    for rig in (second(f"{game(0)} ! a1 | > 0 0"), first(f"{game(1)} < continue | < 0 0")):
        assert rig.states[-3].ending is Ending.DRAW
        assert (rig.end.state.number, rig.end.state.wins) == (2, (0, 0))


@pytest.mark.parametrize("stop", ["-1 -1", "–1 –1", r"-1\n-1"])
def test_minus_one_twice_is_accepted_at_any_time(stop):
    for rig in (
        first(f"< {stop} | = early"),
        second(f"< {stop} | = early"),
        first(f"{THEY_WIN} < {stop} | = ended"),
        second(f"{WE_WIN} < {stop} | = ended"),
        check(player(True), f"< 42 | > ready | < {stop} | = ended"),
        check(player(False), f"> 42 | < {stop} | = ended"),
    ):
        assert not rig.end.outcome.failed


def test_an_en_dash_may_come_in_the_windows_encoding():
    rig = first("")
    rig.feed(b"\x961 \x961\r\n")
    assert "early" in rig.end.outcome.reason


def test_resigning_and_quitting_send_what_the_moment_allows():
    assert second("! resign | > -1 -1 | = resigned").end.state.wins == (0, 1)
    first("! quit | > -1 -1 | = You ended")
    first(f"{THEY_WIN} ! quit | > -1 -1 | = You ended")
    second(f"{WE_WIN} ! quit | < you win | > end | = You ended")
    second(f"{WE_WIN} ! quit | + 2 | > -1 -1 | = You ended")
    check(player(True), "! quit | = You ended")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("0 0", "already taken"),
        ("9 4", "?base=1"),
        ("4 40", "from 0 to 8."),
        ("-1 3", "off the board"),
        ("1 1 2 2", "out of turn"),
        ("you win", "five in a row"),
        ("you lose", "a move was expected"),
        ("4 x", "a move was expected"),
        ("4,4", "a move was expected"),
        ("7" * 1025, "1,024 bytes"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_move_gets_minus_one_twice_and_a_reason(text, why):
    rig = second(f"! a1 | > 0 0 | < {text} | > -1 -1 | = {why}")
    assert rig.end.outcome.failed and rig.remarks("fault") == [rig.end.outcome.reason]


def test_only_a_near_miss_suggests_another_base():
    assert "base" not in first("< 4 40 | > -1 -1 | = off").end.outcome.reason
    first("< 0 4 | > -1 -1 | = ?base=0", "base=1")


@pytest.mark.parametrize("size", ["8", "20", "big"])
def test_a_size_out_of_range_gets_minus_one_twice(size):
    check(player(True), f"< 42 | > ready | < {size} | > -1 -1 | = from 9 to 19")


def test_a_move_in_place_of_you_win_is_a_fault():
    second(f"{WE_WIN} < 5 5 | > -1 -1 | = “you win” was expected")


def test_five_silent_seconds_bring_one_line_that_names_the_wait_and_the_option():
    continued = f"{WE_WIN} < you win | ! continue | > continue |"
    assert second(f"{continued} + 4.9").remarks("fault") == []
    (line,) = second(f"{continued} + 5 | + 999").remarks("fault")
    assert "a move" in line and "?opens=winner" in line
    assert "you win" in second(f"{WE_WIN} + 5").remarks("fault")[0]
    first(f"{THEY_WIN} < continue | < 4 4 | > -1 -1 | = ?opens=winner")


def test_an_address_gives_the_dialect():
    assert parse_dialect("") == parse_dialect("size=15&base=0&opens=loser") == Dialect(15, 0, False)
    assert parse_dialect("Size=19&BASE=1&opens=Winner") == Dialect(19, 1, True)


@pytest.mark.parametrize("query", ["size=8", "size=", "base=2", "opens=me", "colour=red"])
def test_a_wrong_setting_is_named(query):
    with pytest.raises(Refused, match=query):
        parse_dialect(query)
