import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from qtgames.client.word_lists import usable, used_before
from qtgames.common import limits
from qtgames.common.errors import BadFile, Refused
from qtgames.games.attachments import digest_of
from qtgames.storage import attachments, history
from qtgames.storage.attachments import SPARE_FILES, AttachmentFolder, home_attachments
from qtgames.storage.saves import read_save, write_save
from qtgames.storage.word_lists import WordList, remember

SCRABBLE = Path(__file__).with_name("version-1") / "scrabble.qtgame"


def saved_with(digest):
    saved = read_save(SCRABBLE)
    state = replace(saved.copy.state, options=replace(saved.copy.state.options, word_list=digest))
    return replace(saved, copy=replace(saved.copy, state=state, rules=2))


def test_a_damaged_file_counts_as_missing(tmp_path):
    digest = AttachmentFolder(tmp_path).keep(b"words")
    assert AttachmentFolder(tmp_path).get(digest) == b"words"
    (tmp_path / digest).write_bytes(b"worms")
    assert AttachmentFolder(tmp_path).get(digest) is None


def test_old_ones_go_unless_a_stored_game_or_a_list_used_before_names_them():
    digests = [home_attachments().keep(b"%d" % number) for number in range(SPARE_FILES + 3)]
    for age, digest in enumerate(digests):
        os.utime(home_attachments().folder / digest, (age, age))
    history.keep(saved_with(digests[0]))
    remember(WordList(digests[1], "ours.txt", "en", 1, 0))
    attachments._home_folder.cache_clear()  # As at the next start.
    latest = home_attachments().keep(b"another")
    assert list(home_attachments().files()) == [*digests[:2], *digests[4:], latest]


def test_a_list_can_be_played_by_when_the_disk_will_not_take_it(home, caplog):
    (home / "attachments").write_text("in the way")
    assert home_attachments().get(home_attachments().keep(b"words")) == b"words"
    assert "Cannot write" in caplog.text


def test_only_so_much_can_be_arriving_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(attachments, "_ARRIVING_BYTES", 100)
    store = AttachmentFolder(tmp_path)
    held = store.buffer(60)
    with pytest.raises(Refused, match="Too many"):
        store.buffer(60)
    del held
    assert len(store.buffer(60)) == 60


def test_remembered_options_lose_a_list_that_has_gone_or_is_of_another_language():
    word_list = WordList(home_attachments().keep(b"words"), "ours.txt", "en", 1, 0)
    remember(word_list)
    assert (usable(word_list.options), used_before("en")) == (word_list.options, [word_list])
    assert usable(word_list.options | {"language": "de"}) == {"language": "de"}
    home_attachments().delete(word_list.digest)
    assert (usable(word_list.options), used_before("en")) == ({"language": "en"}, [])


def test_a_save_whose_list_is_unsound_is_refused_however_large_it_may_be(tmp_path):
    junk = bytes(2 * limits.SAVED_GAME_BYTES)
    write_save(tmp_path / "game", saved_with(home_attachments().keep(junk)))
    home_attachments().delete(digest_of(junk))
    with pytest.raises(BadFile, match=r"word list .* cannot be used\. It is damaged"):
        read_save(tmp_path / "game")
    assert home_attachments().files() == {}
