"""Every benchmark of speed and memory, or those named, each in a process of its own.

    make bench ARGS="startup latency"

They want a computer that is doing nothing else. The status is 1 if a target was missed. The bots'
matches take far longer and are run one by one; docs/performance.md has their commands.
"""

import argparse
import subprocess
import sys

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
    "history",
    "nats",
    "bundle_start",
)


def passes(name):
    print(f"\n== {name}", flush=True)
    command, met = [sys.executable, "-u", "-m", f"tests.benchmarks.{name}"], True
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            print(line, end="", flush=True)
            met &= MISSED not in line
    return met and process.returncode == 0


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    short = [name for name in names if not passes(name)]
    print(f"\nMissed or failed: {', '.join(short)}" if short else "\nEvery target was met.")
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
