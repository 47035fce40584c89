"""A tournament's places, names and points, drawn as large as their room allows."""

import math
import time

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import _, ngettext
from qtgames.tournament.standings import standings
from qtgames.tournament.state import Tournament
from qtgames.tournament.wording import points_text
from qtgames.ui.toolkit.theme import theme

TURN_S = 8.0
_LEAST_ROW = 17
_LEADERS = 3
_HEADING_ROWS = 2.4
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class Standings(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, str, str]] = []
        self._tournament: Tournament | None = None
        self._summary = ""
        self._turn, self._turned_s = 0, time.monotonic()
        self.setAccessibleName(_("Standings"))

    def show_tournament(self, tournament: Tournament, summary: str) -> None:
        if (tournament, summary) != (self._tournament, self._summary):
            self._tournament, self._summary = tournament, summary
            self.rows = [
                (str(one.place), one.name, points_text(one.points)) for one in standings(tournament)
            ]
            self.setAccessibleDescription(". ".join(", ".join(row) for row in self.rows))
            self.update()
        if time.monotonic() > self._turned_s + TURN_S:
            self._turn, self._turned_s = self._turn + 1, time.monotonic()
            self.update()

    @property
    def on_show(self) -> list[tuple[str, str, str]]:
        """If they do not all fit, the leaders stay and the rest take turns."""
        room = int(self.height() / self._line - _HEADING_ROWS + 0.01)
        if len(self.rows) <= room:
            return self.rows
        leaders, rest = self.rows[:_LEADERS], self.rows[_LEADERS:]
        each = max(1, room - _LEADERS - 1)
        start = self._turn % max(1, math.ceil(len(rest) / each)) * each
        page = rest[max(0, min(start, len(rest) - each)) :][:each]
        left = len(rest) - len(page)
        more = "", ngettext("and {count} more", "and {count} more", left).format(count=left), ""
        return [*leaders, more, *page] if start else [*leaders, *page, more]

    @property
    def _line(self) -> float:
        fitting = self.height() / (len(self.rows) + _HEADING_ROWS)
        return max(_LEAST_ROW, min(self.width() / 8, fitting))

    def showEvent(self, event: QShowEvent) -> None:
        self._turn, self._turned_s = 0, time.monotonic()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._tournament is None:
            return
        colours, width, rows, line = theme().colours, self.width(), self.on_show, self._line
        with QPainter(self) as painter:
            _write(painter, QRectF(0, 0, width, line * 1.3), self._tournament.name, bold=True)
            _write(painter, QRectF(0, line * 1.3, width, line * 0.8), self._summary, colours.muted)
            for index, (place, name, points) in enumerate(rows):
                row = QRectF(0, (index + _HEADING_ROWS) * line, width, line)
                if index % 2 == 0:
                    painter.fillRect(row, QColor(colours.hover))
                _write(painter, row.adjusted(0, 0, line * 1.1 - width, 0), place, right=True)
                _write(painter, row.adjusted(line * 1.5, 0, -line * 2, 0), name)
                _write(painter, row.adjusted(0, 0, -line * 0.2, 0), points, bold=True, right=True)


def _write(
    painter: QPainter,
    area: QRectF,
    text: str,
    colour: str = "",
    *,
    bold: bool = False,
    right: bool = False,
) -> None:
    font = painter.font()
    font.setBold(bold)
    for share in (0.68, 0.56, 0.46):
        font.setPixelSize(max(9, round(area.height() * share)))
        if (metrics := QFontMetricsF(font)).horizontalAdvance(text) <= area.width():
            break
    painter.setFont(font)
    painter.setPen(QColor(colour or theme().colours.text))
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width() + 1)
    painter.drawText(area, side | _MIDDLE, text)
