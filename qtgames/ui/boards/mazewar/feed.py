"""The latest hits of the round, in a corner of the first-person view."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPixmap

from qtgames.client.mazewar.narration import hit_pieces
from qtgames.games.mazewar.rules.state import Casualty
from qtgames.ui.boards.materials import faded, rendered
from qtgames.ui.boards.mazewar.sprites import NIGHT, PALE

_MOST_LINES = 4
_MARGIN = 8
_NAME_EMS = 6

_Line = tuple[tuple[str, str], ...]
"""Pieces of text, each with its colour."""


class Feed:
    def __init__(self, view: QRectF, ratio: float) -> None:
        self._ratio = ratio
        self._em = round(max(10, min(15, view.width() / 60)))
        self._font = QFont()
        self._font.setPixelSize(self._em)
        self._font.setWeight(QFont.Weight.DemiBold)
        self._metrics = QFontMetricsF(self._font)
        self._pitch = round(self._em * 1.8)
        self._count = max(1, min(_MOST_LINES, int(view.height() * 0.45 / self._pitch)))
        self._corner = view.topRight() + QPointF(-_MARGIN, _MARGIN)
        self._hits: Sequence[Casualty] = ()
        self._colours: Mapping[str, str] = {}
        self._pictures: dict[_Line, QPixmap] = {}
        self.lines: list[_Line] = []
        """Newest first."""

    def paint(
        self, painter: QPainter, hits: Sequence[Casualty], colours: Mapping[str, str]
    ) -> None:
        if hits is not self._hits or colours is not self._colours:
            self._hits, self._colours = hits, colours
            self.lines = [self._line(hit) for hit in reversed(hits[-self._count :])]
            self._pictures = {
                line: self._pictures.get(line) or self._picture(line) for line in self.lines
            }
        for place, line in enumerate(self.lines):
            picture = self._pictures[line]
            offset = QPointF(-picture.deviceIndependentSize().width(), place * self._pitch)
            painter.drawPixmap((self._corner + offset).toPoint(), picture)

    def _line(self, hit: Casualty) -> _Line:
        pieces = []
        for text, is_name in hit_pieces(hit):
            if is_name:
                room = _NAME_EMS * self._em
                short = self._metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
                pieces.append((short, QColor(self._colours[text]).lighter(125).name()))
            else:
                pieces.append((text, PALE))
        return tuple(pieces)

    def _picture(self, line: _Line) -> QPixmap:
        widths = [self._metrics.horizontalAdvance(text) for text, _colour in line]

        def paint(painter: QPainter, area: QRectF) -> None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(NIGHT, 0.84))
            painter.drawRoundedRect(area, area.height() / 2, area.height() / 2)
            painter.setFont(self._font)
            x, y = self._em * 0.7, area.center().y() + self._metrics.capHeight() / 2
            for (text, colour), width in zip(line, widths, strict=True):
                painter.setPen(QColor(colour))
                painter.drawText(QPointF(x, y), text)
                x += width

        return rendered(QSizeF(sum(widths) + self._em * 1.4, self._pitch - 3), self._ratio, paint)
