"""``qtgames serve`` of either version, on loopback."""

import re
import threading
from contextlib import contextmanager
from subprocess import PIPE

from tests.waiting import PATIENCE_S


@contextmanager
def serving(computer, address="127.0.0.1:0"):
    """Gives the server's address. Its data is in the computer's home, and it ends by a kill."""
    where = "--bind", "127.0.0.1", "--port", address.rpartition(":")[2], "--no-announce"
    roomy = "--sessions-per-address", 1_000
    with computer.start("-m", "qtgames", "serve", *where, *roomy, stdout=PIPE) as process:
        try:
            yield _announced(process)
        finally:
            process.kill()


def _announced(process):
    watchdog = threading.Timer(PATIENCE_S, process.kill)
    watchdog.start()
    try:
        for line in process.stdout:
            if found := re.search(r"127\.0\.0\.1:\d+", line):
                return found[0]
    finally:
        watchdog.cancel()
    raise AssertionError("the server did not start")
