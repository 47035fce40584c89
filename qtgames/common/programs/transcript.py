"""What passed between qtgames and a program, for the program's author to read."""

import re
import threading
import time
from collections import deque
from typing import Literal

from qtgames.common.i18n import _, ngettext
from qtgames.common.names import HIDDEN_CHARACTERS

SENT: Literal[">"] = ">"
RECEIVED: Literal["<"] = "<"
PRINTED: Literal["|"] = "|"
NOTE: Literal["*"] = "*"

_FIRST_LINES, _LAST_LINES, _LINE_CHARS = 60, 340, 150
_HIDDEN = re.compile(f"[{HIDDEN_CHARACTERS}\ud800-\udfff]")


class ProgramTranscript:
    """It keeps the first lines and the last. Any thread may add to it."""

    def __init__(self) -> None:
        self._started_s = time.monotonic()
        self._first: list[str] = []
        self._last: deque[str] = deque(maxlen=_LAST_LINES)
        self._count = 0
        self._lock = threading.Lock()

    def add(self, kind: Literal[">", "<", "|", "*"], text: str) -> None:
        if len(text) > _LINE_CHARS and kind != NOTE:
            text = f"{text[:_LINE_CHARS]}…"
        line = f"{time.monotonic() - self._started_s:7.2f} {kind} {text}"
        with self._lock:
            self._count += 1
            (self._first if self._count <= _FIRST_LINES else self._last).append(line)

    def text(self) -> str:
        with self._lock:
            first, last, count = list(self._first), list(self._last), self._count
        if left_out := count - len(first) - len(last):
            gap = ngettext("({n} line is left out)", "({n} lines are left out)", left_out)
            first.append(gap.format(n=left_out))
        key = _("Seconds, then: > sent to the program, < its answer, | other output, * a note")
        return "".join(f"{_HIDDEN.sub(' ', line)}\n" for line in (key, *first, *last))
