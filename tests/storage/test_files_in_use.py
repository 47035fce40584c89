"""Only on Windows does an open file stand in the way, and there for as long as it is open."""

import sys
from contextlib import contextmanager

import pytest

from qtgames.common.errors import BadFile
from qtgames.storage import files_in_use, history
from qtgames.storage.files import set_aside, write_file


@contextmanager
def open_for_a_moment(path, monkeypatch):
    """Until the first try has failed."""
    with path.open("rb") as reader, monkeypatch.context() as patch:
        patch.setattr(files_in_use.time, "sleep", lambda _seconds: reader.close())
        yield


def test_a_file_that_is_being_read_can_be_replaced_moved_and_deleted(monkeypatch):
    write_file(path := history.folder() / "game", b"old", private=True)
    with open_for_a_moment(path, monkeypatch):
        write_file(path, b"new")
    with open_for_a_moment(path, monkeypatch):
        aside = set_aside(path)
    assert aside.read_bytes() == b"new"
    with open_for_a_moment(aside, monkeypatch):
        history.forget([aside.name])
    assert list(history.folder().iterdir()) == []


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses")
def test_a_file_that_stays_open_is_reported_and_left_whole(tmp_path):
    write_file(path := tmp_path / "game", b"old")
    with path.open("rb"), pytest.raises(BadFile, match="Cannot write"):
        write_file(path, b"new")
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [b"old"]
