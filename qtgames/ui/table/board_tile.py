"""One game to be looked at and not played, at any size: Big Screen has one, the projector many."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from qtgames.client.clock_faces import ClockFaces
from qtgames.client.public_view import PublicView
from qtgames.client.values import shown_name
from qtgames.ui.boards.text import display_for
from qtgames.ui.table.player_card import Card
from qtgames.ui.table.score_panel import ScorePanel, Scores

_SIDE_SHARE, _LEAST_SIDE = 0.3, 130
_FOOT_SHARE, _LEAST_FOOT = 0.26, 42
"""What the scores take of a tile's width when beside the board, or of its height when below."""
_LARGE = 450


def board_side(size: QSize) -> int:
    """How large a square board is in a tile of this size."""
    return max(_beside(size, 1).height(), _below(size, 1).height())


def _beside(size: QSize, aspect: float) -> QSize:
    scores = max(_LEAST_SIDE, round(size.width() * _SIDE_SHARE))
    return _fitted(size.width() - scores, size.height(), aspect)


def _below(size: QSize, aspect: float) -> QSize:
    scores = max(_LEAST_FOOT, round(size.height() * _FOOT_SHARE))
    return _fitted(size.width(), size.height() - scores, aspect)


def _fitted(width: int, height: int, aspect: float) -> QSize:
    height = max(1, min(height, int(width / aspect)))
    return QSize(round(height * aspect), height)


class BoardTile(QWidget):
    def __init__(self, game: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.board, self.panel = display_for(game), ScorePanel(self)
        self.board.setParent(self)
        self.board.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for part in (self.board, self.panel):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._corner: QWidget | None = None
        self._shown: PublicView | None = None
        self._aspect = 0.0

    def set_corner(self, corner: QWidget) -> None:
        """While it is shown it takes room from the scores, so the tile must be a large one."""
        self._corner = corner
        corner.setParent(self)
        corner.hide()

    def show_corner(self, shown: bool) -> None:
        if self._corner is not None and shown == self._corner.isHidden():
            self._corner.setVisible(shown)
            self._arrange()

    def show_game(self, shown: PublicView, clocks: ClockFaces, note: str = "") -> None:
        if shown is not self._shown:
            self._shown = shown
            self.board.show_view(shown.view)
            if (aspect := (self.board.widest_at(1000) or 1000) / 1000) != self._aspect:
                self._aspect = aspect
                self._arrange()
        cards = [
            Card(one, self.board.badge(one.name), clocks.of(one.name, to_move=one.to_move), True)
            for one in shown.players
        ]
        self.panel.show_scores(
            Scores(shown_name(shown.copy), cards, shown.status, note or shown.tally)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        size, aspect = self.size(), self._aspect or 1
        beside, below = _beside(size, aspect), _below(size, aspect)
        gap = max(2, size.height() // 40)
        # A large tile has whole sentences to show, and they need a column.
        if size.width() > max(size.height(), _LARGE) or beside.height() >= below.height():
            width = min(size.width() - beside.width() - gap, max(beside.height(), 2 * _LEAST_SIDE))
            left = (size.width() - beside.width() - gap - width) // 2
            board = QRect(left, (size.height() - beside.height()) // 2, *beside.toTuple())
            scores = QRect(board.right() + 1 + gap, 0, width, size.height())
        else:
            board = QRect((size.width() - below.width()) // 2, 0, *below.toTuple())
            width = min(size.width(), max(below.width(), 2 * _LEAST_SIDE))
            top = below.height() + 1
            scores = QRect((size.width() - width) // 2, top, width, size.height() - top)
        if self._corner is not None and not self._corner.isHidden():
            top = scores.bottom() - min(scores.height() * 3 // 8, scores.width())
            self._corner.setGeometry(scores.adjusted(0, top - scores.top(), 0, 0))
            scores.setBottom(top - gap)
        self.board.setGeometry(board)
        self.panel.setGeometry(scores)
