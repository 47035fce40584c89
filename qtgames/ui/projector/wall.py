"""The boards side by side, as large as they fit, or one of them alone."""

import math
import time
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.public_view import PublicView, public_view
from qtgames.common.i18n import _
from qtgames.hosting.live_games import LiveGame
from qtgames.ui.table.board_tile import BoardTile, board_side
from qtgames.ui.toolkit.theme import theme

PAGE = 20
"""More boards than this would be too small to follow, so they take turns."""
PAGE_S = 15.0
_GAP = 12
_AT_ONCE = 3
_REST_S = 0.18
"""So many boards are redrawn in one look, and each no more often, however fast the games go."""


class _Drawn(NamedTuple):
    view: PublicView
    at_s: float
    clocks_change_s: float


class Wall(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: dict[Hashable, BoardTile] = {}
        """Those on show, by the source of their game."""
        self.enlarged: Hashable | None = None
        self._games: Sequence[LiveGame] = ()
        self.notice = ""
        """In place of boards, while there are none."""
        self._drawn: dict[Hashable, _Drawn] = {}
        self._page, self._turned_s = 0, time.monotonic()

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self._games) / PAGE))

    @property
    def page(self) -> int:
        return self._page % self.pages

    def show_games(self, games: Sequence[LiveGame]) -> None:
        self._games, now_s = games, time.monotonic()
        if now_s - self._turned_s > PAGE_S:
            self._page, self._turned_s = self.page + 1, now_s
        shown = [one for one in games if one.source == self.enlarged]
        if not shown:
            each = math.ceil(len(games) / self.pages)
            self.enlarged, shown = None, list(games[self.page * each :][:each])
        if [one.source for one in shown] != list(self.tiles):
            self._make_tiles(shown)
        waiting = []
        for one in shown:
            if (drawn := self._drawn.get(one.source)) is None:
                self._draw(one, now_s)
            elif len(shown) > 1 and now_s < drawn.at_s + _REST_S:
                continue
            elif drawn.view.copy is not one.copy or now_s >= drawn.clocks_change_s:
                waiting.append(one)
        for one in sorted(waiting, key=lambda one: self._drawn[one.source].at_s)[:_AT_ONCE]:
            self._draw(one, now_s)

    def show_notice(self, text: str) -> None:
        if text != self.notice:
            self.notice = text
            if not self.tiles:
                self.update()

    def enlarge(self, source: Hashable | None) -> None:
        self.enlarged = source
        self.show_games(self._games)

    def step(self, by: int) -> None:
        """To another board if one is enlarged, and otherwise to another page."""
        sources = [one.source for one in self._games]
        if self.enlarged in sources:
            self.enlarged = sources[(sources.index(self.enlarged) + by) % len(sources)]
        else:
            self._page, self._turned_s = self.page + by, time.monotonic()
        self.show_games(self._games)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            point = event.position().toPoint()
            under = (key for key, tile in self.tiles.items() if tile.geometry().contains(point))
            self.enlarge(next(under, None) if self.enlarged is None else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._page, self._turned_s = 0, time.monotonic()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.tiles:
            with QPainter(self) as painter:
                font, colours = painter.font(), theme().colours
                font.setPixelSize(max(12, self.height() // (14 if self.notice else 22)))
                painter.setFont(font)
                painter.setPen(QColor(colours.text if self.notice else colours.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                text = self.notice or _("Games appear here as they begin.")
                painter.drawText(self.rect(), flags, text)

    def _draw(self, live: LiveGame, now_s: float) -> None:
        drawn = self._drawn.get(live.source)
        same = drawn.view if drawn and drawn.view.copy is live.copy else None
        view = same or public_view(live.game, live.copy)
        clocks = view.clocks(now_s - live.as_of_s)
        self._drawn[live.source] = _Drawn(view, now_s, now_s + (clocks.change_in_s or math.inf))
        self.tiles[live.source].show_game(view, clocks)

    def _make_tiles(self, games: Sequence[LiveGame]) -> None:
        old = self.tiles
        self.tiles = {
            one.source: old.get(one.source) or BoardTile(one.game.id, self) for one in games
        }
        for source in old.keys() - self.tiles.keys():
            self._drawn.pop(source, None)
            old[source].hide()
            old[source].deleteLater()
        self._arrange()
        for tile in self.tiles.values():
            tile.setCursor(Qt.CursorShape.PointingHandCursor)
            tile.show()
        self.update()

    def _arrange(self) -> None:
        if not (count := len(self.tiles)):
            return

        def cell(columns: int) -> QSize:
            rows = math.ceil(count / columns)
            return QSize((self.width() + _GAP) // columns, (self.height() + _GAP) // rows)

        gaps = QSize(_GAP, _GAP)
        columns = max(range(1, count + 1), key=lambda columns: board_side(cell(columns) - gaps))
        size = cell(columns)
        for index, tile in enumerate(self.tiles.values()):
            down, across = divmod(index, columns)
            corner = QPoint(across * size.width(), down * size.height())
            tile.setGeometry(QRect(corner, size - gaps))
