"""The card beside the small view: score, time, the reload indicator and the keys."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap

from qtgames.common.i18n import _
from qtgames.games.mazewar.rules.state import RELOAD_TICKS, MazeState
from qtgames.ui.boards.materials import inset, pen, rendered
from qtgames.ui.toolkit.theme import Colours

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_READINGS_EMS = 5.9
_GAUGE_STEPS = 6
_PLAYER_KEYS = (
    (("↑", "↓"), _("Step")),
    (("←", "→"), _("Turn")),
    ((_("Space"),), _("Fire")),
    (("V",), _("Swap views")),
    (("Q",), _("Quit")),
)
_WATCHER_KEYS = ((("←", "→"), _("Follow another player")), *_PLAYER_KEYS[-2:])


class _Readings(NamedTuple):
    name: str
    score: int
    goal: str
    figure: str
    filled: float
    """Bars of the reload indicator."""


class Dashboard:
    def __init__(self, area: QRectF, colours: Colours) -> None:
        self._area, self._colours = area, colours
        self._em = max(8.0, min(15.0, area.height() / 11.5, area.width() / 17))
        self._inside = inset(area, self._em)
        self._small, self._large = QFont(), QFont()
        self._small.setPixelSize(round(max(8, self._em * 0.9)))
        self._large.setPixelSize(round(self._em * 2))
        self._large.setBold(True)
        self._shown: tuple[_Readings, QPixmap] | None = None

    def paint_card(self, painter: QPainter, *, seated: bool) -> None:
        """The part that stays the same from frame to frame. It lists as many keys as fit."""
        painter.fillRect(self._area, QColor(self._colours.raised))
        painter.setFont(self._small)
        em, inside, metrics = self._em, self._inside, QFontMetricsF(self._small)
        places, x, line = [], 0.0, 0
        for keys, meaning in _PLAYER_KEYS if seated else _WATCHER_KEYS:
            widths = [metrics.horizontalAdvance(text) + em * 0.8 for text in (*keys, meaning)]
            if x and x + sum(widths) > inside.width():
                x, line = 0, line + 1
            if (_READINGS_EMS + 2 * line + 2) * em > inside.height() or sum(
                widths
            ) > inside.width():
                break
            for text, width in zip((*keys, meaning), widths, strict=True):
                places.append((text, text in keys, x, width, line))
                x += width + 2
            x += em * 0.4
        for text, is_key, x, width, line in places:
            top = inside.bottom() - (1.6 + 2 * (places[-1][-1] - line)) * em
            place = QRectF(round(inside.left() + x) + 0.5, round(top) + 0.5, width, round(1.6 * em))
            if is_key:
                painter.setPen(pen(self._colours.border, 1))
                painter.setBrush(QColor(self._colours.hover))
                painter.drawRoundedRect(place, 4, 4)
            painter.setPen(QColor(self._colours.text if is_key else self._colours.muted))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)

    def paint(self, painter: QPainter, state: MazeState, seat: int, tick: float) -> None:
        runner = state.runners[seat]
        filled = round(_GAUGE_STEPS * (RELOAD_TICKS - runner.reload + tick * 0.9)) / _GAUGE_STEPS
        readings = _Readings(
            state.players[seat].name, runner.tally.score, *_goal(state), min(filled, RELOAD_TICKS)
        )
        if self._shown is None or self._shown[0] != readings:
            size = QSizeF(self._inside.width(), _READINGS_EMS * self._em)
            ratio = painter.device().devicePixelRatioF()
            self._shown = (
                readings,
                rendered(size, ratio, lambda p, _all: self._paint_readings(p, readings)),
            )
        painter.drawPixmap(self._inside.topLeft().toPoint(), self._shown[1])

    def _paint_readings(self, painter: QPainter, readings: _Readings) -> None:
        name, score, goal, figure, filled = readings
        colours, ready = self._colours, filled == RELOAD_TICKS
        painter.translate(-self._inside.topLeft())
        self._paint_line(painter, 0, 1.2, self._small, colours.muted, name, goal)
        self._paint_line(painter, 1.2, 2.4, self._large, colours.text, str(score), figure)
        ink = colours.accent if ready else colours.muted
        words = _("Ready to fire") if ready else _("Reloading")
        self._paint_line(painter, 4.6, 1.3, self._small, ink, words, "")
        self._paint_gauge(painter, filled, ink)

    def _paint_line(
        self,
        painter: QPainter,
        top: float,
        ems: float,
        font: QFont,
        ink: str,
        left: str,
        right: str,
    ) -> None:
        inside, metrics = self._inside, QFontMetricsF(font)
        line = QRectF(inside.left(), inside.top() + top * self._em, inside.width(), ems * self._em)
        room = line.width() - metrics.horizontalAdvance(f" {right}")
        painter.setFont(font)
        painter.setPen(QColor(ink))
        painter.drawText(line, _LEFT, metrics.elidedText(left, Qt.TextElideMode.ElideRight, room))
        painter.drawText(line, _RIGHT, right)

    def _paint_gauge(self, painter: QPainter, filled: float, ink: str) -> None:
        """A bar for each tick of reloading."""
        em, inside = self._em, self._inside
        pitch = (inside.width() + em * 0.3) / RELOAD_TICKS
        painter.setPen(Qt.PenStyle.NoPen)
        for bar in range(RELOAD_TICKS):
            place = QRectF(inside.left() + bar * pitch, inside.top() + 3.8 * em, 0, em * 0.6)
            for colour, share in ((self._colours.border, 1), (ink, min(1, filled - bar))):
                if share > 0:
                    place.setWidth((pitch - em * 0.3) * share)
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(place, em * 0.3, em * 0.3)


def _goal(state: MazeState) -> tuple[str, str]:
    limit = state.options.score_limit
    if state.left_ms is not None:
        minutes, seconds = divmod(math.ceil(state.left_ms / 1000), 60)
        caption = _("First to {score}").format(score=limit) if limit else _("Time left")
        return caption, f"{minutes}:{seconds:02}"
    return (_("To win"), str(limit)) if limit else (_("Top score"), str(state.best_score))
