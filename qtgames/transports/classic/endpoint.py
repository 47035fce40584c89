"""One end of a connection. Bytes and the time go in; lines to send and things to show come out."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from qtgames.common.i18n import _
from qtgames.games.duel.state import DuelState
from qtgames.transports.base import TransportNotice
from qtgames.transports.classic.line_reader import LineReader, ProtocolError
from qtgames.transports.classic.line_writer import Pacing

Effect = TransportNotice | DuelState
"""A notice of the kind ``sent`` is also the order to send that line. A state is the new board."""


class Outcome(NamedTuple):
    reason: str
    failed: bool = False
    """Something went wrong, as opposed to someone choosing to stop."""


class Endpoint(ABC):
    pacing: ClassVar[Pacing] = Pacing()

    def __init__(self, reader: LineReader, now_s: float) -> None:
        self.outcome: Outcome | None = None
        """Once set, nothing more is read or sent and the connection is to be closed."""
        self._reader = reader
        self._now_s = now_s
        self._deadline_s: float | None = None
        self._effects: list[Effect] = []

    @property
    def wake_s(self) -> float | None:
        """When to call ``step`` even if nothing arrives."""
        times = [at_s for at_s in (self._deadline_s, self._reader.wake_s) if at_s is not None]
        return min(times) if times and self.outcome is None else None

    def ends_line(self, line: str) -> bool:
        """Whether a line feed is to follow this message."""
        return True

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def receive(self, data: bytes, now_s: float) -> None:
        """No bytes at all mean that the other side has hung up. Call ``step`` next."""
        if self.outcome is None:
            self._reader.feed(data, now_s)

    def step(self, now_s: float) -> bool:
        """Deal with one line or deadline, if there is one, so that a bot can move in between."""
        if self.outcome is not None:
            return False
        self._now_s = now_s
        try:
            if (line := self._reader.next(now_s)) is not None:
                self._effects.append(TransportNotice(line, "received"))
                self._hear(line)
            elif self._reader.closed:
                self._hung_up()
            elif self._deadline_s is not None and now_s >= self._deadline_s:
                self._deadline_s = None
                self._time_is_up()
            else:
                return False
        except ProtocolError as fault:
            self._effects.append(TransportNotice(str(fault), "fault"))
            self._protest()
            self._finish(str(fault), failed=True)
        return True

    @abstractmethod
    def _hear(self, line: str) -> None:
        """May raise ``ProtocolError``."""

    @abstractmethod
    def _time_is_up(self) -> None:
        """May raise ``ProtocolError``."""

    def _protest(self) -> None:  # noqa: B027
        """Send whatever the protocol has in answer to a fault."""

    def _hung_up(self) -> None:
        self._finish(_("The other side closed the connection."))

    def _send(self, line: str) -> None:
        self._effects.append(TransportNotice(line, "sent"))

    def _finish(self, reason: str, *, failed: bool = False) -> None:
        self.outcome = Outcome(reason, failed)
