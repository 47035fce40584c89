"""Windows will not replace, move or delete a file while anything has it open.

A lobby that lists the history, a second copy of qtgames or a virus scanner has one open for a
moment at any time. Nor can a file be opened just as it is replaced.
"""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_PAUSES_S = (0.001, 0.003, 0.01, 0.01, *[0.025] * 40) if sys.platform == "win32" else ()


def when_free(act: Callable[[], T]) -> T:
    """Try for about a second while Windows denies access. Elsewhere, once."""
    for pause_s in _PAUSES_S:
        try:
            return act()
        except PermissionError:
            time.sleep(pause_s)
    return act()
