"""A server's folder: its key, and its turn-based sessions in SQLite.

Every call blocks, and one thread at a time may make them. What is damaged, or was written by
another program or a newer qtgames, is reported and left exactly as it is.
"""

import logging
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.common.limits import MIB
from qtgames.storage import database_schema as schema
from qtgames.storage import database_wal
from qtgames.storage.database_schema import StoredSession
from qtgames.storage.files import failure, make_private_folder, read_file, set_aside, write_file

log = logging.getLogger(__name__)

FILE = "sessions.sqlite3"
KEY_FILE = "server.key"

_KEY_BYTES = 32
_ROWS_PER_STATEMENT = 100


class DamagedDatabase(BadFile):
    """Writing any more could only make it worse."""


class Database:
    def __init__(self, folder: Path) -> None:
        """Raises ``BadFile``."""
        self.path = folder / FILE
        with ExitStack() as held, self._explained():
            try:
                make_private_folder(folder)
                lock = FileLock(folder / "lock", thread_local=False)
                held.enter_context(lock.acquire(timeout=0))
                key = _read_key(folder / KEY_FILE)
                self.found = self._prepare(used_before=key is not None)
                """What was there at the start, the latest last."""
                # Made last, so that a key with no database beside it means that one was lost.
                self.private_key = key or _new_key(folder / KEY_FILE)
            except Timeout:
                sentence = _("Another server is using {path}. Stop it, or choose another folder.")
                raise BadFile(sentence.format(path=folder)) from None
            except (OSError, ValueError) as error:
                raise failure(_("Cannot use the folder {path}: {cause}."), folder, error) from None
            self._connection = held.enter_context(closing(self._connect("mode=rw")))
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute("PRAGMA synchronous = FULL")
            self._connection.execute("PRAGMA secure_delete = FAST")
            self._mark()
            self._held = held.pop_all()

    def write(self, rows: Sequence[StoredSession], deleted: Sequence[int]) -> None:
        """Returns once all of it is on the disk. Raises ``BadFile``."""
        # Many rows to a statement, since each statement must win the interpreter's lock back
        # from a busy event loop.
        statements: list[tuple[str, list[object]]] = []
        for start in range(0, len(deleted), _ROWS_PER_STATEMENT):
            ids = deleted[start : start + _ROWS_PER_STATEMENT]
            marks = ",".join("?" * len(ids))
            statements.append((f"DELETE FROM sessions WHERE id IN ({marks})", list(ids)))
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            some = rows[start : start + _ROWS_PER_STATEMENT]
            marks = ",".join([schema.ROW_MARKS] * len(some))
            values = [value for row in some for value in schema.columns(row)]
            statements.append((f"REPLACE INTO sessions VALUES {marks}", list(values)))
        with self._explained(), self._connection:
            if len(statements) > 1:
                self._connection.execute("BEGIN")
            for statement in statements:
                self._connection.execute(*statement)

    def make_room(self) -> None:
        """On a full disk the log cannot grow, but once it is emptied its space can be reused."""
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA wal_checkpoint(RESTART)")

    def close(self) -> None:
        self._held.close()

    def _damaged(self, cause: object) -> DamagedDatabase:
        return DamagedDatabase(
            _(
                "The database {path} is damaged ({cause}), and has been left as it is. "
                "Move it away, with its -wal and -shm files if there are any. "
                "Then put back a backup, or start afresh without one."
            ).format(path=self.path, cause=cause)
        )

    def _connect(self, how: str) -> sqlite3.Connection:
        uri = f"{self.path.resolve().as_uri()}?{how}"
        return sqlite3.connect(
            uri, timeout=1, isolation_level=None, check_same_thread=False, uri=True
        )

    def _prepare(self, *, used_before: bool) -> list[StoredSession]:
        """Leave a sound file of the current version, with no log but its own.

        A file is only ever put there whole, so a crash cannot leave an empty or half-made one.
        """
        version, rows, own_log = None, list[StoredSession](), False
        if self.path.exists():
            if not self.path.stat().st_size:
                raise schema.InvalidDatabase(_("it is empty"))
            own_log = database_wal.owns_log(self.path)
            with self._explained():
                version, rows = self._inspect(with_log=own_log)
        elif used_before:
            log.warning(_("{path} is missing, so no games were restored.").format(path=self.path))
        if database_wal.has_log(self.path) and not own_log:
            aside = set_aside(database_wal.log_of(self.path), "stale")
            database_wal.delete_log(self.path)
            notice = _("The log of another database was not used. It is now {path}.")
            log.warning(notice.format(path=aside))
        if version != schema.VERSION:
            write_file(self.path, schema.new_file(rows), private=True)
            database_wal.delete_log(self.path)
        self.path.chmod(0o600)
        return rows

    def _inspect(self, *, with_log: bool) -> tuple[int, list[StoredSession]]:
        """The version and the rows, read without writing anything."""
        with closing(self._connect("mode=ro" if with_log else "immutable=1")) as reader:
            application, version = (
                reader.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("application_id", "user_version")
            )
            if application != schema.APPLICATION_ID:
                raise schema.InvalidDatabase(_("it is another program's, or is incomplete"))
            if version > schema.VERSION:
                sentence = _("{path} was written by a newer qtgames. Update it on this computer.")
                raise BadFile(sentence.format(path=self.path))
            (verdict,) = reader.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise schema.InvalidDatabase(verdict.splitlines()[-1])
            return version, schema.read_rows(reader, version)

    def _mark(self) -> None:
        """No game is ever in a log whose mark is not in the file itself."""
        self._empty_log()
        self._connection.execute("UPDATE run SET mark = ?", (database_wal.new_mark(),))
        self._empty_log()

    def _empty_log(self) -> None:
        if self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            sentence = _("Another program is reading {path}. Close it, and start the server again.")
            raise BadFile(sentence.format(path=self.path))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:  # As from a damaged header.
                raise self._damaged(error) from None
            cause = str(error)
            if error.sqlite_errorcode == sqlite3.SQLITE_FULL:
                cause = _("the disk is full")
            elif error.sqlite_errorname.startswith("SQLITE_IOERR"):
                cause = _("the disk is full or failing")
            sentence = _("Cannot write {path}: {cause}.")
            raise BadFile(sentence.format(path=self.path, cause=cause)) from None
        except (sqlite3.Error, schema.InvalidDatabase, UnicodeError) as error:
            raise self._damaged(error) from None


def _new_key(path: Path) -> bytes:
    key = os.urandom(_KEY_BYTES)
    write_file(path, f"{key.hex()}\n".encode(), private=True)
    return key


def _read_key(path: Path) -> bytes | None:
    """In a file of its own, so that clients still know a server that has lost its database."""
    if not path.exists():
        return None
    with suppress(ValueError):
        key = bytes.fromhex(read_file(path, MIB).decode("utf-8-sig"))
        if len(key) == _KEY_BYTES:
            return key
    raise DamagedDatabase(
        _(
            "The server's key in {path} is damaged. Put back a backup, or move it away to get "
            "a new key, which every player will then have to accept."
        ).format(path=path)
    )
