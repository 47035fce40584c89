"""A move through a third member, against the same move on a direct link.

    python -m tests.benchmarks.forwarded

Three processes play secure Gomoku: Ann referees, and Wes watches. Bob's moves are timed from
``play`` to its return, in rounds with and without his own link to Ann.
"""

import asyncio
import json
import sys
import time
from statistics import median
from subprocess import PIPE

import qtgames
from qtgames.net import wire
from tests.benchmarks.harness import isolated, p95, report, started

ROUNDS = 3
MOVES = 100
PASSWORD = "bench"


async def play(name, forwarded):
    """Each player keeps taking back a move, so that the game never ends."""
    connect = wire.connect

    async def firewalled(address, port):
        if port != ports["Wes"]:
            raise ConnectionRefusedError
        return await connect(address, port)

    ports = json.loads(sys.stdin.readline())
    if forwarded and name != "Wes":
        wire.connect = firewalled
    async with qtgames.connect("p2p", name=name) as lobby:
        if name == "Ann":
            session = await lobby.create("Bench", game="gomoku", password=PASSWORD)
        else:
            session = await lobby.join("Bench", password=PASSWORD, watch=name == "Wes")
        print(session._membership._channel._port, flush=True)
        ports.update(json.loads(await asyncio.to_thread(sys.stdin.readline)))
        times_s = []
        async for view in session.views():
            if view is not session.view or view.paused or view.me not in view.seats:
                continue
            if name == "Ann" and view.state.takeback is not None:
                await session.play("accept")
            elif name == "Ann" and view.turn == name and not view.state.placed:
                await session.play("a1")
            elif name == "Bob" and view.turn == name:
                await asyncio.sleep(0.04)
                began_s = time.perf_counter()
                await session.play("h8")
                times_s.append(time.perf_counter() - began_s)
                if len(times_s) == MOVES:
                    direct = session._membership._channel._mesh.direct
                    assert len(direct) == (1 if forwarded else 2)
                    print(json.dumps(times_s), flush=True)
                    return
                await session.play("takeback")


def one_round(forwarded):
    with isolated() as stack:
        ports, members = {"Wes": 0}, {}
        for name in "Ann", "Wes", "Bob":
            command = [sys.executable, "-m", __spec__.name, name, "forwarded" * forwarded]
            members[name] = stack.enter_context(
                started(command, stdin=PIPE, stdout=PIPE, text=True)
            )
            print(json.dumps(ports), file=members[name].stdin, flush=True)
            ports[name] = int(members[name].stdout.readline())
        for member in members.values():
            print(json.dumps(ports), file=member.stdin, flush=True)
        return json.loads(members["Bob"].stdout.readline())


def main():
    direct_s, forwarded_s = [], []
    for _ in range(ROUNDS):
        direct_s += one_round(False)
        forwarded_s += one_round(True)
    ratio = median(forwarded_s) / median(direct_s)
    figure = (
        f"median {median(forwarded_s) * 1000:.2f} ms, p95 {p95(forwarded_s) * 1000:.2f} ms; "
        f"{ratio:.2f}x a direct one ({median(direct_s) * 1000:.2f} ms)"
    )
    report("A move through another member", figure, "2x", ratio <= 2)


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(play(sys.argv[1], bool(sys.argv[2])))
    else:
        main()
