"""A finished game that the release cannot read, at a table whose options it can play."""

import pytest

import qtgames
from tests.released.games import agree, fresh_name
from tests.released.versions import NEW, OLD


@pytest.mark.parametrize("place", ["peers", "new server"])
def test_an_old_member_is_kept_out_only_until_there_is_a_seat_for_them(players, addresses, place):
    address, name = addresses[place], fresh_name()
    ann = players[NEW].create(address, "Ann", name, game="gomoku", options={"renju": True})
    cy = players[NEW].join(address, "Cy", name)
    agree(ann, cy)
    ann.play("h8")
    agree(ann, cy)
    cy.play("resign")
    ann.configure({"renju": False})
    with pytest.raises(qtgames.Refused, match="Update it on this computer"):
        players[OLD].join(address, "Bob", name, watch=True)
    cy.leave()
    ann.until(lambda view: view.members == ["Ann"])
    bob = players[OLD].join(address, "Bob", name)
    agree(ann, bob)
    ann.play("a1")
    bob.until(lambda view: view.last_move == "a1")
