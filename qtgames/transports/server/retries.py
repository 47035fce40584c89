"""How often a member may try its password again unasked, when handshakes keyed by it fail.

Something that passes unkeyed calls on to the real server, and answers keyed ones itself, gets a
guess from each. So the members of a session together keep to what one address is allowed.
"""

from qtgames.common.limits import PASSWORD_GUESSES, PEER_MEMBERS, Bucket, Rate

_ALLOWANCE = Rate(PASSWORD_GUESSES.per_s / 2, PASSWORD_GUESSES.burst / 2)


class KeyedRetries:
    def __init__(self, now_s: float) -> None:
        self._left = Bucket(_ALLOWANCE, now_s)

    def failed(self, members: int, now_s: float) -> None:
        self._left.adjust(now_s, -_cost(members))

    def wait_s(self, members: int, now_s: float) -> float:
        """How long until one more failure could be afforded."""
        return max(0.0, _cost(members) - self._left.level(now_s)) / _ALLOWANCE.per_s


def _cost(members: int) -> int:
    """As if every member had failed, but a crowd is not kept waiting much beyond a minute."""
    return min(max(1, members), PEER_MEMBERS)
