"""The turn's countdown, the bag, and the tiles that this player has not seen."""

import math
from collections import Counter
from string import ascii_uppercase

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from qtgames.client.scrabble.narration import spoken_tile
from qtgames.common.i18n import _
from qtgames.games.scrabble.rules.tiles import BLANK
from qtgames.ui.boards.materials import inset
from qtgames.ui.boards.scrabble.cards import Card
from qtgames.ui.boards.scrabble.tiles import write
from qtgames.ui.toolkit.theme import theme
from qtgames.ui.toolkit.widgets import STRETCH, ElidedLabel, heading, label, row
from qtgames.ui.toolkit.wording import duration

_HURRY_S = 10
_KINDS = ascii_uppercase + BLANK


class Countdown(Card):
    def __init__(self) -> None:
        super().__init__()
        self.time, self._whose = heading("", 1.7), ElidedLabel()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedHeight(5)
        self._bar.setAccessibleName(_("Seconds left"))
        self._hurried = False
        self.fill(row((self._whose, 1), self.time), self._bar)
        self.hide()

    def show_time(self, whose: str, left_s: float | None, limit_s: int) -> None:
        self.setVisible(left_s is not None and limit_s > 0)
        seconds = math.ceil(left_s or 0)
        self._whose.setText(whose)
        self.time.setText(duration(seconds))
        self._bar.setMaximum(max(1, limit_s))
        self._bar.setValue(min(seconds, limit_s))
        if (hurried := seconds <= min(_HURRY_S, limit_s / 2)) != self._hurried:
            self._hurried = hurried
            for part in (self.time, self._bar):
                part.setProperty("refusal", hurried)
                part.style().polish(part)


class TileCounts(Card):
    """The bag is a count. Unseen tiles are the bag and the other racks together."""

    def __init__(self) -> None:
        super().__init__()
        self.bag, self.unseen, self.letters = heading("", 1.2), heading("", 1.2), _Letters()
        self.fill(
            row(label(_("In the bag")), STRETCH, self.bag),
            row(label(_("Unseen")), STRETCH, self.unseen),
            self.letters,
        )

    def show_counts(self, bag_count: int, unseen: str) -> None:
        self.bag.setText(str(bag_count))
        self.unseen.setText(str(len(unseen)))
        self.letters.show_tiles(unseen)


class _Letters(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts: Counter[str] = Counter()
        self.setAccessibleName(_("Unseen tiles"))
        self.setToolTip(_("The bag and the other racks together"))

    def show_tiles(self, tiles: str) -> None:
        if (counts := Counter(tiles)) != self.counts:
            self.counts = counts
            spoken = (f"{counts[kind]} {spoken_tile(kind)}" for kind in _KINDS if counts[kind])
            self.setAccessibleDescription(", ".join(spoken))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme().colours
        columns = 9 if self.width() > 3 * self.height() else 7 if self.height() < 110 else 6
        wide, high = self.width() / columns, self.height() / math.ceil(len(_KINDS) / columns)
        size = min(high * 0.42, wide * 0.32)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.hover))
            for index, kind in enumerate(_KINDS):
                cell = QRectF(index % columns * wide, index // columns * high, wide, high)
                if not (count := self.counts[kind]):
                    write(painter, kind, cell.center(), size, colours.border)
                    continue
                painter.drawRoundedRect(inset(cell, 1), 3, 3)
                letter = cell.center() - QPointF(wide * 0.19, 0)
                write(painter, kind, letter, size, colours.text, wide * 0.38)
                figure = cell.center() + QPointF(wide * 0.22, size * 0.09)
                write(painter, str(count), figure, size * 0.82, colours.accent, wide * 0.36)
