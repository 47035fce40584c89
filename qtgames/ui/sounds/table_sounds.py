"""Listens to one table, and plays what its updates call for."""

import math

from PySide6.QtCore import QObject, Qt, QTimer

from qtgames.client.clock_faces import game_warning_in_s
from qtgames.client.cues import Cue, LowTime, cue_for
from qtgames.client.local_players import LocalPlayers
from qtgames.client.update import Update
from qtgames.games.values import Pace
from qtgames.ui.sounds.mute import mute_switch
from qtgames.ui.sounds.speaker import speaker

_AFTER_THE_PAINT_MS = 40
"""The board and what surrounds it go first. A burst of events makes one sound."""


class TableSounds(QObject):
    def __init__(self, window: QObject, local: LocalPlayers) -> None:
        super().__init__(window)
        self._local, self._view = local, local.first.view
        self._cues: set[Cue] = set()
        self._low_time = LowTime()
        self._soon = QTimer(self, singleShot=True, interval=_AFTER_THE_PAINT_MS)
        self._soon.timeout.connect(self._play)
        self._warning = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._warning.timeout.connect(self._warn)
        self._game_warning = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._game_warning.timeout.connect(self._warn_of_game_clock)

    def hear(self, update: Update) -> None:
        member, here = self._local.first, self._local.names
        before, self._view, pace = self._view, member.view, member.game.pace
        if cue := cue_for(update, before, self._view, pace, here):
            self._add(cue)
        left_s = member.clock_left_s() if pace is Pace.TURNS and not member.gone else None
        _set(self._warning, self._low_time.wait_s(self._view, here, left_s))
        _set(self._game_warning, game_warning_in_s(member, here))

    def _warn_of_game_clock(self) -> None:
        self._add(Cue.LOW_TIME)
        _set(self._game_warning, game_warning_in_s(self._local.first, self._local.names))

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


def _set(timer: QTimer, wait_s: float | None) -> None:
    if wait_s is None:
        timer.stop()
    else:
        timer.start(math.ceil(wait_s * 1000))
