"""Windows has no process groups, and ends a process without warning it. It has jobs instead."""

import sys
from collections.abc import Callable

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_LIMITS_WORDS, _FLAGS_WORD = 36, 4
"""JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in 32-bit words."""
_THIS_PROCESS = -1


def job_for(process_handle: int) -> Callable[[], object]:
    """Returns what ends that process and all that it starts. So does the end of this process.

    Where Windows refuses, a program still ends when its input closes, unless it has hung.
    """
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        limits = (DWORD * _LIMITS_WORDS)()
        limits[_FLAGS_WORD] = _KILL_ON_CLOSE
        if kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits)):
            kernel.AssignProcessToJobObject(job, HANDLE(process_handle))
        return lambda: kernel.CloseHandle(job)
    return lambda: None


def end_children_with_this_process() -> None:
    job_for(_THIS_PROCESS)
