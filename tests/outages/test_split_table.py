"""Promises 9 and 10: the side that has the table keeps it, and no game is destroyed."""

import pytest

import qtgames
from tests.outages.household import advance, agree, eventually

PLAYERS = "Ann", "Bob", "Cy"

WAYS_ON = {
    "go on without": lambda cy: [cy.do("give_seat", name=name) for name in ("Ann", "Bob")],
    "stop": lambda cy: cy.stop(),
    "remove": lambda cy: cy.kick("Ann"),
}


def what_they_hold(*people):
    return [(p.view.board, p.view.seats, p.view.rack, p.view.over, p.ended) for p in people]


@pytest.mark.parametrize("way_on", WAYS_ON)
def test_a_player_who_is_cut_off_goes_on_separately_and_can_come_back(household, way_on):
    household.rank("scrabble", "Cy", "Ann", "Bob")
    ann, bob, cy = household.table("scrabble", *PLAYERS)
    before = what_they_hold(ann, bob, cy)
    household.split([cy], [ann, bob])
    eventually(lambda: cy.do("away") == ["Ann", "Bob"] and ann.do("away") == ["Cy"])
    assert cy.do("told")["cut_off"] and not ann.do("told")["cut_off"]
    WAYS_ON[way_on](cy)
    assert any("going on separately" in notice for notice in cy.do("told")["notices"])
    household.heal()
    eventually(lambda: cy.do("told")["original_in_reach"])
    assert what_they_hold(ann, bob) == before[:2] and ann.do("away") == ["Cy"]
    cy.press_continue(PLAYERS)
    agree(ann, bob, cy)
    assert what_they_hold(ann, bob, cy) == before
    advance(ann, bob, cy, moves=3)


def test_going_on_with_a_bot_gives_no_hints_for_the_game_that_is_waiting(household):
    ann, bob = household.table("gomoku", "Ann", "Bob", moves=5)
    household.split([bob], [ann])
    eventually(lambda: bob.do("away") == ["Ann"])
    bob.do("give_seat", name="Ann", bot="easy")
    with pytest.raises(qtgames.Refused, match="is not over, so the computer cannot help"):
        bob.do("hint")


def test_a_watcher_who_is_cut_off_can_only_wait(household):
    ann, bob, wes = household.table("gomoku", "Ann", "Bob", watchers=["Wes"])
    household.split([wes], [ann, bob])
    wes.until(lambda view: view.host == "Wes")
    assert wes.do("told")["cut_off"]
    for press in wes.stop, lambda: wes.kick("Ann"), lambda: wes.do("give_seat", name="Bob"):
        with pytest.raises(qtgames.Refused, match="only wait or leave"):
            press()
    advance(ann, bob)
    before = what_they_hold(ann, bob)
    household.heal()
    agree(ann, bob, wes)
    assert what_they_hold(ann, bob) == before


def test_a_host_who_has_not_yet_noticed_the_silence_cannot_stop_the_others_game(household):
    ann, bob, cy = household.table("scrabble", *PLAYERS)
    before = what_they_hold(bob, cy)
    household.split([ann], [bob, cy])
    ann.stop()
    household.heal()
    eventually(lambda: ann.view.over and ann.do("told")["original_in_reach"])
    eventually(lambda: bob.do("away") == ["Ann"])
    assert what_they_hold(bob, cy) == before


def test_the_tables_decision_beats_a_last_move_which_its_maker_can_still_continue(household):
    ann, bob, cy = household.table("scrabble", *PLAYERS, moves=0)
    while ann.view.turn != "Ann":
        advance(ann, bob, cy)
    household.split([ann], [bob, cy])
    ann.play("pass")
    rack = ann.view.rack
    eventually(lambda: bob.do("away") == ["Ann"])
    bob.do("give_seat", name="Ann")
    household.heal()
    agree(ann, bob, cy)
    assert sorted(ann.view.seats) == ["Bob", "Cy"]
    assert eventually(ann.unfinished) == [sorted(PLAYERS)]
    for person in ann, bob, cy:
        person.leave()
    ann.press_continue()
    agree(ann, bob.enter(), cy.enter())
    assert (ann.view.rack, ann.view.last_move) == (rack, "pass")
    advance(ann, bob, cy, moves=3)


@pytest.mark.parametrize("first", ["Ann", "Cy"])
def test_a_released_qtgames_that_stops_alone_does_not_end_the_tables_game(household, first):
    household.rank("scrabble", first, *(name for name in PLAYERS if name != first))
    ann, bob, cy = household.table("scrabble", *PLAYERS, older=["Cy"])
    before = what_they_hold(ann, bob, cy)
    household.split([cy], [ann, bob])
    cy.until(lambda view: view.host == "Cy")
    cy.stop()
    eventually(lambda: ann.do("away") == bob.do("away") == ["Cy"])
    household.heal()
    agree(ann, bob, cy)
    advance(ann, bob, cy, moves=0)
    assert what_they_hold(ann, bob, cy) == before


@pytest.mark.parametrize("first", ["Ann", "Cy"])
def test_a_released_qtgames_that_kicks_alone_takes_nobody_from_the_table(household, first):
    household.rank("scrabble", first, *(name for name in PLAYERS if name != first))
    ann, bob, cy = household.table("scrabble", *PLAYERS, older=["Cy"])
    before = what_they_hold(ann, bob)
    household.split([cy], [ann, bob])
    cy.until(lambda view: view.host == "Cy")
    cy.kick("Bob")
    eventually(lambda: ann.do("away") == bob.do("away") == ["Cy"])
    household.heal()
    if first == "Cy":
        for person in ann, bob:
            eventually(lambda p=person: any("older qtgames" in n for n in p.do("told")["notices"]))
        eventually(lambda: ann.do("away") == ["Cy"])
        bob.say("Still here")
        eventually(lambda: ann.chat)
    else:
        agree(ann, bob, cy)
    assert what_they_hold(ann, bob) == before
    assert eventually(lambda: bob.unfinished() == [sorted(PLAYERS)])


def test_a_resignation_that_was_made_while_cut_off_outlasts_a_kill(household):
    ann, bob, cy = household.table("scrabble", *PLAYERS)
    household.split([cy], [ann, bob])
    eventually(lambda: cy.do("away") == ["Ann", "Bob"])
    cy.play("resign")
    cy.kill()
    household.heal()
    cy = household.start("Cy").enter()
    agree(ann, bob, cy)
    cy.leave()
    advance(ann, bob, moves=3)
