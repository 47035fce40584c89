"""Running one of this program's hidden commands, and exchanging messages with it.

``multiprocessing`` would run a user's script again, and some event loops have no subprocesses.
Every function here blocks.
"""

import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

_LENGTH_BYTES = 4
_EXIT_S = 3.0
"""Longer than the bots' worker gives a hung engine, which would otherwise outlive it."""

Child = subprocess.Popen[bytes]


def start(command: str) -> Child:
    program = (
        [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-Pm", "qtgames"]
    )
    return subprocess.Popen(
        [*program, command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def stop(process: Child) -> None:
    for end in (process.terminate, process.kill):
        with suppress(OSError, subprocess.TimeoutExpired):
            end()
            process.wait(_EXIT_S)
    # Closing waits for any read, which lasts for as long as a fork of the child holds the pipe.
    closing = threading.Thread(target=_close, args=(process,), daemon=True)
    closing.start()
    closing.join(_EXIT_S)


def _close(process: Child) -> None:
    with suppress(OSError), process:
        pass


def write_message(stream: IO[bytes], data: bytes) -> None:
    stream.write(len(data).to_bytes(_LENGTH_BYTES, "big") + data)
    stream.flush()


def read_message(stream: IO[bytes]) -> bytes | None:
    """None once the stream has ended."""
    size = int.from_bytes(stream.read(_LENGTH_BYTES), "big")
    data = stream.read(size)
    return data if data and len(data) == size else None
