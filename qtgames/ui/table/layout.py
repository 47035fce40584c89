"""A board, as large as the window allows, with one column close beside it."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from qtgames.ui.boards.base import Board
from qtgames.ui.toolkit.widgets import STRETCH, Item, column, panel, row, splitter

_MARGIN = 6
_GAP = 4
_SIDE_LEAST, _SIDE_USUAL, _SIDE_MOST = 250, 340, 356
_LOW = 600
"""In a window lower than this, the board takes the whole height."""


class TableLayout(QWidget):
    height_changed = Signal(int)

    def __init__(
        self,
        window: QMainWindow,
        board: Board,
        middle: QWidget,
        under: QWidget,
        *side: Item,
        footer: QWidget | None = None,
        moved_aside: Callable[[bool], None] = lambda aside: None,
    ) -> None:
        """It fills ``window``. ``middle`` holds the board, and ``under`` lies below that, or in a
        low window at the column's foot.
        """
        super().__init__()
        self._board, self._under, self._moved_aside = board, under, moved_aside
        self.low = False
        # From the outside in, since Qt styles all that a widget holds whenever it gets a parent.
        window.setCentralWidget(self)
        centre, beside = QWidget(), QWidget()
        beside.setMinimumWidth(_SIDE_LEAST)
        parts = (centre, 620), (beside, _SIDE_USUAL)
        self.splitter = splitter("whole", Qt.Orientation.Horizontal, *parts)
        self.splitter.setStretchFactor(0, 1)
        self._both = panel(row(self.splitter))  # A splitter sets its own greatest width.
        self.setLayout(row(STRETCH, (self._both, 10_000), STRETCH, margin=_MARGIN, spacing=0))
        self._middle = column((middle, 1), under, spacing=_GAP)
        self._side = column(*side, *filter(None, [footer]), spacing=5)
        self._foot = len(side)
        centre.setLayout(self._middle)
        beside.setLayout(self._side)

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (low := self.height() < _LOW) != self.low:
            self.low = low
            self._moved_aside(low)
            if low:
                self._side.insertWidget(self._foot, self._under)
            else:
                self._middle.addWidget(self._under)
        taken = 2 * _MARGIN + (0 if low else self._under.sizeHint().height() + _GAP)
        if (widest := self._board.widest_at(self.height() - taken)) is not None:
            least = self.splitter.minimumSizeHint().width()
            self._both.setMaximumWidth(max(least, widest + _SIDE_MOST))
        self.height_changed.emit(self.height())
