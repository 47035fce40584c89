"""Held keys become moves at the game's one rate, whatever the keyboard's own repeat."""

import math
import time
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from qtgames.common.limits import Bucket
from qtgames.games.mazewar.rules.state import BACK, FIRE, FORWARD, KEY_RATE, LEFT, RIGHT

MOVE_KEYS: dict[int, str] = {
    Qt.Key.Key_Up: FORWARD,
    Qt.Key.Key_W: FORWARD,
    Qt.Key.Key_Down: BACK,
    Qt.Key.Key_S: BACK,
    Qt.Key.Key_Left: LEFT,
    Qt.Key.Key_A: LEFT,
    Qt.Key.Key_Right: RIGHT,
    Qt.Key.Key_D: RIGHT,
    Qt.Key.Key_Space: FIRE,
}

_REPEAT_S = 1 / KEY_RATE.per_s
_FIRST_REPEAT_S = {FORWARD: 0.17, BACK: 0.17, LEFT: 0.24, RIGHT: 0.24, FIRE: _REPEAT_S}
"""Longer than a tap lasts, so that one press is one move."""
_OWN_RATE = KEY_RATE._replace(burst=KEY_RATE.burst - 2)
"""Less than the referee allows, which leaves room for delays on the way."""
_WAITING_TAPS = 2


class Keys(QObject):
    """A press goes out at once. Of the keys that stay down, fire repeats first, then the newest."""

    moved = Signal(str)

    def __init__(self, parent: QObject, allowed: Callable[[str], bool]) -> None:
        super().__init__(parent)
        self._allowed = allowed
        self._held: list[int] = []
        self._taps: deque[str] = deque()
        self._bucket = Bucket(_OWN_RATE, time.monotonic())
        self._repeat_s = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._send)

    def press(self, key: int) -> None:
        self.release(key)
        self._held.append(key)
        if len(self._taps) < _WAITING_TAPS:
            self._taps.append(MOVE_KEYS[key])
        self._send()

    def release(self, key: int) -> None:
        if key in self._held:
            self._held.remove(key)

    def release_all(self) -> None:
        self._held.clear()
        self._taps.clear()

    def _send(self) -> None:
        now_s = time.monotonic()
        while self._taps and self._bucket.level(now_s) >= 1:
            if self._allowed(move := self._taps.popleft()):
                self._emit(move, now_s, now_s + _FIRST_REPEAT_S[move])
        if now_s >= self._repeat_s and self._bucket.level(now_s) >= 1:
            held = [MOVE_KEYS[key] for key in reversed(self._held)]
            moves = list(filter(self._allowed, sorted(held, key=lambda move: move != FIRE)))
            # Counted from when it was due, so that late timers do not slow the rate.
            due_s = self._repeat_s if now_s - self._repeat_s < _REPEAT_S / 2 else now_s
            self._repeat_s = due_s + _REPEAT_S
            if moves:
                self._emit(moves[0], now_s, self._repeat_s)
        if self._taps or self._held:
            refill_s = (1 - self._bucket.level(now_s)) * _REPEAT_S
            wait_s = max(refill_s, 0 if self._taps else self._repeat_s - now_s)
            self._timer.start(max(1, math.ceil(wait_s * 1000)))

    def _emit(self, move: str, now_s: float, repeat_s: float) -> None:
        self._bucket.take(now_s)
        self._repeat_s = repeat_s
        self.moved.emit(move)
