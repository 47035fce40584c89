"""A process together with all that it starts, since a command is often a script around another."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path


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
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._killers = [self.root.kill, _killer_of_tree(self.root.pid)]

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


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _SET_QUOTA_AND_TERMINATE = 9, 0x2000, 0x0101

    class _JobLimits(ctypes.Structure):
        """``JOBOBJECT_EXTENDED_LIMIT_INFORMATION``, of which only the flags are used."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    def _killer_of_tree(pid: int) -> Callable[[], object]:
        """Windows ends a job when its handle is closed, so also when this process is killed."""
        kernel, handle = ctypes.WinDLL("kernel32"), wintypes.HANDLE
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = handle
        job, limits = handle(kernel.CreateJobObjectW(None, None)), _JobLimits(flags=_KILL_ON_CLOSE)
        size = ctypes.sizeof(limits)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        process = handle(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)
        return lambda: kernel.CloseHandle(job)

else:

    def _killer_of_tree(pid: int) -> Callable[[], object]:
        return lambda: os.killpg(pid, signal.SIGKILL)
