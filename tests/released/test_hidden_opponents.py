"""Mazewar's ``hide_opponents``, which the release cannot play."""

import pytest

import qtgames
from tests.released.games import agree, fresh_name, seat_two
from tests.released.versions import NEW, OLD

HIDDEN, SHOWN = {"hide_opponents": True}, {"hide_opponents": False}
under_a_new_referee = pytest.mark.parametrize("place", ["peers", "new server"])


@under_a_new_referee
def test_it_is_refused_by_name_until_the_old_member_has_left(players, addresses, place):
    ann, bob = seat_two(players[NEW], players[OLD], addresses[place], "mazewar")
    with pytest.raises(qtgames.Refused, match=r"Bob.*update"):
        ann.configure(HIDDEN)
    assert not ann.view.options["hide_opponents"]
    bob.play("left")
    ann.until(lambda view: view.last_move == "left")
    bob.leave()
    ann.until(lambda view: view.members == ["Ann"])
    ann.configure(HIDDEN)
    assert ann.view.options["hide_opponents"]


@under_a_new_referee
def test_an_old_member_is_told_before_joining_and_can_join_once_it_is_off(
    players, addresses, place
):
    address, name = addresses[place], fresh_name()
    ann = players[NEW].create(address, "Ann", name, game="mazewar", options=HIDDEN)
    with pytest.raises(qtgames.Refused, match="Update it on this computer"):
        players[OLD].join(address, "Bob", name)
    assert ann.view.members == ["Ann"]
    ann.configure(SHOWN)
    agree(ann, players[OLD].join(address, "Bob", name))


def test_an_old_server_refuses_it_and_play_goes_on(players, addresses):
    ann = players[NEW].create(addresses["old server"], "Ann", fresh_name(), game="mazewar")
    with pytest.raises(qtgames.Refused):
        ann.configure(HIDDEN)
    ann.play("left")
    assert (ann.view.last_move, ann.view.options["hide_opponents"]) == ("left", False)
