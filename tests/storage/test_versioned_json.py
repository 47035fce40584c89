"""Settings and known servers in a home that other versions of qtgames share."""

import json

import pytest

from qtgames.storage import known_servers, settings
from qtgames.storage.settings import Settings, load_settings, update_settings


def test_newer_settings_are_used_but_never_written(home):
    newer = '{"version": 7, "name": "Al", "servers": [{"host": "club"}]}'
    (home / "settings.json").write_text(newer)
    update_settings(lambda now: now._replace(servers=["other"]))
    update_settings(lambda now: now._replace(theme="dark"))
    assert load_settings() == Settings(name="Al", servers=["other"], theme="dark")
    assert (home / "settings.json").read_text() == newer


def test_older_settings_are_upgraded_and_replaced_only_by_a_change(home, monkeypatch):
    (home / "settings.json").write_text(older := '{"version": 1, "nick": "Al"}')
    monkeypatch.setattr(settings, "VERSION", 2)
    monkeypatch.setattr(settings, "STEPS", {1: lambda stored: {"name": stored["nick"]}})
    assert (load_settings().name, (home / "settings.json").read_text()) == ("Al", older)
    update_settings(lambda now: now._replace(theme="dark"))
    stored = json.loads((home / "settings.json").read_text())
    assert stored == {"version": 2, "name": "Al", "theme": "dark"}


@pytest.mark.parametrize(("keys", "first"), [({"a:1": "aa"}, "aa"), ([["a:1", "aa"]], "bb")])
def test_a_newer_list_of_servers_is_used_if_it_can_be_but_never_written(home, keys, first):
    (home / "known-servers.json").write_text(newer := json.dumps({"version": 7, "keys": keys}))
    assert known_servers.remember("a:1", "bb") == first
    assert [known_servers.remember("c:1", key) for key in ("cc", "dd")] == ["cc", "cc"]
    assert known_servers.forget("a:1") and known_servers.remember("a:1", "ee") == "ee"
    assert (home / "known-servers.json").read_text() == newer


def test_an_older_list_of_servers_is_upgraded(home, monkeypatch):
    (home / "known-servers.json").write_text('{"version": 1, "pairs": [["a:1", "aa"]]}')
    monkeypatch.setattr(known_servers, "VERSION", 2)
    monkeypatch.setattr(known_servers, "STEPS", {1: lambda old: {"keys": dict(old["pairs"])}})
    assert known_servers.remember("a:1", "bb") == "aa"
