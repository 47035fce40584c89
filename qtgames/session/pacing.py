"""How often a member may ask, how fast a seat may move, and how old a real-time move may be."""

from collections import deque

from qtgames.common import limits
from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.values import Key, Pace
from qtgames.session.actions import Action, Move
from qtgames.session.state import SessionState

FRESH_S = 0.5
_HELLO_COST = 10


def too_late() -> IllegalMove:
    return IllegalMove(_("That move arrived too late."))


class Pacing:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._requests: dict[Key, limits.Bucket] = {}
        self._moves: dict[Key, limits.Bucket] = {}
        self._announced: deque[tuple[int, float]] = deque(maxlen=256)

    def announced(self, seq: int, now_s: float) -> None:
        if self._game.pace is Pace.REALTIME:
            self._announced.append((seq, now_s))

    def allows_hello(self, key: Key, now_s: float) -> bool:
        return _bucket(self._requests, key, limits.REQUESTS, now_s).take(now_s, _HELLO_COST)

    def check(self, copy: SessionState, key: Key, action: Action, now_s: float) -> None:
        if isinstance(action, Move) and action.bot and _drives(copy, key, action.bot):
            key = action.bot
        if not _bucket(self._requests, key, limits.REQUESTS, now_s).take(now_s):
            raise Refused(
                _("Too many requests: the limit is {rate} a second, in bursts of {burst}.").format(
                    rate=limits.REQUESTS.per_s, burst=limits.REQUESTS.burst
                )
            )
        if not isinstance(action, Move):
            return
        # Clocks differ, so age is judged by the first event that the mover had not yet seen.
        missed_s = now_s
        for seq, at_s in reversed(self._announced):
            if seq <= action.seen:
                break
            missed_s = at_s
        if now_s - missed_s > FRESH_S:
            raise too_late()
        rate = self._game.move_rate
        if rate is not None and not _bucket(self._moves, key, rate, now_s).take(now_s):
            raise IllegalMove(_("Nobody can move that fast."))

    def keep_only(self, copy: SessionState, now_s: float) -> None:
        """Only full buckets are forgotten, or leaving and coming back would refill one."""
        for buckets, rate in (self._requests, limits.REQUESTS), (self._moves, self._game.move_rate):
            for key in buckets.keys() - {member.key for member in copy.members}:
                if rate is None or buckets[key].level(now_s) >= rate.burst:
                    del buckets[key]


def _drives(copy: SessionState, key: Key, bot_key: Key) -> bool:
    host, bot = copy.host, copy.member(bot_key)
    return host is not None and host.key == key and bot is not None and bot.level is not None


def _bucket(
    buckets: dict[Key, limits.Bucket], key: Key, rate: limits.Rate, now_s: float
) -> limits.Bucket:
    if key not in buckets:
        buckets[key] = limits.Bucket(rate, now_s)
    return buckets[key]
