import json
import subprocess
import sys
from random import Random

import pytest

from qtgames.storage.json_salvage import Salvage
from qtgames.storage.settings import (
    Settings,
    chosen_language,
    default_name,
    load_settings,
    update_settings,
)

ADD_SERVERS = """
import sys
from qtgames.storage.settings import update_settings
for n in range(15):
    update_settings(lambda s: s._replace(servers=[*s.servers, f"{sys.argv[1]}{n}"]))
"""


def test_copies_running_at_once_lose_none_of_each_others_changes():
    copies = [subprocess.Popen([sys.executable, "-c", ADD_SERVERS, name]) for name in "abc"]
    assert [copy.wait() for copy in copies] == [0, 0, 0]
    assert len(set(load_settings().servers)) == 45


@pytest.mark.parametrize(
    "damage", [b"", b'{"name": "Al', b"[1]", b"\xff\xfe\x00", b"[" * 100_000], ids=range(5)
)
def test_a_damaged_file_is_set_aside_with_a_notice(home, damage):
    (home / "settings.json").write_bytes(damage)
    notices = []
    assert load_settings(notices.append) == Settings()
    (aside,) = home.glob("settings.json.damaged-*")
    assert aside.read_bytes() == damage
    assert str(aside) in notices[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_reads_like_a_clean_one(home, encoding):
    (home / "settings.json").write_bytes('{\r\n"name": "Zoë"\r\n}\r\n\r\n'.encode(encoding))
    assert load_settings().name == "Zoë"


def test_a_keyword_is_read_in_any_letter_case(home):
    (home / "settings.json").write_text('{"theme": "Dark ", "level": "HARD"}')
    assert load_settings() == Settings(theme="dark", level="hard")


def test_a_value_of_the_wrong_kind_gives_way_and_unknown_keys_are_kept(home):
    path = home / "settings.json"
    path.write_text('{"name": "Al", "port": "high", "servers": [1], "from_later": 5}')
    assert load_settings() == Settings(name="Al")
    update_settings(lambda settings: settings._replace(theme="dark"))
    assert json.loads(path.read_text()).items() >= {"from_later": 5, "theme": "dark"}.items()


EDITED = """{
  "name": "Ann",
  LINE
  "engines": {"Pela": "pela // 7.9"},
  "theme": "dark"
}"""
REST = Settings(name="Ann", engines={"Pela": "pela // 7.9"}, theme="dark")


@pytest.mark.parametrize(
    ("line", "kept", "said"),
    [
        ('"muted": true,,', {"muted": True}, "3: There is a comma too many"),
        ('"servers": ["a", "b",],', {"servers": ["a", "b"]}, "3: There is a comma too many"),
        ('"port": 80', {"port": 80}, "4: A comma is missing"),
        ('"port": 80, // the "club": 1', {"port": 80}, "3: JSON cannot hold comments"),
        ('# "port": 80,', {}, "3: JSON cannot hold comments"),
        ('/* "port": 80,\n"muted": true, */', {}, "3: JSON cannot hold comments"),
        ("“host”: “club”,", {"host": "club"}, "3: A text needs straight double quotes"),
        ("host: 'club',", {"host": "club"}, "3: A name needs straight double quotes"),
        ('"muted": True,', {"muted": True}, "3: Write true and false in small letters"),
        ('"servers": ["a",', {"servers": ["a"]}, "4: A closing “]” is missing"),
        ('"port": 80},', {"port": 80}, "3: More follows the closing bracket"),
        ('"host": "club,', {}, "3: A closing quote is missing"),
        ('"host": club,', {}, "3: “club” makes no sense"),
        ('"host":', {}, "4: A value is missing"),
        ('"options" {"take4": {"name": "x"}},', {}, '3: “"options"” makes no sense'),
        ('"browser": "C:\\Programs\\fox.exe",', {}, "3: A backslash must be written twice"),
        ('"browser": "fox "my page" -n",', {}, "3: “my” makes no sense"),
        ('"port": "80",', {}, "3: “port” must be a whole number"),
        ('"level": "hrad",', {}, "3: “level” must be one of: easy, medium, hard"),
        ('"servers": ["a",\n7],', {"servers": ["a"]}, "4: This does not belong in “servers”"),
    ],
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_slip_costs_at_most_its_own_value_and_is_told_once(
    home, line, kept, said, encoding, newline
):
    edited = EDITED.replace("LINE", line).replace("\n", newline).encode(encoding)
    (home / "settings.json").write_bytes(edited)
    notices = []
    assert load_settings(notices.append) == load_settings(notices.append) == REST._replace(**kept)
    (notice,), (aside,) = notices, home.glob("settings.json.damaged-*")
    assert f"Line {said}" in notice
    assert aside.read_bytes() == edited


@pytest.mark.parametrize("text", ['Mine:\n{"name": "Ann"}', '"name": "Ann"}'])
def test_the_opening_bracket_may_be_late_or_missing(home, text):
    (home / "settings.json").write_text(text)
    assert load_settings(lambda _notice: None).name == "Ann"


def test_a_name_in_an_old_code_page_is_not_guessed(home):
    (home / "settings.json").write_bytes('{"name": "Zoë", "muted": true}'.encode("cp1252"))
    notices = []
    assert load_settings(notices.append) == Settings(muted=True)
    assert "UTF-8" in notices[0]


def test_a_file_cut_off_anywhere_keeps_what_came_before_and_invents_nothing(home):
    whole = {"name": "Ann", "port": 8080, "muted": True, "host": "club"}
    text = json.dumps(whole)
    for length in range(len(text)):
        (home / "settings.json").write_text(text[:length])
        kept = {k: v for k, v in whole.items() if f'"{k}": {json.dumps(v)}' in text[:length]}
        if text[:length].endswith("8080"):
            del kept["port"]
        assert load_settings(lambda _notice: None) == Settings(**kept)


def test_no_jumble_of_pieces_makes_reading_fail_or_go_unreported():
    pieces = [*"{}[]:,\"'\\/\n “", '"a"', '"a":', "1", "true", "//", "/*", "\0", "x"]
    rng = Random(1)
    for _round in range(3000):
        data = "".join(["{", *rng.choices(pieces, k=rng.randrange(12))]).encode()
        found = Salvage(data)
        json.dumps(found.stored)
        assert found.slips(1) or json.loads(data) == found.stored


def test_a_slip_does_not_cost_the_language_even_for_one_start(home):
    (home / "settings.json").write_text('{"language": "fr",}')
    assert chosen_language() == "fr"


@pytest.mark.parametrize("typed", ["DE", " de ", "de_AT.UTF-8", "de-CH", "Deutsch"])
def test_a_language_is_read_as_people_write_it(home, typed):
    (home / "settings.json").write_text(json.dumps({"language": typed}))
    assert chosen_language() == load_settings(pytest.fail).language == "de"


def test_a_language_with_no_translation_is_named_and_gives_way_to_the_systems(home):
    (home / "settings.json").write_text('{"name": "Al",\n"language": "German"}')
    notices = []
    assert chosen_language() == ""
    assert load_settings(notices.append) == Settings(name="Al")
    assert "Line 2: “language” must be one of: en, de," in notices[0]


def test_a_computer_that_knows_no_login_name_still_has_a_player(monkeypatch):
    for variable in ("LOGNAME", "USER", "LNAME", "USERNAME"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setitem(sys.modules, "pwd", None)  # As on Windows.
    assert default_name() == "Player"
