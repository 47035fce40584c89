"""One connection to one NATS server, and the sentences for why there is none.

The library's own reconnecting is off: it would look up and dial whatever a server advertises,
whichever interfaces are allowed.
"""

import asyncio
import logging
import ssl
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from nats import errors
from nats.aio.msg import Msg

from qtgames.common import limits, ports
from qtgames.common.errors import Unreachable
from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.common.system_errors import cause_of
from qtgames.transports.address import Address
from qtgames.transports.nats.workarounds import NatsClient

log = logging.getLogger(__name__)

_PARTING_S = 0.5


class Node(NamedTuple):
    """A server, alone or in a cluster."""

    host: str
    port: int


class Connection:
    def __init__(self, address: Address, hear: Callable[[str, bytes], None]) -> None:
        self.lost = asyncio.Event()
        self.round_trip_s = 0.0
        self.heard_s = time.monotonic()
        self._address = address
        self._hear = hear
        self._client = NatsClient()
        self._first_error: Exception | None = None

    @property
    def max_payload(self) -> int:
        return self._client.max_payload

    @property
    def advertised(self) -> list[Node]:
        return [Node(*node) for node in self._client.cluster]

    @property
    def encrypted(self) -> bool:
        return self._client.encrypted

    async def open(
        self, node: Node, certified: str, subjects: Sequence[str], trial: str, timeout_s: float
    ) -> None:
        """Raises ``Unreachable``; ``aclose`` is called either way.

        ``node`` is numeric, and ``certified`` is the name that its certificate must bear. An
        empty message to ``trial`` shows at once whether this user may publish.
        """
        user, password = self._address.user, self._address.password
        try:
            async with asyncio.timeout(timeout_s):
                await self._client.connect(
                    str(Address(self._address.scheme, *node)),
                    user=user if user and password else None,
                    password=password if user and password else None,
                    token=None if user and password else user or password or None,
                    tls_hostname=certified,
                    name="qtgames",
                    allow_reconnect=False,
                    max_reconnect_attempts=1,
                    reconnect_time_wait=0,
                    connect_timeout=int(timeout_s) + 1,
                    pending_size=0,  # So that publishing never waits.
                    error_cb=self._on_error,
                    closed_cb=self._on_closed,
                )
                for subject in subjects:
                    await self._client.subscribe(
                        subject, cb=self._on_message, pending_bytes_limit=2 * limits.BACKLOG_BYTES
                    )
                await self._client.publish(trial)
                await self.round_trip(timeout_s)
        except Exception as error:  # What is no NATS server makes the library raise assorted types.
            raise explained(self._first_error or error, self._address, timeout_s) from None
        if self._first_error is not None:
            raise explained(self._first_error, self._address, timeout_s)
        if self.max_payload < limits.BEACON_BYTES:
            sentence = _(
                "The NATS server at {server} has a max_payload of {size} bytes. "
                "qtgames needs at least {least}."
            )
            raise Unreachable(
                sentence.format(
                    server=server_name(self._address),
                    size=self.max_payload,
                    least=limits.BEACON_BYTES,
                )
            )

    async def publish(self, subject: str, payload: bytes) -> None:
        """Never waits or raises. Like NATS itself, it may drop the message."""
        if self._client.is_closed:
            self.lost.set()
        elif self._client.pending_data_size < limits.BACKLOG_BYTES:
            with suppress(errors.Error, OSError):
                await self._client.publish(subject, payload)

    async def round_trip(self, timeout_s: float) -> None:
        """Wait until the server has dealt with all that was sent. Raises OSError."""
        await asyncio.sleep(0)  # The library's ping overtakes whatever it has yet to write.
        try:
            async with asyncio.timeout(timeout_s):
                self.round_trip_s = await self._client.rtt(int(timeout_s) + 1)
        except errors.Error as error:
            raise ConnectionResetError(str(error)) from None
        self.heard_s = time.monotonic()

    async def aclose(self) -> None:
        self.lost.set()
        try:
            with suppress(errors.Error, OSError):
                async with asyncio.timeout(_PARTING_S):
                    await self._client.close()
        finally:
            self._client.abandon()

    async def _on_message(self, message: Msg) -> None:
        self.heard_s = time.monotonic()
        self._hear(message.subject, message.data)

    async def _on_error(self, error: Exception) -> None:
        log.debug("NATS at %s: %s", server_name(self._address), type(error).__name__)
        self._first_error = self._first_error or error

    async def _on_closed(self) -> None:
        self.lost.set()


def server_name(address: Address) -> str:
    return str(Address("nats", address.host, address.port or ports.NATS)).removeprefix("nats://")


def explained(error: Exception, address: Address, timeout_s: float) -> Unreachable:
    cause = str(error).lower()
    if isinstance(error, TimeoutError):
        sentence = _("The NATS server at {server} did not answer within {seconds:g} s.")
    elif isinstance(error, ConnectionRefusedError):
        sentence = _("No NATS server is running at {server}.")
    elif isinstance(error, ssl.SSLCertVerificationError):
        sentence = _("The certificate of the NATS server at {server} is not trusted: {cause}.")
        cause = getattr(error, "verify_message", cause).rstrip(".")  # truststore may give none.
    elif isinstance(error, errors.SecureConnWantedError):
        sentence = _("The NATS server at {server} does not offer TLS, which tls:// demands.")
    elif "authorization violation" in cause and (address.user or address.password):
        sentence = _("The NATS server at {server} did not accept that user and password, or token.")
    elif "authorization violation" in cause:
        sentence = _(
            "The NATS server at {server} needs a login. Write USER:PASSWORD@ or TOKEN@ "
            "before the host in the address."
        )
    elif "permissions violation" in cause:
        sentence = _(
            "The NATS server at {server} does not let this user publish and subscribe to qtgames.>."
        )
    elif "maximum" in cause:
        sentence = _("The NATS server at {server} is full: {cause}.")
        cause = cause.removeprefix("nats: ").strip("'")
    elif isinstance(error, ssl.SSLError):
        sentence = _("TLS with the NATS server at {server} failed: {cause}.")
        cause = getattr(error, "reason", None) or cause
    elif isinstance(error, OSError) and error.errno:
        sentence = _("The NATS server at {server} cannot be reached: {cause}.")
        cause = cause_of(error)
    else:
        sentence = _("What is at {server} hung up. It is full, or not a NATS server.")
    return Unreachable(
        sentence.format(server=server_name(address), seconds=timeout_s, cause=printable(cause))
    )
