from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from qtgames.common.errors import BadFile
from qtgames.games.scrabble.records.gcg import FORMAT
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.values import Phase
from tests.games.scrabble.playing import Scrabble
from tests.games.table import over_the_wire

PLAYERS = "#player1 zoë Zoë Smith\n#player2 bo Bo\n"
GAME_TEXT = (
    PLAYERS
    + """#lexicon unknown
>zoë: ACT?XYZ 8H CAT +10 10
#note a remark that runs
over two lines,
> and quotes someone
>bo: OSZZ k8 ZO +26 26 CATZ
>bo: OSZZ -- -26 0
>zoë: -XYZ +0 10
>bo: h7 Ace +4 4
>bo: (challenge) +3 7
>zoë: AEIOU -4 +0 10
>bo: - +0 7
>zoë: S 8H ...S +6 16
>zoë: (QI) +22 38
>bo: IQ (time) -10 -3
"""
)


def read(text):
    return FORMAT.read(text.encode())


@pytest.mark.parametrize(
    "data",
    [
        GAME_TEXT.encode(),
        GAME_TEXT.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        GAME_TEXT.replace(" ", " \t").encode("latin-1"),
        ("#character-encoding cp850\n" + GAME_TEXT).encode("cp850"),
        GAME_TEXT.encode("utf-16"),
        GAME_TEXT.replace("ë", "e\u0308", 3).encode(),
    ],
)
def test_every_form_of_line_is_read_however_the_file_was_saved(data):
    record = FORMAT.read(data)
    assert record[1:5] == (4, 0, (38, -3), ())
    assert [player.name for player in record.state.players] == ["Zoë Smith", "Bo"]
    assert record.state.board[7] == ".......CATS...."
    assert [state.board[8][10] for state in GAME.replay(record.state)[1:4]] == [".", "O", "."]


def test_plays_are_scored_afresh_and_one_slip_gets_one_warning():
    record = read(PLAYERS + ">zoë: 8H CAT +12 12\n>bo: - +0 3\n>zoë: 8K S +6 18\n>bo: - +0 3")
    assert (record.scores, record.winner) == ((16, 0), None)
    assert [warning[:7] for warning in record.warnings] == ["Line 3:", "Line 4:"]


def test_a_withdrawal_removes_what_the_play_really_scored():
    assert read(PLAYERS + ">zoë: 8H CAT +12 12\n>zoë: -- +0 0").scores == (0, 0)


def test_players_who_share_a_nick_take_turns():
    record = read("#player1 x Al\n#player2 x Al\n>x: 8H CAT +10 10\n>x: 8K S +6 6")
    assert GAME.summary(record.state).scores == {"Al": 10, "Al (2)": 6}


def test_equal_totals_after_the_leftovers_are_a_draw():
    record = read(">a: EIMT (TIME) -6 -6\n>b: ACT? (ACT?) -6 -6")
    assert (record.winner, len(record.state.leftovers)) == ("draw", 2)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (">bo: 1A CAT +5 5", "Line 3: .*centre"),
        (">bo: 8H CAT", "Line 3: .*not a move"),
        ("#note x\n>bo: 8H CAT", "Line 4: .*not a move"),
        (">al: 8H CAT +10 10", "Line 3: al is not playing"),
        (">bo: -- +0 0", "Line 3: .*no play to withdraw"),
        (">bo: - +0 0\n" * 2001, "longer than any game"),
    ],
    ids=range(6),
)
def test_a_record_that_cannot_be_replayed_names_the_line_and_the_cause(lines, reason):
    with pytest.raises(BadFile, match=reason):
        read(PLAYERS + lines)


@pytest.mark.parametrize("ending", ["out", "resigned", "stopped", "scoreless", None])
def test_a_game_reads_back_as_it_was_written(ending):
    play = Scrabble("Ann: Lee", "Ann__Lee", "Çem", "Di", judge="none", turn_seconds=5)
    play.dump()
    play.move(play.mover, "pass")
    play.wake()
    play.move(play.mover, "swap " + play.racks[play.state.turn][:2])
    play.unseat("Di")
    play.configure(letter_values={"E": 7, "A": 0})
    play.dump()
    play.dump()
    while ending and play.state.phase is Phase.PLAYING:
        if ending == "out":
            play.dump()
        elif ending == "stopped":
            play.become(GAME.stop(play.state, play.table))
        else:
            play.move(play.mover, "resign" if ending == "resigned" else "pass")
    record = FORMAT.read(FORMAT.write(play.state))
    assert (record.warnings, record.state.ending) == ((), ending)
    assert (GAME.summary(record.state), record.state.board) == (play.summary, play.board)
    assert GAME.record(play.state)[1:] == record[1:]
    for ours, theirs in zip(play.state.turns, record.state.turns, strict=True):
        secret = ours.rack and ours.rack.reader
        assert theirs == (replace(ours, rack=theirs.rack) if secret else ours)


def test_a_record_of_a_game_in_progress_gives_away_no_rack():
    play = Scrabble("Alice", "Bob")
    play.lay("8H CAT")
    play.move("Bob", "swap " + play.racks[1][:3])
    assert FORMAT.write(play.state).endswith(b">Alice: ACT 8H CAT +10 10\n>Bob:  -3 +0 0\n")


NOTES = ["resign bo", "left zoë", "timeout", "pass", "over out", "values ?=99 Q=", "over stopped"]
LINES = [*GAME_TEXT.splitlines(), *(f"#note [qtgames] {note}" for note in NOTES), "#rack6 AB"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(LINES)), st.integers(0, 300), st.binary(max_size=3))
def test_any_bytes_give_a_sound_game_or_a_bad_file(lines, index, noise):
    data = "\n".join(lines).encode()
    with suppress(BadFile):
        state = FORMAT.read(data[:index] + noise + data[index + len(noise) :]).state
        assert over_the_wire(state, GAME.state_type) == state
        assert all(GAME.summary(position).status for position in GAME.replay(state))
        assert FORMAT.write(state).startswith(b"#character-encoding")
