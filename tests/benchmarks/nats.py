"""What play through NATS costs the players and the broker, and how soon it survives a node.

    python -m tests.benchmarks.nats

A move and a bare request take the same path, to another process and back, and take turns. Messages
and bytes are the broker's own counts, which leave out subjects, pings and the protocol's framing.
"""

import asyncio
import signal
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

import nats
import psutil

import qtgames
from tests.benchmarks.harness import isolated, p95, report, started
from tests.contract.club import Club, advance
from tests.transports.nats.brokers import NatsServer, cluster
from tests.transports.nats.players import insist, seated
from tests.waiting import in_step, until

ROUND_TRIPS = 200
PAUSE_S = 0.02
MOVES = 40
"""Gomoku filled row by row has no line of five this early."""
IDLE_SESSIONS = 50
SHARED_ROOM_SESSIONS = 10
SETTLE_S = 1.5
IDLE_S = 6
LOSSES = (("is killed", signal.SIGKILL, 4), ("falls silent", signal.SIGSTOP, 2))
COUNTERS = ("in_msgs", "out_msgs", "in_bytes", "out_bytes")


async def far_end(address):
    """The referee of a secure session, which also answers bare requests."""

    async def echo(message):
        await message.respond(message.data)

    async with await nats.connect(address) as client, AsyncExitStack() as stack:
        await client.subscribe("echo", cb=echo)
        await client.flush()
        await Club(address, stack).create("Alice", password="tea")
        print(flush=True)
        await asyncio.to_thread(sys.stdin.read)


async def timed_ms(work):
    await asyncio.sleep(PAUSE_S)
    began_s = time.monotonic()
    await work
    return (time.monotonic() - began_s) * 1e3


async def latency(stack, server):
    command = [sys.executable, "-m", "tests.benchmarks.nats", server.address]
    far = stack.enter_context(started(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
    await asyncio.to_thread(far.stdout.readline)
    bob = await Club(server.address, stack).join("Bob", password="tea")
    client = await stack.enter_async_context(await nats.connect(server.address))
    moves, requests = [], []
    for number in range(ROUND_TRIPS):
        moves.append(await timed_ms(bob.play("unmark d4" if number % 2 else "mark d4")))
        requests.append(await timed_ms(client.request("echo", bytes(100), timeout=10)))
    figure = f"median {median(moves):.2f} ms, {median(moves) / median(requests):.1f}x a bare NATS"
    figure += f" request of {median(requests):.2f} ms; p95 {p95(moves):.2f} ms"
    report("A Take 4 move through NATS, to the referee and back", figure)


async def counted(server, work):
    """By how much each of the broker's counters rose, and in how many seconds."""
    before, began_s = server.figures(), time.monotonic()
    await work
    after, took_s = server.figures(), time.monotonic() - began_s
    return [after[name] - before[name] for name in COUNTERS], took_s


async def idle_rates(server, seconds):
    counts, took_s = await counted(server, asyncio.sleep(seconds))
    return [count / took_s for count in counts]


def traffic(counts, among=1):
    return "{:.1f} messages in, {:.1f} out; {:.0f} bytes in, {:.0f} out".format(
        *(count / among for count in counts)
    )


async def per_move(stack, server):
    players = await seated(stack, server.address, server.address, "gomoku")
    await asyncio.sleep(SETTLE_S)
    counts, took_s = await counted(server, advance(*players, moves=MOVES))
    idle = await idle_rates(server, 3)
    beyond = [count - rate * took_s for count, rate in zip(counts, idle, strict=True)]
    report("Broker traffic for a Gomoku move, beyond idling", traffic(beyond, MOVES))


async def idle_tables(stack, addresses):
    async def table(number, address):
        alice, bob = [
            await stack.enter_async_context(qtgames.connect(address, name=name))
            for name in ("Alice", "Bob")
        ]
        host = await alice.create(f"Table {number}", game="gomoku")
        await bob.join(f"Table {number}")
        await until(lambda: host.view.turn)

    await asyncio.gather(*(table(*item) for item in enumerate(addresses)))
    await asyncio.sleep(SETTLE_S)


async def idle_in_rooms_of_their_own(stack, server):
    broker = psutil.Process(server.process.pid)
    empty = broker.memory_info().rss
    await idle_tables(stack, [f"{server.address}/{number}" for number in range(IDLE_SESSIONS)])
    before_s = sum(broker.cpu_times()[:2])
    rates = await idle_rates(server, IDLE_S)
    share = (sum(broker.cpu_times()[:2]) - before_s) / IDLE_S
    each_kib = (broker.memory_info().rss - empty) / (2 * IDLE_SESSIONS) / 1024
    report("Broker traffic each second for an idle session of two", traffic(rates, IDLE_SESSIONS))
    figure = f"{share:.1%} of a core, and {each_kib:.0f} KiB for each"
    report(f"Broker's cost of {2 * IDLE_SESSIONS} idle players", figure)


async def idle_in_one_room(stack, server):
    await idle_tables(stack, [server.address] * SHARED_ROOM_SESSIONS)
    figure = traffic(await idle_rates(server, IDLE_S / 2), SHARED_ROOM_SESSIONS)
    report(f"The same traffic with {SHARED_ROOM_SESSIONS} sessions in one room", figure)


async def resumed_after_s(node, how):
    """From the loss until a move by each player shows to both. The first is made at once."""
    async with AsyncExitStack() as stack:
        nodes = stack.enter_context(cluster())
        alice, bob = await seated(stack, nodes[0].address, nodes[1].address, "gomoku")
        await insist(alice, "a1")
        await insist(bob, "a2")
        await asyncio.sleep(SETTLE_S)
        lost_s = time.monotonic()
        nodes[node].process.send_signal(how)
        await insist(alice, "b1")
        await insist(bob, "b2")
        await in_step(alice, bob)
        took_s = time.monotonic() - lost_s
        for player in (alice, bob):
            assert [row[:3] for row in player.view.board[:2]] == ["XX.", "OO."], "a move was lost"
        return took_s


async def measure():
    for part in (latency, per_move, idle_in_rooms_of_their_own, idle_in_one_room):
        async with AsyncExitStack() as stack:
            await part(stack, stack.enter_context(NatsServer()))
    for what, how, count in LOSSES:
        times_s = [await resumed_after_s(number % 2, how) for number in range(count)]
        figure = f"median {median(times_s):.2f} s, slowest {max(times_s):.2f} s, no move lost"
        report(f"Play resumes after a player's NATS node {what}", figure, "5 s", max(times_s) <= 5)


def main():
    with isolated():
        asyncio.run(measure())


if __name__ == "__main__":
    asyncio.run(far_end(sys.argv[1])) if sys.argv[1:] else main()
