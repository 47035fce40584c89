"""The download, unpacked and run as a stranger's computer would run it."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.packaging.scripts import ROOT
from tests.processes import STOPPABLE, ask_to_stop

LINUX = sys.platform.startswith("linux")
PATIENCE_S = 90

# Root can write to a read-only folder, and can read a Python that an ordinary user cannot.
_STRANGER = {"user": 65534, "group": 65534, "extra_groups": []}
_AS_USER = _STRANGER if LINUX and os.geteuid() == 0 else {}
_INHERITED = ("QTGAMES_INTERFACES", "QTGAMES_DISCOVERY_PORT", "QTGAMES_AUDIO", "SYSTEMROOT")


def download(pattern):
    found = list((ROOT / "dist").glob(pattern))
    assert len(found) == 1, f"dist/ should hold one {pattern}: run `make app`"
    return found[0]


@contextmanager
def open_folder(prefix):
    """Unlike pytest's own, another user can enter it."""
    with tempfile.TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        folder.chmod(0o777)
        yield folder


def unpack_read_only(folder):
    """The program that takes commands."""
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", download("*-macos-*.zip"), folder], check=True)
        program = folder / "qtgames.app" / "Contents" / "MacOS" / "qtgames"
    elif LINUX:
        subprocess.run(["tar", "-xf", download("*-linux-*.tar.gz"), "-C", folder], check=True)
        program = folder / "qtgames" / "qtgames"
    else:
        shutil.unpack_archive(download("*-windows-*.zip"), folder)
        program = folder / "qtgames" / "qtgames-cli.exe"
    for path in (*folder.rglob("*"), folder):
        path.chmod(path.stat().st_mode & ~0o222)
    return program


class Computer:
    """Runs copies of the program with no Python in reach, each with a home folder of its own."""

    def __init__(self, program, folder):
        self.program, self.folder = program, folder
        self.display = None
        self._started = []

    def home(self, who):
        return self.folder / who

    def start(self, who, *arguments, **variables):
        screen = {"DISPLAY": self.display} if self.display else {"QT_QPA_PLATFORM": "offscreen"}
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= {"PATH": str(self.folder), "HOME": str(self.folder), **screen}
        environment |= {"QTGAMES_HOME": str(self.home(who)), **variables}
        process = subprocess.Popen(
            [self.program, *arguments],
            env=environment,
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            **_AS_USER,
            **STOPPABLE,
        )
        self._started.append(process)
        return process

    def run(self, who, *arguments, typed=""):
        process = self.start(who, *arguments)
        out, errors = process.communicate(typed, timeout=PATIENCE_S)
        return subprocess.CompletedProcess(arguments, process.returncode, out, errors)

    def stop(self, process):
        """It must still be running, and must end cleanly with nothing logged."""
        assert process.poll() is None, process.communicate()
        ask_to_stop(process)
        errors = process.communicate(timeout=PATIENCE_S)[1]
        assert process.returncode == 0, errors
        assert "Traceback" not in errors
        assert [log.read_text() for log in self.folder.glob("*/logs/*")] == []

    def switch_off(self):
        for process in self._started:
            with process:
                process.kill()

    def window(self, title):
        return self._xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]

    def press(self, title, *keys):
        self._xdotool("windowfocus", "--sync", self.window(title), "sleep", "0.3", "key", *keys)

    def _xdotool(self, *words):
        environment = {**os.environ, "DISPLAY": self.display}
        command = ["xdotool", *words]
        return subprocess.check_output(command, env=environment, text=True, timeout=PATIENCE_S)


@contextmanager
def virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
