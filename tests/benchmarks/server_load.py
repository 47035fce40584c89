"""A server with storage on, under 2,000 clients in 1,000 sessions that each move once a second.

    python -m tests.benchmarks.server_load [--rival SERVER_COMMAND LOAD_COMMAND]

The server is a ``qtgames serve`` process, and the clients share this one. A move is timed from
its sending until both players have it. Processor time and memory are the server's alone, with
heartbeats, commits and the starting of each next game included. The server is then killed in
mid-play; everyone is back when each session has made a new move.

A rival's server prints a line with ``127.0.0.1:PORT``. Its load is run with the port, the number
of sessions and the seconds as further arguments. It prints one line when it begins to measure,
and at the end a JSON line with ``moves`` and ``p99_ms``.
"""

import argparse
import asyncio
import gc
import json
import re
import shlex
import subprocess
import time
from contextlib import contextmanager, suppress
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from qtgames.hosting.server.admission import room_for_connections
from qtgames.storage.files import home
from qtgames.transports.address import parse_address
from qtgames.transports.server.dialler import Dialler
from tests.benchmarks.harness import isolated, report
from tests.benchmarks.server_clients import Pair, Tally
from tests.hosting.server.serving import Served

ENTERING_AT_ONCE = 20
WARM_UP_S = 2
RETURN_S = 60


class Cost(NamedTuple):
    moves: int
    cpu_s: float
    p99_ms: float
    megabytes: float

    @property
    def per_cpu_s(self):
        return self.moves / self.cpu_s

    def __str__(self):
        return (
            f"{self.per_cpu_s:,.0f} moves a CPU-second, p99 {self.p99_ms:.1f} ms, "
            f"{self.megabytes:.0f} MB"
        )


def cpu_s(pid):
    return sum(psutil.Process(pid).cpu_times()[:2])


def megabytes(pid):
    return psutil.Process(pid).memory_info().rss / 1e6


async def seat(served, pairs, count, tally):
    dialler, turns = Dialler(parse_address(served.address), 30), asyncio.Semaphore(ENTERING_AT_ONCE)

    async def enter(pair):
        async with turns:
            await pair.enter(dialler)

    more = [Pair(number, tally) for number in range(len(pairs), count)]
    await asyncio.gather(*map(enter, more))
    for pair in more:
        pair.play()
    pairs += more
    await asyncio.sleep(WARM_UP_S)


async def measure(served, sessions, tally, seconds):
    tally.start_afresh()
    pid = served.process.pid
    before_s = cpu_s(pid)
    await asyncio.sleep(seconds)
    times_ms = [latency_s * 1000 for latency_s in tally.latencies_s]
    cost = Cost(
        len(times_ms), cpu_s(pid) - before_s, quantiles(times_ms, n=100)[98], megabytes(pid)
    )
    print(
        f"{sessions:,} sessions: {cost}; median {median(times_ms):.1f} ms; {cost.moves:,} moves, "
        f"{tally.missed} missed, {tally.refused} refused, {tally.dropped} links dropped"
    )
    return cost


async def restart(served, pairs, tally):
    served.kill()
    began_s = time.monotonic()
    await served.start()
    before = [pair.moves for pair in pairs]
    waiting = list(zip(pairs, before, strict=True))
    while waiting and time.monotonic() - began_s < RETURN_S:
        await asyncio.sleep(0.1)
        waiting = [(pair, moves) for pair, moves in waiting if pair.moves == moves]
    took_s = time.monotonic() - began_s
    report(
        "After kill -9",
        f"{2 * (len(pairs) - len(waiting)):,} of {2 * len(pairs):,} clients playing again in "
        f"{took_s:.1f} s, {tally.lost} with a move lost, {megabytes(served.process.pid):.0f} MB",
        "all in 30 s, none lost",
        not waiting and took_s <= 30 and not tally.lost,
    )


async def ours(folder, sessions, seconds):
    pairs, tally = [], Tally()
    async with Served(folder, "--no-announce") as served:
        await seat(served, pairs, sessions // 10, tally)
        few = await measure(served, len(pairs), tally, seconds)
        await seat(served, pairs, sessions, tally)
        many = await measure(served, len(pairs), tally, seconds)
        report("A move, p99", f"{many.p99_ms:.1f} ms", "under 25 ms", many.p99_ms < 25)
        report("Memory", f"{many.megabytes:.0f} MB", "under 200 MB", many.megabytes < 200)
        growth = few.per_cpu_s / many.per_cpu_s
        report("Cost of a move with ten times the sessions", f"{growth:.2f}x", "1x", growth <= 1)
        await restart(served, pairs, tally)
        await asyncio.gather(*(pair.leave() for pair in pairs))
    return many


@contextmanager
def running(command, *arguments):
    words = [*shlex.split(command), *map(str, arguments)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            with suppress(OSError):
                process.kill()


async def theirs(server_command, load_command, sessions, seconds):
    async def line(process):
        async with asyncio.timeout(RETURN_S + seconds):
            text = await asyncio.to_thread(process.stdout.readline)
        assert text, f"{process.args} ended early"
        return text

    with running(server_command) as server:
        while not (found := re.search(r"127\.0\.0\.1:(\d+)", await line(server))):
            pass
        with running(load_command, found[1], sessions, seconds) as load:
            await line(load)
            before_s = cpu_s(server.pid)
            result = json.loads(await line(load))
            spent_s = cpu_s(server.pid) - before_s
            return Cost(result["moves"], spent_s, result["p99_ms"], megabytes(server.pid))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sessions", type=int, default=1_000)
    parser.add_argument("--seconds", type=int, default=15)
    parser.add_argument("--rival", nargs=2, metavar=("SERVER_COMMAND", "LOAD_COMMAND"))
    arguments = parser.parse_args()
    gc.disable()  # A collection among the clients would be counted as the server's delay.
    room_for_connections(3 * arguments.sessions)
    print(f"load on this computer before the run: {psutil.getloadavg()[0]:.1f}")
    with isolated():
        cost = asyncio.run(ours(home(), arguments.sessions, arguments.seconds))
    if arguments.rival:
        rival = asyncio.run(theirs(*arguments.rival, arguments.sessions, arguments.seconds))
        print(f"the rival, {arguments.sessions:,} sessions: {rival}; {rival.moves:,} moves")
        ratio = cost.per_cpu_s / rival.per_cpu_s
        report("Moves a CPU-second", f"{ratio:.2f}x the rival's", "over 1x", ratio > 1)


if __name__ == "__main__":
    main()
