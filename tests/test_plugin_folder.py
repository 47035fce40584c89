"""Plug-ins in the home folder: they load, and a broken one is named while the rest work."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.plugin_folder import EXAMPLES, broken_wheel, example_wheel, wheel
from tests.test_plugins import installed_examples
from tests.waiting import PATIENCE_S

CHECK = """
import json, sys
from qtgames.client.plugin_check import plugin_problems
from qtgames.games.catalogue import BUILT_IN, all_games
problems = plugin_problems()
print(json.dumps([[e.title for g, e in all_games().items() if g not in BUILT_IN], problems]))
"""

AGAINST_THE_BOT = """
import asyncio, qtgames

async def main():
    async with qtgames.connect("local", name="Alice") as lobby:
        session = await lobby.create("Friday", game="connect4")
        await session.add_bot()
        await session.play("g1")
        async for view in session.views():
            if view.turn == "Alice":
                return print(*view.board)

asyncio.run(main())
"""

WINDOW = """
from PySide6.QtCore import Qt
from qtgames.plugin import Square
from tests.ui.conftest import loop, people

def test_window(people):
    alice = people.start("Alice", "local")
    assert "No module named 'absent' (bad.py, line 1)" in alice.answer("OK")
    alice.quit()
    from qtgames.common import loading
    loading._problems.clear()
    alice, bob = people.seated("connect4", "Alice", "Bob")
    board = alice.table.board
    geometry = board.layout_now()
    assert (geometry.size, geometry.rows) == (7, 6)
    assert board.rect().contains(geometry.frame.toRect())
    assert geometry.square_at(geometry.rect(Square(0, 6)).center()) is None
    assert board.ghost_square(alice.view, Square(6, 0)) == Square(6, 5)

    alice.click_square("g1")
    people.until(lambda: bob.view.turn == "Bob")
    for key in [Qt.Key.Key_Right, Qt.Key.Key_Down] * 7:
        people.qtbot.keyClick(bob.table.board, key)
    assert bob.table.board.accessibleDescription() == "g6, red"
    people.qtbot.keyClick(bob.table.board, Qt.Key.Key_Return)
    people.until(lambda: list(alice.view.board[4:]) == ["......O", "......X"])
    spot = geometry.rect(Square(6, 5)).center().toPoint()
    people.until(lambda: board.grab().toImage().pixelColor(spot).name() == "#d8402f")
"""


def run(source):
    command = [sys.executable, "-c", source]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S, check=True)


def breaking(module, old, new):
    return lambda place, text: text.replace(old, new) if place.endswith(module) else text


@pytest.mark.parametrize("way", ["wheel", "pip"])
def test_a_game_in_the_folder_is_played_against_its_bot_in_the_worker(home, way):
    if way == "wheel":
        example_wheel(home, "connect4")
    else:
        shutil.copytree(installed_examples(), home / "plugins")
    done = run(AGAINST_THE_BOT)
    rows = done.stdout.split()
    assert (done.stderr, len(rows), rows[5][6], done.stdout.count("O")) == ("", 6, "X", 1)


REVIEWED = """
import asyncio, qtgames
from qtgames.cli import main

async def play():
    async with qtgames.connect("local", name="Ann") as here:
        async with qtgames.connect("local", name="Bob") as there:
            ann, bob = await here.create("Friday", game="connect4"), await there.join("Friday")
            for session, move in zip([ann, bob] * 4, "a1 b1 a1 b1 a1 g1 a1".split()):
                await session.play(move)
            await ann.save(PATH)

asyncio.run(play())
main(["review", PATH, "--json"])
"""


def test_a_game_gets_a_review_from_one_method_of_its_bot(home, tmp_path):
    example_wheel(home, "connect4")
    moves = json.loads(run(f"PATH = {str(tmp_path / 'a.qtgame')!r}{REVIEWED}").stdout)["moves"]
    errors = [(m["number"], m["player"], m["best"]) for m in moves if m["verdict"] != "best"]
    assert (len(moves), errors) == (7, [(6, "Bob", "a3")])


def test_each_broken_plugin_is_named_with_its_cause_and_the_rest_load(home):
    example_wheel(home, "connect4", edit=breaking("bot.py", "DuelBot,", "Nothing,"))
    example_wheel(home, "chomp", edit=breaking("rules.py", "Chomp()", "Chomp"))
    broken_wheel(home, "raise SystemExit('needs a licence')")
    wheel(home, "pigeon", {}, {"qtgames.transports": {"pigeon": "pigeon:transport"}})
    wheel(home, "fast", {"fast.so": ""}, {})
    (home / "plugins" / "cut.whl").write_bytes(b"PK\3\4")
    (home / "plugins" / "._cut.whl").write_bytes(b"")
    (home / "plugins" / "source.tar.gz").write_bytes(b"")
    (home / "plugins" / "torn-1.dist-info").mkdir()
    (home / "plugins" / "torn-1.dist-info" / "entry_points.txt").write_text("[qtgames.games]\ntorn")
    done = run(CHECK)
    titles, problems = json.loads(done.stdout)
    causes = {
        "qtgames_connect4.bot": "cannot import name 'Nothing'",
        "qtgames_chomp.rules": "not an instance of Game",
        "bad:ENTRY": "needs a licence (bad.py, line 1)",
        "pigeon:transport": "No module named 'pigeon'",
        "fast-1.0": "compiled code",
        "cut.whl": "cannot be read as a wheel",
        "source.tar.gz": "not a wheel",
        "torn-1": "entry points are damaged",
    }
    assert (titles, len(problems)) == (["Connect Four"], len(causes))
    for name, cause in causes.items():
        assert any(name in one and cause in one for one in problems), name
    assert done.stderr.splitlines() == problems


def test_the_higher_of_two_versions_is_used_and_nothing_of_ours_is_replaced(home):
    example_wheel(home, "chomp", "1.9")
    example_wheel(home, "chomp", "1.10", breaking("__init__.py", '"Chomp"', '"Newer"'))
    (home / "plugins" / "msgspec.py").write_text("raise SystemExit")
    assert json.loads(run(CHECK).stdout) == [["Newer"], []]


def test_a_window_reports_a_broken_plugin_and_plays_a_board_that_is_not_square(home, tmp_path):
    example_wheel(home, "connect4")
    broken_wheel(home)
    (tmp_path / "test_window.py").write_text(WINDOW)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:asyncio", "test_window.py"]
    environment = {**os.environ, "PYTHONPATH": str(EXAMPLES.parent.parent)}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)


def test_the_manual_shows_the_example_as_it_is():
    rules = (EXAMPLES / "connect4" / "qtgames_connect4" / "rules.py").read_text()
    assert rules in (EXAMPLES.parent / "extending.md").read_text(encoding="utf-8")
