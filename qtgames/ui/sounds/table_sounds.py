"""Listens to one table, and plays what its updates call for."""

import math

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from qtgames.client.clock_faces import game_warning_in_s
from qtgames.client.cues import Cue, LowTime, cue_for
from qtgames.client.local_players import LocalPlayers
from qtgames.client.update import Update
from qtgames.games.values import Pace
from qtgames.ui.sounds.mute import mute_switch
from qtgames.ui.sounds.speaker import speaker

_AFTER_THE_PAINT_MS = 40
"""The board and what surrounds it go first. A burst of events makes one sound."""
_LONGEST_STEP_S = 60.0


class TableSounds(QObject):
    def __init__(self, window: QObject, local: LocalPlayers) -> None:
        super().__init__(window)
        self._local, self._view = local, local.first.view
        self._cues: set[Cue] = set()
        self._low_time = LowTime()
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_THE_PAINT_MS)
        self._soon.timeout.connect(self._play)
        self._warning, self._game_warning = _Countdown(self), _Countdown(self)
        self._warning.ended.connect(self._warn)
        self._game_warning.ended.connect(self._warn_of_game_clock)

    def hear(self, update: Update) -> None:
        member, here = self._local.first, self._local.names
        before, self._view, pace = self._view, member.view, member.game.pace
        if cue := cue_for(update, before, self._view, pace, here):
            self._add(cue)
        left_s = member.clock_left_s() if pace is Pace.TURNS and not member.gone else None
        self._warning.set(self._low_time.wait_s(self._view, here, left_s))
        self._game_warning.set(game_warning_in_s(member, here))

    def _warn_of_game_clock(self) -> None:
        self._add(Cue.LOW_TIME)
        self._game_warning.set(game_warning_in_s(self._local.first, self._local.names))

    def _warn(self) -> None:
        self._low_time.warned()
        self._add(Cue.LOW_TIME)

    def _add(self, cue: Cue) -> None:
        self._cues.add(cue)
        if not self._soon.isActive():
            self._soon.start()

    def _play(self) -> None:
        cue, self._cues = max(self._cues), set()
        if not mute_switch().isChecked():
            speaker().play(cue)


class _Countdown(QObject):
    """Precise however long it is, by waiting in steps. Windows has no long precise timers."""

    ended = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rest_s = 0.0
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._step)

    def set(self, wait_s: float | None) -> None:
        if wait_s is None:
            self._timer.stop()
        else:
            self._rest_s = wait_s - _LONGEST_STEP_S
            self._timer.start(math.ceil(min(wait_s, _LONGEST_STEP_S) * 1000))

    def _step(self) -> None:
        if self._rest_s > 0:
            self.set(self._rest_s)
        else:
            self.ended.emit()
