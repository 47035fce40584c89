"""The release lets any mark win while a line stands, but takes the referee's word for it."""

import pytest

from tests.released.games import agree, seat_two
from tests.released.versions import NEW, OLD


@pytest.mark.parametrize("place", ["peers", "new server"])
def test_an_old_member_agrees_that_a_mark_outside_the_line_does_not_win(players, addresses, place):
    ann, bob = seat_two(players[NEW], players[OLD], addresses[place], "take4")
    for row in range(1, 5):
        ann.play(f"mark a{row}")
    bob.until(lambda view: view.winners == ["Ann"])
    bob.play("mark h8")
    agree(ann, bob)
    assert (bob.view.status, bob.view.winners) == ("Bob moved", [])
