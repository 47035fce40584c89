"""A protocol's end joined to a wire and the real clock. Every line is logged."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from qtgames.common import limits
from qtgames.common.asyncio_helpers import Alarm, Tasks
from qtgames.common.i18n import _
from qtgames.net.wire import Wire
from qtgames.transports.base import TransportNotice
from qtgames.transports.classic.endpoint import Effect, Endpoint, Outcome
from qtgames.transports.classic.line_writer import LineWriter

log = logging.getLogger(__name__)

E = TypeVar("E", bound=Endpoint)

_HANG_UP_S = 0.3
"""Closing on unread bytes resets the connection, which could lose our last line on its way."""

_LOGGED = {
    "sent": _("sent to {peer}: {text}"),
    "received": _("received from {peer}: {text}"),
    "fault": _("trouble with {peer}: {text}"),
}


class ClassicConnection(Generic[E]):
    """It runs among ``tasks``, and closes the wire when it ends or is cancelled."""

    def __init__(self, wire: Wire, end: E, tasks: Tasks) -> None:
        self.end = end
        self.peer = wire.source
        self._wire = wire
        self._writer = LineWriter(wire, end.pacing)
        self._alarm = Alarm(self._wake)
        self._over = asyncio.Event()
        self._changed = asyncio.Event()
        self._unheard: deque[Effect] = deque(maxlen=limits.CHAT_LINES)
        self._on_effect: Callable[[Effect], None] = self._unheard.append
        self._on_change: Callable[[], None] = lambda: None
        self._task = tasks.start(self._run())
        self._task.add_done_callback(self._close)

    def follow(
        self,
        on_effect: Callable[[Effect], None] = lambda effect: None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """``on_effect`` hears first of what has happened so far."""
        self._on_effect, self._on_change = on_effect, on_change
        while self._unheard:
            on_effect(self._unheard.popleft())
        on_change()

    def flush(self) -> None:
        """Carry out what the end has decided. Call it after acting on the end."""
        if self._task.done():
            return
        effects = self.end.take_effects()
        for effect in effects:
            if isinstance(effect, TransportNotice):
                log.info("%s", _LOGGED[effect.kind].format(peer=self.peer, text=effect.text))
                if effect.kind == "sent":
                    self._writer.write(effect.text, ended=self.end.ends_line(effect.text))
            self._on_effect(effect)
        self._alarm.set(self.end.wake_s)
        if self.end.outcome is not None:
            self._over.set()
        self._changed.set()

    def act(self) -> None:
        """``flush``, and tell the follower."""
        self.flush()
        self._on_change()

    async def until(self, condition: Callable[[], object]) -> None:
        """Returns also if the connection is over."""
        while not condition() and self.end.outcome is None and not self._task.done():
            self._changed.clear()
            await self._changed.wait()

    async def outcome(self) -> Outcome:
        await self.until(lambda: False)
        return self.end.outcome or Outcome(_("The connection was lost."), failed=True)

    async def closed(self) -> None:
        await asyncio.wait([self._task])

    def abandon(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as time_limit:
                parting = asyncio.create_task(self._part(time_limit))
                try:
                    self.act()
                    await self._read()
                    await self._writer.drained()
                finally:
                    parting.cancel()

    async def _read(self) -> None:
        while True:
            data = await self._wire.read()
            self._writer.heard(data)
            self.end.receive(data, time.monotonic())
            if self.end.ends_line(""):  # A line end can come well after its message.
                self._writer.end_line()
            while self._step():
                await asyncio.sleep(0)  # A flood of lines must not hold up the others.
            if not data:
                return
            await asyncio.sleep(0)

    async def _part(self, time_limit: asyncio.Timeout) -> None:
        await self._over.wait()
        await self._writer.drained()
        self._wire.finish()
        wait_s = limits.HANDSHAKE_S if self._writer.awaits_greeting else _HANG_UP_S
        time_limit.reschedule(asyncio.get_running_loop().time() + wait_s)

    def _wake(self) -> None:
        self._step()

    def _step(self) -> bool:
        stepped = self.end.step(time.monotonic())
        self.act()
        return stepped

    def _close(self, _task: object) -> None:
        self._alarm.set(None)
        self._writer.close()
        self._changed.set()
