"""Compiling a word list in a child process. On a thread it would slow the table for seconds.

The child is the hidden ``compile-words`` command. It reads one job, and answers with its progress
and then with the list or the reason why there is none.
"""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from msgspec import Struct, msgpack

from qtgames.client import child_process
from qtgames.client.child_process import read_message, write_message
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.scrabble.tile_sets import TILE_SETS
from qtgames.games.scrabble.words.list_report import Report
from qtgames.session.codec import encode

_READING_SHARE = 0.4


class _Job(Struct, frozen=True):
    path: bytes
    language: str


class Compiled(Struct, frozen=True):
    data: bytes
    report: Report


_Answer = float | str | Compiled
"""The share that is done, why it failed, or the result."""


async def compile_in_child(
    path: Path, language: str, progress: Callable[[float], object]
) -> Compiled:
    """Raises ``BadFile``. Cancelling it ends the child."""
    stopped = BadFile(_("Reading {name} stopped unexpectedly.").format(name=path.name))
    try:
        child = child_process.start("compile-words")
    except OSError:
        raise stopped from None
    try:
        assert child.stdin is not None and child.stdout is not None
        with suppress(OSError):
            write_message(child.stdin, encode(_Job(os.fsencode(path), language)))
        while data := await asyncio.to_thread(read_message, child.stdout):
            answer: _Answer = msgpack.decode(data, type=_Answer)
            if isinstance(answer, Compiled):
                return answer
            if isinstance(answer, str):
                raise BadFile(answer)
            progress(answer)
        raise stopped
    finally:
        await asyncio.shield(asyncio.to_thread(child_process.stop, child))


def serve(jobs: IO[bytes], answers: IO[bytes]) -> None:
    """The child's side. If the parent has gone, the next report of progress ends it."""
    from qtgames.games.scrabble.words.compiled_list import compile_words
    from qtgames.games.scrabble.words.word_list import read_list

    def tell(answer: _Answer) -> None:
        write_message(answers, encode(answer))

    def packing(done: int, total: int) -> None:
        tell(_READING_SHARE + (1 - _READING_SHARE) * done / total)

    if (data := read_message(jobs)) is None:
        return
    job = msgpack.decode(data, type=_Job)
    path, tiles = Path(os.fsdecode(job.path)), TILE_SETS[job.language]
    try:
        entries, report = read_list(path, tiles, lambda share: tell(_READING_SHARE * share))
        tell(Compiled(compile_words(entries, tiles, packing), report))
    except BadFile as error:
        tell(str(error).encode(errors="replace").decode())
    except MemoryError:
        tell(_("The word list is too large for this computer's memory."))
