"""Who may call, how often, and how much they may then send."""

import asyncio
import sys
import time
from collections import Counter
from contextlib import suppress
from ipaddress import ip_network

from qtgames.common import limits
from qtgames.common.i18n import _, ngettext
from qtgames.common.limits import Bucket, Buckets, Rate
from qtgames.hosting.server.config import ServerConfig
from qtgames.net.framing import LinkError
from qtgames.net.interfaces import is_loopback
from qtgames.net.wire import Wire
from qtgames.session.messages import PIECE_BYTES

_SPARE_PER_ADDRESS = 8
_SPARE = 64
"""Connections over a cap that are kept just long enough to be told so."""
_OTHER_FILES = 64
_WINDOWS_SOCKETS = 512
"""The most that its selector can watch."""
_CALLS_PER_S = 20
_HANDSHAKE_STEPS_PER_TURN = 4

_MESSAGES = Rate(4 * limits.REQUESTS.per_s, 4 * limits.REQUESTS.burst)
"""Well above the referee's own limit, which refuses a request where this drops the sender."""
_BYTES_PER_MESSAGE = 4 * limits.KIB
_PIECES = Rate(2 * limits.PIECES.per_s, 2 * limits.PIECES.burst)
"""Likewise above the rate at which a member serves an attachment."""
_OVERHEAD_BYTES = Rate(16 * limits.KIB, limits.MESSAGE_BYTES + 256 * limits.KIB)
"""What is read and has not become a message: framing, heartbeats and unfinished messages."""


def account_of(source: str) -> str:
    """What the caps count a caller as. Empty for this computer, which is exempt."""
    if is_loopback(source):
        return ""
    return str(ip_network((source.partition("%")[0], 64), False)) if ":" in source else source


def room_for_connections(wanted: int) -> int:
    """Raise the limit on open files, which is often 1,024. Returns how many connections fit."""
    reserve = _SPARE + _OTHER_FILES
    if sys.platform == "win32":
        return min(wanted, _WINDOWS_SOCKETS - reserve)
    import resource

    files = wanted + reserve
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= files:
        return wanted
    most = files if hard == resource.RLIM_INFINITY else min(files, hard)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
        soft = most
    return min(wanted, max(soft - reserve, soft // 4))


class RateLimitedWire:
    """A wire whose sender is on a budget."""

    def __init__(self, wire: Wire, turns: asyncio.Semaphore, refusal: str) -> None:
        self.source = wire.source
        self.account = account_of(wire.source)
        self.refusal = refusal
        """If not empty, the caller is over a cap and is to be told this."""
        self.shaking_hands = True
        self._wire = wire
        self._turns = turns
        self._messages = Bucket(_MESSAGES, time.monotonic())
        self._pieces = Bucket(_PIECES, time.monotonic())
        self._overhead = Bucket(_OVERHEAD_BYTES, time.monotonic())

    async def read(self) -> bytes:
        data = await self._wire.read()
        if not self._overhead.take(time.monotonic(), len(data)):
            raise LinkError("a flood of bytes")
        if self.shaking_hands:
            # Handshakes are costly, so a crowd of them takes turns with the games.
            async with self._turns:
                await asyncio.sleep(0)
        return data

    def write(self, data: bytes) -> None:
        self._wire.write(data)

    def finish(self) -> None:
        self._wire.finish()

    def close(self) -> None:
        self._wire.close()

    def charge(self, message: bytes) -> bytes:
        """Raises ``LinkError`` if this message is one too many."""
        now_s = time.monotonic()
        self._overhead.adjust(now_s, len(message))
        if not self._messages.take(now_s, 1 + len(message) // _BYTES_PER_MESSAGE):
            raise LinkError("a flood of messages")
        return message

    def count_as_piece(self, message: bytes) -> None:
        """A message that was charged has turned out to belong to the transfer of an attachment."""
        now_s = time.monotonic()
        if len(message) <= PIECE_BYTES + limits.KIB and self._pieces.take(now_s):
            self._messages.adjust(now_s, 1 + len(message) // _BYTES_PER_MESSAGE)


class AdmissionControl:
    def __init__(self, config: ServerConfig) -> None:
        self.callers: set[RateLimitedWire] = set()
        self._config = config
        self._most = room_for_connections(config.connections)
        self._counts = Counter[str]()
        self._calls = Buckets(Rate(_CALLS_PER_S, 2 * config.connections_per_address + _SPARE))
        self._turns = asyncio.Semaphore(_HANDSHAKE_STEPS_PER_TURN)

    def admit(self, wire: Wire) -> RateLimitedWire | None:
        """None for one who is not even worth an explanation."""
        account, config = account_of(wire.source), self._config
        over_all = len(self.callers) - self._most
        over_own = self._counts[account] - config.connections_per_address if account else -1
        if over_all >= _SPARE or over_own >= _SPARE_PER_ADDRESS or not self._may_call(account):
            return None
        refusal = ""
        if over_own >= 0:
            sentence = _("This server's limit on connections from one address is {most:,}.")
            refusal = sentence.format(most=config.connections_per_address)
        elif over_all >= 0:
            refusal = ngettext(
                "This server is full: it allows {most:,} connection.",
                "This server is full: it allows {most:,} connections.",
                self._most,
            ).format(most=self._most)
        caller = RateLimitedWire(wire, self._turns, refusal)
        self.callers.add(caller)
        self._counts[account] += 1
        return caller

    def release(self, caller: RateLimitedWire) -> None:
        caller.close()
        self.callers.remove(caller)
        self._counts[caller.account] -= 1
        if not self._counts[caller.account]:
            del self._counts[caller.account]

    def _may_call(self, account: str) -> bool:
        return not account or self._calls.take(account, time.monotonic())
