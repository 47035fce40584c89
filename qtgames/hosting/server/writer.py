"""Stores sessions off the event loop. Whatever changes during one commit shares the next."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.storage.database import DamagedDatabase, Database
from qtgames.storage.database_schema import StoredSession

log = logging.getLogger(__name__)

_BETWEEN_COMMITS_S = 0.008
"""From the start of one to the start of the next, so that a busy server's moves share them."""
_RETRY_S = 1.0


class Storable(Protocol):
    def seal(self) -> StoredSession:
        """What to write. One of the other two methods is called before this is again."""

    def confirm(self) -> None:
        """That row is on the disk."""

    def roll_back(self) -> None:
        """That row could not be written."""


class DatabaseWriter:
    def __init__(self, database: Database, on_trouble: Callable[[], None]) -> None:
        self.trouble = ""
        """Why nothing can be stored just now, for the operator."""
        self.outage = ""
        """The same for players, who have no business with this computer's paths."""
        self._database = database
        self._on_trouble = on_trouble
        self._changed: dict[int, Storable | None] = {}
        self._thread = ThreadPoolExecutor(1, "qtgames-database")
        self._work = asyncio.Event()
        self._closing = False
        self._task = asyncio.get_running_loop().create_task(self._run())

    def note(self, id: int, session: Storable | None) -> None:
        """The session has changed, or with None is to be deleted."""
        self._changed[id] = session
        self._work.set()

    async def aclose(self) -> None:
        """Write what is left, if that can be done."""
        self._closing = True
        self._work.set()
        try:
            await self._task
        finally:
            await asyncio.get_running_loop().run_in_executor(self._thread, self._database.close)
            self._thread.shutdown()

    async def _run(self) -> None:
        while self._changed or not self._closing:
            if not self._changed:
                self._work.clear()
                await self._work.wait()
                continue
            began_s = time.monotonic()
            try:
                await self._commit()
            except BadFile as error:
                if isinstance(error, DamagedDatabase) or self._closing:
                    return
                await asyncio.sleep(_RETRY_S)
            if (left_s := began_s + _BETWEEN_COMMITS_S - time.monotonic()) > 0:
                await asyncio.sleep(left_s)

    async def _commit(self) -> None:
        batch, self._changed = self._changed, {}
        sessions = [session for session in batch.values() if session is not None]
        rows = [session.seal() for session in sessions]
        deleted = [id for id, session in batch.items() if session is None]
        loop = asyncio.get_running_loop()
        try:
            await loop.run_in_executor(self._thread, self._write, rows, deleted)
        except BadFile as error:
            self._report(error)
            # Writing them again as they were shows when the trouble is over.
            self._changed = batch | self._changed
            for session in list(self._changed.values()):
                if session is not None:
                    session.roll_back()
            raise
        if self.trouble:
            self._report(None)
        for session in sessions:
            session.confirm()

    def _write(self, rows: list[StoredSession], deleted: list[int]) -> None:
        if self.trouble:
            self._database.make_room()
        self._database.write(rows, deleted)

    def _report(self, error: BadFile | None) -> None:
        if error is None:
            self.trouble = self.outage = ""
            log.warning(_("Games are being stored again."))
        elif str(error) not in self.trouble:
            sentence = _("{cause} Turn-based games wait until this is put right.")
            self.trouble = sentence.format(cause=error)
            self.outage = (
                _("The server cannot store this game, because its database is damaged.")
                if isinstance(error, DamagedDatabase)
                else _("The server cannot store this game, because its disk is full or failing.")
            )
            log.error("%s", self.trouble)
        self._on_trouble()
