"""From starting the command to a painted lobby, a listed session and a painted table.

    make app && python -m tests.benchmarks.startup

All are read off the screen. The installed command, the packaged application and a bare window are
started by turns, with warm caches.
"""

import sys
import time
from collections import defaultdict
from statistics import median

from tests.benchmarks.harness import QTGAMES, isolated, members, p95, report, started
from tests.benchmarks.screen import Screen
from tests.packaging.scripts import ROOT

RUNS = 20
LOBBY_TIMES, TABLE_TIMES, LISTING_MS, PACKAGE_MB = 1.45, 3, 200, 70
DIST = ROOT / "dist"
BARE = [
    sys.executable,
    "-c",
    "from PySide6.QtWidgets import QApplication, QWidget\n"
    "app = QApplication([]); window = QWidget(); window.resize(980, 540); window.show()\n"
    "app.exec()",
]
LOBBY = ["--p2p", "Alice"]
TABLES = {
    "a new table": [*LOBBY, "--new", "New"],
    "a new Scrabble table": [*LOBBY, "--new", "Words", "--game", "scrabble"],
    "a joined table": [*LOBBY, "--join", "Bench"],
}


def painted(screen):
    return screen.colour(600, 500) != (0, 0, 0)


def listed(screen):
    """The picture of Take 4 in the first row has counters on it."""
    return any(screen.red_at(x, y) for x in range(30, 62, 2) for y in range(190, 240, 2))


def table_painted(screen):
    """A table is taller than the lobby."""
    return screen.colour(600, 650) != (0, 0, 0)


def time_start(screen, command, *stages):
    """Seconds from the start until each of the stages holds."""
    screen.when(lambda: not painted(screen) and not table_painted(screen))
    began_s = time.monotonic()
    with started(command):
        return [screen.when(lambda stage=stage: stage(screen)) - began_s for stage in stages]


def one_round(screen, programs):
    times_s = {"bare": time_start(screen, BARE, painted)[0]}
    for name, program in programs.items():
        lobby_s, listed_s = time_start(screen, [*program, *LOBBY], painted, listed)
        times_s |= {(name, "the lobby"): lobby_s, (name, "listing"): listed_s - lobby_s}
        for table, words in TABLES.items():
            (times_s[name, table],) = time_start(screen, [*program, *words], table_painted)
    return times_s


def report_program(name, runs):
    bare_s = median(runs["bare"])
    for window, most in {"the lobby": LOBBY_TIMES, **dict.fromkeys(TABLES, TABLE_TIMES)}.items():
        took_s = median(runs[name, window])
        figure = (
            f"{took_s / bare_s:.2f}x a bare window ({took_s * 1e3:.0f} and {bare_s * 1e3:.0f} ms)"
        )
        report(f"{name}: start to {window}", figure, f"{most}x", took_s <= most * bare_s)
    listing_ms = [took_s * 1e3 for took_s in runs[name, "listing"]]
    figure = f"p95 {p95(listing_ms):.0f} ms, median {median(listing_ms):.0f} ms"
    met = p95(listing_ms) <= LISTING_MS
    report(f"{name}: from the lobby to a listed session", figure, f"p95 {LISTING_MS} ms", met)


def main(rounds=RUNS):
    programs = {"Installed": QTGAMES}
    if (bundle := DIST / "qtgames" / "qtgames").exists():
        programs["Packaged"] = [bundle]
    else:
        report("Packaged", "not measured, since `make app` has not been run", met=False)
    runs = defaultdict(list)
    with isolated() as stack:
        screen = Screen(stack)
        members(stack, 1)
        one_round(screen, programs)  # This warms the caches.
        for _ in range(rounds):
            for measure, took_s in one_round(screen, programs).items():
                runs[measure].append(took_s)
    for name in programs:
        report_program(name, runs)
    for package in sorted([*DIST.glob("*.deb"), *DIST.glob("*.tar.gz")]):
        size_mb = package.stat().st_size / 1e6
        report(package.name, f"{size_mb:.0f} MB", f"{PACKAGE_MB} MB", size_mb <= PACKAGE_MB)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
