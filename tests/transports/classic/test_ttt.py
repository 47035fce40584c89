import pytest

from qtgames.games.duel.state import Ending
from qtgames.transports.classic.match import THEM, US
from qtgames.transports.classic.ttt import TttClient, TttServer
from tests.transports.classic.transcripts import check

OPENED = "! a1 | > BX-------- |"
CLIENT_WINS = f"{OPENED} < BX--O----- | ! b1 | > BXX-O----- | < BXX-OO---- | ! c1 | > BXXXOO---- |"
SERVER_ABOUT_TO_WIN = (
    f"{OPENED} < BX--O----- | ! b1 | > BXX-O----- | < BXX-OO---- | ! a3 | > BXX-OO-X-- |"
)
CLIENT_DRAWS = f"""{OPENED} < BX---O---- | ! b1 | > BXX--O---- | < BXXO-O---- | ! a3 | > BXXO-O-X--
    < BXXOOO-X-- | ! c2 | > BXXOOOXX-- | < BXXOOOXXO- | ! c3 | > BXXOOOXXOX |"""
CALLER_ABOUT_TO_WIN = "< BX-------- | ! a2 | > BX--O----- | < BXX-O----- | ! b2 | > BXX-OO---- |"


def client(transcript):
    return check(lambda: TttClient(0), f"< TTT V0.1 | {transcript}")


def server(transcript):
    return check(lambda: TttServer(0), f"> TTT V0.1 | {transcript}")


def winners(rig):
    return [s.players[s.winner] for s in rig.states if s.winner is not None]


def test_cells_run_row_by_row_and_we_open_with_x():
    client("! c1 | > B--X------ | < B--XO----- | ! b3 | > B--XO---X-")
    server("< N | ! a2 | > B---X-----")


@pytest.mark.parametrize("banner", ["< Welcome!", r"< \r\nq\r", "<< TTT V0.1 | + 0.2", "< B"])
def test_any_banner_will_do(banner):
    check(lambda: TttClient(0), f"{banner} | {OPENED}")


def test_a_banner_with_no_line_end_is_not_complete_before_200_ms_of_silence():
    assert not check(lambda: TttClient(0), "<< TTT | + 0.19 | <<  V0.1 | + 0.19").end.greeted


def test_the_banner_is_timed_but_a_thinking_person_is_not():
    check(lambda: TttClient(0), "+ 10 | = No banner")
    client(f"+ 9999 | {OPENED} + 9999 | < BX--O-----")
    server("+ 9999 | << BX--- | + 9999 | < ----- | + 9999 | ! b1 | > BXO-------")


@pytest.mark.parametrize(
    "sent", [r"< \r\n\n  bx--------\r", "<< BX-------- | + 0.05", "<< Bx--------\0"]
)
def test_case_blank_lines_and_line_ends_do_not_matter(sent):
    server(f"{sent} | ! b2 | > BX---O----")


def test_joined_messages_are_taken_in_order():
    rig = server("<< BX--------Q | + 0.05 | > Q | = quit")
    assert rig.remarks("received") == ["BX--------", "Q"]


def test_the_last_message_counts_even_if_a_hang_up_ends_it():
    server("<< q | . | > Q | = The caller quit")


def test_we_take_whichever_mark_is_left():
    server("< B----O---- | ! a1 | > BX---O----")
    client("! second | > N | < B----O---- | ! a1 | > BX---O----")
    client("! second | > N | < B----X---- | ! a1 | > BO---X----")


@pytest.mark.parametrize("first", ["N", "B---------"])
def test_n_or_an_empty_board_gives_the_server_the_first_move(first):
    server(f"< {first} | ! b2 | > B----X----")


def test_a_client_whose_n_is_answered_with_n_moves_first():
    assert client(f"! second | > N | < N | {OPENED}").end.state.number == 1


def test_a_clients_q_is_answered_and_a_servers_is_not():
    server("< Q | > Q | = The caller quit")
    client("! quit | > Q | + 1 | < Q | = You ended")
    assert not client(f"{OPENED} < Q | = The server quit").end.outcome.failed
    server("< BX-------- | ! quit | > Q | = You ended")


def test_the_server_answers_a_win_or_a_draw_with_n():
    assert winners(server(f"{CALLER_ABOUT_TO_WIN} < BXXXOO---- | > N")) == [THEM]
    draw = """< BX-------- | ! b2 | > BX---O---- | < BXX--O---- | ! c1 | > BXXO-O----
        < BXXO-O-X-- | ! a2 | > BXXOOO-X-- | < BXXOOOXX-- | ! b3 | > BXXOOOXXO-
        < BXXOOOXXOX | > N"""
    assert server(draw).end.state.ending is Ending.DRAW


