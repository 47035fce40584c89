"""The transcripts in docs/protocols.md are what qtgames really says."""

import re
from pathlib import Path

import pytest

from qtgames.games.squares import Square
from qtgames.transports.classic.gomoku import GomokuPlayer
from qtgames.transports.classic.gomoku_dialect import Dialect
from qtgames.transports.classic.matchmaking import MatchmakerServer, MatchOffer
from qtgames.transports.classic.ttt import TttServer
from qtgames.transports.classic.ttt_messages import board_of
from tests.transports.classic.transcripts import Rig, steps

MANUAL = (Path(__file__).parents[3] / "docs" / "protocols.md").read_text(encoding="utf-8")


def transcripts(kind):
    return [steps(text) for text in re.findall(rf"```{kind}\n(.*?)```", MANUAL, re.DOTALL)]


def replay(end, transcript, move_for):
    """The reader types each ``>``. Where the bot has a choice, it makes the manual's."""
    rig, expected = Rig(end), []
    for sign, text in transcript:
        if sign == ">":
            rig.feed(f"{text}\n".encode())
            continue
        expected.append(text)
        if len(rig.remarks("sent")) < len(expected):
            rig.act(move_for(text))
    assert rig.remarks("sent") == expected and not rig.remarks("fault")


def test_the_tic_tac_toe_transcript_holds():
    (transcript,), end = transcripts("ttt"), TttServer(0)

    def move_for(board):
        cell = next(n for n in range(9) if board[n + 1] != board_of(end.state)[n + 1])
        return str(Square(cell % 3, cell // 3))

    replay(end, transcript, move_for)
    assert not end.outcome.failed


@pytest.mark.parametrize("reader_is_first", [False, True])
def test_the_gomoku_transcripts_hold(reader_is_first):
    meeting, game = (transcripts(kind)[reader_is_first] for kind in ("matchmaker", "gomoku"))
    offer = MatchOffer(*meeting[-1][1].split()[-2:])
    caller = MatchmakerServer(
        "server" if reader_is_first else "client", "127.0.0.1", "127.0.0.1", 0
    )
    if not reader_is_first:
        caller.introduce("127.0.0.1", offer)
    replay(caller, meeting, None)
    assert caller.offer == (offer if reader_is_first else None)

    def move_for(line):
        return line if line.isalpha() else str(Square(*map(int, reversed(line.split()))))

    end = GomokuPlayer(offer.game_id, Dialect(), 0, listens=not reader_is_first)
    replay(end, game, move_for)
    assert not end.outcome.failed
