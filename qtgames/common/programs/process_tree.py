"""A process together with all that it starts, since a command is often a script around another."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from qtgames.common.programs import windows_job

_NO_WINDOW, _SUSPENDED = 0x0800_0000, 0x4
_CREATION_FLAGS = _NO_WINDOW | _SUSPENDED if sys.platform == "win32" else 0
"""It must start nothing before it is in its job."""


class ProcessTree:
    def __init__(self, arguments: list[str] | str) -> None:
        """All three of its streams are unbuffered pipes. Raises OSError or ValueError."""
        self.root = subprocess.Popen(
            arguments,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
            creationflags=_CREATION_FLAGS,
        )
        self._killers: list[Callable[[], object]] = [self.root.kill]
        try:
            self._killers.append(_killer_of_tree(self.root))
        except BaseException:
            with self.root:
                self.kill()
            raise

    def kill(self) -> None:
        """From any thread, and any number of times."""
        with suppress(IndexError):
            while True:
                with suppress(OSError):
                    self._killers.pop()()

    def waits_for_core_s(self) -> dict[str, float]:
        """How long each thread has been ready to run but had no core. Only Linux tells."""
        return dict(_waits_s(str(self.root.pid)))


def _waits_s(pid: str) -> Iterator[tuple[str, float]]:
    with suppress(OSError, ValueError, IndexError):
        for thread in Path("/proc", pid, "task").iterdir():
            yield thread.name, int((thread / "schedstat").read_bytes().split()[1]) / 1e9
            with suppress(OSError):
                for child in (thread / "children").read_bytes().split():
                    yield from _waits_s(child.decode())


def _killer_of_tree(root: subprocess.Popen[bytes]) -> Callable[[], object]:
    """The tree also ends when this process does, even by ``kill -9``."""
    if sys.platform == "win32":
        import ctypes

        handle = int(vars(root)["_handle"])
        end_job = windows_job.job_for(handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(ctypes.c_void_p(handle))
        return end_job
    # A shell that kills the group once its input closes, which is whenever our end of that does.
    watchdog = subprocess.Popen(
        ["/bin/sh", "-c", f"read line; kill -s KILL -- -{root.pid}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )

    def kill() -> None:
        with watchdog:
            watchdog.kill()
            os.killpg(root.pid, signal.SIGKILL)

    return kill
