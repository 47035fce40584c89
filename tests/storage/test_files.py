import errno
import os
import stat
import sys

import pytest

from qtgames.common.errors import BadFile
from qtgames.storage.files import set_aside, write_file

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")


def on_folder_sync(monkeypatch, call):
    real = os.fsync
    monkeypatch.setattr(
        os, "fsync", lambda file: call(file) if stat.S_ISDIR(os.fstat(file).st_mode) else real(file)
    )


def test_each_new_name_is_synced_in_its_folder(tmp_path, monkeypatch):
    synced = []
    on_folder_sync(
        monkeypatch, lambda folder: synced.append([one.name for one in os.scandir(folder)])
    )
    write_file(path := tmp_path / "a" / "b" / "game", b"x", private=True)
    aside = set_aside(path)
    assert synced == [["a"], ["b"], ["game"], [aside.name]]


def test_a_folder_that_cannot_be_synced_is_no_fault_but_a_failing_disk_is(tmp_path, monkeypatch):
    causes = iter((errno.EINVAL, errno.EIO))

    def fail(_folder):
        raise OSError(cause := next(causes), os.strerror(cause))

    on_folder_sync(monkeypatch, fail)
    write_file(tmp_path / "game", b"x")
    assert (tmp_path / "game").read_bytes() == b"x"
    with pytest.raises(BadFile, match=os.strerror(errno.EIO)):
        write_file(tmp_path / "game", b"y")
