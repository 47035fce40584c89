"""A member of either version in a process of its own, driven through ``programs/member.py``.

    with Player(Computer(OLD, home, port)) as old:
        ann = old.create("p2p", "Ann", "Friday", game="gomoku")
        ann.until(lambda view: view.turn == "Ann")
        ann.play("h8")

An error of the API is raised here as the same class. Every wait fails after ``PATIENCE_S``.
"""

import json
import threading
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import qtgames
from tests.released import release
from tests.released.versions import OLD, PROGRAMS
from tests.waiting import PATIENCE_S

_REQUESTS = "play", "say", "start", "stop", "add_bot", "kick", "configure", "save", "load"


class Player:
    def __init__(self, computer):
        self.computer, self.version = computer, computer.version
        self._seats, self._numbers, self._answers = {}, count(), deque()
        self._changed, self._ended = threading.Condition(), False
        self._process = computer.start(
            PROGRAMS / "member.py", self.version, stdin=PIPE, stdout=PIPE
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, failure, *details):
        try:
            if failure is None and self.running:
                self.quit()
        finally:
            self.kill()

    @property
    def running(self):
        return self._process.poll() is None

    def create(self, address, player, name, **more):
        return self._enter("create", address, player, name, more)

    def join(self, address, player, name, **more):
        return self._enter("join", address, player, name, more)

    def resume(self, address, name, password=""):
        """Continue the unfinished game of that name."""
        return self._enter("resume", address, None, name, {"password": password})

    def ask(self, command, **arguments):
        """Run a method of the program's ``Member``."""
        line = json.dumps({"do": command, "with": arguments}, default=str)
        print(line, file=self._process.stdin, flush=True)
        try:
            self.wait(lambda: self._answers, lambda: f"no answer to {line}")
        except AssertionError:
            self.kill()  # A late answer would be taken for the next command's.
            raise
        answer = self._answers.popleft()
        if "error" in answer:
            kind, text = answer["error"]
            raise getattr(qtgames, kind)(text)
        return answer["result"]

    def wait(self, condition, describe):
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._ended, PATIENCE_S)
            assert condition(), f"{self.version}{' has ended' * self._ended}: {describe()}"

    def quit(self):
        """Leave every session and end, having run this version's code and no other's."""
        files, released = self.ask("imported"), release.source()
        strays = [f for f in files if Path(f).is_relative_to(released) != (self.version == OLD)]
        assert files and not strays, strays
        self._process.stdin.close()
        assert self._process.wait(PATIENCE_S) == 0

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._reader.join()
        self._process.stdout.close()
        with suppress(BrokenPipeError):
            self._process.stdin.close()

    def _enter(self, how, address, player, name, more):
        number = next(self._numbers)
        seat = self._seats[number] = Seat(self, number)
        self.ask(
            "enter", seat=number, how=how, address=address, player=player, name=name, more=more
        )
        return seat

    def _read(self):
        try:
            for line in self._process.stdout:
                if line.endswith("\n"):  # A process that is killed may leave half a line.
                    self._take(json.loads(line))
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()

    def _take(self, line):
        with self._changed:
            if "view" in line:
                seat = self._seats[line["seat"]]
                seat.view, seat.chat = SimpleNamespace(**line["view"]), line["chat"]
            elif "ended" in line:
                self._seats[line["seat"]].ended = line["ended"]
            else:
                self._answers.append(line)
            self._changed.notify_all()


class Seat:
    """One membership, with the requests of ``qtgames.Session``. Tuples arrive as lists."""

    def __init__(self, player, number):
        self.player, self._number = player, number
        self.view, self.chat = None, []
        self.ended = None
        """The class and text of the error that ended it."""

    def __getattr__(self, method):
        if method not in _REQUESTS:
            raise AttributeError(method)
        return partial(self._call, method)

    def until(self, condition):
        self.player.wait(lambda: condition(self.view), lambda: f"still at {self.view}")

    def is_referee(self):
        """Only an old peer can tell."""
        return self.player.ask("is_referee", seat=self._number)

    def leave(self):
        self.player.ask("leave", seat=self._number)

    def _call(self, method, *arguments):
        self.player.ask("call", seat=self._number, method=method, arguments=arguments)
