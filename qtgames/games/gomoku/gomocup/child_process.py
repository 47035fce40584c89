"""Another program, spoken to in lines. Whatever it does, no call here waits for long.

Threads do the reading and the writing, because Windows cannot select on a pipe.
"""

import os
import queue
import re
import shlex
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from qtgames.games.gomoku.gomocup.protocol import LONGEST_LINE

_MOST_UNREAD = 64
_EXIT_S = 1.0


class ChildProcess:
    def __init__(self, command: str, wanted: Callable[[str], bool]) -> None:
        """Lines that are not ``wanted`` are dropped. Raises OSError or ValueError."""
        self._process = subprocess.Popen(
            _arguments(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._wanted = wanted
        self._heard: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        for work, pipe in ((self._read, self._process.stdout), (self._write, self._process.stdin)):
            threading.Thread(target=work, args=(pipe,), daemon=True).start()

    def send(self, *lines: str) -> None:
        self._unsent.put("".join(f"{line}\r\n" for line in lines).encode())

    def receive(self, timeout_s: float) -> str:
        """The next line. Raises TimeoutError, or EOFError if the program has gone."""
        try:
            line = self._heard.get(timeout=timeout_s)
        except queue.Empty:
            raise TimeoutError from None
        if line is None:
            raise EOFError
        return line

    def close(self) -> None:
        """Give it a moment to end by itself, then end it."""
        self._unsent.put(None)
        try:
            self._process.wait(_EXIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _read(self, pipe: IO[bytes]) -> None:
        unfinished = b""
        with suppress(OSError), pipe:
            while chunk := pipe.read(LONGEST_LINE):
                *lines, unfinished = re.split(rb"[\r\n]", unfinished + chunk)
                unfinished = unfinished[:LONGEST_LINE]
                for line in lines:
                    text = line.decode("utf-8-sig", "replace").strip()
                    if self._wanted(text) and self._heard.qsize() < _MOST_UNREAD:
                        self._heard.put(text)
        self._heard.put(None)

    def _write(self, pipe: IO[bytes]) -> None:
        # A broken pipe means that the program has gone, which the reader reports.
        with suppress(OSError), pipe:
            while (data := self._unsent.get()) is not None:
                while data:
                    data = data[pipe.write(data) :]


def _arguments(command: str) -> list[str] | str:
    command = command.strip()
    # A path chosen in a file dialog comes without quotes, spaces and all.
    if os.path.isfile(command):  # noqa: PTH113 (Path.is_file raises if the text is too long)
        return [os.path.abspath(command)]  # noqa: PTH100
    if not command:
        raise FileNotFoundError
    return command if sys.platform == "win32" else shlex.split(command)
