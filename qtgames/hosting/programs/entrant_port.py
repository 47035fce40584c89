"""A port that is one entrant's own. The classic protocols carry no name, so this stands for it."""

import asyncio

from qtgames.common import limits
from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.net.wire import TcpWire
from qtgames.transports.classic import sockets


class HeldCall:
    """A wire that is read while it waits, since only that shows a caller who has given up."""

    def __init__(self, wire: TcpWire) -> None:
        self.source, self.own_address = wire.source, wire.own_address
        self.write, self.finish = wire.write, wire.finish
        self.taken = self.closed = False
        self._wire, self._early = wire, b""
        self._watching = asyncio.get_running_loop().create_task(self._watch())

    async def read(self) -> bytes:
        self._watching.cancel()
        await asyncio.wait([self._watching])
        early, self._early = self._early, b""
        return early or await self._wire.read()

    def close(self) -> None:
        self.closed = True
        self._watching.cancel()
        self._wire.close()

    async def _watch(self) -> None:
        while len(self._early) <= limits.KIB and (data := await self._wire.read()):
            self._early += data
        if not self.taken:
            self.close()


class EntrantPort:
    """The latest caller is held, unanswered, until there is a game for it."""

    number: int
    _server: asyncio.Server

    def __init__(self) -> None:
        self._held: HeldCall | None = None
        self._calls = ChangeNotifier()

    async def open(self, bind: str, port: int) -> "EntrantPort":
        self._server = await sockets.listen(bind, port, self._accept)
        self.number = sockets.port_of(self._server)
        return self

    async def next_call(self) -> HeldCall:
        """Whoever takes it closes it."""
        await self._calls.until(lambda: self._held and not self._held.closed)
        call, self._held = self._held, None
        assert call is not None
        call.taken = True
        return call

    def close(self) -> None:
        self._server.close()
        if self._held is not None:
            self._held.close()

    def _accept(self, wire: TcpWire) -> None:
        if self._held is not None:
            self._held.close()
        self._held = HeldCall(wire)
        self._calls.notify()
