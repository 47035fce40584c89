"""Starting and stopping other processes in the same way on every system."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import contextmanager

import psutil

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.cdll.ntdll, "wine_get_version")

STOPPABLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
"""Options for a process that ``ask_to_stop`` will be given: on Windows, a console of its own."""

_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def ask_to_stop(process, number=signal.SIGTERM):
    """Windows has no signals to send, and there it is Ctrl+C, pressed in the process's console."""
    if WINDOWS:
        subprocess.run([sys.executable, "-S", "-c", _PRESS_CTRL_C, str(process.pid)], check=True)
    else:
        os.kill(process.pid, number)


@contextmanager
def frozen(process):
    """With its children, since on Windows a virtual environment's Python only starts another."""
    parent = psutil.Process(process.pid)
    family = [parent, *parent.children(recursive=True)]
    for one in family:
        one.suspend()
    try:
        yield
    finally:
        for one in family:
            one.resume()


def installed(command):
    """The launcher that pip made for this Python."""
    folders = sysconfig.get_path("scripts"), os.path.dirname(sys.executable)  # noqa: PTH120
    found = shutil.which(command, path=os.pathsep.join(folders))
    assert found, f"{command} is not installed: run `pip install --editable .`"
    return found
