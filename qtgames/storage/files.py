"""Where files live, and reading and writing them so that a crash never leaves half of one."""

import errno
import os
import time
from contextlib import suppress
from pathlib import Path

from qtgames.common.errors import BadFile
from qtgames.common.home import home as home
from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.common.system_errors import cause_of
from qtgames.storage.files_in_use import when_free


def make_private_folder(path: Path) -> None:
    """Every folder that this has to make is for its owner alone. Raises ``OSError``."""
    for folder in (*reversed(path.parents), path):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, exist_ok=True)
            sync_folder(folder.parent)


def sync_folder(path: Path) -> None:
    """Make a new name in it outlast a power cut, where the system can. Raises ``OSError``."""
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        # Windows cannot open a folder, and some file systems cannot sync one.
        if error.errno in (errno.EIO, errno.ENOSPC):
            raise


def read_file(path: Path, most_bytes: int) -> bytes:
    try:
        with when_free(lambda: path.open("rb")) as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise failure(_("Cannot read {path}: {cause}."), path, error) from None
    if len(data) > most_bytes:
        raise BadFile(
            _("{path} is too large: the limit is {most} MiB.").format(
                path=path, most=most_bytes // MIB
            )
        )
    return data


def write_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace the file whole. A private one is for its owner alone, as is a folder made for it."""
    temporary = path.parent / f".{os.urandom(6).hex()}.tmp"
    try:
        if private:
            make_private_folder(path.parent)
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(temporary, flags, 0o600 if private else 0o666), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        when_free(lambda: temporary.replace(path))
        sync_folder(path.parent)
    except (OSError, ValueError) as error:
        with suppress(OSError, ValueError):
            temporary.unlink()
        raise failure(_("Cannot write {path}: {cause}."), path, error) from None


def aside_path(path: Path, why: str = "damaged") -> Path:
    return path.with_name(f"{path.name}.{why}-{time.time_ns() // 1_000_000}")


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Move a file out of the way, where its owner can still find it."""
    aside = aside_path(path, why)
    try:
        when_free(lambda: path.replace(aside))
        sync_folder(path.parent)
    except OSError as error:
        raise failure(_("Cannot move {path} out of the way: {cause}."), path, error) from None
    return aside


def failure(sentence: str, path: Path, error: Exception) -> BadFile:
    return BadFile(sentence.format(path=path, cause=cause_of(error)))
