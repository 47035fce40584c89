"""A board of squares played by placing pieces, with the pointer or with arrows and Enter.

A subclass paints the empty board and one piece, and says what a click on a square means.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from PySide6.QtCore import QEvent, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
)

from qtgames.client.view import View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.bot import Hint
from qtgames.games.lines import SquareLine
from qtgames.games.squares import Square, parse_square
from qtgames.ui.boards import highlights
from qtgames.ui.boards.base import Board
from qtgames.ui.boards.geometry import Geometry
from qtgames.ui.boards.materials import inset, rendered
from qtgames.ui.boards.stray_clicks import StrayClicks

EMPTY = "."
_ARRIVAL_S = 0.14
_GROWING_CELL = 20
"""On a smaller square a new piece would grow by a few pixels, and is not worth frames."""
_UNSEEN_PIXELS = 0.5
_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_PLAY_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


def _shape_of(view: View) -> tuple[int, int]:
    """Columns, then rows."""
    return max(map(len, view.board), default=0), len(view.board)


def _to_grow(arrived_s: float) -> float:
    """How far each edge of a new piece has yet to go, in squares."""
    return 0.2 * max(0.0, 1 - (time.monotonic() - arrived_s) / _ARRIVAL_S) ** 2


@lru_cache(maxsize=32)
def _fitted(width: int, height: int, ratio: float, columns: int, rows: int) -> Geometry:
    return Geometry.fitted(QRectF(0, 0, width, height), columns or 1, ratio, rows=rows)


class GridBoard(Board):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: dict[Square, str] = {}
        self.cursor_square = Square(0, 0)
        self._grid_shape = (0, 0)
        self._cursor_shown = False
        self._hover: Square | None = None
        self._pressed: Square | None = None
        self._pressed_for: str | None = None
        self._clicks = StrayClicks(self)
        self._hint: Square | None = None
        self._ghosts: set[Square] = set()
        self._arriving: dict[Square, float] = {}
        self._cached_for: object = None
        self._cache: dict[str, QPixmap] = {}
        self._frames = QTimer(self, interval=16)
        self._frames.timeout.connect(self._next_frame)
        self.setMouseTracking(True)

    # What a game supplies

    def paint_board(self, painter: QPainter, geometry: Geometry) -> None:
        raise NotImplementedError

    def paint_piece(self, painter: QPainter, cell: QRectF, piece: str) -> None:
        raise NotImplementedError

    def move_at(self, square: Square) -> str:
        return str(square)

    def ghost(self, view: View) -> str | None:
        """The piece that this member would place now."""
        return None

    def ghost_square(self, view: View, square: Square) -> Square | None:
        """Where to show that piece while ``square`` is pointed at."""
        return square

    def lines(self, view: View) -> Sequence[SquareLine]:
        return ()

    def piece_name(self, piece: str) -> str:
        return piece

    def spoken_move(self, view: View) -> str:
        return self.listed_move(view.last_move or "")

    def spoken_square(self, square: Square) -> str:
        piece = self.pieces.get(square)
        return f"{self.listed_move(str(square))}, {self.piece_name(piece) if piece else _('empty')}"

    def paint_last(self, painter: QPainter, cell: QRectF, piece: str) -> None:
        highlights.paint_dot(painter, cell, QColor("white"))

    def paint_over_pieces(self, painter: QPainter, geometry: Geometry, view: View) -> None:
        """A board must ask to be repainted when what it paints here changes."""

    def redraw(self) -> None:
        """For when ``paint_board`` or ``paint_piece`` would now paint something else."""
        self._cached_for = None
        self.update()

    # Following the game

    def view_changed(self, before: View | None, view: View) -> None:
        pieces = {
            Square(column, row): piece
            for row, line in enumerate(view.board)
            for column, piece in enumerate(line)
            if piece != EMPTY
        }
        new = pieces.keys() - self.pieces.keys()
        self._refresh_changes(before, view, pieces)
        grows = self.theme.animated and self.layout_now().cell >= _GROWING_CELL
        if before is not None and grows and 0 < len(new) <= 2:
            self._arriving.update(dict.fromkeys(new, time.monotonic()))
            self._frames.start()
        if pieces != self.pieces:
            self._hint = None
            self.announce(f"{self.spoken_move(view)}. {view.status}".lstrip(". "))
        if (shape := _shape_of(view)) != self._grid_shape:
            self._grid_shape, self._hover = shape, None
            self.cursor_square = Square(shape[0] // 2, shape[1] // 2)
        self.pieces = pieces

    def show_hints(self, hints: Sequence[Hint]) -> None:
        super().show_hints(hints)
        self._hint = self._square_in(hints[0].move) if hints else None
        self.cursor_square = self._hint or self.cursor_square
        self.update()

    def squares_of(self, view: View, move: str) -> Sequence[tuple[QRectF, str]]:
        square = self._square_in(move)
        return [(self.layout_now().rect(square), "")] if square else []

    def widest_at(self, height: int) -> int:
        rows = self.view.board if self.view else ()
        return round(height * max(1, len(rows[0]) / len(rows))) if rows else height

    def layout_now(self) -> Geometry:
        return _fitted(self.width(), self.height(), self.devicePixelRatioF(), *self._grid_shape)

    def _square_in(self, move: str | None) -> Square | None:
        with suppress(IllegalMove):
            return parse_square((move or "").rpartition(" ")[2], *self._grid_shape)
        return None

    # Input

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.layout_now().square_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not self._clicks.is_stray(event):
            self._pressed = self.layout_now().square_at(event.position())
            self._pressed_for = self._pressed and self.move_at(self._pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        pressed, self._pressed = self._pressed, None
        if self.live and pressed and pressed == self.layout_now().square_at(event.position()):
            self.cursor_square, self._cursor_shown = pressed, False
            # What was meant when the button went down, even if someone has moved there since.
            self._emit_move(self._pressed_for or "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if not self.live or (key not in _STEPS and key not in _PLAY_KEYS):
            super().keyPressEvent(event)
            return
        self._cursor_shown = True
        if key in _STEPS:
            across, down = _STEPS[key]
            target = Square(self.cursor_square.column + across, self.cursor_square.row + down)
            self.cursor_square = target if target.within(*self._grid_shape) else self.cursor_square
            self.announce(self.spoken_square(self.cursor_square))
        elif not event.isAutoRepeat():
            self._emit_move(self.move_at(self.cursor_square))
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._cursor_shown = True
        super().focusInEvent(event)

    def _emit_move(self, move: str) -> None:
        self.moved.emit(move)

    def _point_at(self, square: Square | None) -> None:
        if square != self._hover:
            self._refresh(self._hover, square)
            self._hover = square

    # Painting

    def _refresh(self, *squares: Square | None) -> None:
        geometry = self.layout_now()
        for square in {*filter(None, squares), *self._ghost_squares(*squares)}:
            self.update(inset(geometry.rect(square), -2).toAlignedRect())

    def _ghost_squares(self, *pointed_at: Square | None) -> set[Square]:
        if (view := self.view) is None:
            return set()
        return set(filter(None, (self.ghost_square(view, one) for one in pointed_at if one)))

    def _refresh_changes(self, before: View | None, view: View, pieces: dict[Square, str]) -> None:
        """Most moves touch a few squares, and the rest need not be sent to the screen again."""
        if (
            before is None
            or _shape_of(view) != self._grid_shape
            or self.lines(before) != self.lines(view)
        ):
            self.update()
            return
        changed = (square for square, _piece in pieces.items() ^ self.pieces.items())
        marked = map(self._square_in, (before.last_move, view.last_move))
        self._refresh(*changed, *marked, self._hover, self._hint, self.cursor_square, *self._ghosts)

    def _next_frame(self) -> None:
        self._refresh(*self._arriving)
        cell, least = self.layout_now().cell, _UNSEEN_PIXELS / self.devicePixelRatioF()
        arrivals = self._arriving.items()
        self._arriving = {sq: at_s for sq, at_s in arrivals if cell * _to_grow(at_s) > least}
        if not self._arriving:
            self._frames.stop()

    def _picture(self, geometry: Geometry, piece: str) -> QPixmap:
        """A piece, or for ``EMPTY`` the whole empty board."""
        ratio = self.devicePixelRatioF()
        if self._cached_for != (wanted := (geometry, ratio, self.theme.dark)):
            self._cached_for, self._cache = wanted, {}
        if piece not in self._cache:
            self._cache[piece] = (
                rendered(QSizeF(self.size()), ratio, lambda p, _all: self.paint_board(p, geometry))
                if piece == EMPTY
                else rendered(
                    QSizeF(geometry.cell, geometry.cell),
                    ratio,
                    lambda p, cell: self.paint_piece(p, cell, piece),
                )
            )
        return self._cache[piece]

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.view is None:
            return
        geometry, lines = self.layout_now(), self.lines(self.view)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture(geometry, EMPTY))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            highlights.paint_glow(painter, geometry, lines)
            columns, rows = geometry.under(event.rect())
            for square, piece in self.pieces.items():
                if square.column in columns and square.row in rows:
                    self._paint_placed(painter, geometry, square, piece)
            highlights.paint_strikes(painter, geometry, lines)
            if last := self._square_in(self.view.last_move):
                if last in self.pieces:
                    self.paint_last(painter, geometry.rect(last), self.pieces[last])
                else:
                    highlights.paint_ring(painter, geometry.rect(last), QColor(0, 0, 0, 110))
            self.paint_over_pieces(painter, geometry, self.view)
            if self.live:
                self._paint_intentions(painter, geometry, self.view)

    def _paint_placed(
        self, painter: QPainter, geometry: Geometry, square: Square, piece: str
    ) -> None:
        picture, cell = self._picture(geometry, piece), geometry.rect(square)
        if square not in self._arriving:
            painter.drawPixmap(cell.topLeft(), picture)
            return
        smaller = inset(cell, geometry.cell * _to_grow(self._arriving[square]))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawPixmap(smaller, picture, QRectF(picture.rect()))

    def _paint_intentions(self, painter: QPainter, geometry: Geometry, view: View) -> None:
        cursor = self.cursor_square if self._cursor_shown and self.hasFocus() else None
        if ghost := None if view.paused else self.ghost(view):
            painter.setOpacity(0.42)
            self._ghosts = self._ghost_squares(self._hover, self._hint, cursor)
            for square in self._ghosts - self.pieces.keys():
                painter.drawPixmap(geometry.rect(square).topLeft(), self._picture(geometry, ghost))
            painter.setOpacity(1)
        if self._hint is not None:
            highlights.paint_ring(painter, geometry.rect(self._hint), QColor("#0b7d3e"))
        if cursor is not None:
            highlights.paint_cursor(painter, geometry.rect(cursor))
