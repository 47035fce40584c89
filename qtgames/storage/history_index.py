"""What is known of each file in the history, kept so that it need not be read again.

The files are the truth: other programs and older versions change them and never touch the index.
So an entry is good only for the very file that it was made from, and an index that is damaged or
was made in another way is as good as none.
"""

import logging
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from qtgames.common.errors import BadFile
from qtgames.common.limits import MIB
from qtgames.storage import history
from qtgames.storage.files import home, read_file, write_file
from qtgames.storage.saves import SUFFIX

log = logging.getLogger(__name__)

T = TypeVar("T")

_MOST_BYTES = 256 * MIB
_CHECKSUM_BYTES = 32
_CLOCK_STEP_NS = 2 * 10**9
"""The coarsest that a file system keeps times, which is FAT's."""


class HistoryFile(NamedTuple):
    name: str
    """From the history's folder."""
    modified_ns: int
    signature: str
    """Differs for any other file or contents. Empty if the file is too fresh for that to hold."""


def list_files() -> list[HistoryFile]:
    """Newest first."""
    files = _files_in(str(history.folder()), "", time.time_ns())
    return sorted(files, key=lambda file: -file.modified_ns)


def _files_in(folder: str, prefix: str, now_ns: int) -> Iterator[HistoryFile]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            name = prefix + entry.name
            with suppress(OSError):  # It has gone since it was listed.
                if entry.is_dir(follow_symlinks=False):
                    yield from _files_in(entry.path, f"{name}/", now_ns)
                elif name.endswith(SUFFIX) and entry.is_file():
                    s = entry.stat()
                    inode = s.st_ino or entry.inode()  # A listing on Windows leaves it out.
                    signature = f"{inode:x} {s.st_size:x} {s.st_mtime_ns:x} {s.st_ctime_ns:x}"
                    fresh = abs(now_ns - s.st_mtime_ns) < _CLOCK_STEP_NS
                    yield HistoryFile(name, s.st_mtime_ns, "" if fresh else signature)


def read_index(kind: type[T], edition: str) -> dict[str, T]:
    """An entry for each signature, if it was written with this ``edition``."""
    with suppress(BadFile, msgspec.DecodeError):
        data = read_file(_path(), _MOST_BYTES)
        checksum, body = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        if checksum == _checksum(body, edition):
            return msgspec.msgpack.decode(body, type=dict[str, kind])  # type: ignore[valid-type]
    return {}


def write_index(entries: Mapping[str, object], edition: str) -> None:
    body = msgspec.msgpack.encode(entries)
    try:
        write_file(_path(), _checksum(body, edition) + body, private=True)
    except BadFile as error:
        log.debug("The history will be read afresh next time: %s", error)


def _checksum(body: bytes, edition: str) -> bytes:
    return sha256(sha256(edition.encode()).digest() + body).digest()


def _path() -> Path:
    return home() / "history.index"
