"""The bag, and the tiles that this player has not seen."""

import math
from collections import Counter

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.scrabble.narration import spoken_tile
from qtgames.common.i18n import _
from qtgames.games.scrabble.tile_sets import BLANK, TileSet, plain
from qtgames.ui.boards.materials import inset
from qtgames.ui.boards.scrabble.tiles import write
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import STRETCH, column, heading, label, row

_USUAL_KINDS = 27


class TileCounts(QWidget):
    """The bag is a count. Unseen tiles are the bag and the other racks together."""

    def __init__(self) -> None:
        super().__init__()
        self.bag, self.unseen, self.letters = heading("", 1.2), heading("", 1.2), _Letters()
        figures = row(label(_("In the bag")), self.bag, STRETCH, label(_("Unseen")), self.unseen)
        self.setLayout(column(figures, (self.letters, 1), spacing=4))
        self.setMaximumHeight(200)

    def show_counts(self, tiles: TileSet, bag_count: int, unseen: str) -> None:
        self.bag.setText(str(bag_count))
        self.unseen.setText(str(len(unseen)))
        self.letters.show_tiles(tiles.letters + BLANK, unseen)


class _Letters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts: Counter[str] = Counter()
        self._kinds = BLANK
        self.setMinimumHeight(60)
        self.setAccessibleName(_("Unseen tiles"))
        self.setToolTip(_("The bag and the other racks together"))

    def show_tiles(self, kinds: str, tiles: str) -> None:
        if (counts := Counter(tiles)) != self.counts:
            self.counts, self._kinds = counts, kinds
            spoken = (f"{counts[kind]} {spoken_tile(kind)}" for kind in kinds if counts[kind])
            self.setAccessibleDescription(", ".join(spoken))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme().colours
        columns = 9 if self.width() > 3 * self.height() else 7 if self.height() < 110 else 6
        lines = math.ceil(_USUAL_KINDS / columns)
        columns = max(columns, math.ceil(len(self._kinds) / lines))
        wide, high = self.width() / columns, self.height() / lines
        size = min(high * 0.42, wide * 0.32)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.hover))
            for index, kind in enumerate(self._kinds):
                cell = QRectF(index % columns * wide, index // columns * high, wide, high)
                if not (count := self.counts[kind]):
                    write(painter, plain(kind), cell.center(), size, colours.border)
                    continue
                painter.drawRoundedRect(inset(cell, 1), 3, 3)
                letter = cell.center() - QPointF(wide * 0.19, 0)
                write(painter, plain(kind), letter, size, colours.text, wide * 0.38)
                figure = cell.center() + QPointF(wide * 0.22, size * 0.09)
                write(painter, str(count), figure, size * 0.82, colours.accent, wide * 0.36)
