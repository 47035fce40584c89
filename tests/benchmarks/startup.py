"""From starting the command to a painted lobby, and from there to a listed session.

    python -m tests.benchmarks.startup

Both are read off the screen. The lobby and the bare window are started by turns, with warm caches.
"""

import sys
import time
from statistics import median

from tests.benchmarks.harness import QTGAMES, isolated, members, p95, report, started
from tests.benchmarks.screen import Screen

RUNS = 21
BARE = [
    sys.executable,
    "-c",
    "from PySide6.QtWidgets import QApplication, QWidget\n"
    "app = QApplication([]); window = QWidget(); window.resize(980, 540); window.show()\n"
    "app.exec()",
]
LOBBY = [*QTGAMES, "--p2p", "Alice"]


def painted(screen):
    return screen.colour(600, 500) != (0, 0, 0)


def listed(screen):
    """The picture of Take 4 in the first row has counters on it."""
    return any(screen.red_at(x, y) for x in range(30, 62, 2) for y in range(190, 240, 2))


def time_start(screen, command, then=None):
    """Seconds to the first paint, and from that until ``then`` holds."""
    screen.when(lambda: not painted(screen))
    began_s = time.monotonic()
    with started(command):
        painted_s = screen.when(lambda: painted(screen))
        later_s = screen.when(lambda: then(screen)) if then else painted_s
    return painted_s - began_s, later_s - painted_s


def main():
    with isolated() as stack:
        screen = Screen(stack)
        members(stack, 1)
        runs = [(time_start(screen, BARE), time_start(screen, LOBBY, listed)) for _ in range(RUNS)]
    bare_s = median(bare[0] for bare, _lobby in runs[1:])
    lobby_s = median(lobby[0] for _bare, lobby in runs[1:])
    figure = (
        f"{lobby_s / bare_s:.2f}x a bare window ({lobby_s * 1e3:.0f} and {bare_s * 1e3:.0f} ms)"
    )
    report("Start to a painted lobby", figure, "1.7x", lobby_s <= 1.7 * bare_s)
    listing_ms = [lobby[1] * 1e3 for _bare, lobby in runs[1:]]
    figure = f"median {median(listing_ms):.0f} ms, p95 {p95(listing_ms):.0f} ms"
    report("Lobby open to sessions listed", figure, "200 ms", p95(listing_ms) <= 200)


if __name__ == "__main__":
    main()
