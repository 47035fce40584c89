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

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.programs.allowance import Allowance
from qtgames.common.programs.process_tree import ProcessTree
from qtgames.common.programs.transcript import NOTE, PRINTED, RECEIVED, SENT, ProgramTranscript
from qtgames.common.system_errors import cause_of

_LONGEST_LINE = 4 * limits.KIB
_MOST_UNREAD = 64
_FLOOD_LINES, _FLOOD_BYTES = 100_000, 16 * limits.MIB
"""Printed since it was last spoken to."""
_EXIT_S = 1.0


class CannotStart(Refused):
    """The text is the bare cause, to go into a sentence."""


class RunningProgram:
    def __init__(
        self,
        command: str,
        transcript: ProgramTranscript,
        is_answer: Callable[[str], bool] = lambda line: False,
    ) -> None:
        """Other lines than answers go only to the transcript. Raises ``CannotStart``."""
        try:
            self._tree = ProcessTree(_arguments(command))
        except (OSError, ValueError) as error:
            raise CannotStart(cause_of(error) or _("the command is empty")) from error
        self.flooded = False
        """It printed without end, and was stopped for that."""
        self._transcript, self._is_answer = transcript, is_answer
        self._lines = self._bytes = 0
        self._heard: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        process = self._tree.root
        self._readers = _start(self._read, process.stdout), _start(self._read, process.stderr)
        _start(self._write, process.stdin)

    @property
    def ended(self) -> bool:
        return self._tree.root.poll() is not None

    def allowance(self, seconds: float) -> Allowance:
        return Allowance(seconds, self._tree.waits_for_core_s)

    def send(self, *lines: str) -> None:
        self._lines = self._bytes = 0
        for line in lines:
            self._transcript.add(SENT, line)
        self._unsent.put("".join(f"{line}\r\n" for line in lines).encode())

    def receive(self, timeout_s: float) -> str:
        """The next answer. Raises TimeoutError, or EOFError if the program has gone."""
        allowance = self.allowance(timeout_s)
        while wait_s := allowance.next_wait_s():
            with suppress(queue.Empty):
                if (line := self._heard.get(timeout=wait_s)) is None:
                    raise EOFError
                return line
        raise TimeoutError

    def kill(self) -> None:
        """From any thread. ``close`` is still needed."""
        self._tree.kill()
        self._heard.put(None)

    def close(self, exit_s: float = _EXIT_S) -> None:
        """Give it a moment to end by itself, then end it and all that it started."""
        self._unsent.put(None)
        try:
            status = self._tree.root.wait(exit_s)
        except subprocess.TimeoutExpired:
            note = _("It was still running, and was stopped.")
        else:
            note = _("It ended with exit status {status}.").format(status=status)
        finally:
            self._tree.kill()
        self._tree.root.wait()
        for reader in self._readers:  # Its last words may say what went wrong.
            reader.join(_EXIT_S / 4)
        self._transcript.add(NOTE, note)

    def _read(self, pipe: IO[bytes]) -> None:
        answers, unfinished = pipe is self._tree.root.stdout, b""
        with suppress(OSError), pipe:
            while not self.flooded and (chunk := pipe.read(_LONGEST_LINE)):
                *lines, unfinished = re.split(rb"[\r\n]", unfinished + chunk)
                unfinished = unfinished[:_LONGEST_LINE]
                for line in filter(None, lines):
                    self._take(line, answers=answers)
                self._lines += len(lines)
                self._bytes += len(chunk)
                if self._lines > _FLOOD_LINES or self._bytes > _FLOOD_BYTES:
                    self.flooded = True
                    self.kill()
        if unfinished:
            self._take(unfinished, answers=False)
        if answers:
            self._heard.put(None)

    def _take(self, line: bytes, *, answers: bool) -> None:
        text = line.decode("utf-8-sig", "replace").rstrip()
        answer = answers and self._is_answer(text.lstrip())
        self._transcript.add(RECEIVED if answer else PRINTED, text)
        if answer and self._heard.qsize() < _MOST_UNREAD:
            self._heard.put(text.lstrip())

    def _write(self, pipe: IO[bytes]) -> None:
        # A broken pipe means that the program has gone, which the reader reports.
        with suppress(OSError), pipe:
            while (data := self._unsent.get()) is not None:
                while data:
                    data = data[pipe.write(data) :]


def _start(work: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> threading.Thread:
    thread = threading.Thread(target=work, args=(pipe,), daemon=True)
    thread.start()
    return thread


def quoted(command: str) -> str:
    """A path chosen in a file dialog comes without quotes, spaces and all."""
    command = command.strip()
    if not os.path.isfile(command):  # noqa: PTH113 (Path.is_file raises if the text is too long)
        return command
    path = os.path.abspath(command)  # noqa: PTH100
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)


def _arguments(command: str) -> list[str] | str:
    if not (command := quoted(command)):
        raise FileNotFoundError
    return command if sys.platform == "win32" else shlex.split(command)
