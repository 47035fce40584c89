"""File > History with 5,000 games: the time to open it, and the longest gap in the event loop.

Each figure is from a new process, and so includes the imports. The baseline reads every file into
a list that sizes itself to its contents, 25 files at a time.
"""

import asyncio
import json
import os
import subprocess
import sys
import time
from itertools import pairwise
from random import Random

from tests.benchmarks.harness import isolated, report

GAMES = 5_000
FRIENDS = "Bob", "Zoë", "Grandma", "Computer", "Priya"
OPEN_S, STALL_S = 0.5, 0.1


def make_history(games=GAMES):
    """Two in five are whole games of Scrabble between bots, and one in five has two files.

    They are repeats of 25 games, which cost as much to read as any others.
    """
    from qtgames.games.scrabble.bot.player import ScrabbleBot
    from tests.client.past import DRAW, FIRST_WINS, SECOND_WINS, duel, keep, player
    from tests.games.scrabble.playing import Scrabble

    rng, played = Random(0), []
    five = "h8 a1 h9 a3 h10 a5 c3 a7 d4 c9 k2 m4 h11 o1 h12"
    for seed, friend in enumerate(FRIENDS):
        for level in ("easy", "medium"):
            game = Scrabble(player("Alice"), player(friend), seed=seed)
            bot = ScrabbleBot(level, rng)
            while (seat := game.state.turn) is not None:
                key = game.state.players[seat].key
                game.move(game.mover, bot.choose(game.state, key, game.racks[seat]))
            played.append(game)
        played += [duel(five, *rng.sample(["Alice", friend], 2), gomoku=True)]
        played += [
            duel(moves, "Alice", friend) for moves in (FIRST_WINS, (DRAW, SECOND_WINS)[seed % 2])
        ]
    for number in range(games):
        game = rng.choice(played)
        here = [p.name for p in game.state.players if not p.bot] if number % 5 == 0 else ["Alice"]
        at_s = int(time.time()) - 60 - number * 7_000
        keep(game, *here, instance=f"{rng.getrandbits(64):016x}", at_s=at_s)


async def baseline(window, seen):
    from PySide6.QtWidgets import QTreeWidgetItem

    from qtgames.games.catalogue import load_game
    from qtgames.storage import history
    from qtgames.ui.toolkit.widgets import Rows

    rows = Rows("", columns=3, wide=2)
    window.setCentralWidget(rows)
    for count, (_path, saved) in enumerate(history.entries(), 1):
        status = load_game(saved.copy.game).summary(saved.copy.state).status
        QTreeWidgetItem(rows, [saved.copy.game, saved.copy.name, status])
        if count % 25 == 0:
            await asyncio.sleep(0.001)
            seen("rows", rows)
    seen("all", rows)


async def product(window, seen):
    from qtgames.ui.menus.history.dialog import HistoryDialog

    dialog = HistoryDialog(window, "Alice")
    dialog.read()
    dialog.open()
    while not dialog.opponents.items:
        await asyncio.sleep(0.005)
        if dialog.games.items:
            seen("rows", dialog)
    seen("all", dialog)
    assert len(dialog.games.items) == GAMES
    await dialog.jobs.aclose()


def measure(way):
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QMainWindow

    import qtgames.ui.desktop  # noqa: F401 (what a lobby has loaded already)
    from qtgames.games.catalogue import all_games
    from qtgames.ui.startup.application import start_qt
    from qtgames.ui.startup.event_loop import new_loop
    from qtgames.ui.startup.garbage_collection import collecting_on_this_thread
    from qtgames.ui.toolkit.theme import theme

    app, ticks, figures = start_qt(), [], {}
    theme().set_mode("light")
    all_games()
    window = QMainWindow()
    window.show()
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))

    def seen(what, widget):
        if what not in figures:
            widget.repaint()
            figures[what] = time.perf_counter() - ticks[0]

    async def run():
        await asyncio.sleep(0.2)
        ticks.append(time.perf_counter())
        timer.start()
        processor_s = time.process_time()
        await {"baseline": baseline, "product": product}[way](window, seen)
        await asyncio.sleep(0.05)
        figures["processor"] = time.process_time() - processor_s
        figures["stall"] = max(b - a for a, b in pairwise(ticks))

    with collecting_on_this_thread(), new_loop(app) as loop:
        loop.run_until_complete(run())
    print(json.dumps(figures))


def main():
    with isolated():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        make_history()
        for name, way in (
            ("Baseline", "baseline"),
            ("No index", "product"),
            ("Indexed", "product"),
        ):
            command = [sys.executable, "-m", "tests.benchmarks.history", way]
            found = json.loads(subprocess.check_output(command, timeout=600))
            for what, key, most_s in (
                ("first rows", "rows", OPEN_S),
                ("longest stall", "stall", STALL_S),
            ):
                target = (
                    (f"{most_s * 1000:.0f} ms", found[key] < most_s) if way == "product" else ()
                )
                report(f"{name}, {what}", f"{found[key] * 1000:.0f} ms", *target)
            report(
                f"{name}, all read",
                f"{found['all']:.2f} s ({found['processor']:.2f} s of processor)",
            )


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
