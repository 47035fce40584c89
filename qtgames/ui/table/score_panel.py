"""Names, scores, clocks and the state of play, drawn as large as their room allows."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from qtgames.common.i18n import ngettext
from qtgames.ui.table.player_card import Card, paint_card, paint_stacked_card
from qtgames.ui.toolkit.theme import theme

_TITLE, _STATUS, _NOTE = 0.6, 0.75, 0.5
"""The height of one line of each, in rows. A card is one row, or two where there is room."""
_LEAST_ROW = 12
_ROOMY = 240
"""From this height on, or in a column, sentences get several lines."""
_ROWS_WIDE, _LOW_ROWS_WIDE = 6.5, 9
_MOST_STACKED = 4
_SENTENCE_LINES = 3
_SENTENCE_ROWS = _SENTENCE_LINES * (_STATUS + _NOTE)


class Scores(NamedTuple):
    title: str = ""
    cards: Sequence[Card] = ()
    status: str = ""
    note: str = ""


class ScorePanel(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.scores = Scores()

    def show_scores(self, scores: Scores) -> None:
        if scores != self.scores:
            self.scores = scores
            spoken = (*(card.spoken for card in scores.cards), scores.status, scores.note)
            self.setAccessibleName(scores.title)
            self.setAccessibleDescription(". ".join(filter(None, spoken)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        title, cards, status, note = self.scores
        colours, area = theme().colours, QRectF(self.rect())
        roomy = area.height() >= min(area.width(), _ROOMY)
        count, widest = max(2, len(cards)), area.width() / (_ROWS_WIDE if roomy else _LOW_ROWS_WIDE)
        lines, text = (_SENTENCE_LINES, _TITLE + _SENTENCE_ROWS) if roomy else (1, _TITLE + _STATUS)
        stackable = roomy and count <= _MOST_STACKED and any(card.figure for card in cards)
        stacked = stackable and area.height() / (2 * count + text) >= max(_LEAST_ROW, widest * 0.6)
        each = 2 if stacked else 1
        row = max(_LEAST_ROW, min(widest, area.height() / (each * count + text)))
        if len(cards) > (room := max(2, int(area.height() / row - text + 0.01))):
            left = len(cards) - room
            more = ngettext("{title}, and {count} more", "{title}, and {count} more", left)
            title, cards = more.format(title=title, count=left), cards[:room]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._write(painter, area, title, row * _TITLE, 1, colours.muted)
            for card in cards:
                place = QRectF(area.left(), area.top(), area.width(), row * each)
                area.setTop(place.bottom())
                place.adjust(1, 1, -1, -row * each / 14)
                if stacked:
                    paint_stacked_card(painter, place, card, self._font(row * 0.5))
                else:
                    paint_card(painter, place, card, self._font(row * 0.5), tall=False)
            self._write(painter, area, status, row * _STATUS, lines, colours.text, bold=True)
            if roomy:
                self._write(painter, area, note, row * _NOTE, lines + 1, colours.muted)

    def _font(self, pixels: float, *, bold: bool = False) -> QFont:
        font = self.font()
        font.setPointSizeF(pixels * 72 / self.logicalDpiY())
        font.setBold(bold)
        return font

    def _write(
        self,
        painter: QPainter,
        area: QRectF,
        text: str,
        line: float,
        lines: int,
        colour: str,
        *,
        bold: bool = False,
    ) -> None:
        """It takes what it has used off ``area``. A sentence shrinks before it is cut short."""
        flags = Qt.TextFlag.TextWordWrap if lines > 1 else Qt.TextFlag.TextSingleLine
        room = QRectF(
            area.left() + 2, area.top(), area.width() - 4, min(line * lines, area.height())
        )
        for share in (0.72, 0.6, 0.5):
            metrics = QFontMetricsF(font := self._font(max(7, line * share), bold=bold))
            needed = metrics.boundingRect(room, flags, text)
            if needed.width() <= room.width() and needed.height() <= max(line, room.height()):
                break
        else:
            most = room.width() * (1 if lines == 1 else room.height() // metrics.height() * 0.8)
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, most)
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(room, flags | Qt.TextFlag.TextDontClip, text)
        area.setTop(area.top() + (line if lines == 1 else needed.height() + line * 0.2))
