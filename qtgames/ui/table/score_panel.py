"""Names, scores, clocks and the state of play, drawn as large as their room allows."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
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


class _Plan(NamedTuple):
    title: str
    row: float
    """The height of one."""
    lines: int
    """For the status. With only one, there is no room for the note."""
    stacked: bool
    places: tuple[QRectF, ...]
    """Of the cards that fit."""
    foot: QRectF


class ScorePanel(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.scores = Scores()
        self._plan = self._planned()

    def show_scores(self, scores: Scores) -> None:
        """Most changes are the tick of one clock, and the rest need not be painted again."""
        if scores == (before := self.scores):
            return
        self.scores = scores
        spoken = (*(card.spoken for card in scores.cards), scores.status, scores.note)
        self.setAccessibleName(scores.title)
        self.setAccessibleDescription(". ".join(filter(None, spoken)))
        if (plan := self._planned()) != self._plan:
            self._plan = plan
            self.update()
            return
        for place, old, new in zip(plan.places, before.cards, scores.cards, strict=False):
            if old != new:
                self.update(place.toAlignedRect())
        if (before.status, before.note) != (scores.status, scores.note):
            self.update(plan.foot.toAlignedRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._plan = self._planned()

    def _planned(self) -> _Plan:
        title, cards, width, height = self.scores.title, self.scores.cards, *self.size().toTuple()
        roomy = height >= min(width, _ROOMY)
        count, widest = max(2, len(cards)), width / (_ROWS_WIDE if roomy else _LOW_ROWS_WIDE)
        lines, text = (_SENTENCE_LINES, _TITLE + _SENTENCE_ROWS) if roomy else (1, _TITLE + _STATUS)
        stackable = roomy and count <= _MOST_STACKED and any(card.figure for card in cards)
        stacked = stackable and height / (2 * count + text) >= max(_LEAST_ROW, widest * 0.6)
        each = 2 if stacked else 1
        row = max(_LEAST_ROW, min(widest, height / (each * count + text)))
        if len(cards) > (room := max(2, int(height / row - text + 0.01))):
            left = len(cards) - room
            more = ngettext("{title}, and {count} more", "{title}, and {count} more", left)
            title, cards = more.format(title=title, count=left), cards[:room]
        *tops, bottom = (row * (_TITLE + each * place) for place in range(len(cards) + 1))
        places = tuple(QRectF(0, top, width, row * each) for top in tops)
        return _Plan(title, row, lines, stacked, places, QRectF(0, bottom, width, height - bottom))

    def paintEvent(self, event: QPaintEvent) -> None:
        (title, row, lines, stacked, places, foot), wanted = self._plan, QRectF(event.rect())
        colours, font = theme().colours, self._font(row * 0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if wanted.top() < row * _TITLE:
                self._write(painter, QRectF(self.rect()), title, row * _TITLE, 1, colours.muted)
            for place, card in zip(places, self.scores.cards, strict=False):
                if not wanted.intersects(place):
                    continue
                inside = place.adjusted(1, 1, -1, -place.height() / 14)
                if stacked:
                    paint_stacked_card(painter, inside, card, font)
                else:
                    paint_card(painter, inside, card, font, tall=False)
            if wanted.bottom() > foot.top():
                area, (*_, status, note) = QRectF(foot), self.scores
                self._write(painter, area, status, row * _STATUS, lines, colours.text, bold=True)
                if lines > 1 and note:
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
