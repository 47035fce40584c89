"""The strip under the views: the reload indicator, what ends the round, and the keys."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap

from qtgames.client.mazewar.narration import goal
from qtgames.common.i18n import _
from qtgames.games.mazewar.rules.state import RELOAD_TICKS, MazeState
from qtgames.ui.boards.materials import pen, rendered
from qtgames.ui.toolkit.theme import Colours

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_GAUGE_STEPS = 6
_GAUGE_EMS = 3.6
_READY, _RELOADING = _("Ready to fire"), _("Reloading")
_PLAYER_KEYS = (
    (("↑", "↓"), _("Step")),
    (("←", "→"), _("Turn")),
    ((_("Space"),), _("Fire")),
    ((_("Enter"),), _("Chat")),
    (("V",), _("Swap views")),
    (("Q",), _("Quit")),
)
_WATCHER_KEYS = ((("←", "→"), _("Follow another player")), *_PLAYER_KEYS[-3:])


class _Readings(NamedTuple):
    followed: str
    """Whose eyes a watcher looks through."""
    ready: bool
    goal: str


class Dashboard:
    """What seldom changes is one picture, and only the bars of the indicator are drawn afresh."""

    def __init__(self, area: QRectF, ratio: float, colours: Colours, *, seated: bool) -> None:
        self._area, self._ratio, self._colours, self._seated = area, ratio, colours, seated
        self._em = area.height() / 2
        self._font = QFont()
        self._font.setPixelSize(round(self._em))
        self._width_of = QFontMetricsF(self._font).horizontalAdvance
        self._shown: tuple[_Readings, QPixmap] | None = None
        self._keys: dict[int, QPixmap] = {}

    def paint(self, painter: QPainter, state: MazeState, seat: int, tick: float) -> None:
        filled = RELOAD_TICKS - state.runners[seat].reload + tick * 0.9
        filled = min(RELOAD_TICKS, round(_GAUGE_STEPS * filled) / _GAUGE_STEPS)
        followed = "" if self._seated else state.players[seat].name
        readings = _Readings(followed, filled == RELOAD_TICKS, goal(state))
        if self._shown is None or self._shown[0] != readings:
            self._shown = readings, self._picture(readings)
        painter.drawPixmap(self._area.topLeft().toPoint(), self._shown[1])
        self._paint_gauge(painter, filled)

    def _picture(self, readings: _Readings) -> QPixmap:
        def paint(painter: QPainter, area: QRectF) -> None:
            painter.setFont(self._font)
            colours, em = self._colours, self._em
            words = readings.followed or (_READY if readings.ready else _RELOADING)
            room = max(map(self._width_of, (words, _READY, _RELOADING)))
            area.setLeft((_GAUGE_EMS + 0.6) * em)
            painter.setPen(QColor(colours.text if readings.ready else colours.muted))
            painter.drawText(area, _LEFT, words)
            area.setLeft(area.left() + room + 1.2 * em)
            painter.setPen(QColor(colours.text))
            painter.drawText(area, _LEFT, readings.goal)
            spare = int(area.width() - self._width_of(readings.goal) - em)
            if spare not in self._keys:
                self._keys = {spare: self._legend(spare)}
            keys = self._keys[spare]
            left = area.right() - keys.deviceIndependentSize().width()
            painter.drawPixmap(QPointF(round(left), 0), keys)

        return rendered(self._area.size(), self._ratio, paint)

    def _legend(self, room: float) -> QPixmap:
        """As many keys as fit."""
        em, colours, places, x = self._em, self._colours, [], 0.0
        for keys, meaning in _PLAYER_KEYS if self._seated else _WATCHER_KEYS:
            widths = [round(self._width_of(text) + em * 0.7) for text in (*keys, meaning)]
            if x + sum(widths) + 2 * len(widths) > room:
                break
            for text, width in zip((*keys, meaning), widths, strict=True):
                place = QRectF(x + 0.5, round(em * 0.2) + 0.5, width, round(1.6 * em))
                places.append((text, text in keys, place))
                x += width + 2

        def paint(painter: QPainter, area: QRectF) -> None:
            painter.setFont(self._font)
            for text, is_key, place in places:
                if is_key:
                    painter.setPen(pen(colours.border, 1))
                    painter.setBrush(QColor(colours.raised))
                    painter.drawRoundedRect(place, 4, 4)
                painter.setPen(QColor(colours.text if is_key else colours.muted))
                painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)

        return rendered(QSizeF(x, self._area.height()), self._ratio, paint)

    def _paint_gauge(self, painter: QPainter, filled: float) -> None:
        """A bar for each tick of reloading."""
        em, colours, pitch = self._em, self._colours, _GAUGE_EMS * self._em / RELOAD_TICKS
        ink = colours.accent if filled == RELOAD_TICKS else colours.muted
        for bar in range(RELOAD_TICKS):
            left, top = round(2 + bar * pitch), round(self._area.center().y() - em * 0.25)
            for colour, share in ((colours.border, 1), (ink, min(1, filled - bar))):
                if share > 0:
                    place = QRectF(left, top, round(pitch - 3) * share, round(em * 0.55))
                    painter.fillRect(place, QColor(colour))
