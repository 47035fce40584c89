"""A session has the lowest rules that its options need, and shuts nobody out unasked."""

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.session import actions
from tests.games import later
from tests.session.room import Room


def join_as_released(room, name):
    hear = room.referee.hear

    def without_rules(key, message, now_s):
        is_theirs = key == name and hasattr(message, "rules")
        hear(key, replace(message, rules=UNSET) if is_theirs else message, now_s)

    room.referee.hear = without_rules
    room.join(name, watch=True)


def test_an_option_is_refused_with_the_name_of_who_must_update(monkeypatch):
    later.install(monkeypatch, later.WithOptions)
    room = Room("gomoku", "Ann")
    join_as_released(room, "Olga")
    answer = room.ask("Ann", actions.Configure({"opening": "swap"}))
    assert answer == "Those options need a newer qtgames. Olga must update it first."
    assert room.ask("Ann", actions.Configure({"size": 9})) == "done"
    assert room.copy.rules == 1


def test_the_rules_rise_and_fall_with_the_options_and_an_older_member_is_told(monkeypatch):
    later.install(monkeypatch, later.WithOptions)
    room = Room("gomoku", "Ann")
    room.ask("Ann", actions.Configure({"opening": "swap"}))
    assert room.copy.rules == room.replicas["Ann"].copy.rules == 2
    join_as_released(room, "Olga")
    assert "needs a newer qtgames" in room.ending("Olga")
    room.ask("Ann", actions.Configure({"opening": "free"}))
    assert room.copy.rules == 1
