"""What a start loads before it paints. The times themselves are in tests/benchmarks/startup.py."""

import json
import subprocess
import sys

from PySide6.QtWidgets import QMessageBox

FIRST_PAINT = """
import json, os, sys
compiled = []
sys.addaudithook(lambda event, given: event == "compile" and compiled.append(str(given[1])))
from qtgames.cli import main
from qtgames.ui.quick_import import import_pyside
import_pyside()
from qtgames.ui.toolkit.window import Window

def painting(window, _event):
    import linecache, re, PySide6.QtWidgets
    print(json.dumps({
        "window": type(window).__name__,
        "modules": [*sys.modules],
        "widgets": [*vars(PySide6.QtWidgets)],
        "compiled": [name for name in compiled if name.startswith("shibokensupport")],
        "patterns": [len(one.pattern) for one in re._cache.values()],
        "sources": [*linecache.cache],
    }), flush=True)
    os._exit(0)

Window.paintEvent = painting
main(sys.argv[1:])
"""
ONLY_ON_DEMAND = ("aiohttp", "nats", "networkx", "segno", "spake2", "sqlite3", "truststore")
AFTER_THE_LOBBY = (
    *("asyncio", "cryptography", "filelock", "importlib.metadata", "miniaudio", "msgspec", "ssl"),
    *("qtgames.games.base", "qtgames.net", "qtgames.session", "qtgames.transports"),
    *("qtgames.hosting", "qtgames.ui.boards", "qtgames.ui.table"),
)


def first_paint(*words):
    command = [sys.executable, "-c", FIRST_PAINT, "--p2p", "Alice", *words]
    return json.loads(subprocess.check_output(command, timeout=60))


def test_the_lobby_is_painted_before_anything_heavy_is_loaded():
    seen = first_paint()
    assert seen["window"] == "LobbyWindow"
    assert not {*AFTER_THE_LOBBY, *ONLY_ON_DEMAND} & {*seen["modules"]}
    assert not {"QStyle", "QWizard", "QMessageBox"} & {*seen["widgets"]}
    assert not [path for path in seen["sources"] if "qtgames" in path]
    assert max(seen["patterns"]) < 5000, "shiboken's huge patterns were compiled"


def test_a_table_on_the_command_line_is_the_first_window_and_loads_only_its_own_game():
    seen = first_paint("--new", "Friday")
    assert seen["window"] == "TableWindow"
    others = [f"qtgames.games.{game}" for game in ("gomoku", "scrabble", "mazewar")]
    assert not {*ONLY_ON_DEMAND, *others, "qtgames.hosting", "noise"} & {*seen["modules"]}
    assert not {"QStyle", "QWizard"} & {*seen["widgets"]}


def test_the_lobby_is_shown_if_the_table_on_the_command_line_does_not_open(people):
    assert people.start("Bob", new="Friday").table
    alice = people.start("Alice", new="Friday")
    assert "Friday" in alice.dialog(QMessageBox).text()
    assert alice.lobby.isVisible()


def test_shibokens_modules_are_compiled_once_and_again_if_the_cache_is_damaged(home):
    assert first_paint()["compiled"]
    (cache,) = (home / "cache").iterdir()
    data = cache.read_bytes()
    cache.write_bytes(data[:5000] + bytes(100) + data[5100:])
    assert first_paint()["compiled"]
    assert not first_paint()["compiled"]


def test_pyside_still_explains_a_wrong_call_after_the_quick_import():
    program = (
        "from qtgames.ui.quick_import import import_pyside; import_pyside()\n"
        "from PySide6.QtCore import QPoint; QPoint(0, 0).setX('left')"
    )
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert "TypeError" in said
    assert "Supported signatures" in said
