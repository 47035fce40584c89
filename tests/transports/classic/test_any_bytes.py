"""What holds for every end, whatever it is sent."""

import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.games.squares import Square
from qtgames.transports.classic.gomoku import GomokuPlayer
from qtgames.transports.classic.gomoku_dialect import Dialect
from qtgames.transports.classic.matchmaking import MatchmakerClient, MatchmakerServer
from qtgames.transports.classic.ttt import TttClient, TttServer
from tests.transports.classic.transcripts import Rig

TTT = r"TTT V0\.1|B[XO-]{9}|N|Q"
GOMOKU = r"[0-9]+( [0-9]+)?|ready|-1 -1|you win|continue|end"
ENDS = {
    "ttt client": (lambda: TttClient(0), b"TTT V0.1\n", TTT),
    "ttt server": (lambda: TttServer(0), b"N\n", TTT),
    "player 1": (lambda: GomokuPlayer("7", Dialect(9), 0, listens=True), b"7 9\n", GOMOKU),
    "player 2": (lambda: GomokuPlayer("7", Dialect(9), 0, listens=False), b"ready\n", GOMOKU),
    "applicant": (lambda: MatchmakerClient(0), b"client\n", "gomoku"),
    "matchmaker": (lambda: MatchmakerServer("server", "", "", 0), b"gomoku\n", "server"),
}
WORDS = (
    b"N Q B B----X---- BXO------- X - 0 1 7 9 -1 you win continue end ready client \xe2\x80\x931"
)
pieces = st.lists(
    st.sampled_from([*WORDS.split(), b" ", b"\n", b"\n", b"\r\n", b"9" * 1020])
    | st.binary(min_size=1),
    max_size=20,
)


@pytest.mark.parametrize("name", ENDS)
@given(pieces=pieces, greet=st.booleans())
def test_any_bytes_bring_only_exact_lines_and_the_same_however_split(name, pieces, greet):
    make, greeting, grammar = ENDS[name]
    data = greeting * greet + b"".join(pieces)
    whole, split = Rig(make()), Rig(make())
    whole.feed(data, b"")
    split.feed(*(bytes([byte]) for byte in data), b"")
    assert whole.effects == split.effects
    assert whole.end.outcome is not None and whole.end.outcome.reason.isprintable()
    assert all(re.fullmatch(grammar, line) for line in whole.remarks("sent"))
    assert all(line.isprintable() for line in whole.remarks("received"))


def play_each_other(one, other, rng, *, resigning):
    """Each acts and is heard at random moments. Returns who sent each line, in order."""
    heard, senders = {one: 0, other: 0}, [one] * len(one.remarks("sent"))
    for _step in range(300):
        rig, peer = rng.choice([(one, other), (other, one)])
        end, lines, before = rig.end, peer.remarks("sent"), len(rig.remarks("sent"))
        if heard[rig] < len(lines) and rng.random() < 0.7:
            rig.feed(f"{lines[heard[rig]]}\n".encode())
            heard[rig] += 1
        elif resigning and end.playing and not end.why_not_resign and rng.random() < 0.1:
            rig.act("resign")
        elif choices := [move for move in rig.offered if move not in ("quit", "end")]:
            rig.act(rng.choice(choices))
        elif end.our_turn:
            squares = [Square(c, r) for r in range(end.state.size) for c in range(end.state.size)]
            free = [square for square in squares if square not in end.state.placed]
            rig.act(str(rng.choice(free[:12])))
        senders += [rig] * (len(rig.remarks("sent")) - before)
    assert (one.end.outcome, other.end.outcome) == (None, None)
    return senders


@given(st.randoms(use_true_random=True))
def test_our_tic_tac_toe_ends_keep_to_one_reply_a_message_whenever_they_resign(rng):
    senders = play_each_other(Rig(TttServer(0)), Rig(TttClient(0)), rng, resigning=True)
    assert len(senders) > 10 and all(a is not b for a, b in pairwise(senders))


@given(st.randoms(use_true_random=True), st.integers(0, 1), st.booleans())
def test_our_gomoku_players_see_the_same_games(rng, base, winner_opens):
    dialect = Dialect(9, base, winner_opens)
    rigs = [Rig(GomokuPlayer("7", dialect, 0, listens=listens)) for listens in (True, False)]
    play_each_other(*rigs, rng, resigning=False)
    one, other = ([(s.number, s.placed, s.wins) for s in rig.states] for rig in rigs)
    shared = min(len(one), len(other))
    assert shared > 10 and one[:shared] == other[:shared]
