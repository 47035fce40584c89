"""What a membership tells those who watch it."""

from typing import NamedTuple

from qtgames.client.transcript import TranscriptLine
from qtgames.session.replica import Advanced
from qtgames.transports.base import TransportNotice


class Update(NamedTuple):
    """With no field set, the connection has changed, an attachment has come or all has ended."""

    step: Advanced | None = None
    lines: tuple[TranscriptLine, ...] = ()
    traffic: TransportNotice | None = None
