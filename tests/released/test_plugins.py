"""The release's example plug-ins, unchanged, on this checkout and against the release."""

import json
import sys
import tempfile

import pytest

import qtgames
from tests.released.games import play, play_out, seat_two
from tests.released.versions import BOTH_WAYS, NEW, PLACES, PROGRAMS, VERSIONS

each_pair = pytest.mark.parametrize(("host", "guest"), [*BOTH_WAYS, (NEW, NEW)])


@pytest.fixture(scope="module")
def plugins():
    return True


@pytest.fixture
def folder():
    if sys.platform == "win32":
        pytest.skip("the example transport needs Unix sockets")
    with tempfile.TemporaryDirectory() as path:  # Short, as the path of a socket must be.
        yield f"folder://localhost{path}"


def play_chomp(ann, bob):
    play(ann, "b2", bob)
    with pytest.raises(qtgames.IllegalMove, match="c3 has been eaten"):
        bob.play("c3")
    play(bob, "a2", ann)
    play(ann, "b1", bob)
    assert bob.view.board == ["#....", *["....."] * 4]
    play(bob, "a1", ann)
    assert bob.view.winner == "Ann"


@each_pair
@pytest.mark.parametrize("place", PLACES)
def test_the_example_game_is_played(players, addresses, place, host, guest):
    play_chomp(*seat_two(players[host], players[guest], addresses[place], "chomp"))


@each_pair
def test_the_example_transport_carries_any_game(folder, players, host, guest):
    play_chomp(*seat_two(players[host], players[guest], folder, "chomp", password="tea"))
    play_out(*seat_two(players[host], players[guest], folder, "scrabble"))


@pytest.mark.parametrize("version", VERSIONS)
def test_the_example_board_is_drawn_and_clicked(computer, version):
    printed = json.loads(computer(version).run(PROGRAMS / "chomp_board.py"))
    assert printed == {"colours": ["#5b3420", "#d9d4c7"], "moves": ["a2"]}
