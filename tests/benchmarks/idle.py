"""What a window costs at a table of eight: idle, and over 100,000 moves.

    python -m tests.benchmarks.idle [MOVES]

The window is the referee of a secure session, which is the dearest part to play. The seven others
move as fast as the limit on requests allows, so this takes up to a quarter of an hour.
"""

import os
import sys
import time

import psutil

from tests.benchmarks.harness import isolated, members, report, started
from tests.benchmarks.latency import open_window
from tests.benchmarks.screen import Screen
from tests.benchmarks.startup import BARE, painted

IDLE_S = 30
RATE = 48
STAGES = 10
MEGABYTE = 1e6


def main(moves=100_000):
    with isolated() as stack:
        os.environ["QTGAMES_PASSWORD"] = "bench"
        screen = Screen(stack)
        with started(BARE) as bare:
            screen.when(lambda: painted(screen))
            time.sleep(1)
            bare_mb = psutil.Process(bare.pid).memory_info().rss / MEGABYTE
        window = psutil.Process(open_window(stack, screen, "Alice", 0, "--new").pid)
        others = members(stack, 7, create=False)
        time.sleep(3)
        before_s = sum(window.cpu_times()[:2])
        time.sleep(IDLE_S)
        share = (sum(window.cpu_times()[:2]) - before_s) / IDLE_S * 100
        report("Idle at a table of 8", f"{share:.2f}% of a core", "under 1%", share < 1)
        idle_mb = window.memory_info().rss / MEGABYTE
        figure = f"{idle_mb / bare_mb:.2f}x a bare window ({idle_mb:.0f} and {bare_mb:.0f} MB)"
        report("Memory at that table", figure, "2.2x", idle_mb <= 2.2 * bare_mb)
        if not moves:
            return
        sizes_mb, made = [], 0
        for stage in range(1, STAGES + 1):
            # Two who pick one square at once make a single move, so count what was made.
            while (left := moves * stage // STAGES - made) > 0:
                for member in others:
                    member.order("churn", left // len(others) + 1, RATE)
                made = max(member.answer(600)["moves"] for member in others)
            sizes_mb.append(window.memory_info().rss / MEGABYTE)
        figure = f"{sizes_mb[0]:.1f} MB after the first tenth, {sizes_mb[-1]:.1f} MB at the end"
        report(f"Memory over {made:,} moves", figure, "flat", sizes_mb[-1] <= sizes_mb[0] * 1.02)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
