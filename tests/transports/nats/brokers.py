"""Real NATS servers on loopback."""

import atexit
import json
import os
import secrets
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from http.client import HTTPConnection
from pathlib import Path

import pytest

from tests.waiting import PATIENCE_S


def program():
    found = shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")
    if found is None:
        reason = "nats-server is not installed (on Debian: apt-get install nats-server)"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    return found


class NatsServer:
    """``settings`` are lines of its configuration file."""

    def __init__(self, settings="", port=-1):
        command = program()
        self._folder = tempfile.TemporaryDirectory()
        folder = Path(self._folder.name)
        (folder / "conf").write_text(
            f'listen: "127.0.0.1:{port}"\nhttp: "127.0.0.1:-1"\n{settings}'
        )
        self.log = folder / "log"
        self.process = subprocess.Popen(
            [command, "-c", folder / "conf", "--ports_file_dir", folder, "-l", self.log]
        )
        try:
            ports = self._wait_for(lambda: json.loads(next(folder.glob("*.ports")).read_text()))
        except BaseException:
            self.kill()
            raise
        self.port, self.monitor_port, self.cluster_port = (
            int(ports.get(kind, [":0"])[0].rpartition(":")[2])
            for kind in ("nats", "monitoring", "cluster")
        )
        self.address = f"nats://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._folder.cleanup()

    def figures(self):
        """The server's own counters."""
        connection = HTTPConnection("127.0.0.1", self.monitor_port, timeout=PATIENCE_S)
        try:
            connection.request("GET", "/varz")
            return json.load(connection.getresponse())
        finally:
            connection.close()

    def wait_for_routes(self, count):
        self._wait_for(lambda: self.figures()["remotes"] >= count)

    def _wait_for(self, read):
        until_s = time.monotonic() + PATIENCE_S
        while time.monotonic() < until_s and self.process.poll() is None:
            try:
                if found := read():
                    return found
            except (StopIteration, ValueError):
                pass
            time.sleep(0.01)
        raise AssertionError("nats-server did not get ready")


@contextmanager
def cluster(size=3, settings=""):
    with ExitStack() as stack:
        nodes = []
        for _ in range(size):
            routes = ", ".join(f'"nats://127.0.0.1:{node.cluster_port}"' for node in nodes)
            lines = f'cluster {{ name: games, listen: "127.0.0.1:-1", routes: [{routes}] }}\n'
            nodes.append(stack.enter_context(NatsServer(lines + settings)))
        for node in nodes:
            node.wait_for_routes(size - 1)
        yield nodes


@cache
def shared():
    server = NatsServer()
    atexit.register(server.kill)
    return server


def new_room():
    """An address of its own on the one server that tests share."""
    return f"{shared().address}/{secrets.token_hex(4)}"
