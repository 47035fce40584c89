"""Installing what is committed, with pip, into an environment that has never seen the checkout."""

import subprocess
import sys

import pytest

import qtgames
from tests.packaging.scripts import ROOT

pytestmark = pytest.mark.timeout(900)

# A lobby that has been painted, and a bot that has found a word in its worker.
USE = """
import asyncio, qtgames
from qtgames.common.assets import RESOURCES
from qtgames.storage.settings import Settings
from qtgames.transports.address import transport_path
from qtgames.common.loading import load
from qtgames.ui.startup.application import start_qt
from qtgames.ui.lobby.window import LobbyWindow
from qtgames.ui.toolkit.theme import theme

async def play():
    async with qtgames.connect("local", name="Alice") as lobby:
        session = await lobby.create("Friday", game="scrabble")
        await session.add_bot("medium")
        await session.start()
        async for view in session.views():
            if any(view.scores.values()):
                return
            if view.turn == "Alice" and view.seq == session.view.seq:
                await session.play("pass")

asyncio.run(asyncio.wait_for(play(), 120))
load(transport_path("nats"))
app = start_qt()
theme().set_mode("dark")
assert not LobbyWindow("Alice", Settings()).grab().isNull()
files = (path for path in RESOURCES.rglob("*") if path.is_file() and path.suffix != ".pyc")
print(RESOURCES, *(path.relative_to(RESOURCES).as_posix() for path in files), sep="\\n")
"""


def said(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def programs(packages_wanted, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    said(sys.executable, "-m", "venv", folder, cwd=folder)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.mark.parametrize("way", ["git", "wheel"])
def test_an_installed_copy_works_with_all_its_resources(programs, tmp_path, way):
    pip, source = (programs / "python", "-m", "pip"), f"git+{ROOT.as_uri()}"
    said(*pip, "uninstall", "--yes", "qtgames", cwd=tmp_path)
    if way == "wheel":
        said(*pip, "wheel", "--no-deps", source, cwd=tmp_path)
        (source,) = tmp_path.glob("*.whl")
    said(*pip, "install", source, cwd=tmp_path)
    assert qtgames.__version__ in said(programs / "qtgames", "--version", cwd=tmp_path)
    assert "qtgames pbrain" in said(programs / "pbrain-qtgames", "--help", cwd=tmp_path)
    where, *found = said(programs / "python", "-c", USE, cwd=tmp_path).splitlines()
    assert "site-packages" in where
    committed = said("git", "ls-tree", "-r", "--name-only", "HEAD:resources", cwd=ROOT)
    assert sorted(found) == sorted(committed.splitlines())
