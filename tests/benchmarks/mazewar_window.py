"""The real application in a session of Mazewar, writing down when things happen.

    python -m tests.benchmarks.mazewar_window ADDRESS SESSION NAME

The window of ``PRESSER`` presses Left five times a second. Any other prints when it has painted
each of those turns, and when each tick arrives. The monotonic clock is common to all processes.
"""

import sys
import time
from random import Random

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from qtgames.ui.boards import mazewar
from qtgames.ui.launch import Launch
from qtgames.ui.startup import app

PRESSER = "Presser"


def note(what):
    print(what, time.monotonic(), flush=True)


def presser(view):
    names = [player.name for player in view.state.players]
    return view.state.runners[names.index(PRESSER)] if PRESSER in names else None


class TimedBoard(mazewar.MazewarBoard):
    unpainted = 0
    pauses = Random(0)

    def view_changed(self, before, view):
        super().view_changed(before, view)
        if view.me == PRESSER:
            if before is None:
                QTimer.singleShot(1_000, self, self.press)
        elif before is None:
            note("ready")
        elif view.state.ticks != before.state.ticks:
            note("tick")
        elif (was := presser(before)) and (now := presser(view)):
            self.unpainted += was.heading != now.heading and was.tally == now.tally

    def press(self):
        note("pressed")
        QTest.keyClick(self, Qt.Key.Key_Left)
        # Uneven, so that presses fall at every phase of the ticks and the frames.
        QTimer.singleShot(self.pauses.randint(150, 250), self, self.press)

    def paintEvent(self, event):
        super().paintEvent(event)
        for _ in range(self.unpainted):
            note("painted")
        self.unpainted = 0


if __name__ == "__main__":
    address, session, name = sys.argv[1:]
    mazewar.MazewarBoard = TimedBoard
    sys.exit(app.run(Launch(name, address, join=session)))
