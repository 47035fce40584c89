"""Commands for the programs in ``entrants``, and finding any of them that still runs."""

import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

ENTRANTS = Path(__file__).with_name("entrants")
quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def arguments(program, manner="behaves"):
    return [sys.executable, "-S", str(ENTRANTS / f"{program}.py"), manner]


def command(program, manner="behaves"):
    return quoted(arguments(program, manner))


def running(*words):
    """This test's processes, orphans too, that have one of the words in their command."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):  # It is ending, or is someone else's.
            line = " ".join(process.cmdline())
            named = any(word in line for word in words or [str(ENTRANTS)])
            if named and process.environ().get("QTGAMES_HOME") == os.environ["QTGAMES_HOME"]:
                found.append(process)
    return found
