import csv
import io

import pytest

from qtgames.common.errors import Refused
from qtgames.tournament import changes, sheets
from qtgames.tournament.standings import standings
from qtgames.tournament.state import Entrant, Pairing, Result, Slot, Tournament

WIN, LOSS, DRAW, BYE = Result("first"), Result("second"), Result("draw"), Result("first", "bye")

FIVE = Tournament(
    name="Cup",
    game="gomoku",
    swiss_rounds=3,
    entrants=tuple(map(Entrant, "ABCDE")),
    rounds=(
        (Pairing("A", "C", WIN), Pairing("D", "B", DRAW), Pairing("E", None, BYE)),
        (Pairing("E", "A", LOSS), Pairing("B", "C", WIN), Pairing("D", None, BYE)),
    ),
)


def read(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_level_scores_are_parted_by_buchholz_with_a_bye_as_ones_own_score():
    rows = [(r.place, r.name, r.points, r.buchholz, r.sonneborn_berger) for r in standings(FIVE)]
    assert rows == [
        (1, "A", 2, 1, 1),
        (2, "D", 1.5, 3, 2.25),
        (3, "B", 1.5, 1.5, 0.75),
        (4, "E", 1, 3, 1),
        (5, "C", 0, 3.5, 0),
    ]


def test_those_whom_nothing_parts_share_a_place():
    rounds = ((Pairing("A", "B", WIN), Pairing("C", "D", WIN)),)
    two = Tournament(name="Cup", game="gomoku", entrants=FIVE.entrants[:4], rounds=rounds)
    assert [(row.place, row.name) for row in standings(two)] == [
        (1, "A"),
        (1, "C"),
        (3, "B"),
        (3, "D"),
    ]


def test_the_crosstable_of_a_swiss_names_each_opponent_by_their_row():
    table = sheets.crosstable(FIVE)
    assert table.headings == ("#", "Name", "R1", "R2", "Points")
    assert [cell.text for cell in table.rows[1]] == ["2", "D", "½ (3)", "1 (bye)", "1½"]
    assert table.rows[1][2].slots == (Slot(1, 2),)


def test_only_a_correction_replaces_a_result():
    assert changes.record(FIVE, Slot(1, 1), LOSS) == FIVE
    corrected = changes.correct(FIVE, Slot(1, 1), "second")
    assert {row.name: row.points for row in standings(corrected)}["C"] == 1
    assert read(sheets.games_csv(corrected))[0]["cause"] == "corrected"
    for slot in (Slot(1, 3), Slot(0, 1), Slot(3, 1)):
        with pytest.raises(Refused, match="has no game at table"):
            changes.correct(FIVE, slot, "draw")


def test_withdrawing_loses_the_game_in_hand_and_keeps_earlier_points():
    third = changes.withdraw(changes.pair_round(FIVE), "a")
    row = next(row for row in standings(third) if row.name == "A")
    assert (row.withdrawn, row.points, row.losses) == (True, 2, 1)


def test_names_that_look_alike_cannot_both_enter():
    with pytest.raises(Refused, match="already entered as A"):
        changes.enter(FIVE, Entrant(" ａ"))


@pytest.mark.parametrize(
    ("game", "options", "why"),
    [
        ("take4", {}, "not played in turns"),
        ("scrabble", {"endless": True}, "never ends"),
        ("scrabble", {"judge": "host"}, "no host"),
        ("scrabble", {"max_players": 1}, "two seats"),
    ],
)
def test_a_game_that_two_cannot_finish_has_no_tournament(game, options, why):
    with pytest.raises(Refused, match=why):
        changes.new_tournament("Cup", game, options)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "＝1", "\u200b=1", "a;=1", 'a;"=1'])
def test_a_name_never_becomes_a_formula(name):
    tournament = changes.new_tournament("Cup", "gomoku")
    for entrant in (Entrant(name, "program", author=name), Entrant('Zoë, "Z"')):
        tournament = changes.enter(tournament, entrant)
    tournament = changes.pair_round(tournament)
    safe = name.replace(";", ";'") if ";" in name else f"'{name}"
    rows = read(sheets.standings_csv(tournament))
    assert [(row["name"], row["author"]) for row in rows] == [(safe, safe), ('Zoë, "Z"', "")]
    assert read(sheets.games_csv(tournament))[0]["first"] == safe
