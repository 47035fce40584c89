"""Reads the history without holding up the event loop, however long it is.

Threads only wait for the disk. One that decoded games would hold the interpreter's lock, and each
of Qt's calls into Python would queue for it. So decoding is done on the loop, in short slices.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from qtgames import __version__
from qtgames.client.history import digest
from qtgames.client.history.digest import Digest, digest_of
from qtgames.client.history.past_games import PastGame, past_games
from qtgames.common import i18n, limits
from qtgames.common.errors import BadFile
from qtgames.games.catalogue import BUILT_IN
from qtgames.storage import history
from qtgames.storage.files import read_file
from qtgames.storage.history_index import HistoryFile, list_files, read_index, write_index
from qtgames.storage.saves import parse_save

log = logging.getLogger(__name__)

_BATCH_FILES = 24
_SLICE_S = 0.008
_REST_S = 0.001
_REPORT_S = 0.5


class Reading(NamedTuple):
    games: list[PastGame]
    done: int
    total: int
    """How many files have been dealt with, and how many there are."""
    unreadable: int

    @property
    def complete(self) -> bool:
        return self.done == self.total


async def read_history(report: Callable[[Reading], None] = lambda _reading: None) -> Reading:
    """Reports the newest games first, then more now and then, and at last all of them."""
    edition = _edition()
    files, indexed = await asyncio.to_thread(lambda: (list_files(), read_index(Digest, edition)))
    digests = {file.name: indexed[key] for file in files if (key := _key(file)) in indexed}
    unread = [file for file in files if file.name not in digests]
    unreadable, report_s = 0, 0.0

    async def so_far() -> Reading:
        games = await asyncio.to_thread(past_games, digests)
        return Reading(games, len(digests) + unreadable, len(files), unreadable)

    try:
        for start in range(0, len(unread), _BATCH_FILES):
            if start and time.monotonic() > report_s:
                report(await so_far())
                report_s = time.monotonic() + _REPORT_S
            batch = unread[start : start + _BATCH_FILES]
            found = await _digests_of(batch)
            digests |= found
            unreadable += len(batch) - len(found)
        report(reading := await so_far())
        return reading
    finally:  # Also when cancelled, so that the next reading begins where this one stopped.
        await asyncio.shield(asyncio.to_thread(_update_index, indexed, files, digests, edition))


async def _digests_of(files: Sequence[HistoryFile]) -> dict[str, Digest]:
    folder, digests = history.folder(), {}
    contents = await asyncio.to_thread(_contents, folder, files)
    rest_s = time.monotonic() + _SLICE_S
    for name, data in contents.items():
        try:
            digests[name] = digest_of(parse_save(folder / name, data))
        except BadFile as error:
            log.debug("%s", error)
        except Exception:  # A plug-in's rules may fail in any way.
            log.warning("%s cannot be summarised", name, exc_info=True)
        if time.monotonic() > rest_s:
            await asyncio.sleep(_REST_S)
            rest_s = time.monotonic() + _SLICE_S
    return digests


def _contents(folder: Path, files: Sequence[HistoryFile]) -> dict[str, bytes]:
    contents = {}
    for file in files:
        with suppress(BadFile):
            contents[file.name] = read_file(folder / file.name, limits.SAVED_GAME_BYTES)
    return contents


def _update_index(
    indexed: dict[str, Digest], files: list[HistoryFile], digests: dict[str, Digest], edition: str
) -> None:
    # Another package's rules can change or go without notice, so its games are always read.
    entries = {
        _key(file): one
        for file in files
        if file.signature and (one := digests.get(file.name)) and one.game in BUILT_IN
    }
    if entries.keys() != indexed.keys():
        write_index(entries, edition)


def _key(file: HistoryFile) -> str:
    return f"{file.name!a} {file.signature}"  # A name may hold bytes that are not text.


def _edition() -> str:
    """All that a digest depends on, apart from its file. Results are kept as translated."""
    catalogue = b""
    with suppress(OSError):
        catalogue = Path(path).read_bytes() if (path := i18n.current_language().path) else b""
    return f"{__version__} {digest.VERSION} {sha256(catalogue).hexdigest()}"
