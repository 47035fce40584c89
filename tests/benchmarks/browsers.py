"""The page's size, a tap's way to a window, and what thirty busy browsers cost their computer.

    python -m tests.benchmarks.browsers [size] [tap] [invited] [lobby]

The tap is a real one, in Chromium. The thirty are the stand-ins of ``browser_players``, in this
process. The baseline for both is a bare aiohttp server, with a page of three lines.
"""

import asyncio
import json
import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from random import Random
from statistics import median

import aiohttp
from playwright.async_api import async_playwright

from qtgames.storage.files import home
from qtgames.web.page_files import page_files
from tests.benchmarks.browser_players import KEYS_A_SECOND, PLAY
from tests.benchmarks.harness import isolated, p95, report, started
from tests.benchmarks.screen import Screen
from tests.benchmarks.server_load import cpu_s, megabytes
from tests.hosting.server.serving import Served
from tests.waiting import until
from tests.web.browser.phones import Phones, square
from tests.web.chromium import launch_options
from tests.web.pages import Page

TAPS = 100
PAUSE_S = 0.25
TABLES = [("mazewar", 8)] * 2 + [("scrabble", 4)] * 3 + [("scrabble", 2)]
WARM_UP_S, BUSY_S, BARE_S = 5, 30, 10


class Host:
    """One of ``browser_hosts``."""

    def __init__(self, stack, *words):
        command = [sys.executable, "-m", "tests.benchmarks.browser_hosts", *words]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = stack.enter_context(started(command, **pipes))

    def tell(self):
        print(file=self.process.stdin, flush=True)

    def hear(self):
        return json.loads(self.process.stdout.readline())


async def size(stack):
    """Every file, though a browser fetches only the board that it plays on."""
    origin = Host(stack, "tables", "take4").hear()[0].partition("/#")[0]
    sent = 0
    async with aiohttp.ClientSession(auto_decompress=False) as http:
        for path in page_files():
            async with http.get(origin + path, raise_for_status=True) as response:
                headers = sum(len(name + value) + 4 for name, value in response.raw_headers)
                sent += headers + len(await response.read())
    plain = sum(len(file.plain) for file in page_files().values())
    figure = f"{sent / 1e3:.0f} kB in {len(page_files())} files, {sent / plain:.2f}x their text"
    report("The whole page as sent", figure, "under 150 kB", sent < 150e3)


async def touch(devtools, x, y):
    """The time at which Chromium was told that the finger had lifted, and the telling."""
    dispatch, points = "Input.dispatchTouchEvent", [{"x": x, "y": y}]
    await asyncio.sleep(PAUSE_S)
    await devtools.send(dispatch, {"type": "touchStart", "touchPoints": points})
    await asyncio.sleep(0.05)
    return time.monotonic(), devtools.send(dispatch, {"type": "touchEnd", "touchPoints": []})


async def taps_to_window(page, screen):
    def counter():
        area = ((x, y) for x in range(150, 500, 3) for y in range(150, 500, 3))
        return [point for point in area if screen.red_at(*point)]

    await square(page, "d4").tap()
    await until(counter)
    await asyncio.sleep(1)
    points = counter()
    middle = [round(sum(axis) / len(points)) for axis in zip(*points, strict=True)]
    box, devtools = (
        await square(page, "d4").bounding_box(),
        await page.context.new_cdp_session(page),
    )
    times_ms = []
    for _ in range(TAPS):
        was = screen.red_at(*middle)
        lifted_s, lifting = await touch(devtools, box["x"] + 20, box["y"] + 20)
        painting = asyncio.to_thread(screen.when, lambda was=was: screen.red_at(*middle) != was)
        times_ms.append(((await asyncio.gather(lifting, painting))[1] - lifted_s) * 1e3)
    return times_ms


