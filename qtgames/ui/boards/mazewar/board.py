"""The widget: it sends keys to the referee, and paints what comes back."""

import time
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QIcon,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)

from qtgames.client.mazewar import narration
from qtgames.client.mazewar.motion import Figure, Kind, Motion, Scene, leads_to
from qtgames.client.mazewar.sight import next_followed, viewer_seat
from qtgames.client.view import View
from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.mazewar.rules.state import FIRE, LEFT, RIGHT, MazeState
from qtgames.games.values import Key
from qtgames.storage.settings import load_settings, update_settings
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.materials import faded
from qtgames.ui.boards.mazewar import sprites
from qtgames.ui.boards.mazewar.display import MazewarDisplay
from qtgames.ui.boards.mazewar.keys import MOVE_KEYS, Keys
from qtgames.ui.boards.mazewar.layout import LayoutInputs, MazeLayout
from qtgames.ui.toolkit.widgets import action

_FRAME_MS = 16
_NEWS_S, _FLASH_S = 1.8, 0.35
_GOOD_NEWS, _BAD_NEWS = "#3fe27f", "#ff4d42"
_CHAT_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


class _News(NamedTuple):
    text: str = ""
    good: bool = True
    since_s: float = -_NEWS_S


class MazewarBoard(Board):
    shows_refusals = False
    has_move_list = False

    def __init__(self) -> None:
        super().__init__()
        self.first_person = self._switch(_("Large First-Person View"), "V", "mazewar/first-person")
        self.hide_opponents = self._switch(_("Hide Opponents on the Map"), "H", "mazewar/hide")
        self.motion: Motion | None = None
        self._layout: MazeLayout | None = None
        self._followed: Key = ""
        self._news = _News()
        self._described = ""
        self._keys = Keys(self, self._allows)
        self._keys.moved.connect(self.moved)
        self._frames = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.update)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @classmethod
    def display(cls) -> Board:
        return MazewarDisplay()

    def _switch(self, text: str, key: str, name: str) -> QAction:
        """A choice of this person's own, which is remembered."""

        def remember() -> None:
            value = "on" if switch.isChecked() else "off"
            self.update()
            with suppress(BadFile):  # It still holds for as long as this window is open.
                update_settings(lambda old: old._replace(windows={**old.windows, name: value}))

        switch = action(self, text, remember, key, checkable=True)
        switch.setChecked(load_settings().windows.get(name) == "on")
        switch.setAutoRepeat(False)
        self.addAction(switch)
        self.commands.append(switch)
        return switch

    def sizeHint(self) -> QSize:
        return QSize(820, 640)

    def minimumSizeHint(self) -> QSize:
        return QSize(340, 280)

    # Following the game

    def view_changed(self, before: View | None, view: View) -> None:
        state: MazeState = view.state
        now_s, told, overheard = time.monotonic(), "", ""
        continues = before is not None and before.key == view.key and leads_to(before.state, state)
        if continues and self.motion is not None and self.theme.animated:
            self.motion.follow(state, now_s)
        else:
            self.motion = Motion(state, view.key)
        for casualty in state.casualties_since(before.state) if before and continues else ():
            if text := narration.news(casualty, view.me):
                self._news, told = _News(text, casualty.shooter == view.me, now_s), text
            else:
                overheard = narration.overheard(casualty)
        self._describe(view, told, overheard)
        self.hide_opponents.setEnabled(not state.options.hide_opponents)
        self.update()

    def badge(self, name: str) -> QIcon | None:
        if self.view is not None:
            for player in self.view.state.players:
                if player.name == name:
                    colour = sprites.player_colours(self.view.members)[name]
                    return sprites.badge(Kind.of(player, self.view.key), colour)
        return None

    def _viewer(self, view: View) -> int | None:
        return viewer_seat(view.state, view.key, self._followed)

    def _describe(self, view: View, news: str = "", overheard: str = "") -> None:
        """A hit between two others is the least urgent, and so comes last."""
        seat = self._viewer(view)
        text = (
            view.status if view.over or seat is None else narration.surroundings(view.state, seat)
        )
        if news or overheard or text != self._described:
            self._described = text
            self.announce(f"{news} {text} {overheard}".strip())

    # Input

    def _allows(self, move: str) -> bool:
        view = self.view
        if view is None or not self.live or view.over or view.paused:
            return False
        seat = view.state.seat_of(view.key)
        return seat is not None and not (move == FIRE and view.state.runners[seat].reload)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, view = event.key(), self.view
        if (
            view is None
            or event.modifiers() & _COMMAND_KEYS
            or key not in (*MOVE_KEYS, *_CHAT_KEYS, Qt.Key.Key_Q)
        ):
            super().keyPressEvent(event)
        elif event.isAutoRepeat():
            pass
        elif key in _CHAT_KEYS:
            self.chat_wanted.emit()
        elif key == Qt.Key.Key_Q:
            self._keys.release_all()
            self.quit_wanted.emit()
        elif view.state.seat_of(view.key) is not None:
            self._keys.press(key)
        elif MOVE_KEYS[key] in (LEFT, RIGHT) and (seat := self._viewer(view)) is not None:
            self._followed = next_followed(view.state, seat, MOVE_KEYS[key])
            self._describe(view)
            self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._keys.release(event.key())
        super().keyReleaseEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._keys.release_all()  # Their releases will go elsewhere.
        super().focusOutEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        on_small_view = self._layout is not None and self._layout.small.contains(event.position())
        if on_small_view and event.button() == Qt.MouseButton.LeftButton:
            self.first_person.trigger()

    # Painting

    def layout_for(self, view: View) -> MazeLayout:
        inputs = LayoutInputs(
            self.size(),
            self.devicePixelRatioF(),
            view.state.walls,
            self.first_person.isChecked(),
            view.state.seat_of(view.key) is not None,
            self.theme.dark,
            self.theme.colours,
        )
        if self._layout is None or self._layout.inputs != inputs:
            self._layout = MazeLayout(inputs)
        return self._layout

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.view is None or self.motion is None:
                painter.fillRect(self.rect(), self.theme.colours.window)
                return
            now_s = time.monotonic()
            layout, scene = self.layout_for(self.view), self.motion.scene(now_s)
            seat = self._viewer(self.view)
            viewer = None if seat is None else scene.figures[seat]
            colours = sprites.player_colours(self.view.members)
            layout.paint_under(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            layout.corridor.paint(painter, scene, viewer, colours)
            layout.feed.paint(painter, self.view.state.casualties, colours)
            layout.paint_between(painter)
            layout.overhead.paint(painter, self._mapped(self.view.state, scene, viewer), colours)
            if seat is not None:
                layout.dashboard.paint(painter, self.view.state, seat, scene.tick)
            self._paint_news(painter, layout, now_s - self._news.since_s)
            if self.view.over:
                painter.fillRect(layout.large, faded(sprites.NIGHT, 0.55))
                self._paint_words(painter, layout.large, self.view.status, "#ffd866", 0.55, 1.5)
            layout.paint_over(painter)
        if self.motion.moving(now_s) or now_s - self._news.since_s < _NEWS_S:
            self._frames.start(max(1, _FRAME_MS - round((time.monotonic() - now_s) * 1000)))

    def _mapped(self, state: MazeState, scene: Scene, viewer: Figure | None) -> Scene:
        """What the map may show."""
        if viewer is not None and state.options.hide_opponents:
            return scene.only(viewer.player.name)
        if viewer is not None and self.hide_opponents.isChecked():
            return scene._replace(figures=[viewer])
        return scene

    def _paint_news(self, painter: QPainter, layout: MazeLayout, age_s: float) -> None:
        colour = _GOOD_NEWS if self._news.good else _BAD_NEWS
        if age_s < _FLASH_S and not self._news.good and self.theme.animated:
            painter.fillRect(layout.corridor_area, faded(colour, 0.3 * (1 - age_s / _FLASH_S)))
        if age_s < _NEWS_S:
            painter.setOpacity(min(1, (_NEWS_S - age_s) / _FLASH_S))
            self._paint_words(painter, layout.corridor_area, self._news.text, colour, 0.96, 1)
            painter.setOpacity(1)

    def _paint_words(
        self, painter: QPainter, area: QRectF, text: str, colour: str, down: float, scale: float
    ) -> None:
        pixels = round(scale * max(8, min(20, area.width() / 28, area.height() / 13)))
        ems = int(area.width() / pixels) - 2
        words = sprites.tag(text, colour, pixels, self.devicePixelRatioF(), ems)
        foot = QPointF(area.center().x(), area.top() + area.height() * down)
        painter.drawPixmap(sprites.placed(words, foot, area).topLeft(), words)
