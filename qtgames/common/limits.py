"""The main bounds on names, messages, members and files, and a token bucket for the rates.

A bound that is one module's own business, such as the length of its queue, is set in that module.
"""

from typing import NamedTuple

KIB = 1024
MIB = 1024 * KIB


class Rate(NamedTuple):
    per_s: float
    burst: float


PLAYER_NAME_CHARS = 32
SESSION_NAME_CHARS = 64
CHAT_CHARS = 2_000
ANNOUNCEMENT_CHARS = 300
MOVE_CHARS = 400
CHAT_LINES = 1_000
VIEWS_BEHIND = 1_000

PEER_MEMBERS = 32
SERVER_MEMBERS = 256
SERVER_CONNECTIONS = 10_000
SERVER_SESSIONS = 10_000
CONNECTIONS_PER_ADDRESS = 500
SESSIONS_PER_ADDRESS = 500

MESSAGE_BYTES = MIB
HANDSHAKE_BYTES = KIB
HANDSHAKE_S = 10.0
BACKLOG_BYTES = 4 * MIB
LINK_SILENCE_S = 3.0

BEACON_BYTES = 1_200
NEARBY_SESSIONS = 1_000
NEARBY_PEOPLE = 200
LISTED_PLAYERS = 32

INVITING = Rate(per_s=0.5, burst=8)
INVITATIONS_BETWEEN_TWO = Rate(per_s=0.1, burst=3)
INVITATIONS_HEARD = Rate(per_s=0.2, burst=8)

REQUESTS = Rate(per_s=50, burst=500)
UNANSWERED_REQUESTS = 600
PIECES = Rate(per_s=64, burst=1_024)
NEW_ATTACHMENTS = Rate(per_s=0.1, burst=16)
PASSWORD_GUESSES = Rate(per_s=1, burst=64)

BROWSERS = 300
BROWSERS_PER_ADDRESS = 100
PAGE_CONNECTIONS = 400
PAGE_CONNECTIONS_PER_ADDRESS = 200
PAGE_CALLS = Rate(per_s=100, burst=2_000)
"""From one address, which may be that of a whole class."""
PAGE_MESSAGE_BYTES = 16 * KIB
PAGE_REQUESTS = Rate(per_s=40, burst=200)
CODE_GUESSES = Rate(per_s=0.1, burst=20)
CODE_GUESSES_PER_ADDRESS = Rate(per_s=1 / 30, burst=5)

SAVED_GAME_BYTES = MIB
RECORD_BYTES = 5 * MIB
WORD_LIST_BYTES = 100 * MIB
ATTACHMENT_BYTES = 16 * MIB
SERVER_ATTACHMENT_BYTES = 1024 * MIB
ATTACHMENT_BYTES_PER_ADDRESS = 128 * MIB


class Bucket:
    """A token bucket that starts full. The caller supplies the time."""

    __slots__ = ("_at_s", "_rate", "_tokens")

    def __init__(self, rate: Rate, now_s: float) -> None:
        self._rate = rate
        self._tokens = rate.burst
        self._at_s = now_s

    def level(self, now_s: float) -> float:
        earned = max(0.0, now_s - self._at_s) * self._rate.per_s
        self._tokens = min(self._rate.burst, self._tokens + earned)
        self._at_s = now_s
        return self._tokens

    def take(self, now_s: float, cost: float = 1) -> bool:
        """Spend ``cost`` tokens if there are that many."""
        if self.level(now_s) < cost:
            return False
        self._tokens -= cost
        return True

    def adjust(self, now_s: float, tokens: float) -> None:
        """Give tokens back, or with a negative number remove them, within the bucket's size."""
        self._tokens = min(self._rate.burst, max(0.0, self.level(now_s) + tokens))


class Buckets:
    """A bucket for each address. Those that have been quiet for longest are forgotten."""

    _REMEMBERED = 4_096

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}

    def of(self, address: str, now_s: float) -> Bucket:
        bucket = self._buckets.pop(address, None) or Bucket(self._rate, now_s)
        self._buckets[address] = bucket
        if len(self._buckets) > self._REMEMBERED:
            del self._buckets[next(iter(self._buckets))]
        return bucket

    def take(self, address: str, now_s: float) -> bool:
        return self.of(address, now_s).take(now_s)
