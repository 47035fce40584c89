"""A bad stretch of network in front of a server on loopback."""

import asyncio
import time
from contextlib import contextmanager, suppress

from qtgames.common.asyncio_helpers import Tasks


class Proxy:
    """Delays each direction by ``delay_s``, and can stall both."""

    def __init__(self, port, delay_s=0.0):
        self._target, self._delay_s = port, delay_s
        self._stalled_until_s = 0.0
        self._tasks = Tasks()
        self._writers = []
        self._reading = asyncio.Event()
        self._reading.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._on_call, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        await self._tasks.aclose()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.sleep(0)

    def stall(self, seconds):
        self._stalled_until_s = time.monotonic() + seconds

    @contextmanager
    def not_reading(self):
        """Unlike a stall, this makes the senders' buffers fill."""
        self._reading.clear()
        try:
            yield
        finally:
            self._reading.set()

    def _on_call(self, reader, writer):
        self._writers.append(writer)
        self._tasks.start(self._connect(reader, writer))

    async def _connect(self, reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        except OSError:
            writer.close()
            return
        self._writers.append(far_writer)
        for source, sink in ((reader, far_writer), (far_reader, writer)):
            on_the_way = asyncio.Queue()
            self._tasks.start(self._take(source, on_the_way))
            self._tasks.start(self._deliver(on_the_way, sink))

    async def _take(self, reader, on_the_way):
        with suppress(OSError):
            while data := await reader.read(65_536):
                on_the_way.put_nowait((time.monotonic() + self._delay_s, data))
                await self._reading.wait()
        on_the_way.put_nowait((time.monotonic() + self._delay_s, b""))

    async def _deliver(self, on_the_way, writer):
        while True:
            due_s, data = await on_the_way.get()
            while (wait_s := max(due_s, self._stalled_until_s) - time.monotonic()) > 0:
                await asyncio.sleep(wait_s)
            if not data or writer.is_closing():
                writer.close()
                return
            writer.write(data)
