"""Mazewar's four targets.

    python -m tests.benchmarks.mazewar [frame] [memory] [p2p] [server]

- frame: both views repainted at 1280x800 after each event of a round of eight robots.
- memory: an hour of simulated time through a referee, the codec, a replica and a board.
- p2p, server: eight players, of whom two are real windows in processes of their own. This process
  referees and drives five robots. A key is timed from its press in one window to the end of the
  paint that shows it in the other, which also times the ticks.

Windows are offscreen, so the times leave out the window system and the display.
"""

import asyncio
import gc
import os
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

import psutil

import qtgames
from qtgames.client.view import view_of
from qtgames.games.mazewar.rules.game import GAME
from qtgames.games.mazewar.rules.state import MOVES, MazeOptions
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.session.actions import Move
from qtgames.session.codec import Decoder, encode
from qtgames.session.messages import Downward, Hello, Request, Status
from qtgames.session.referee import Referee
from qtgames.session.replica import Replica
from qtgames.session.state import new_session_state
from qtgames.ui.boards.mazewar import MazewarBoard
from qtgames.ui.startup.application import start_qt
from qtgames.ui.toolkit.theme import theme
from tests.benchmarks.harness import isolated, p95, report
from tests.benchmarks.mazewar_window import PRESSER
from tests.games.mazewar.drawn import NAMES, robot_round, view_for

ROUND_S = 15
KEYS_A_TICK = 3


def timed_ms(work):
    """By the wall, and by the processor, which other programs on the machine do not add to."""
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return (time.perf_counter() - wall) * 1000, (time.process_time() - processor) * 1000


def clock_at(now_s):
    return patch("time.monotonic", lambda: now_s)


def shown_board(app):
    board = MazewarBoard()
    board.resize(1280, 800)
    board.show()
    app.processEvents()
    return board


def frame(app):
    views = [view_for(state) for state in robot_round(["medium"] * 8, 1, round_seconds=ROUND_S)]
    for large in ("map", "first-person view"):
        board, times = shown_board(app), []
        blank = median(timed_ms(board.repaint)[0] for _ in range(50))
        board.first_person.setChecked(large != "map")
        for index, view in enumerate(views):
            # Animations run on the round's clock, so each frame holds what it would in play.
            with clock_at(index * ROUND_S / len(views)):
                board.show_view(view)
                times.append(timed_ms(board.repaint))
        board.close()
        times, processor = zip(*times, strict=True)
        report(
            f"A frame of both views, {large} large",
            f"median {median(times):.1f} ms, p95 {p95(times):.1f} ms; "
            f"p95 {p95(processor):.1f} ms of processor time; "
            f"{median(times) / blank:.0f} times a plain fill",
            "p95 4 ms",
            p95(times) < 4,
        )


def memory(app):
    rng, board, decode = Random(0), shown_board(app), Decoder(Downward, GAME)
    referee = Referee(
        GAME, new_session_state(GAME, "Maze", MazeOptions(), 0, rng), max_members=8, rng=rng
    )
    me, *others = NAMES
    replica = Replica(GAME, me, Hello(me, bytes(32), 0, 0))
    replica.receive(Status(linked=True), 0)
    referee.hear(me, replica.take_mail()[0], 0)
    for run, name in enumerate(others, start=1):
        referee.hear(name, Hello(name, bytes(32), run, 0), 0)
    referee.open(0)
    sizes = {}
    for tick in range(1, 5 * 3600 + 1):
        now_s = tick / 5
        referee.wake(now_s)
        for name in rng.sample(others, KEYS_A_TICK):
            move = Move(rng.choice(MOVES), referee.copy.stamp, referee.copy.seq)
            referee.hear(name, Request(tick, move), now_s)
        with clock_at(now_s):
            for mail in referee.take_mail():
                if me in mail.to:
                    replica.receive(decode(encode(mail.message)), now_s)
                    board.show_view(view_of(GAME, replica.copy, me, None))
            if tick % 10 == 0:
                board.repaint()
        if tick in (5 * 600, 5 * 3600):
            gc.collect()
            sizes[tick] = psutil.Process().memory_info().rss / 2**20
    board.close()
    early, late = sizes.values()
    report(
        f"Memory over {replica.copy.seq:,} events",
        f"{early:.1f} MiB at minute 10, {late:.1f} MiB at minute 60",
        "flat, within 2%",
        late < early * 1.02,
    )


async def window(stack, address, name):
    command = (sys.executable, "-m", "tests.benchmarks.mazewar_window", address, "Maze", name)
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    stack.push_async_callback(process.wait)
    stack.callback(lambda: process.returncode is None and process.kill())
    await asyncio.wait_for(anext(process.stdout), 60)
    return process


async def notes_of(process):
    process.terminate()
    notes = defaultdict(list)
    for line in (await asyncio.wait_for(process.stdout.read(), 30)).decode().splitlines():
        what, at_s = line.split()
        notes[what].append(float(at_s))
    return notes


async def live(transport, seconds):
    async with AsyncExitStack() as stack:
        address = transport
        if transport == "server":
            config = ServerConfig(bind="127.0.0.1", port=0, data=Path(os.environ["QTGAMES_HOME"]))
            address = str((await stack.enter_async_context(Server(config))).own_address)
        lobby = await stack.enter_async_context(qtgames.connect(address, name="Host"))
        await lobby.create("Maze", game="mazewar", options={"robots": 5})
        observer = await window(stack, address, "Observer")
        presser = await window(stack, address, PRESSER)
        await asyncio.sleep(seconds)
        pressed = (await notes_of(presser))["pressed"]
        seen = await notes_of(observer)
    # The first press was read as the sign of life, and the last may have been cut short.
    painted = seen["painted"][1:]
    assert len(pressed) - len(painted) in (0, 1), f"{len(pressed)} keys, {len(painted)} painted"
    delays = [(end - start) * 1000 for start, end in zip(pressed, painted, strict=False)]
    ticks = [at_s for at_s in seen["tick"] if pressed[0] <= at_s <= pressed[-1]]
    tick_ms = (ticks[-1] - ticks[0]) / (len(ticks) - 1) * 1000
    figure = f"median {median(delays):.1f} ms, p95 {p95(delays):.1f} ms over {len(delays)} keys"
    report(f"Key to painted in another process, {transport}", figure, "p95 16 ms", p95(delays) < 16)
    figure = f"{tick_ms:.2f} ms over {seconds} s"
    report(f"Mean tick, {transport}", figure, "198 to 202 ms", 198 <= tick_ms <= 202)


def main():
    with isolated():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        app = start_qt()
        theme().set_mode("dark")
        parts = {
            "frame": lambda: frame(app),
            "memory": lambda: memory(app),
            "p2p": lambda: asyncio.run(live("p2p", 60)),
            "server": lambda: asyncio.run(live("server", 60)),
        }
        for name in sys.argv[1:] or parts:
            parts[name]()


if __name__ == "__main__":
    main()
