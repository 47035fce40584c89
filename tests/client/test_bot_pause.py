from types import SimpleNamespace

import pytest

from qtgames.client.bots import _pause_s
from qtgames.session.actions import Start
from tests.session.room import Room


@pytest.mark.parametrize(("clock_seconds", "pause_s"), [(0, 0.8), (600, 0.8), (10, 0.1)])
def test_a_bots_pause_takes_little_of_its_clock(clock_seconds, pause_s):
    room = Room("scrabble", "Ann", "Bob", clock_seconds=clock_seconds)
    room.ask("Ann", Start())
    bot = SimpleNamespace(pause_s=lambda state, me: 0.8)
    assert _pause_s(bot, room.copy.state, "Bob") == pytest.approx(pause_s)
