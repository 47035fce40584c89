"""The real program as a Wayland client of Weston, which gets its clicks from a virtual X screen."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

import qtgames
from tests.packaging.bundle import virtual_screen
from tests.processes import ask_to_stop
from tests.waiting import until

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("weston", "Xvfb", "xdotool"))),
    reason="needs weston, Xvfb and xdotool",
)
# The kiosk shell gives a window the whole screen, so that the board is at a known place.
WESTON = "weston --backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config"


async def test_a_click_makes_a_move_under_wayland(home):
    def start(command, **variables):
        inherited = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
        environment = inherited | {"XDG_RUNTIME_DIR": folder, **variables}
        process = stack.enter_context(subprocess.Popen(command, env=environment))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        display = stack.enter_context(virtual_screen())
        folder = stack.enter_context(tempfile.TemporaryDirectory())  # A socket's path is short.
        start([*WESTON.split(), "--socket=wl", "--width=1280", "--height=800"], DISPLAY=display)
        await until(Path(folder, "wl").exists)
        async with qtgames.connect("p2p", name="Bob") as lobby:
            bob = await lobby.create("Friday", game="take4")
            command = [sys.executable, "-m", "qtgames", "--p2p", "Alice", "--join", "Friday"]
            alice = start(command, WAYLAND_DISPLAY="wl")
            await until(lambda: "Alice" in bob.view.members)
            async with asyncio.timeout(60):
                while "X" not in "".join(bob.view.board):  # Until the table is there to take it.
                    click = ["xdotool", "mousemove", "400", "300", "click", "1"]
                    await asyncio.to_thread(start(click, DISPLAY=display).wait)
                    await asyncio.sleep(0.5)
            ask_to_stop(alice)
            assert await asyncio.to_thread(alice.wait, 60) == 0
    assert not (home / "logs").exists()
