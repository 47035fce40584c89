"""What the boards of the two-player games share: whose piece is whose, and take-backs."""

from collections.abc import Sequence

from PySide6.QtGui import QIcon

from qtgames.client.duel_questions import takeback_question
from qtgames.client.view import Question, View
from qtgames.common.errors import IllegalMove
from qtgames.games.duel.state import DuelState
from qtgames.games.lines import SquareLine
from qtgames.games.squares import Square
from qtgames.ui.boards.grid import GridBoard
from qtgames.ui.boards.materials import icon_of


class DuelBoard(GridBoard):
    has_takeback = True

    def __init__(self) -> None:
        super().__init__()
        self._badges: dict[tuple[str, bool], QIcon] = {}

    def ghost(self, view: View) -> str | None:
        state: DuelState = view.state
        return state.mark(state.to_move) if state.is_turn_of(view.key) else None

    def ghost_square(self, view: View, square: Square) -> Square | None:
        state: DuelState = view.state
        if not square.within(state.size, state.row_count):  # Pointed at on the last game's board.
            return None
        try:
            return state.landing(square)
        except IllegalMove:
            return None

    def lines(self, view: View) -> Sequence[SquareLine]:
        state: DuelState = view.state
        return state.lines

    def question(self, view: View) -> Question | None:
        return takeback_question(view)

    def badge(self, name: str) -> QIcon | None:
        players = [player.name for player in self.view.state.players] if self.view else []
        if self.view is None or name not in players:
            return None
        piece = self.view.state.mark(players.index(name))
        if (piece, self.theme.dark) not in self._badges:
            icon = icon_of(lambda painter, cell: self.paint_piece(painter, cell, piece))
            self._badges[piece, self.theme.dark] = icon
        return self._badges[piece, self.theme.dark]
