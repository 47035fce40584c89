"""A host's word list, which the release can neither play by nor be sent."""

import pytest

import qtgames
from tests.released.games import play_round, seat_two
from tests.released.versions import NEW, OLD

OWN_LIST = {"word_list": "ab" * 32, "word_list_name": "ours.txt"}


@pytest.mark.parametrize(
    ("place", "who"), [("peers", "Bob must"), ("new server", "Bob must"), ("old server", "server")]
)
def test_it_is_refused_by_naming_who_must_update_and_play_goes_on(players, addresses, place, who):
    ann, bob = seat_two(players[NEW], players[OLD], addresses[place], "scrabble")
    ann.stop()
    with pytest.raises(qtgames.Refused, match=who):
        ann.configure(OWN_LIST)
    ann.start()
    play_round(ann, bob)
