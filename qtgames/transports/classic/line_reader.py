"""Cutting a stream of bytes into lines, in the same places however it was split into packets."""

import re

from qtgames.common import limits
from qtgames.common.i18n import _

LINE_BYTES = limits.KIB

# Programs in C often send a string's closing zero.
_BLANK = re.compile(rb"[\s\0]*")
_LINE_END = re.compile(rb"[\r\n\0]")
_QUOTED_CHARS = 40


class ProtocolError(Exception):
    """The other side broke the protocol. The text says how."""


class LineReader:
    def __init__(self) -> None:
        self.closed = False
        self.ends_lines = False
        """Whether a line end has ever come."""
        self._buffer = bytearray()
        self._heard_s = 0.0

    @property
    def wake_s(self) -> float | None:
        """When silence will complete what has been read so far."""
        return None

    def feed(self, data: bytes, now_s: float) -> None:
        """No bytes at all mean that the stream has ended."""
        self._buffer += data
        self._heard_s = now_s
        self.closed |= not data
        self.ends_lines = self.ends_lines or bool(_LINE_END.search(data))

    def next(self, now_s: float) -> str | None:
        """The next line that is not blank, safe to show."""
        if blank := _BLANK.match(self._buffer):
            del self._buffer[: blank.end()]
        size = self._complete(now_s) if self._buffer else None
        if size is None:
            return None
        line = bytes(self._buffer[:size])
        del self._buffer[:size]
        return _text(line)

    def _complete(self, now_s: float) -> int | None:
        if end := _LINE_END.search(self._buffer, 0, LINE_BYTES + 1):
            return end.start()
        if len(self._buffer) > LINE_BYTES:
            raise ProtocolError(_("A line was longer than {most:,} bytes.").format(most=LINE_BYTES))
        wake_s = self.wake_s
        if self.closed or (wake_s is not None and now_s >= wake_s):
            return len(self._buffer)
        return None


def _text(line: bytes) -> str:
    try:
        text = line.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = line.decode("cp1252", "replace")
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text).strip()


def excerpt(text: str) -> str:
    return text if len(text) <= _QUOTED_CHARS else f"{text[:_QUOTED_CHARS]}…"
