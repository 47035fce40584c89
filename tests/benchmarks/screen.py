"""A virtual X screen whose pixels can be read and whose pointer can be pressed, from outside.

Nothing in the program under test is instrumented. This needs Xvfb and xdotool.
"""

import ctypes
import mmap
import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.harness import PATIENCE_S

WIDTH, HEIGHT = 2000, 800
_POLL_S = 0.0003


class Screen:
    """Sets DISPLAY for the processes started after it."""

    def __init__(self, stack, width=WIDTH, height=HEIGHT):
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        size = f"{width}x{height}x24"
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", size, "-fbdir", folder]
        server = stack.enter_context(
            subprocess.Popen(
                [*command, "-nolisten", "tcp", "-noreset", "-br", "-nocursor"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        )
        stack.callback(server.terminate)
        self.pid = server.pid
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        os.environ["QT_QPA_PLATFORM"] = "xcb"
        with (Path(folder) / "Xvfb_screen0").open("rb") as file:
            self._pixels = stack.enter_context(mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ))
        header = struct.unpack(">25I", self._pixels[:100])
        self._start, self._line = header[0] + 12 * header[19], header[12]
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(os.environ["DISPLAY"].encode()))
        stack.callback(self._x.XCloseDisplay, self._display)

    def colour(self, x, y):
        at = self._start + y * self._line + 4 * x
        blue, green, red = self._pixels[at : at + 3]
        return red, green, blue

    def when(self, condition):
        """The time at which the condition was first seen to hold."""
        give_up_s = time.monotonic() + PATIENCE_S
        while not condition():
            if time.monotonic() > give_up_s:
                raise TimeoutError("the screen never showed it")
            time.sleep(_POLL_S)
        return time.monotonic()

    def click(self, x, y, hold_s=0.03):
        """The time at which the button came up."""
        self._test.XTestFakeMotionEvent(self._display, 0, x, y, 0)
        self._test.XTestFakeButtonEvent(self._display, 1, True, 0)
        self._x.XFlush(self._display)
        time.sleep(hold_s)
        self._test.XTestFakeButtonEvent(self._display, 1, False, 0)
        released_s = time.monotonic()
        self._x.XFlush(self._display)
        return released_s

    def place(self, title, x, y):
        find = ["xdotool", "search", "--sync", "--onlyvisible", "--name", title]
        subprocess.run([*find, "windowmove", str(x), str(y)], check=True, timeout=PATIENCE_S)

    def red_at(self, x, y):
        """Whether a Take 4 counter covers this point."""
        red, green, _blue = self.colour(x, y)
        return red > 140 and red > 1.8 * green
