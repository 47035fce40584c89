"""Starting Python with one version of qtgames or the other, on loopback only."""

import os
import socket
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import qtgames
from tests.released import release
from tests.waiting import PATIENCE_S

OLD, NEW = VERSIONS = "old", "new"
"""The release, and this checkout."""

BOTH_WAYS = [(OLD, NEW), (NEW, OLD)]
PLACES = "peers", "old server", "new server"
"""The keys of the ``addresses`` fixture."""
PROGRAMS = Path(__file__).with_name("programs")


def package(version):
    """The folder that this version's ``qtgames`` must be imported from."""
    return release.source() / "qtgames" if version == OLD else Path(qtgames.__file__).parent


def free_discovery_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Computer(NamedTuple):
    """A version of qtgames and a home folder. Those with one discovery port see each other."""

    version: str
    home: Path
    discovery_port: int
    plugins: bool = False
    """Whether the released examples are installed."""

    def updated(self):
        return self._replace(version=NEW)

    def start(self, *arguments, **streams):
        """``python ARGUMENTS``, as a process that the caller ends."""
        return subprocess.Popen(**self._python(arguments), **streams)

    def run(self, *arguments):
        """What ``python ARGUMENTS`` prints. It must succeed."""
        done = subprocess.run(**self._python(arguments), capture_output=True, timeout=PATIENCE_S)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def qtgames(self, *arguments):
        return self.run("-m", "qtgames", *arguments)

    def _python(self, arguments):
        path = [package(self.version).parent, *([release.examples()] if self.plugins else [])]
        variables = {
            "PYTHONPATH": os.pathsep.join(map(str, path)),
            "PYTHONUTF8": "1",
            "QT_QPA_PLATFORM": "offscreen",
            "QTGAMES_HOME": str(self.home),
            "QTGAMES_INTERFACES": "loopback",
            "QTGAMES_DISCOVERY_PORT": str(self.discovery_port),
        }
        # Without -P the working folder would come first on the path, and it holds the new package.
        command = [sys.executable, "-P", *map(str, arguments)]
        return {"args": command, "env": os.environ | variables, "encoding": "utf-8"}
