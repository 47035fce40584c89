from random import Random

import pytest

from qtgames.transports.classic.matchmaking import (
    MatchmakerClient,
    MatchmakerServer,
    MatchQueue,
    may_dial,
    new_offer,
)
from tests.transports.classic.transcripts import Rig, check


class Hall:
    """A queue and its callers on one clock."""

    def __init__(self):
        self.queue, self.rigs, self.now_s = MatchQueue(), [], 0

    def call(self, source="10.0.0.2", reached="10.0.0.1"):
        rig = Rig(self.queue.admit(source, reached, self.now_s))
        rig.now_s = self.now_s
        self.rigs.append(rig)
        self.wait(0)
        return rig

    def says(self, rig, *pieces):
        rig.feed(*pieces)
        self.wait(0)

    def wait(self, seconds):
        self.now_s += seconds
        for rig in self.rigs:
            rig.wait(seconds)
        self.queue.pair(self.now_s)
        for rig in self.rigs:
            rig.effects += rig.end.take_effects()


def applicant(transcript):
    return check(lambda: MatchmakerClient(0), f"> gomoku | {transcript}").end


def player_1(transcript):
    return check(lambda: MatchmakerServer("server", "", "", 0), f"> server | {transcript}").end


@pytest.mark.parametrize(
    "sent", [r"gomoku\n4000 7", "4000 7", r"GOMOKU\r\n\n4000\n7\r", "gomoku4000 7"]
)
def test_the_matchmaker_answers_at_once_and_skips_the_word_gomoku(sent):
    assert player_1(f"< {sent} | + 9999").offer == ("4000", "7")


@pytest.mark.parametrize(("sent", "why"), [("0 1", "port"), ("65536 1", "port"), ("80 x", "id")])
def test_numbers_that_are_none_are_named(sent, why):
    assert player_1(f"< {sent} | = {why}").offer is None


def test_player_2_gets_the_address_and_the_two_numbers_unchanged():
    hall = Hall()
    one = hall.call()
    hall.says(one, b"04000 -0077\n")
    assert hall.call("10.0.0.3").remarks("sent") == ["client", "10.0.0.2 04000 -0077"]
    assert one.remarks("sent") == ["server"]


def test_players_are_paired_two_by_two_and_an_early_player_2_waits():
    hall = Hall()
    rigs = [hall.call() for _n in range(6)]
    assert [rig.remarks("sent") for rig in rigs] == [["server"], ["client"]] * 3
    for n in (4, 0, 2):
        hall.says(rigs[n], b"4000 %d\n" % n)
    assert [rig.remarks("sent")[1] for rig in rigs[1::2]] == [f"10.0.0.2 4000 {n}" for n in "024"]


@pytest.mark.parametrize(("seconds", "role"), [(119, "client"), (120, "server")])
def test_a_player_1_who_hangs_up_waits_two_minutes_at_most(seconds, role):
    hall = Hall()
    one = hall.call()
    hall.says(one, b"4000 7\n")
    hall.wait(500)
    hall.says(one, b"")
    hall.wait(seconds)
    assert hall.call("10.0.0.3").end.role == role


@pytest.mark.parametrize(("held_s", "role"), [(5, "server"), (0, "client")])
def test_a_player_1_who_calls_again_replaces_itself_unless_it_always_hangs_up(held_s, role):
    hall = Hall()
    one = hall.call()
    hall.says(one, b"4000 7\n")
    hall.wait(held_s)
    hall.says(one, b"")
    again = hall.call()
    assert again.end.role == role
    if role == "server":
        hall.says(again, b"4001 8\n")
        assert hall.call().remarks("sent") == ["client", "10.0.0.2 4001 8"]


def test_a_silent_player_1_is_dropped_and_its_player_2_gets_the_next():
    player_1("+ 30 | = in time")
    hall = Hall()
    silent, two = hall.call(), hall.call()
    hall.wait(10)
    assert silent.end.outcome.failed
    hall.says(hall.call("10.0.0.9"), b"4000 7\n")
    assert two.remarks("sent") == ["client", "10.0.0.9 4000 7"]


def test_a_player_2_who_hangs_up_gives_way_to_the_next():
    hall = Hall()
    hall.call()
    hall.says(hall.call(), b"")
    assert hall.call().end.role == "client"


@pytest.mark.parametrize(
    ("source", "given"), [("10.0.0.3", "10.0.0.1"), ("127.0.0.2", "127.0.0.1")]
)
def test_a_player_1_on_loopback_is_found_where_player_2_found_the_matchmaker(source, given):
    hall = Hall()
    hall.says(hall.call("127.0.0.1", "127.0.0.1"), b"4000 7\n")
    assert hall.call(source).remarks("sent")[1] == f"{given} 4000 7"


@pytest.mark.parametrize(
    ("given", "host"),
    [("lab-3.example", "lab-3.example"), ("lab/1.2.3.4", "1.2.3.4"), ("/1.2.3.4", "1.2.3.4")],
)
def test_a_player_takes_a_host_name_or_javas_spelling(given, host):
    for sent in (rf"Client\r\n{given}\n4000\n7", f"client {given} 4000 7"):
        assert applicant(f"< {sent} | = Paired").partner == (host, ("4000", "7"))


def test_a_player_times_the_matchmakers_answer_but_not_the_wait_for_an_opponent():
    applicant("+ 10 | = did not answer")
    assert applicant("< server | + 9999").role == "server"
    assert applicant("< client | + 9999").partner is None
    applicant("< hello | = hello")
    applicant("< client a,b 1 1 | = not an address")


@pytest.mark.parametrize(
    ("address", "matchmaker", "allowed"),
    [
        ("127.0.0.1", "127.0.0.1", True),
        ("10.0.0.2", "127.0.0.1", True),
        ("10.0.0.2", "192.168.0.1", True),
        ("1.2.3.4", "10.0.0.1", True),
        ("127.0.0.1", "10.0.0.1", False),
        ("0.0.0.0", "10.0.0.1", False),
        ("::ffff:127.0.0.1", "10.0.0.1", False),
        ("10.0.0.2", "1.2.3.4", False),
        ("169.254.3.3", "1.2.3.4", False),
    ],
)
def test_an_address_may_be_no_more_local_than_the_matchmaker(address, matchmaker, allowed):
    assert may_dial(address, matchmaker) == allowed


@pytest.mark.parametrize(("pick", "game_id"), [(0, 1), (-1, 2**31 - 1)])
def test_ids_fit_a_signed_32_bit_number(pick, game_id):
    class Extreme(Random):
        def randrange(self, start, stop):
            return range(start, stop)[pick]

    assert new_offer(4000, Extreme()) == ("4000", str(game_id))
