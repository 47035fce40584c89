"""What the projector costs with sixteen busy boards at 1920x1080, against the server without it.

    python -m tests.benchmarks.projector [SECONDS]

The server and the projector share a process, as they do in the application. The players are in
another. Open and closed take turns, so that both meet the same games.
"""

import asyncio
import sys
import time

import psutil
from PySide6.QtWidgets import QWidget

from qtgames.hosting.live_games import live_games
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.ui.projector.window import Projector
from qtgames.ui.startup.application import start_qt
from qtgames.ui.startup.event_loop import new_loop
from qtgames.ui.startup.garbage_collection import collecting_on_this_thread
from qtgames.ui.toolkit.theme import theme
from tests.benchmarks.harness import isolated, p95, report, started
from tests.benchmarks.screen import Screen
from tests.waiting import until

BOARDS, TURNS = 16, 3
FRAME_S = 1 / 60


async def watched(seconds, screen):
    """This process's share of a core, the X server's, and this thread's work in each frame."""
    x_server, frames_s = psutil.Process(screen.pid), []
    began_s, own_s, x_s = time.monotonic(), time.process_time(), sum(x_server.cpu_times()[:2])
    while time.monotonic() < began_s + seconds:
        before_s = time.thread_time()
        await asyncio.sleep(FRAME_S)
        frames_s.append(time.thread_time() - before_s)
    passed_s = time.monotonic() - began_s
    x_share = (sum(x_server.cpu_times()[:2]) - x_s) / passed_s
    return (time.process_time() - own_s) / passed_s, x_share, frames_s


async def measure(stack, screen, seconds):
    async with Server(ServerConfig(bind="127.0.0.1", port=0, announce=False)) as server:
        tables = ["tests.benchmarks.busy_tables", str(server.own_address), str(BOARDS)]
        stack.enter_context(started([sys.executable, "-m", *tables]))
        await until(lambda: len(live_games(server)) == BOARDS, 120)
        projector, closed, opened = Projector(server), [], []
        for _turn in range(TURNS):
            closed.append(await watched(seconds, screen))
            projector.open(QWidget())
            await asyncio.sleep(2)
            opened.append(await watched(seconds, screen))
            assert len(projector.wall.tiles) == BOARDS
            projector.close()
    (base, _x, base_frames), (whole, x_share, frames) = map(summed, (closed, opened))
    figure = f"{whole:.1%} of a core with the server, {base:.1%} without the projector"
    report(f"Projector, {BOARDS} boards", f"{figure} ({whole / base:.1f}x)", "25%", whole < 0.25)
    report("The X server meanwhile", f"{x_share:.1%} of a core")
    figure = f"p95 {p95(frames) * 1000:.1f} ms, at most {max(frames) * 1000:.0f} ms"
    figure += f"; without it, p95 {p95(base_frames) * 1000:.1f} ms"
    report("Work in a 60th of a second", figure, "p95 16.7 ms", p95(frames) < FRAME_S)
    rate, base_rate = (len(some) / (TURNS * seconds) for some in (frames, base_frames))
    figure = f"{rate:.0f} a second; without it, {base_rate:.0f}"
    # A computer that is busy with something else would make the share of a core look small.
    report("Turns of a 60 Hz timer", figure, "45", rate >= 45)


def summed(turns):
    own, x_server, frames = zip(*turns, strict=True)
    return sum(own) / TURNS, sum(x_server) / TURNS, [one for some in frames for one in some]


def main(seconds=10):
    with isolated() as stack:
        screen = Screen(stack, 1920, 1080)
        app = start_qt()
        theme().set_mode("light")
        with collecting_on_this_thread(), asyncio.Runner(loop_factory=lambda: new_loop(app)) as run:
            run.run(measure(stack, screen, seconds))
        app.shutdown()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
