from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qtgames.common.errors import BadFile
from qtgames.games.scrabble.records.gcg import FORMAT
from qtgames.games.scrabble.rules.board import EMPTY_BOARD, evaluate, place
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.tile_sets import TILE_SETS
from qtgames.games.values import Phase
from tests.games.scrabble.playing import SNAKE, Scrabble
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
        ("#tile-distribution swedish", "Line 3: .*tile set “swedish”"),
        ("#board-layout SuperCrosswordGame", "Line 3: .*board “SuperCrosswordGame”"),
        (">bo: 11K CAT +10 10", "Line 3: .*21 by 21"),
        (">bo: 8H КОТ +10 10", "Line 3: .*no “К”. None of the tile sets"),
        ("#tile-distribution polish\n>bo: 8H QI +22 22", "Line 4: The Polish tile set has no “Q”"),
    ],
    ids=range(11),
)
def test_a_record_that_cannot_be_replayed_names_the_line_and_the_cause(lines, reason):
    with pytest.raises(BadFile, match=reason):
        read(PLAYERS + lines)


def test_notes_belong_to_the_position_after_their_line():
    long = "so " * 200 + "on"
    head = f"#title Final\n#description Round 2\n#- in Oslo\n# {long}\n"
    record = read(head + GAME_TEXT + f"#note {long}\n#note \x1b[2J")
    assert record.title == "Final"
    assert record.notes == {
        0: "Round 2\nin Oslo",
        1: "a remark that runs\nover two lines,\n> and quotes someone",
        len(GAME.replay(record.state)) - 1: f"{long}\n\ufffd[2J",
    }


def test_racks_and_swapped_tiles_are_kept_unless_they_cannot_be_right():
    record = read(">a: TAC?XYZ 8H CAT +10 10\n>b: QVI -VQ +0 0\n>a: EEE 8K S +6 16")
    assert [in_clear(turn.rack) for turn in record.state.turns] == ["?ACTXYZ", "IQV", None]
    assert record.state.turns[1].tiles == "QV"
    assert record.warnings == ("Line 3: The rack EEE does not fit this turn, and was left out.",)


def test_with_two_players_the_other_one_challenged():
    turns = read(GAME_TEXT).state.turns
    assert [(turn.kind, turn.by) for turn in turns if turn.by is not None] == [
        ("withdrawn", 0),
        ("challenge", 0),
    ]


def test_a_pass_that_macondo_marks_is_a_turn_lost_to_a_challenge():
    record = read(">a: 8H CAT +10 10\n>b: - +0 0\n#note #unsuccessful-challenge\n#note Oh")
    sheet = [(turn.seat, turn.kind, turn.by) for turn in record.state.turns]
    assert sheet == [(0, "play", None), (0, "challenge", 1), (1, "lost", None)]
    assert record.notes == {3: "Oh"}
    told = ">a: 8H CAT +10\n>a: (challenge) +0\n>a: 8K S +6\n>b: - +0\n"
    told += "#note #unsuccessful-challenge"
    assert [turn.kind for turn in read(told).state.turns] == ["play", "challenge", "play", "lost"]


@pytest.mark.parametrize("code", TILE_SETS)
@pytest.mark.parametrize("named", [True, False])
def test_every_tile_set_is_known_by_its_name_or_else_by_its_letters_and_scores(code, named):
    tiles = TILE_SETS[code]
    text, board = f"#tile-distribution {tiles.name}\n" * named, EMPTY_BOARD
    pairs = list(zip(SNAKE, tiles.letters[::-1][:23], strict=False))
    for draft in map(dict, (pairs[:4], pairs[4:8], pairs[8:13], pairs[13:18], pairs[18:])):
        points = evaluate(board, draft, tiles.values).points
        text += f">a: {write_play(board, draft)} +{points}\n"
        board = place(board, draft)
    record = read(text)
    assert (record.state.options.language, record.state.board, record.warnings) == (code, board, ())


KIWI = ">ann: 8H KIWI +44 44\n>bob: L5 JEUS +36 36\n"


