"""The slider that steps through a game. Once there is a review, it is a graph of who was ahead."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSlider

from qtgames.client.colours import colours_of
from qtgames.client.review.game_review import ReviewedMove
from qtgames.common.i18n import _
from qtgames.ui.boards.materials import faded, pen
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import scaled
from qtgames.ui.viewer.verdicts import paint_verdict

_GRAPH_HEIGHT = 68
_DOT = 7


class Timeline(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(_("Move"))
        self._players: Sequence[str] = ()
        self._moves: Sequence[ReviewedMove] = ()

    def show_review(self, players: Sequence[str], moves: Sequence[ReviewedMove]) -> None:
        """With no players, it is a plain slider."""
        self._players = players
        self._moves = [move for move in moves if move.appraisal.standing]
        self.setMinimumHeight(_GRAPH_HEIGHT if players else 0)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click goes straight to that place, where a plain slider would go a page towards it."""
        self._go_to(event)
        if not self._players:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._players:
            self._go_to(event)
        else:
            super().mouseMoveEvent(event)

    def _go_to(self, event: QMouseEvent) -> None:
        area = self._area
        self.setValue(round(self.maximum() * (event.position().x() - area.left()) / area.width()))

    @property
    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_DOT + 1, _DOT + 1, -_DOT - 1, -_DOT - 1)

    def _point(self, position: int, standing: float) -> QPointF:
        area = self._area
        across = area.left() + area.width() * position / max(1, self.maximum())
        return QPointF(across, area.center().y() - max(-1, min(1, standing)) * area.height() / 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._players:
            super().paintEvent(event)
            return
        colours, whole = theme().colours, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colours.accent if self.hasFocus() else colours.border, 1))
            painter.setBrush(QColor(colours.base))
            painter.drawRoundedRect(whole, 6, 6)
            painter.setPen(pen(colours.border, 1))
            painter.drawLine(QLineF(self._point(0, 0), self._point(self.maximum(), 0)))
            if len(self._players) == 2:
                self._paint_lead(painter)
            else:
                self._paint_lines(painter)
            painter.setPen(pen(colours.text, 1.5))
            now = self._point(self.value(), 0).x()
            painter.drawLine(QLineF(now, whole.top() + 2, now, whole.bottom() - 2))
            self._paint_errors(painter)

    def _curve(self, name: str) -> list[QPointF]:
        points = [self._point(m.position, m.appraisal.standing.get(name, 0)) for m in self._moves]
        whole = self._moves and self._moves[0].position == 1
        return [self._point(0, 0), *points] if whole else points

    def _paint_lead(self, painter: QPainter) -> None:
        """The first player's lead lies above the middle, and the second's below."""
        area, curve = self._area, self._curve(self._players[0])
        middle = area.center().y()
        ends = [QPointF(point.x(), middle) for point in (*curve[-1:], *curve[:1])]
        painter.setFont(scaled(self.font(), 0.85))
        for half, (name, colour) in enumerate(colours_of(self._players).items()):
            painter.setClipRect(QRectF(0, middle * half, self.width(), middle))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, 0.55))
            painter.drawPolygon(QPolygonF([*curve, *ends]))
            painter.setPen(QColor(theme().colours.muted))
            edge = Qt.AlignmentFlag.AlignBottom if half else Qt.AlignmentFlag.AlignTop
            painter.drawText(area.adjusted(0, -_DOT, 0, _DOT), edge, name)
        painter.setClipping(False)

    def _paint_lines(self, painter: QPainter) -> None:
        for name, colour in colours_of(self._players).items():
            painter.setPen(pen(colour, 2))
            painter.drawPolyline(self._curve(name))

    def _paint_errors(self, painter: QPainter) -> None:
        for position, player, _move, appraisal in self._moves:
            if appraisal.is_error and appraisal.verdict:
                shown = self._players[0] if len(self._players) == 2 else player
                dot = QRectF(-_DOT, -_DOT, 2 * _DOT, 2 * _DOT)
                at = self._point(position, appraisal.standing.get(shown, 0))
                paint_verdict(painter, dot.translated(at), appraisal.verdict)