@pytest.mark.parametrize(
    "game",
    [
        f"{CLIENT_WINS} < N",
        f"{CLIENT_WINS} < BXXXOO----",
        f"{CLIENT_WINS} < B---------",
        f"{CLIENT_DRAWS} < N",
        f"{SERVER_ABOUT_TO_WIN} < BXX-OOOX--",
        f"{SERVER_ABOUT_TO_WIN} < BXX-OOOX-- | < N",
        f"{OPENED} < N",
    ],
)
def test_after_a_game_the_client_goes_first_or_second_or_quits(game):
    assert client(game).offered == ["first", "second", "quit"]
    client(f"{game} | ! first | {OPENED}")
    client(f"{game} | ! second | > N | < B--------X | ! a1 | > BO-------X")
    client(f"{game} | ! quit | > Q | < Q | = You ended")


@pytest.mark.parametrize("game", ["< BXXXOO---- | > N", "< BXX-OO-X-- | ! c2 | > BXX-OOOX--"])
@pytest.mark.parametrize(
    "then", ["< B--------X | ! a1 | > BO-------X", f"< N | {OPENED}", "< Q | > Q | = quit"]
)
def test_after_a_game_the_server_takes_b_or_n_or_q(game, then):
    server(f"{CALLER_ABOUT_TO_WIN} {game} | {then}")


def test_our_win_may_be_answered_with_a_first_move_or_q():
    assert client(f"{CLIENT_WINS} < B----X---- | ! a1 | > BO---X----").end.state.wins == (0, 1)
    assert winners(client(f"{CLIENT_WINS} < Q | = The server quit")) == [US]


def test_n_in_mid_game_is_a_resignation_from_either_side():
    assert winners(client(f"{OPENED} < N")) == [US]
    assert winners(client(f"{OPENED} < BX--O----- | ! resign | > N | < B----X----")) == [THEM]
    assert winners(server(f"< N | {OPENED} < N | {OPENED}")) == [US]
    assert winners(server("< BX-------- | ! resign | > N | < B-X-------")) == [THEM]


def test_a_resignation_out_of_turn_is_held_until_our_next_message():
    assert winners(client(f"{OPENED} ! resign | + 99 | < BX--O----- | > N")) == [THEM]
    assert winners(server(f"< N | {OPENED} ! resign | + 99 | < BXO------- | > N")) == [THEM]


def test_the_server_never_answers_n_with_n():
    assert server("< N").end.why_not_resign
    server(f"< N | {OPENED} ! resign | < N | {OPENED}")


def test_a_quit_out_of_turn_is_held_until_our_next_message():
    client(f"{OPENED} ! quit | + 1 | < BX--O----- | > Q | < Q | = You ended")
    server(f"< N | {OPENED} ! quit | + 1 | < BXO------- | > Q | = You ended")


def test_a_quit_waits_two_seconds_at_most():
    client("! quit | > Q | + 1.99")
    client("! quit | > Q | + 2 | = You ended")
    client(f"{OPENED} ! quit | + 1.5 | < BX--O----- | > Q | + 0.5 | = You ended")
    server("! quit | + 2 | = You ended")


@pytest.mark.parametrize(
    ("board", "why"),
    [
        ("BX--O----", "exactly nine"),
        ("BX--O------", "exactly nine"),
        ("BX--0-----", "exactly nine"),
        ("hello", "not a message"),
        ("No", "not a message"),
        ("BX--------", "adds no mark"),
        ("BO--------", "already on"),
        ("B---O-----", "already on"),
        ("BXOO------", "more than one"),
        ("BXX-------", "wrong mark"),
    ],
)
def test_a_bad_board_gets_q_and_a_reason(board, why):
    for rig in (
        client(f"{OPENED} < {board} | > Q | = {why}"),
        client(f"{OPENED} ! resign | < {board} | > Q | = {why}"),
        server(f"< N | {OPENED} < {board} | > Q | = {why}"),
    ):
        assert rig.end.outcome.failed and rig.remarks("fault") == [rig.end.outcome.reason]


def test_a_board_out_of_turn_gets_q():
    client("< B----X---- | > Q | = out of turn")
    server("< B----X---- | < BX---X---- | > Q | = out of turn")


def test_a_line_is_capped_at_one_kibibyte():
    server(f"<< {'x' * 1025} | > Q | = 1,024 bytes")
    check(lambda: TttClient(0), f"< {'x' * 1024} | {OPENED}")


def test_a_hang_up_stops_the_game_with_no_winner():
    assert client(f"{OPENED} . | = closed").end.state.ending is Ending.STOPPED
