"""A server's attachments: kept while a session names them, and within a share of the disk."""

import logging
import time
from collections.abc import Collection
from pathlib import Path

from qtgames.common.errors import BadFile, Refused
from qtgames.common.i18n import _
from qtgames.storage.attachments import AttachmentFolder

log = logging.getLogger(__name__)

UNNAMED_S = 60
"""How long one waits for the request that will name it."""
_BLOCK_BYTES = 64 * 1024
"""The least that a file counts as, which bounds their number too."""


class ServerAttachments(AttachmentFolder):
    def __init__(self, folder: Path, most_bytes: int) -> None:
        super().__init__(folder)
        self._most_bytes = most_bytes
        self._unnamed_since_s: dict[str, float] = {}

    def sweep(self, named: Collection[str], stored: Collection[str]) -> None:
        """Delete those of ``stored`` that no session has named for a while."""
        now_s, earlier = time.monotonic(), self._unnamed_since_s
        self._unnamed_since_s = {d: earlier.get(d, now_s) for d in stored if d not in named}
        for digest, since_s in self._unnamed_since_s.items():
            if now_s - since_s >= UNNAMED_S:
                self.delete(digest)

    def _write(self, digest: str, data: bytes) -> None:
        sizes = (file.st_size for name, file in self.files().items() if name != digest)
        if sum(max(size, _BLOCK_BYTES) for size in sizes) + len(data) > self._most_bytes:
            raise Refused(_("The server has no room for it."))
        try:
            super()._write(digest, data)
        except BadFile as error:
            log.error("%s", error)
            raise Refused(_("The server's disk is full or failing.")) from None
