"""How long to wait before calling a server again."""

import random
from collections.abc import Iterator
from itertools import count

_AT_MOST_S = (0.25, 0.5, 1.0, 2.0, 4.0)


def backoff_s(failures: int) -> float:
    """After one or more in a row. Random, so that a server's clients do not all call at once."""
    most_s = _AT_MOST_S[min(failures, len(_AT_MOST_S)) - 1]
    return random.uniform(most_s / 4, most_s)


def waits_s() -> Iterator[float]:
    """The wait after each failure in turn."""
    return map(backoff_s, count(1))
