"""A folder of attachments, each in a file that is named by its digest."""

import logging
import os
import re
import threading
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from qtgames.common import limits
from qtgames.common.errors import BadFile, Refused
from qtgames.common.i18n import _
from qtgames.games.attachments import digest_of
from qtgames.storage.files import home, read_file, write_file

log = logging.getLogger(__name__)

SPARE_FILES = 8
"""How many of the latest are kept on a player's computer though nothing names them."""
_CACHE_BYTES = 4 * limits.ATTACHMENT_BYTES
_ARRIVING_BYTES = 8 * limits.ATTACHMENT_BYTES
_DIGEST = re.compile(rb"[0-9a-f]{64}")

Check = Callable[[bytes], None]


class _Buffer(bytearray):
    """Unlike a plain one, it can be referred to weakly."""


class AttachmentFolder:
    """Any thread may use it. What it gives out has been checked."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._cache: dict[str, bytes] = {}
        """The latest used last."""
        self._lock = threading.Lock()
        self._arriving = WeakValueDictionary[int, _Buffer]()

    def get(self, digest: str) -> bytes | None:
        data = self._cache.get(digest)
        if data is None and _DIGEST.fullmatch(digest.encode()):
            data = self._read(digest)
        if data is not None:
            self._remember(digest, data)
        return data

    def buffer(self, size: int) -> bytearray:
        """Room for one that is about to arrive, for as long as it is held. Raises ``Refused``."""
        if sum(map(len, self._arriving.values())) + size > _ARRIVING_BYTES:
            raise Refused(_("Too many others are being sent just now. Try again in a minute."))
        buffer = _Buffer(size)
        self._arriving[id(buffer)] = buffer
        return buffer

    def add(self, data: bytes, check: Check) -> Future[None]:
        """Check and keep it, on another thread. The result may be ``Refused``."""
        return _thread().submit(self._check_and_keep, data, check)

    def keep(self, data: bytes) -> str:
        """For data that was made here. It blocks, and returns the digest."""
        digest = digest_of(data)
        self._write(digest, data)
        self._remember(digest, data)
        return digest

    def files(self) -> dict[str, os.stat_result]:
        """By digest, the oldest first."""
        found = {}
        with suppress(OSError):
            for path in self.folder.iterdir():
                if _DIGEST.fullmatch(os.fsencode(path.name)):
                    with suppress(OSError):
                        found[path.name] = path.stat()
        return dict(sorted(found.items(), key=lambda item: item[1].st_mtime_ns))

    def delete(self, digest: str) -> None:
        with self._lock:
            self._cache.pop(digest, None)
        with suppress(OSError):
            (self.folder / digest).unlink()

    def _check_and_keep(self, data: bytes, check: Check) -> None:
        try:
            check(data)
        except Refused:
            raise
        except Exception:  # A game's own checks may fail in any way on bad bytes.
            log.info("An attachment could not be checked", exc_info=True)
            raise Refused(_("It is damaged.")) from None
        self.keep(data)

    def _write(self, digest: str, data: bytes) -> None:
        write_file(self.folder / digest, data, private=True)

    def _read(self, digest: str) -> bytes | None:
        try:
            data = read_file(self.folder / digest, limits.ATTACHMENT_BYTES)
        except BadFile:
            return None
        if digest_of(data) != digest:
            log.warning(_("{path} was damaged, and is deleted.").format(path=self.folder / digest))
            self.delete(digest)
            return None
        return data

    def _remember(self, digest: str, data: bytes) -> None:
        with self._lock:
            is_new = self._cache.pop(digest, None) is None
            self._cache[digest] = data
            while is_new and sum(map(len, self._cache.values())) > _CACHE_BYTES:
                del self._cache[next(iter(self._cache))]


class _HomeFolder(AttachmentFolder):
    """A player's. A disk that fails must not stop a game, so then memory has to do."""

    def _write(self, digest: str, data: bytes) -> None:
        try:
            super()._write(digest, data)
        except BadFile as error:
            log.warning("%s", error)
        in_use = {digest, *self._cache.copy()}
        if old := set(list(self.files())[:-SPARE_FILES]) - in_use:
            with suppress(OSError):  # What an unreadable game names is unknown, so all stays.
                for unused in old - self._named():
                    self.delete(unused)

    def _named(self) -> set[str]:
        """The files are searched and not parsed, so that a newer qtgames' games count too."""
        root = self.folder.parent
        paths = (*root.glob("history/**/*.qtgame"), *root.glob("word-lists*.json"))
        return {digest for path in paths for digest in digests_in(path.read_bytes())}


def digests_in(data: bytes) -> Collection[str]:
    return {found.decode() for found in _DIGEST.findall(data)}


def home_attachments() -> AttachmentFolder:
    return _home_folder(home())


def stored(digest: str) -> bytes | None:
    """The attachments that this computer has."""
    return home_attachments().get(digest)


@lru_cache(maxsize=8)
def _home_folder(root: Path) -> AttachmentFolder:
    return _HomeFolder(root / "attachments")


@cache
def _thread() -> ThreadPoolExecutor:
    """One, so that a crowd of arrivals cannot take the processor from the games."""
    return ThreadPoolExecutor(1, "qtgames-attachments")
