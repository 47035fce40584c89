"""A game and a transport from other packages work in real processes, with no change to qtgames."""

import atexit
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from qtgames import plugin
from tests.waiting import PATIENCE_S

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"

SCRIPT = """
import asyncio, json, sys, qtgames

async def main(address, name, *moves):
    async with qtgames.connect(address, name=name) as lobby:
        if name == "Alice":
            session = await lobby.create("Friday", game="chomp", password="tea")
            print(flush=True)
        else:
            session = await lobby.join("Friday", password="tea")
        moves, refusals = list(moves), []
        async for view in session.views():
            while session.view.turn == name:
                try:
                    await session.play(moves.pop(0))
                except qtgames.IllegalMove as error:
                    refusals.append(str(error))
            if view.over:
                print(json.dumps([view.winner, refusals, "PySide6" in sys.modules]), flush=True)
                await asyncio.to_thread(sys.stdin.read)
                return

asyncio.run(main(*sys.argv[1:]))
"""

WINDOW = """
from qtgames.plugin import Square
from tests.ui.conftest import loop, people

def test_window(people):
    bob = people.start("Bob", join="Friday")
    assert type(bob.table.board).__name__ == "ChompBoard"

    def colour(square):
        board = bob.table.board
        return board.grab().toImage().pixelColor(
            board.layout_now().rect(square).center().toPoint()
        ).name()

    people.until(lambda: bob.view.turn == "Bob")
    people.until(lambda: colour(Square(0, 1)) == "#5b3420")
    assert colour(Square(1, 1)) == "#d9d4c7"
    bob.click_square("a2")
    people.until(lambda: bob.view.board[0] == "#....")
    bob.click_square("a1")
    people.until(lambda: "Alice wins" in bob.status)
"""


@cache
def installed_examples():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    sources = shutil.copytree(EXAMPLES, folder / "sources")  # Building leaves files behind.
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    install = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", folder / "site"]
    subprocess.run([*install, *sources.iterdir()], check=True)
    return folder / "site"


def with_examples():
    """The environment for a process that has them."""
    return {
        **os.environ,
        "PYTHONPATH": f"{installed_examples()}{os.pathsep}{EXAMPLES.parent.parent}",
    }


@contextmanager
def player(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", SCRIPT, *arguments]
    with subprocess.Popen(command, env=with_examples(), **pipes) as process:
        try:
            yield process.stdout
            process.stdin.close()
            assert process.wait(PATIENCE_S) == 0
        finally:
            process.kill()


@pytest.mark.parametrize("address", ["p2p", "folder://localhost{folder}"])
def test_the_example_game_is_played_peer_to_peer_and_on_the_example_transport(address):
    if address != "p2p" and sys.platform == "win32":
        pytest.skip("the example transport needs Unix sockets")
    with tempfile.TemporaryDirectory() as folder:  # Short, as the path of a socket must be.
        address = address.format(folder=folder)
        with player(address, "Alice", "b2", "b1") as alice:
            alice.readline()
            with player(address, "Bob", "c3", "a2", "a1") as bob:
                assert json.loads(alice.readline()) == ["Alice", [], False]
                assert json.loads(bob.readline()) == ["Alice", ["c3 has been eaten."], False]


RESIGNING = """
import asyncio, sys, qtgames

async def main():
    async with qtgames.connect("local", name="Alice") as here:
        async with qtgames.connect("local", name="Bob") as there:
            sessions = {"Alice": await here.create("Friday", game="chomp")}
            sessions["Bob"] = await there.join("Friday")
            await sessions[sys.argv[1]].play("resign")
            print(sessions[sys.argv[1]].view.winner)

asyncio.run(main())
"""


@pytest.mark.parametrize(("loser", "winner"), [("Alice", "Bob"), ("Bob", "Alice")])
def test_the_example_game_can_be_resigned_in_or_out_of_turn(loser, winner):
    command = [sys.executable, "-c", RESIGNING, loser]
    printed = subprocess.check_output(command, env=with_examples(), text=True, timeout=PATIENCE_S)
    assert printed.strip() == winner


def test_the_example_board_is_drawn_and_clicked_in_a_window(tmp_path, monkeypatch):
    (tmp_path / "test_window.py").write_text(WINDOW)
    monkeypatch.setenv("QTGAMES_PASSWORD", "tea")
    with player("p2p", "Alice", "b2", "b1") as alice:
        alice.readline()
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:asyncio", "test_window.py"]
        subprocess.run(command, cwd=tmp_path, env=with_examples(), check=True)
        assert json.loads(alice.readline())[0] == "Alice"


def test_the_example_game_is_under_100_lines_with_its_board():
    files = list((EXAMPLES / "chomp").rglob("*.py"))
    assert 0 < sum(len(path.read_text().splitlines()) for path in files) < 100


def test_the_examples_import_only_the_public_and_provisional_names():
    source = "".join(path.read_text() for path in EXAMPLES.rglob("*.py"))
    assert set(re.findall(r"(?:from|import) (qtgames\b\S*)", source)) == {
        "qtgames",
        "qtgames.plugin",
    }


def test_every_provisional_name_exists_and_is_in_the_manual():
    manual = (EXAMPLES.parent / "extending.md").read_text(encoding="utf-8")
    for name in (*plugin.__all__, "Board", "DuelBoard", "Geometry", "GridBoard"):
        assert getattr(plugin, name).__name__ == name
        assert f"`{name}`" in manual
    assert not hasattr(plugin, "Referee")
