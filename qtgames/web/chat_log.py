"""A guest's chat and notices, which outlast a page and a membership."""

from collections import deque
from collections.abc import Iterable

from qtgames.client.transcript import Message, TranscriptLine

_LINES = 200


class ChatLog:
    def __init__(self) -> None:
        self.count = 0
        """How many lines there have ever been."""
        self._lines: deque[dict[str, object]] = deque(maxlen=_LINES)

    def add(self, lines: Iterable[TranscriptLine]) -> None:
        for line in lines:
            self.count += 1
            numbered = {"number": self.count, "text": line.text}
            if isinstance(line, Message):
                self._lines.append({**numbered, "sender": line.sender, "to": line.to})
            else:
                self._lines.append({**numbered, "important": line.important, "ends": line.ends})

    def since(self, count: int) -> list[dict[str, object]]:
        return list(self._lines)[max(0, len(self._lines) - (self.count - count)) :]
