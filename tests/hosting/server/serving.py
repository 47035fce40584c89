"""A ``qtgames serve`` process on loopback, which can be killed and started again."""

import asyncio
import re
import subprocess
import sys

from tests.ports import tcp_port
from tests.processes import STOPPABLE, ask_to_stop
from tests.waiting import PATIENCE_S

QTGAMES = (sys.executable, "-m", "qtgames")


class Served:
    def __init__(self, folder, *arguments, command=QTGAMES):
        self.data, self.log = folder / "data", folder / "log"
        self.arguments, self.command, self.stdin = arguments, command, None
        self.process, self.port, self.printed = None, tcp_port(), ""

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            self.kill()
            raise
        return self

    async def __aexit__(self, *exception):
        self.kill()

    async def start(self):
        """On the same port as before, if there was one."""
        where = ("--bind", "127.0.0.1", "--port", str(self.port), "--data", str(self.data))
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *where, *self.arguments],
                stdin=self.stdin,
                stdout=subprocess.PIPE,
                stderr=log,
                **STOPPABLE,
                encoding="utf-8",
            )
        self.printed = ""
        async with asyncio.timeout(PATIENCE_S):
            while "Ctrl+C" not in self.printed:
                line = await asyncio.to_thread(self.process.stdout.readline)
                assert line, self.log.read_text()
                self.printed += line
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.printed)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    async def stop(self):
        """Politely. Returns the exit status."""
        ask_to_stop(self.process)
        status = await asyncio.to_thread(self.process.wait, PATIENCE_S)
        self.process.stdout.close()
        return status


async def run(*arguments):
    """A command that ends by itself."""
    return await asyncio.to_thread(
        subprocess.run,
        [*QTGAMES, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_S,
    )
