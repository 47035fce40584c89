"""What a server's database holds, and the one chain that upgrades the rows of an earlier one."""

import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple
from zlib import crc32

from msgspec import msgpack

from qtgames.common.i18n import _
from qtgames.storage import database_wal

VERSION = 2
APPLICATION_ID = int.from_bytes(b"QTGM", "big")

# Counting changes puts the mark's page in every commit, at the cost of no further statement.
_COUNT = "BEGIN UPDATE run SET changes = changes + 1; END"
_DEFINITIONS = (
    "CREATE TABLE run (mark BLOB NOT NULL, changes INTEGER NOT NULL)",
    """CREATE TABLE sessions (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    protocol INTEGER NOT NULL,
    rules INTEGER NOT NULL,
    touched_s INTEGER NOT NULL,
    password BLOB,
    copy BLOB NOT NULL,
    checksum INTEGER NOT NULL
)""",
    f"CREATE TRIGGER written AFTER INSERT ON sessions {_COUNT}",
    f"CREATE TRIGGER deleted AFTER DELETE ON sessions {_COUNT}",
)
ROW_MARKS = "(?,?,?,?,?,?,?,?)"
_WAL_MODE = slice(18, 20), b"\2\2"
"""In the file's header. A database in memory cannot be switched to it."""


class InvalidDatabase(Exception):
    """The text says what is wrong with the database."""


class StoredSession(NamedTuple):
    id: int
    game: str
    protocol: int
    rules: int
    touched_s: int
    """Unix time of the last change."""
    password: bytes | None
    """Stretched."""
    copy: bytes


def columns(row: Sequence[Any]) -> tuple[Any, ...]:
    """With a checksum: SQLite notices damage to its own structure, but not to what a row holds."""
    return *row, crc32(msgpack.encode(row))


def new_file(rows: Sequence[StoredSession]) -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {VERSION}")
        for definition in _DEFINITIONS:
            database.execute(definition)
        database.execute("INSERT INTO run VALUES (?, 0)", (database_wal.new_mark(),))
        database.executemany(f"INSERT INTO sessions VALUES {ROW_MARKS}", map(columns, rows))
        data = bytearray(database.serialize())
    data[_WAL_MODE[0]] = _WAL_MODE[1]
    return bytes(data)


def read_rows(reader: sqlite3.Connection, version: int) -> list[StoredSession]:
    """The latest last. Raises ``InvalidDatabase``."""
    if version != VERSION and version not in _STEPS:
        raise InvalidDatabase(_("it has no version"))
    try:
        if version == VERSION:
            _check_tables(reader)
        found = reader.execute("SELECT * FROM sessions ORDER BY touched_s, id").fetchall()
        for earlier in range(version, VERSION):
            found = [_STEPS[earlier](values) for values in found]
        if any(values != columns(values[:-1]) for values in found):
            raise _mismatch()
        return [StoredSession(*values[:-1]) for values in found]
    except (TypeError, ValueError, sqlite3.OperationalError):
        raise _mismatch() from None


def _check_tables(reader: sqlite3.Connection) -> None:
    defined = {sql for (sql,) in reader.execute("SELECT sql FROM sqlite_master")}
    if not defined.issuperset(_DEFINITIONS):
        raise InvalidDatabase(_("its tables have been altered"))
    if [database_wal.is_mark(mark) for (mark,) in reader.execute("SELECT mark FROM run")] != [True]:
        raise InvalidDatabase(_("its mark does not match its checksum"))


def _mismatch() -> InvalidDatabase:
    return InvalidDatabase(_("a session does not match its checksum"))


def _from_version_1(values: tuple[Any, ...]) -> tuple[Any, ...]:
    """Its checksum left out the time, so that is not trusted, and every game's wait starts anew."""
    id, game, protocol, rules, _touched_s, password, copy, checksum = values
    if checksum != crc32(copy, crc32(password or b"")):
        raise _mismatch()
    return columns((id, str(game), int(protocol), int(rules), int(time.time()), password, copy))


_STEPS: Mapping[int, Callable[[tuple[Any, ...]], tuple[Any, ...]]] = {1: _from_version_1}
"""For each earlier version, what checks a row of it and gives a row of the next."""
