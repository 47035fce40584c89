"""Staying connected to a NATS server, or to any node of its cluster."""

import asyncio
import logging
import random
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address

from qtgames.common import limits, ports
from qtgames.common.asyncio_helpers import ChangeNotifier, Tasks
from qtgames.common.errors import Unreachable
from qtgames.net import interfaces
from qtgames.net.backoff import backoff_s
from qtgames.transports.address import Address
from qtgames.transports.nats.connection import Connection, Node, explained

log = logging.getLogger(__name__)

_QUIET_S = 1.2
"""Before a ping. A member hears their own beacon each second, and so sends none."""
_SILENCE_S = 2.8
_STEADY_S = 1.0
"""A connection that ends sooner counts as a failure, so that it is not remade in a tight loop."""
_MOST_NODES = 32


class Broker:
    def __init__(
        self, address: Address, subjects: Sequence[str], trial: str, timeout_s: float
    ) -> None:
        self.trouble: Unreachable | None = None
        """Why no node can be reached. Moving from one node to another is no trouble."""
        self.changes = ChangeNotifier()
        self.on_message: Callable[[str, bytes], None] = lambda subject, payload: None
        self.on_return: Callable[[], None] = lambda: None
        """Connected again. Messages may have been lost, either way."""
        self._address, self._subjects, self._trial = address, subjects, trial
        self._timeout_s = timeout_s
        self._node = self._given = Node(address.host, address.port or ports.NATS)
        self._advertised: list[Node] = []
        self._connection: Connection | None = None
        self._outbox: deque[tuple[str, bytes]] = deque()
        self._outbox_bytes = 0
        self._filled = asyncio.Event()
        self._closed = False
        self._tasks = Tasks()

    @property
    def round_trip_s(self) -> float:
        return self._connection.round_trip_s if self._connection else 0.0

    @property
    def max_payload(self) -> int:
        """Between nodes, the least that any of them is allowed to have."""
        return max(self._connection.max_payload if self._connection else 0, limits.BEACON_BYTES)

    async def start(self) -> None:
        """Raises ``Unreachable``."""
        await self._connect(self._given)
        self._tasks.start(self._write())
        self._tasks.start(self._stay())

    def publish(self, subject: str, payload: bytes) -> None:
        """Never waits or raises. Messages are held while moving to another node."""
        if self.trouble is None and self._outbox_bytes < limits.BACKLOG_BYTES:
            self._outbox.append((subject, payload))
            self._outbox_bytes += len(subject) + len(payload)
            self._filled.set()

    async def catch_up(self) -> None:
        """Wait for whatever the server has for this client by now. Raises ``Unreachable``."""
        try:
            async with asyncio.timeout(self._timeout_s):
                async for connection, trouble in self.changes.values(
                    lambda: (self._connection, self.trouble)
                ):
                    if trouble is not None:
                        raise Unreachable(str(trouble))
                    if connection is not None:
                        with suppress(OSError):
                            return await connection.round_trip(_SILENCE_S)
                        connection.lost.set()
        except TimeoutError as error:
            raise explained(error, self._address, self._timeout_s) from None

    async def aclose(self) -> None:
        self._closed = True
        self.changes.end()
        await self._tasks.aclose()
        if self._connection is not None:
            await self._drain()
            await self._connection.aclose()

    async def _write(self) -> None:
        while True:
            await self._filled.wait()
            self._filled.clear()
            await self._drain()

    async def _drain(self) -> None:
        while self._outbox and self._connection and not self._connection.lost.is_set():
            subject, payload = self._outbox.popleft()
            self._outbox_bytes -= len(subject) + len(payload)
            await self._connection.publish(subject, payload)

    async def _stay(self) -> None:
        failures = 0
        # The library can swallow a cancellation, so the loops here look for themselves.
        while not self._closed:
            if (connection := self._connection) is not None:
                since_s = time.monotonic()
                await self._watch(connection)
                if self._closed:
                    return
                log.debug("Lost the NATS server at %s:%d", *self._node)
                self._advertised = connection.advertised[:_MOST_NODES] or self._advertised
                await connection.aclose()
                self._connection = None
                failures = 0 if time.monotonic() - since_s > _STEADY_S else failures + 1
            if failures:
                await asyncio.sleep(backoff_s(failures))
            failures += not await self._try_every_node()

    async def _watch(self, connection: Connection) -> None:
        pinging = self._tasks.start(self._ping(connection))
        await connection.lost.wait()
        pinging.cancel()

    async def _ping(self, connection: Connection) -> None:
        with suppress(OSError):
            while not self._closed and not connection.lost.is_set():
                if (left_s := connection.heard_s + _QUIET_S - time.monotonic()) > 0:
                    await asyncio.sleep(left_s)
                else:
                    await connection.round_trip(_SILENCE_S)
        connection.lost.set()

    async def _try_every_node(self) -> bool:
        # Shuffled, so that the clients of a dead node spread over the others.
        others = list({self._given, *self._advertised} - {self._node})
        reasons: dict[Node, Unreachable] = {}
        for node in (*random.sample(others, len(others)), self._node):
            if self._closed:
                return False
            try:
                await self._connect(node)
            except Unreachable as error:
                reasons[node] = error
            else:
                self.on_return()
                return True
        self.trouble, self._outbox_bytes = reasons[self._given], 0
        self._outbox.clear()
        self.changes.notify()
        return False

    async def _connect(self, node: Node) -> None:
        try:
            async with asyncio.timeout(self._timeout_s):
                hosts = await interfaces.resolve(node.host)
        except TimeoutError as error:
            raise explained(error, self._address, self._timeout_s) from None
        reasons = []
        for host in hosts:
            try:
                connection = await self._open(node, host, self._timeout_s / len(hosts))
            except Unreachable as error:
                reasons.append(error)
            else:
                self._connection, self._node, self.trouble = connection, node, None
                if connection.encrypted:  # Then the login never goes to another node in clear.
                    self._address = replace(self._address, scheme="tls")
                self._filled.set()
                self.changes.notify()
                return
        raise reasons[0]  # IPv4's, which says more than that IPv6 has no route.

    async def _open(self, node: Node, host: str, timeout_s: float) -> Connection:
        try:
            ip_address(node.host)
        except ValueError:
            certified = node.host
        else:
            certified = self._given.host  # Clusters advertise numbers; certificates bear names.
        connection = Connection(self._address, self.on_message)
        try:
            await connection.open(
                Node(host, node.port), certified, self._subjects, self._trial, timeout_s
            )
        except BaseException:
            await connection.aclose()
            raise
        return connection
