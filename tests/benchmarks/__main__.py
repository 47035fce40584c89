"""Every benchmark of speed and memory, or those named, each in a process of its own.

    make bench ARGS="startup latency"

They want a computer that is doing nothing else. A summary of every figure comes last, and the
status is 1 if a target was missed. The bots' matches take far longer and are run one by one;
docs/performance.md has their commands.
"""

import argparse
import subprocess
import sys
import time
from typing import NamedTuple

from tests.benchmarks.harness import MISSED

BENCHMARKS = (
    "startup",
    "latency",
    "recovery",
    "forwarded",
    "idle",
    "server_load",
    "scrabble_speed",
    "word_list",
    "review",
    "mazewar",
    "projector",
    "browsers",
    "history",
    "nats",
)


class Result(NamedTuple):
    lines: list[str]
    status: int
    took_s: float

    @property
    def met(self):
        return self.status == 0 and not any(MISSED in line for line in self.lines)


def run(name):
    print(f"\n== {name}", flush=True)
    command = [sys.executable, "-u", "-m", f"tests.benchmarks.{name}"]
    began_s, lines = time.monotonic(), []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            lines.append(line.rstrip())
    return Result(lines, process.returncode, time.monotonic() - began_s)


def summarise(results):
    print(f"\n== Summary, after {sum(one.took_s for one in results.values()) / 60:.0f} minutes")
    for name, result in results.items():
        print(f"\n{name}, {result.took_s:.0f} s" + (": FAILED" if result.status else ""))
        for line in result.lines:
            print(f"  {line}")


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    results = {name: run(name) for name in names}
    if len(results) > 1:
        summarise(results)
    short = [name for name, result in results.items() if not result.met]
    print(f"\nMissed or failed: {', '.join(short)}" if short else "\nEvery target was met.")
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
