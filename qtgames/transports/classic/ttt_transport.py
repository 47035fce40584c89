"""Classic tic-tac-toe for a person: calling a server, or being one."""

import asyncio
import time
from urllib.parse import parse_qsl

from qtgames.common import ports
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Refused, Unreachable
from qtgames.common.i18n import _
from qtgames.games.tictactoe.rules import GAME
from qtgames.games.values import Options
from qtgames.net.wire import TcpWire
from qtgames.transports.address import Address
from qtgames.transports.classic import sockets
from qtgames.transports.classic.channel import ClassicChannel
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.endpoint import Outcome
from qtgames.transports.classic.transport import ClassicTransport
from qtgames.transports.classic.ttt import TttClient, TttServer

MOST_WAITING = 32

_NAME = _("Classic tic-tac-toe")


def _newline_in(query: str) -> bool | None:
    newline = None
    for name, value in parse_qsl(query.lower(), keep_blank_values=True):
        if name != "newline" or value not in ("yes", "no"):
            text = _(
                "A tic-tac-toe address cannot have “{name}={value}”. It takes newline=yes or no."
            )
            raise Refused(text.format(name=name, value=value))
        newline = value == "yes"
    return newline


class TttTransport(ClassicTransport):
    def __init__(self, address: Address) -> None:
        super().__init__(GAME, _NAME, Options())
        self._host, self._port = address.host, address.port or ports.TTT
        self._newline = _newline_in(address.query)

    async def _connect(self, channel: ClassicChannel) -> None:
        where = sockets.spelled(self._host, self._port)
        channel.notice(_("Calling {address}.").format(address=where))
        wire = await sockets.dial(self._host, self._port)
        end = TttClient(time.monotonic(), newline=self._newline)
        match = ClassicConnection(wire, end, channel.tasks)
        await match.until(lambda: end.greeted)
        if not end.greeted:
            text = _("No tic-tac-toe server answered at {address}. {cause}")
            raise Unreachable(text.format(address=where, cause=(await match.outcome()).reason))
        channel.attach(match, _("Server"))
        channel.run(match.outcome)


class TttHost(ClassicTransport):
    """A person is the server, and plays the callers one after another.

    Those who must wait get the banner at once, so to them the host only seems to be thinking.
    """

    def __init__(self, bind: str = "", port: int = ports.TTT) -> None:
        super().__init__(GAME, _NAME, Options())
        self.port = port
        """Once started, the one in use. 0 asks for any."""
        self._bind = bind
        self._server: asyncio.Server | None = None
        self._channel: ClassicChannel | None = None
        self._tasks = Tasks()
        self._waiting: list[ClassicConnection[TttServer]] = []
        self._called = asyncio.Event()

    async def start(self) -> None:
        self._server = await sockets.listen(self._bind, self.port, self._accept)
        self.port = sockets.port_of(self._server)

    async def aclose(self) -> None:
        server, self._server = self._server, None
        if server is not None:
            server.close()
        await self._tasks.aclose()
        await super().aclose()

    async def _connect(self, channel: ClassicChannel) -> None:
        if self._channel is not None and not self._channel.leaving:
            raise Refused(_("Someone is already playing the callers."))
        self._channel = channel
        channel.run(lambda: self._play_callers(channel))

    def _accept(self, wire: TcpWire) -> None:
        if self._server is None or len(self._waiting) >= MOST_WAITING:
            wire.close()
            return
        caller = ClassicConnection(wire, TttServer(time.monotonic()), self._tasks)
        self._waiting.append(caller)
        self._tasks.start(self._strike_off(caller))
        self._called.set()
        self._count()

    async def _strike_off(self, caller: ClassicConnection[TttServer]) -> None:
        await caller.outcome()
        if caller in self._waiting:
            self._waiting.remove(caller)
            self._count()

    def _count(self) -> None:
        if self._channel is not None:
            self._channel.others_wait(bool(self._waiting))

    async def _play_callers(self, channel: ClassicChannel) -> Outcome:
        reason = ""
        while True:
            banner = _("Waiting for a caller on port {port}…").format(port=self.port)
            channel.wait(f"{reason} {banner}".lstrip())
            while not self._waiting:
                self._called.clear()
                await self._called.wait()
            caller = self._waiting.pop(0)
            self._count()
            channel.notice(_("{address} is calling.").format(address=caller.peer))
            channel.attach(caller, _("Caller"))
            reason = (await caller.outcome()).reason
            channel.notice(reason)
