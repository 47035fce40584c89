"""How long to think when a game clock is running."""

USUAL_S = 1.0
"""With no clock."""
LONGEST_S = 5.0
"""However long the clock, since a person is waiting."""

_MOVES_TO_PLAN_FOR = 25
_RESERVE_S = 4.0
"""Kept for what the clock counts besides thinking: starting a worker, and sending each move."""


def thinking_s(left_s: float, increment_s: float = 0.0) -> float:
    """A share of the time left, and none of the reserve."""
    spare_s = max(0.0, left_s - _RESERVE_S)
    return min(LONGEST_S, spare_s / _MOVES_TO_PLAN_FOR + increment_s / 2, left_s / 4)
