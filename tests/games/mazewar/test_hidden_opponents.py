"""The option that version 2 of the rules added."""

from msgspec.structs import replace

from qtgames.games.mazewar.rules.game import GAME
from qtgames.games.mazewar.rules.state import MazeOptions
from tests.games.mazewar.drawn import corridor

HIDDEN = MazeOptions(hide_opponents=True)


def test_only_a_session_that_hides_opponents_needs_version_2():
    assert (GAME.rules_for(MazeOptions(robots=3)), GAME.rules_for(HIDDEN)) == (1, 2)


def test_hiding_and_showing_are_announced_and_leave_the_round_as_it_is():
    play = corridor(">...<")
    play.move("Ann", "fire")
    shown = play.state
    hidden = GAME.configure(shown, HIDDEN, play.table)
    assert hidden == replace(shown, options=HIDDEN)
    assert GAME.configure(hidden, shown.options, play.table) == shown
    assert GAME.notices(shown, hidden) == ["The host hid opponents on every map."]
    assert GAME.notices(hidden, shown) == ["The maps show opponents again."]
