"""Whether the write-ahead log beside a database is that database's own.

SQLite applies any log that it finds. After a crash, it would lay the log over a backup that had
been put back. So each start of a server writes a new random mark into the database file, every
commit carries that mark into the log, and the two are compared before SQLite sees either.
"""

import mmap
import os
from pathlib import Path
from zlib import crc32

from qtgames.storage.files import sync_folder

_PREFIX = b"\xffQTGM run\xff"
_RANDOM_BYTES = 16
_CHECK_BYTES = 4
_MARK_BYTES = len(_PREFIX) + _RANDOM_BYTES + _CHECK_BYTES
_LOG_HEADER_BYTES = 32


def new_mark() -> bytes:
    return _checked(_PREFIX + os.urandom(_RANDOM_BYTES))


def is_mark(value: object) -> bool:
    return isinstance(value, bytes) and value == _checked(value[:-_CHECK_BYTES])


def log_of(database: Path) -> Path:
    return database.with_name(f"{database.name}-wal")


def has_log(database: Path) -> bool:
    """With anything in it. Like the functions below, raises ``OSError``."""
    return log_of(database).exists() and log_of(database).stat().st_size > _LOG_HEADER_BYTES


def owns_log(database: Path) -> bool:
    """Version 1 has no marks, so any log of that version passes for any database of it."""
    return has_log(database) and _mark_in(database) == _mark_in(log_of(database))


def delete_log(database: Path) -> None:
    log_of(database).unlink(missing_ok=True)
    database.with_name(f"{database.name}-shm").unlink(missing_ok=True)
    sync_folder(database.parent)


def _checked(body: bytes) -> bytes:
    return body + crc32(body).to_bytes(_CHECK_BYTES, "big")


def _mark_in(path: Path) -> bytes:
    """The first, since its table comes before any page that a player's data can be on."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        start = data.find(_PREFIX)
        return b"" if start < 0 else data[start : start + _MARK_BYTES]
