import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qtgames.client.view import view_of
from qtgames.common.errors import BadFile
from qtgames.games.catalogue import BUILT_IN, load_game
from qtgames.storage.records import read_game
from qtgames.storage.saves import read_save

VERSION_1 = Path(__file__).with_name("version-1")
GOMOKU = VERSION_1 / "gomoku.qtgame"


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_game_saved_in_version_1_opens_whole(game):
    saved = read_save(VERSION_1 / f"{game}.qtgame")
    view = view_of(load_game(game), saved.copy, saved.key, None)
    expected = json.loads((VERSION_1 / "expected.json").read_text())[game]
    assert [list(view.board), list(view.seats), view.scores, view.rack] == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_passed_through_an_editor_reads_like_a_clean_one(tmp_path, encoding):
    text = json.dumps(json.loads(GOMOKU.read_text()), indent=2).replace("\n", "\r\n")
    (tmp_path / "game").write_bytes(text.encode(encoding))
    assert read_save(tmp_path / "game") == read_save(GOMOKU)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("qtgames saved game", "recipe", "not a saved game"),
        ('"version":1', '"version":2', "newer qtgames"),
        ('"rules":1', '"rules":99', "newer qtgames"),
        ('"protocol":1', '"protocol":99', "newer qtgames"),
        ('"protocol":1', '"protocol":0', "damaged.*protocol"),
        ('"options":{', '"options":{"handicap":"one",', "“handicap”, so it needs a newer qtgames"),
        ('"secure":', '"insecure":', "damaged.*secure"),
        ('"copy":', '"copy":null,"rest":', "damaged"),
        ('"game":"gomoku"', '"game":"chess"', "chess"),
        ('"placed":[[0,0]', '"placed":[[0,99]', "damaged.*off the board"),
        ("{", " " * 2**20 + "{", "1 MiB"),
    ],
    ids=range(11),
)
def test_any_other_file_is_refused_with_the_cause(tmp_path, old, new, cause):
    (tmp_path / "game").write_text(GOMOKU.read_text().replace(old, new, 1))
    with pytest.raises(BadFile, match=cause):
        read_save(tmp_path / "game")


def test_a_save_under_another_suffix_is_refused_with_its_own_cause(tmp_path):
    (tmp_path / "game.json").write_text(GOMOKU.read_text().replace('"rules":1', '"rules":99'))
    with pytest.raises(BadFile, match="newer qtgames"):
        read_game(tmp_path / "game.json")


@pytest.mark.parametrize(("size", "cause"), [(0, "is empty"), (300, "damaged.*truncated")])
def test_a_save_that_was_cut_short_says_so(tmp_path, size, cause):
    (tmp_path / "game").write_bytes(GOMOKU.read_bytes()[:size])
    with pytest.raises(BadFile, match=cause):
        read_save(tmp_path / "game")


@pytest.mark.parametrize("game", BUILT_IN)
@given(st.integers(0, 10**6), st.sampled_from([b"", b"9", b"0", b"-", b'"', b"[]", b"null"]))
def test_a_damaged_save_is_refused_or_can_be_shown(tmp_path, game, where, damage):
    data = (VERSION_1 / f"{game}.qtgame").read_bytes()
    at = where % len(data)
    (tmp_path / "game.qtgame").write_bytes(data[:at] + damage + data[at + 1 :])
    try:
        _game, record = read_game(tmp_path / "game.qtgame")
    except BadFile as error:
        assert "game.qtgame" in str(error)
    else:
        assert all(load_game(game).board(state) for state in load_game(game).replay(record.state))
