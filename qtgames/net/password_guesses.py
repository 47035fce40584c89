"""How many password guesses a session allows. Every handshake is one until it succeeds."""

from qtgames.common.limits import PASSWORD_GUESSES, PEER_MEMBERS, Bucket, Rate

_OVERDRAFT = PEER_MEMBERS * PASSWORD_GUESSES.burst
"""Guesses made at every member at once overdraw the allowance, and their source waits that off."""
_PER_SOURCE = Rate(PASSWORD_GUESSES.per_s / 2, _OVERDRAFT + PASSWORD_GUESSES.burst / 2)
_NO_ADDRESS = Rate(PASSWORD_GUESSES.per_s, _OVERDRAFT + PASSWORD_GUESSES.burst)
_REMEMBERED_SOURCES = 256


class PasswordGuesses:
    def __init__(self, now_s: float) -> None:
        self._all = Bucket(PASSWORD_GUESSES, now_s)
        self._sources: dict[str, Bucket] = {}

    def charge(self, source: str, now_s: float) -> bool:
        """Whether a handshake may start. ``source`` is empty where there are no addresses."""
        if self._all.level(now_s) < 1 or self._own(source, now_s).level(now_s) < _OVERDRAFT + 1:
            return False
        self.adjust(source, now_s, -1)
        return True

    def adjust(self, source: str, now_s: float, guesses: int) -> None:
        """Refund a handshake that succeeded, or count one that failed at another member."""
        self._all.adjust(now_s, guesses)
        self._own(source, now_s).adjust(now_s, guesses)

    def _own(self, source: str, now_s: float) -> Bucket:
        if source not in self._sources:
            if len(self._sources) >= _REMEMBERED_SOURCES:
                del self._sources[max(self._sources, key=lambda s: self._sources[s].level(now_s))]
            self._sources[source] = Bucket(_PER_SOURCE if source else _NO_ADDRESS, now_s)
        return self._sources[source]
