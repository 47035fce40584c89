"""Locks between the copies of qtgames that share a home folder. A crash releases them."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, FileLock, Timeout

from qtgames.common.i18n import _
from qtgames.storage.files import failure, home, make_private_folder


def try_lock(name: str, wait_s: float = 0) -> BaseFileLock | None:
    """The lock, held until it is released; None if someone else has it."""
    path = home() / "locks" / name
    try:
        make_private_folder(path.parent)
        lock = FileLock(path, thread_local=False)
        lock.acquire(timeout=wait_s, poll_interval=0.005)
    except Timeout:
        return None
    except OSError as error:
        raise failure(_("Cannot use the folder {path}: {cause}."), home(), error) from None
    return lock


@contextmanager
def taking_turns(name: str) -> Iterator[None]:
    """For a brief read and rewrite. A holder that hangs is not waited for beyond two seconds."""
    lock = try_lock(name, wait_s=2)
    try:
        yield
    finally:
        if lock is not None:
            lock.release()
