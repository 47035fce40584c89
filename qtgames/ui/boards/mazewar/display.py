"""The maze from above, for a whole room to look at."""

import math
import time

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap

from qtgames.client.mazewar import narration
from qtgames.client.mazewar.motion import Motion, leads_to
from qtgames.client.view import View
from qtgames.common.i18n import _
from qtgames.games.mazewar.rules.state import MazeState
from qtgames.games.values import Phase
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.materials import rendered
from qtgames.ui.boards.mazewar import sprites
from qtgames.ui.boards.mazewar.overhead import Overhead, aspect

_FRAME_MS = 20
_GLIDING_WIDTH = 700
"""In a narrower maze a stride is a few pixels, and is not worth frames of its own."""


class MazewarDisplay(Board):
    def __init__(self) -> None:
        super().__init__()
        self._motion: Motion | None = None
        self._maze: tuple[object, Overhead, QPixmap] | None = None
        self._frames = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.update)

    def widest_at(self, height: int) -> int | None:
        return math.ceil(height * aspect(self.view.state.maze)) if self.view else None

    def view_changed(self, before: View | None, view: View) -> None:
        glides = self.theme.animated and self.width() >= _GLIDING_WIDTH
        if glides and before and self._motion and leads_to(before.state, view.state):
            self._motion.follow(view.state, time.monotonic())
        else:
            self._motion = Motion(view.state, view.key)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.view is None or self._motion is None:
            return
        state: MazeState = self.view.state
        now_s, (overhead, picture) = time.monotonic(), self._maze_for(state)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if state.phase is Phase.PLAYING and (goal := narration.goal(state)):
                self._paint_words(painter, goal, self.width() // 42, self.height())
            if state.options.hide_opponents and state.phase is Phase.PLAYING:
                text = _("The players are hidden in this game")  # They can see this screen too.
                self._paint_words(painter, text, self.width() // 34, self.height() / 2)
                return
            colours = sprites.player_colours(self.view.members)
            overhead.paint(painter, self._motion.scene(now_s), colours)
        if self._motion.moving(now_s):
            self._frames.start(_FRAME_MS)

    def _paint_words(self, painter: QPainter, text: str, pixels: int, foot_y: float) -> None:
        words = sprites.tag(text, sprites.PALE, max(8, pixels), self.devicePixelRatioF(), ems=30)
        place = sprites.placed(words, QPointF(self.width() / 2, foot_y), QRectF(self.rect()))
        painter.drawPixmap(place.topLeft(), words)

    def _maze_for(self, state: MazeState) -> tuple[Overhead, QPixmap]:
        dark, ratio = self.theme.dark, self.devicePixelRatioF()
        wanted = state.walls, self.size(), ratio, dark
        if self._maze is None or self._maze[0] != wanted:
            overhead = Overhead(state.maze, QRectF(self.rect()), ratio, from_afar=True)
            picture = rendered(
                QSizeF(self.size()), ratio, lambda on, _area: overhead.paint_maze(on, dark=dark)
            )
            self._maze = wanted, overhead, picture
        return self._maze[1:]