async def taps_to_socket(page):
    devtools, times_ms = await page.context.new_cdp_session(page), []
    await page.wait_for_function("socket.readyState === WebSocket.OPEN")
    for _ in range(TAPS // 4):
        lifted_s, lifting = await touch(devtools, 100, 100)
        await lifting
        heard = await page.wait_for_function(
            "(since) => window.heard > since && heard", arg=lifted_s
        )
        times_ms.append((await heard.json_value() - lifted_s) * 1e3)
    return times_ms


async def tap(stack):
    screen, window = Screen(stack), Host(stack, "window")
    screen.place("Bench .* Alice", 0, 0)
    await asyncio.sleep(2)  # For whatever a table loads once it is open.
    window.tell()
    loaded = window.hear()
    report("Loaded before anyone is invited", ", ".join(loaded) or "nothing", "nothing", not loaded)
    async with async_playwright() as playwright:
        phones = Phones(await playwright.chromium.launch(**launch_options()))
        times_ms = await taps_to_window(await phones.join(window.hear(), "Bob"), screen)
        bare_ms = median(await taps_to_socket(await phones.open(Host(stack, "bare").hear())))
    middle = median(times_ms)
    figure = f"p95 {p95(times_ms):.1f} ms; median {middle:.1f} ms, "
    figure += f"{middle / bare_ms:.1f}x a bare page's tap reaching a socket ({bare_ms:.1f} ms)"
    report("Tap to painted in a window", figure, "p95 30 ms", p95(times_ms) <= 30)


async def share_of_a_core(pid, seconds):
    before_s, began_s = cpu_s(pid), time.monotonic()
    await asyncio.sleep(seconds)
    return (cpu_s(pid) - before_s) / (time.monotonic() - began_s)


async def bare_share(stack, sockets, frames_a_second):
    host = Host(stack, "bare")
    origin, gap_s = host.hear(), sockets / frames_a_second

    async def keep_asking(http, due_s):
        async with http.ws_connect(f"{origin}/socket") as socket:
            while True:
                await asyncio.sleep((due_s := due_s + gap_s) - time.monotonic())
                await socket.send_str("x")
                await socket.receive()

    async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as group:
        starts_s = (time.monotonic() + gap_s * n / sockets for n in range(sockets))
        asking = [group.create_task(keep_asking(http, start_s)) for start_s in starts_s]
        share = await share_of_a_core(host.process.pid, BARE_S)
        for task in asking:
            task.cancel()
    return share


async def measure(pid, pages):
    await until(lambda: all("board.maze" in p.parts or p.parts["board.rack"] for p in pages))
    tally = Counter()
    async with asyncio.TaskGroup() as group:
        playing = [
            group.create_task(PLAY[page.parts["table"]["game"]](page, Random(seed), tally))
            for seed, page in enumerate(pages)
        ]
        await asyncio.sleep(WARM_UP_S)
        tally.clear()
        for page in pages:
            page.received.clear()
        share = await share_of_a_core(pid, BUSY_S)
        frames, done = sum(len(page.received) for page in pages), tally.copy()
        for task in playing:
            task.cancel()
    return share, frames, done, megabytes(pid)


async def report_load(stack, where, share, frames, done, size_mb):
    count = sum(seats for _game, seats in TABLES)
    bare = await bare_share(stack, count, frames / BUSY_S)
    due = KEYS_A_SECOND * BUSY_S * sum(seats for game, seats in TABLES if game == "mazewar")
    counts = ", ".join(f"{done[what]:,} {what}" for what in ("keys", "tiles", "plays"))
    print(f"In {BUSY_S} s: {counts}, {frames:,} frames; {size_mb:.0f} MB")
    kept_up = done["keys"] >= 0.9 * due  # A lighter load would flatter the figure.
    figure = f"{share:.0%} of a core, {share / bare:.1f}x a bare echo of as many frames"
    figure += "" if kept_up else f", but only {done['keys'] / due:.0%} of the keys were taken"
    report(f"{count} browsers {where}", figure, "under 50%", kept_up and share < 0.5)


async def invited(stack):
    async with AsyncExitStack() as own:
        host, pages = Host(own, "tables", *(game for game, _seats in TABLES)), []
        for link, (_game, seats) in zip(host.hear(), TABLES, strict=True):
            for _ in range(seats):
                pages.append(await own.enter_async_context(Page(link)))
                await pages[-1].join(f"Guest {len(pages)}")
        host.tell()
        load = await measure(host.process.pid, pages)
    await report_load(stack, "at invited tables", *load)


async def lobby(stack):
    async with AsyncExitStack() as own:
        served = await own.enter_async_context(Served(home(), "--no-announce", "--web-port", "0"))
        link, pages = re.search(r"http://\S+", served.printed)[0], []
        for number, (game, seats) in enumerate(TABLES):
            table = [await own.enter_async_context(Page(link)) for _ in range(seats)]
            for page in table:
                pages.append(await page.join(f"Guest {len(pages)}"))
            await table[0].ask("create", name=f"Table {number}", game=game, values={})
            for page in table[1:]:
                await page.ask("join", instance=table[0].parts["table"]["instance"])
            if game != "mazewar":
                await table[0].ask("command", command="start")
        load = await measure(served.process.pid, pages)
    await report_load(stack, "through a server's page", *load)


PARTS = {part.__name__: part for part in (size, tap, invited, lobby)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        with isolated() as stack:
            asyncio.run(PARTS[name](stack))
