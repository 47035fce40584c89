"""Promise 12: play goes on while the players are joined by any chain of members."""

from itertools import combinations

import pytest

from tests.outages.household import advance, agree, eventually


@pytest.mark.parametrize("password", ["", "tea"])
def test_firewalled_guests_play_on_after_the_only_open_computer_drops_out(household, password):
    household.rank("scrabble", "Bob", "Cy", "Ann")
    household.firewall("Bob", "Cy")
    ann, bob, cy = household.table("scrabble", "Ann", "Bob", "Cy", password=password)
    household.split([ann], [bob, cy])
    eventually(lambda: bob.do("away") == ["Ann", "Cy"] and cy.do("away") == ["Ann", "Bob"])
    household.heal()
    advance(ann, bob, cy, moves=3)


@pytest.mark.parametrize("older", [(), ("Bob",)])
def test_two_players_who_reach_only_a_watcher_play_through_it(household, older):
    ann, bob, wes = household.table("gomoku", "Ann", "Bob", watchers=["Wes"], older=older)
    household.split([ann], [bob])
    ann.until(lambda view: view.paused)
    advance(ann, bob, wes, moves=2)


def test_a_longer_chain_will_do_and_the_direct_link_comes_back(household):
    ann, bob, vi, wes = household.table("gomoku", "Ann", "Bob", watchers=["Vi", "Wes"])
    chain = [ann, vi, wes, bob]
    for (place, one), (later, other) in combinations(enumerate(chain), 2):
        if later > place + 1:
            household.split([one], [other])
    ann.until(lambda view: view.paused)
    advance(*chain, moves=2)
    seq = ann.view.seq
    household.heal()
    ann.until(lambda view: view.seq > seq)  # The change of link shows as Bob coming back.
    agree(*chain)
    for watcher in vi, wes:
        watcher.kill()
    ann.until(lambda view: view.members == ["Ann", "Bob"])
    advance(ann, bob, moves=2)
