"""Windows ends a process without warning it, so a worker there cannot stop its own engines."""

import sys

_EXTENDED_LIMITS = 9
_KILL_ON_CLOSE = 0x2000
_LIMITS_WORDS, _FLAGS_WORD = 36, 4
"""JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in 32-bit words."""


def end_children_with_this_process() -> None:
    """Join a job whose only handle is ours, and so closes when this process ends, however it does.

    Where Windows refuses, an engine still ends when its input closes, unless it has hung.
    """
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = HANDLE
        job = HANDLE(kernel.CreateJobObjectW(None, None))
        limits = (DWORD * _LIMITS_WORDS)()
        limits[_FLAGS_WORD] = _KILL_ON_CLOSE
        if kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits)):
            kernel.AssignProcessToJobObject(job, HANDLE(kernel.GetCurrentProcess()))
