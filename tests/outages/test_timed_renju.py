"""A game with every later option, between processes."""

import pytest

import qtgames
from tests.outages.household import agree, eventually, mover

OPTIONS = {"renju": True, "opening": "swap2", "clock_seconds": 600, "increment_seconds": 100}


def play(people, moves):
    for move in moves.split():
        mover(*people).play(move)
        agree(*people)


def test_a_timed_renju_game_goes_on_from_the_middle_of_swap2_after_its_referee_is_killed(household):
    ann = household.start("Ann").new("gomoku", options=OPTIONS)
    bob = household.start("Bob").enter()
    agree(ann, bob)
    play((ann, bob), "f8 a1 g8 a3")
    before = bob.do("clocks")
    ann.kill()
    eventually(lambda: bob.view.paused)
    ann = household.start("Ann").press_continue()
    agree(ann, bob)
    assert ann.do("clocks")["Ann"] == bob.do("clocks")["Ann"] == before["Ann"] > 800
    assert 600 < bob.do("clocks")["Bob"] < 700  # His one move earned 100, and is still charged.
    play((ann, bob), "h6 white a5 h7 a9")
    with pytest.raises(qtgames.IllegalMove, match="two open threes"):
        bob.play("h8")
    play((ann, bob), "e8 a11 d8 a13 h8")
    assert ann.view.winners == bob.view.winners == ["Bob"]
    assert ann.do("clocks") == bob.do("clocks")


@pytest.mark.parametrize("outage", ["split", "kill"])
def test_an_outage_gives_back_only_the_time_that_it_took_to_notice(household, outage):
    ann = household.start("Ann").new("gomoku", options={"clock_seconds": 600})
    bob = household.start("Bob").enter()
    eventually(lambda: bob.do("clocks")["Ann"] < 595)
    household.split([ann], [bob]) if outage == "split" else ann.kill()
    eventually(lambda: bob.do("away") == ["Ann"])
    household.heal()
    if outage == "kill":
        ann = household.start("Ann").press_continue()
    eventually(lambda: not bob.view.paused and not ann.view.paused)
    ann.play("h8")
    assert ann.do("clocks")["Ann"] < 598.6