@pytest.mark.parametrize(
    ("text", "language", "warning"),
    [
        ("#lexicon ODS8\n" + KIWI, "fr", None),
        ("#lexicon FRA24\n>a: 8H ET +4 4", "fr", None),
        ("#lexicon Fragments\n>a: 8H ET +4 4", "en", None),
        (">a: ÄET 8H ET +4 4", "de", None),
        (KIWI, "fr", "does not name its tile set. Its scores fit French"),
        (">ann: 8H KIWI +44 44", "en", "44 points, but it scores 22"),
        ("#tile-distribution English\n#lexicon FRA24\n" + KIWI, "en", "44 points"),
        (
            ">a: 8H AT +99\n" + "".join(f">a: 8{column} E +99\n" for column in "JKLMN"),
            "en",
            "fit no tile set",
        ),
    ],
)
def test_the_tile_set_is_guessed_only_on_evidence(text, language, warning):
    record = read(text)
    assert record.state.options.language == language
    assert warning in record.warnings[0] if warning else not record.warnings


@pytest.mark.parametrize("word", ["[CH]A[rr]O", "[Ch]A[rr]O", "|CH|A|rr|O", "CHArrO"])
def test_a_tile_of_several_letters_is_read_however_it_is_marked(word):
    record = read(f"#lexicon FISE2\n>a: {word.replace('rr', 'RR')}? 8H {word} +14 14")
    assert (record.state.board[7].strip("."), record.warnings) == ("ⒸAⓡO", ())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250", "iso8859-2"])
def test_polish_letters_are_read_in_an_encoding_that_is_not_declared(encoding):
    record = FORMAT.read(">Łucja: 8H ŁĄKA +22 22".encode(encoding))
    assert (record.state.players[0].name, record.state.board[7][7:11]) == ("Łucja", "ŁĄKA")


def test_a_rescoring_that_changes_the_winner_says_so():
    record = read(">ann: 8H HELLO +8 8\n>bob: L7 T.AD +5 5\n>bob: (AT) +4 9")
    assert record.winner == 0
    assert "winner differs from the file's: by its totals bob wins" in record.warnings[-1]


@pytest.mark.parametrize("behind", [-1, 1])
def test_a_game_that_was_played_out_is_over_even_without_its_last_line(behind):
    play = Scrabble("Ann", "Bob", judge="none")
    while play.state.phase is Phase.PLAYING:
        play.dump()
    out = play.state.leftovers[0]
    before = GAME.replay(play.state)[-3].scores
    *body, last = FORMAT.write(play.state).decode().rpartition("\n>")[0].splitlines()
    gift = before[out.seat] - before[1 - out.seat] + behind
    level = f">{play.state.players[1 - out.seat].name}: (challenge) {gift:+}"
    record = read("\n".join([*body, level, last]))
    assert (record.winner, record.state.ending) == (out.seat, "out")
    assert record.scores[out.seat] == before[out.seat] + (2 * out.points if behind > 0 else 0)
    assert "the last line, for the tiles left, is missing" in record.warnings[0]


@pytest.mark.parametrize("note", ['rules {"challenge":"x"}', "rules [", "values Ä=1", "clocks 1"])
def test_a_damaged_note_of_our_own_gets_a_warning(note):
    text = f"#tile-distribution english\n#note [qtgames] {note}\n>a: 8H CAT +10 10"
    assert read(text).warnings == ("Line 2: This note from qtgames is damaged, and was skipped.",)


NOTES = ["resign bo", "left zoë", "timeout", "pass", "over out", "values ?=99 Q=", "over stopped"]
NOTES += ["flag", "home", "by bo", "phony ZO", "unknown", 'rules {"endless":true}', "over time"]
LINES = [*GAME_TEXT.splitlines(), *(f"#note [qtgames] {note}" for note in NOTES), "#rack6 AB"]
LINES += ["#note #unsuccessful-challenge", ">bo: Ñ 7H [CH] +5", "#lexicon RD28"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(LINES)), st.integers(0, 300), st.binary(max_size=3))
def test_any_bytes_give_a_sound_game_or_a_bad_file(lines, index, noise):
    data = "\n".join(lines).encode()
    with suppress(BadFile):
        state = FORMAT.read(data[:index] + noise + data[index + len(noise) :]).state
        assert over_the_wire(state, GAME.state_type) == state
        assert all(GAME.summary(position).status for position in GAME.replay(state))
        assert FORMAT.write(state).startswith(b"#character-encoding")
