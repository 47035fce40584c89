"""How long a host's word list takes to compile, and to reach a guest.

    python -m tests.benchmarks.word_list

The list is the built-in English one, made up to 280,000 words with prefixes, alone and then with
a made-up definition for each. The guest is another process, with a home folder of its own, and the
time runs from the host's request until the guest can look a word up. The baseline is reading and
compiling the same file in this process.
"""

import asyncio
import os
import sys
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from subprocess import PIPE
from tempfile import TemporaryDirectory

import qtgames
from qtgames.client.word_lists import compile_list
from qtgames.games.scrabble.tile_sets import ENGLISH
from qtgames.games.scrabble.words.compiled_list import compile_words
from qtgames.games.scrabble.words.dictionary import dictionary
from qtgames.games.scrabble.words.word_list import read_list
from qtgames.hosting.server.server import Server, ServerConfig
from qtgames.storage.attachments import stored
from tests.benchmarks.harness import isolated, report, started

WORDS = 280_000
COMPILE_S, ARRIVE_S, STALL_MS = 10, 2, 100
TICK_S = 0.005


def write_list(path, *, defined):
    rng, words = Random(0), set(dictionary("en"))
    stems, everyday = (
        [word for word in sorted(words) if len(word) < 12],
        [*dictionary("en", "everyday")],
    )
    while len(words) < WORDS:
        words.add(rng.choice(["OUT", "OVER", "RE", "UN"]) + rng.choice(stems))
    with path.open("w") as file:
        for word in sorted(words)[:WORDS]:
            meaning = f"\tto {' '.join(rng.choices(everyday, k=3)).lower()} [v]" if defined else ""
            print(word + meaning, file=file)


async def watched(work):
    """Its result, its seconds, and the longest that the event loop was held up, in ms."""
    task, began_s, stall_s = asyncio.ensure_future(work), time.monotonic(), 0
    while not task.done():
        before_s = time.monotonic()
        await asyncio.sleep(TICK_S)
        stall_s = max(stall_s, time.monotonic() - before_s - TICK_S)
    return task.result(), time.monotonic() - began_s, stall_s * 1000


async def guest(address):
    async with qtgames.connect(address, name="Bob") as lobby:
        session = await lobby.join("Bench")
        print(flush=True)
        async for view in session.views():
            if view.options["word_list"]:
                found, _taken_s, stall_ms = await watched(session.knows("house"))
                assert found
                print(stall_ms, flush=True)
                return


async def send(word_list, way):
    async with AsyncExitStack() as stack:
        folder, address = Path(stack.enter_context(TemporaryDirectory())), "p2p"
        if way == "server":
            config = ServerConfig(bind="127.0.0.1", port=0, data=folder / "server", announce=False)
            address = str((await stack.enter_async_context(Server(config))).own_address)
        lobby = await stack.enter_async_context(qtgames.connect(address, name="Ann"))
        host = await lobby.create("Bench", game="scrabble")
        environment = os.environ | {"QTGAMES_HOME": str(folder / "guest")}
        command = [sys.executable, "-m", __spec__.name, address]
        bob = stack.enter_context(started(command, stdout=PIPE, env=environment))
        await asyncio.to_thread(bob.stdout.readline)
        began_s = time.monotonic()
        await host.configure(word_list.options)
        stall_ms = float(await asyncio.to_thread(bob.stdout.readline))
        taken_s = time.monotonic() - began_s
    figure = f"{taken_s:.2f} s, and the guest's loop stalls for at most {stall_ms:.0f} ms"
    report(f"  To a guest, by {way}", figure, f"{ARRIVE_S} s", taken_s <= ARRIVE_S)


async def main(path, *, defined):
    write_list(path, defined=defined)
    began_s = time.monotonic()
    compile_words(read_list(path, ENGLISH).entries, ENGLISH)
    baseline_s = time.monotonic() - began_s
    before_s = sum(os.times()[2:4])
    (word_list, _report), taken_s, stall_ms = await watched(compile_list(path, "en"))
    working_s = sum(os.times()[2:4]) - before_s
    size_mb = len(stored(word_list.digest)) / 1e6
    print(f"{word_list.words:,} words and {word_list.definitions:,} definitions, {size_mb:.1f} MB")
    figure = (
        f"{taken_s:.1f} s ({working_s:.1f} of processor), {taken_s / baseline_s:.2f}x the baseline"
    )
    report("  Compiling", figure, f"{COMPILE_S} s", taken_s <= COMPILE_S)
    report("  Longest stall", f"{stall_ms:.0f} ms", f"{STALL_MS} ms", stall_ms <= STALL_MS)
    for way in "p2p", "server":
        await send(word_list, way)


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(guest(sys.argv[1]))
    else:
        for with_definitions in False, True:
            with isolated():
                file = Path(os.environ["QTGAMES_HOME"], "words.txt")
                asyncio.run(main(file, defined=with_definitions))
