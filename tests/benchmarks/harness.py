"""What the benchmarks share: isolation, the processes that they start, and how figures look."""

import json
import os
import queue
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager
from statistics import quantiles

PATIENCE_S = 60
MISSED = "MISSED"
QTGAMES = [sys.executable, "-m", "qtgames"]


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def report(measure, figure, target="", met=None):
    verdict = "" if met is None else "  met" if met else f"  {MISSED}"
    print(f"{measure}: {figure}" + (f"  (target {target})" if target else "") + verdict, flush=True)


@contextmanager
def isolated():
    """A home folder and a discovery port of its own, on loopback. Gives a stack to clean up on."""
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        os.environ.update(
            QTGAMES_HOME=home, QTGAMES_INTERFACES="loopback", QTGAMES_DISCOVERY_PORT=str(port)
        )
        os.environ["QTGAMES_AUDIO"] = "null"  # All the work of playing, and none of the noise.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program has its bytecode.
        yield stack


@contextmanager
def started(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


class Member:
    """A member with no window, in a process of its own. ``member.py`` lists the orders."""

    def __init__(self, stack, name, way, session="Bench", prefix=()):
        command = [*prefix, sys.executable, "-m", "tests.benchmarks.member", name, way, session]
        self.name = name
        self.process = stack.enter_context(
            started(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )
        self._answers = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def order(self, *words):
        print(json.dumps(words), file=self.process.stdin, flush=True)

    def answer(self, timeout_s=PATIENCE_S):
        answer = self._answers.get(timeout=timeout_s)
        if answer is None:
            raise RuntimeError(f"{self.name} has ended")
        return answer

    def ask(self, *words):
        self.order(*words)
        return self.answer()

    def _read(self):
        for line in self.process.stdout:
            self._answers.put(json.loads(line))
        self._answers.put(None)


def members(stack, count, *, create=True):
    """Each has answered that it is in."""
    joined = []
    for number in range(count):
        joined.append(Member(stack, f"M{number}", "create" if create and not number else "join"))
        joined[-1].answer()
    return joined
