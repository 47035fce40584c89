"""A server's attachments: kept while a session names them, and within a share of the disk."""

import logging
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from qtgames.common.errors import BadFile, Refused
from qtgames.common.i18n import _
from qtgames.common.limits import ATTACHMENT_BYTES, MIB
from qtgames.games.attachments import digest_of
from qtgames.storage.attachments import AttachmentFolder, Check

log = logging.getLogger(__name__)

UNNAMED_S = 60
"""How long one waits for the request that will name it."""
_BLOCK_BYTES = 64 * 1024
"""The least that a file counts as, which bounds their number too."""
_ARRIVING_BYTES_PER_ADDRESS = 2 * ATTACHMENT_BYTES


class ServerAttachments(AttachmentFolder):
    def __init__(self, folder: Path, most_bytes: int, most_per_address: int) -> None:
        super().__init__(folder)
        self._most_bytes, self._most_per_address = most_bytes, most_per_address
        self._senders: dict[str, tuple[str, int]] = {}
        """By digest, the account that each counts against and its size, since the start."""
        self._arriving_from = WeakValueDictionary[tuple[str, int], bytearray]()
        self._unnamed_since_s: dict[str, float] = {}

    def sweep(self, named: Collection[str], stored: Collection[str]) -> None:
        """Delete those of ``stored`` that no session has named for a while."""
        now_s, earlier = time.monotonic(), self._unnamed_since_s
        self._unnamed_since_s = {d: earlier.get(d, now_s) for d in stored if d not in named}
        for digest, since_s in self._unnamed_since_s.items():
            if now_s - since_s >= UNNAMED_S:
                self.delete(digest)

    def delete(self, digest: str) -> None:
        super().delete(digest)
        self._senders.pop(digest, None)

    def buffer_for(self, account: str, size: int) -> bytearray:
        """An empty ``account`` is this computer, which has no quota."""
        if account:
            arriving = sum(
                len(one) for (by, _id), one in self._arriving_from.items() if by == account
            )
            kept = sum(size for by, size in self._senders.copy().values() if by == account)
            if kept + arriving + size > self._most_per_address:
                sentence = _("This server's limit on word lists from one address is {most:g} MiB.")
                raise Refused(sentence.format(most=self._most_per_address / MIB))
            if arriving + size > _ARRIVING_BYTES_PER_ADDRESS:
                raise Refused(_("Too many others are being sent just now. Try again in a minute."))
        buffer = self.buffer(size)
        self._arriving_from[account, id(buffer)] = buffer
        return buffer

    def add_for(self, account: str, data: bytes, check: Check) -> Future[None]:
        digest = digest_of(data)

        def refund_if_refused(kept: Future[None]) -> None:
            if kept.exception() is not None:
                self._senders.pop(digest, None)

        self._senders.setdefault(digest, (account, max(len(data), _BLOCK_BYTES)))
        kept = self.add(data, check)
        kept.add_done_callback(refund_if_refused)
        return kept

    def _write(self, digest: str, data: bytes) -> None:
        sizes = (file.st_size for name, file in self.files().items() if name != digest)
        if sum(max(size, _BLOCK_BYTES) for size in sizes) + len(data) > self._most_bytes:
            raise Refused(_("The server has no room for it."))
        try:
            super()._write(digest, data)
        except BadFile as error:
            log.error("%s", error)
            raise Refused(_("The server's disk is full or failing.")) from None


class ChargedAttachments(NamedTuple):
    """One session's way to them, which counts what arrives against the address of its host."""

    shared: ServerAttachments
    account: Callable[[], str]

    def get(self, digest: str) -> bytes | None:
        return self.shared.get(digest)

    def buffer(self, size: int) -> bytearray:
        return self.shared.buffer_for(self.account(), size)

    def add(self, data: bytes, check: Check) -> Future[None]:
        return self.shared.add_for(self.account(), data, check)
