"""What an export holds, and that it reads back as the same game."""

from collections import Counter

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from qtgames.games.scrabble.records.gcg import FORMAT
from qtgames.games.scrabble.rules.game import GAME
from qtgames.games.scrabble.rules.racks import in_clear, shown
from qtgames.games.scrabble.rules.score_sheet import TAKEN, TurnKind
from qtgames.games.scrabble.rules.state import ScrabbleEnding
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.games.scrabble.tile_sets import from_notation
from qtgames.games.values import Phase
from qtgames.session import actions
from tests.games.scrabble.playing import Scrabble
from tests.games.scrabble.random_games import random_game
from tests.session.room import Room


def lines(state):
    return FORMAT.write(state).decode().splitlines()


def moves(state):
    return [line for line in lines(state) if line.startswith(">")]


def assert_reads_back(state):
    state = replace(state, accepted=UNSET)  # GCG does not say who has let the last play stand.
    record = FORMAT.read(FORMAT.write(state))
    back = record.state
    assert record[1:] == GAME.record(state)[1:]
    assert (GAME.summary(back), back.ending) == (GAME.summary(state), state.ending)
    assert back.clocks == state.clocks
    assert back.options.values == state.options.values
    unwritten = {"judge": "none", "max_players": 4, "letter_values": {}}
    assert replace(back.options, **unwritten) == replace(state.options, **unwritten)
    assert list(map(in_clear, back.racks)) == [in_clear(rack) or None for rack in state.racks]
    for ours, theirs in zip(state.turns, back.turns, strict=True):
        if ours.kind in TAKEN:
            seen = in_clear(ours.rack) or as_tiles(ours.draft.values())
            ours = replace(ours, rack=shown(seen) if seen else None, tiles=theirs.tiles)
        assert theirs == ours


@pytest.fixture(scope="module")
def games():
    return [random_game(seed).state for seed in range(60)]


def test_any_game_reads_back_with_the_same_score_sheet_rules_and_result(games):
    for state in games:
        assert_reads_back(state)
    assert {turn.kind for state in games for turn in state.turns} == set(TurnKind.__args__)
    assert {state.ending for state in games} == {None, *ScrabbleEnding.__args__}
    assert {len(state.players) for state in games} == {1, 2, 3, 4, 5, 6}


def test_an_export_is_the_same_whatever_the_sealed_racks_hold(games):
    def emptied(rack):
        return replace(rack, box=b"") if rack and rack.reader else rack

    secret = [state for state in games if state.ending in (None, "stopped")]
    assert len(secret) > 10
    for state in secret:
        turns = tuple(replace(turn, rack=emptied(turn.rack)) for turn in state.turns)
        blind = replace(state, turns=turns, racks=tuple(map(emptied, state.racks)))
        assert FORMAT.write(blind) == FORMAT.write(state)


def test_only_the_line_for_going_out_has_no_rack(games):
    for line in (line for state in games for line in moves(state)):
        assert len(line.split()) >= 5 or line.split()[1].startswith("(")
        assert line.split()[1] not in ("(time)", "(challenge)")


def test_a_club_game_with_a_challenge_and_overtime_reads_back_the_same():
    room = Room("scrabble", "Ann", "Bob", **GAME.presets[1].options)
    room.ask("Ann", actions.Start())
    first, second = (player.name for player in room.copy.state.players)
    rack = room.rack(first)
    room.play(first, "8H " + rack.replace("?", "q"))
    room.play(second, "challenge")
    room.wait(25 * 60 + 61)
    while room.copy.state.phase is Phase.PLAYING:
        room.play(room.summary.turn, "pass")
    kinds = Counter(turn.kind for turn in room.copy.state.turns)
    assert (kinds["withdrawn"], kinds["overtime"]) == (1, 1)
    assert " (time) -20 " in moves(room.copy.state)[-1]
    assert_reads_back(room.copy.state)


