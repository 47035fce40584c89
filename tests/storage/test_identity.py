import sys

import pytest

from qtgames.common.errors import BadFile
from qtgames.storage.files import write_file
from qtgames.storage.identity import claim_identity, derive_identity, install_secret


def key(game="gomoku", session="Friday", name="Alice"):
    with claim_identity(game, session, name) as identity:
        return identity.key


def test_a_key_is_the_same_next_time_and_differs_by_game_session_and_name():
    assert key() == key() == key(name="ALICE")
    assert len({key(), key(game="take4"), key(session="Monday"), key(name="Bob")}) == 4


def test_the_derivation_never_changes_since_saved_games_depend_on_it():
    identity = derive_identity(bytes(32), "scrabble", "Friday", "Alice")
    assert (identity.key, identity.seat_key.hex()[:16]) == (
        "27b0a7833c7581f74f3e75059db90765",
        "53a371ce254ba993",
    )


def test_a_second_window_gets_the_next_name_while_the_first_holds_its_own():
    with claim_identity("take4", "F", "Al") as first, claim_identity("take4", "F", "Al") as second:
        assert (first.name, second.name) == ("Al", "Al (2)")
    assert second.key == key("take4", "F", "Al (2)")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_the_secret_is_for_its_owner_alone(home):
    install_secret()
    assert (home / "identity").stat().st_mode & 0o777 == 0o600


def test_a_damaged_secret_is_set_aside_and_named(home, caplog):
    (home / "identity").write_text("12")
    assert len(install_secret()) == 32
    (aside,) = home.glob("identity.damaged-*")
    assert str(aside) in caplog.text


def test_a_home_that_cannot_be_made_is_named(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("QTGAMES_HOME", str(home / "file" / "below"))
    with pytest.raises(BadFile, match="below"):
        install_secret()


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such modes")
def test_a_new_home_is_private_whichever_folder_in_it_is_made_first(home):
    write_file(home / "new" / "history" / "game", b"", private=True)
    assert {folder.stat().st_mode & 0o777 for folder in home.glob("new/**/")} == {0o700}


def test_an_open_session_that_claims_a_secure_ones_instance_gets_another_seat_key():
    me, instance = derive_identity(bytes(32), "scrabble", "Friday", "Ann"), "0123456789abcdef"
    assert me.seat_key_for(instance, "") != me.seat_key_for(instance, "tea")
