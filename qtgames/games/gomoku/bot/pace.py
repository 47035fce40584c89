"""How long to think when a game clock is running."""

USUAL_S = 1.0

_MOVES_TO_PLAN_FOR = 25
_RESERVE_S = 4.0
"""Kept for what the clock counts besides thinking: starting a worker, and sending each move."""


def thinking_s(left_s: float, increment_s: float = 0.0) -> float:
    """Never more than with no clock, and nothing at all once only the reserve is left."""
    spare_s = max(0.0, left_s - _RESERVE_S)
    return min(USUAL_S, spare_s / _MOVES_TO_PLAN_FOR + increment_s / 2, left_s / 4)