def test_two_players_get_the_tournament_ending_and_the_home_scoring_in_a_note():
    play = Scrabble("Ann", "Bob", judge="none")
    while play.state.phase is Phase.PLAYING:
        play.dump()
    out, (ann, bob) = play.state.leftovers[0], play.state.scores
    name, total = play.state.players[out.seat].name, play.state.scores[out.seat] + out.points
    assert lines(play.state)[-3:-1] == [
        f">{name}:  ({out.tiles}) +{2 * out.points} {total}",
        f"#note [qtgames] home scoring: Ann {ann}, Bob {bob}",
    ]


def test_lines_that_quackle_would_misread_are_indented_so_that_it_skips_them():
    events = [">a: ? (time) -10 -10", ">a: AB (AB) -4 -14", ">b: ? (?) -0 0"]
    state = FORMAT.read("\n".join(events).encode()).state
    assert lines(state)[3:6] == [f" {event}" for event in events]


def test_a_sealed_rack_gets_a_stand_in_that_says_so():
    play = Scrabble("Alice", "Bob")
    play.lay("8H CaT")
    play.move("Bob", "swap " + play.racks[1][:3])
    assert lines(play.state)[3:] == [
        ">Alice: ?CT 8H CaT +8 8",
        ">Bob: ?AA -3 +0 0",
        "#note [qtgames] unknown rack: those tiles only stand in for it",
    ]


@pytest.mark.parametrize(
    ("count", "after", "swap", "guessed"),
    [
        (2, "AEIOSTX", "-QV", False),
        (7, "AEIOQTV", "-AEIOQTV", False),
        (3, "AEIOSTX", "-AQV", True),
        (2, "AEI", "-2", False),
    ],
)
def test_a_swap_names_its_tiles_when_the_racks_show_them(count, after, swap, guessed):
    text = f">a: AEIOQTV -{count} +0 0\n>b: B - +0 0\n>a: {after} - +0 0"
    written = lines(FORMAT.read(text.encode()).state)
    assert (written[3], "guessed" in written[4]) == (f">a: AEIOQTV {swap} +0 0", guessed)


@pytest.mark.parametrize(
    ("language", "ours", "theirs"),
    [("spanish", "[CH]A[ll]E", "[CH]A[ll]E"), ("catalan", "[QU]I[l·l]A", "QUIl·lA")],
)
def test_a_tile_of_several_letters_is_written_as_macondo_reads_it(language, ours, theirs):
    state = FORMAT.read(f"#tile-distribution {language}\n>a: 8H {ours} +0".encode()).state
    assert state.board[7].strip(".") == from_notation(ours)
    assert f" 8H {theirs} " in moves(state)[0]
    assert_reads_back(state)


@pytest.mark.parametrize(
    ("name", "pragmas"),
    [("csw21.txt", ["#lexicon CSW21"]), ("Our words.txt", []), ("FRA24.txt", [])],
)
def test_a_word_list_is_a_lexicon_only_if_other_programs_may_have_it(name, pragmas):
    state = Scrabble("Ann").state
    options = replace(state.options, word_list="a" * 64, word_list_name=name)
    state = replace(state, options=options)
    assert [line for line in lines(state) if line.startswith("#lexicon")] == pragmas
    assert_reads_back(state)


def test_notes_are_kept_and_cannot_be_taken_for_moves():
    record = FORMAT.read(b"#title Final\n>a: ACT 8H CAT +10 10\n>b: S 8K S +6 6")
    notes = {0: "Round 2\nin Oslo", 2: "Good\n>b: S 8L S +7 13\n#rack1 Q\nand so on"}
    data = FORMAT.write_record(record._replace(notes=notes | {1: "[qtgames] resign a"}))
    back = FORMAT.read(data)
    assert (back.state.turns, back.title) == (record.state.turns, "Final")
    assert back.notes == notes | {1: "“[qtgames] resign a”"}
