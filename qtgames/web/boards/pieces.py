"""The boards on which pieces are placed: Take 4, tic-tac-toe, Gomoku and a plug-in's duel."""

from contextlib import suppress
from typing import ClassVar

from qtgames.client.duel_questions import gomoku_question, takeback_question
from qtgames.client.view import Question, View
from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _
from qtgames.games.duel.state import DuelState
from qtgames.games.gomoku.rules.swap2 import Step
from qtgames.games.squares import parse_square
from qtgames.web.boards.base import Board


class _PieceBoard(Board):
    script = "pieces"
    verbs: ClassVar[tuple[str, str]] = ("", "")
    """What goes before the square in a move: for an empty one, and for one with a piece."""

    def parts(self) -> dict[str, object]:
        view, last = self.member.view, None
        with suppress(IllegalMove):
            square = (view.last_move or "").rpartition(" ")[2]
            last = parse_square(square, len(view.board[0]), len(view.board))
        return {
            "rows": view.board,
            "last": last,
            "lines": view.state.lines,
            "ghost": "" if view.paused else self.ghost(view),
            "names": self.piece_names(),
            "verbs": self.verbs,
        }

    def ghost(self, view: View) -> str:
        """The piece that this member would place now."""
        raise NotImplementedError

    def piece_names(self) -> dict[str, str]:
        return {}


class Take4Board(_PieceBoard):
    verbs = ("mark ", "unmark ")

    def ghost(self, view: View) -> str:
        return "X"

    def piece_names(self) -> dict[str, str]:
        return {"X": _("marked")}


class DuelBoard(_PieceBoard):
    has_takeback = True

    def ghost(self, view: View) -> str:
        state: DuelState = view.state
        return state.mark(state.to_move) if state.is_turn_of(view.key) else ""

    def question(self, view: View) -> Question | None:
        return takeback_question(view)

    def piece(self, view: View, name: str) -> str:
        state: DuelState = view.state
        sides = (side for side, player in enumerate(state.players) if player.name == name)
        return next(map(state.mark, sides), "")


class GomokuBoard(DuelBoard):
    def parts(self) -> dict[str, object]:
        return {**super().parts(), "forbidden": sorted(self.member.view.state.forbidden)}

    def ghost(self, view: View) -> str:
        return "" if view.state.swap2_step is Step.FINAL else super().ghost(view)

    def question(self, view: View) -> Question | None:
        return gomoku_question(view)

    def piece(self, view: View, name: str) -> str:
        return super().piece(view, name) if view.state.colours_known else ""

    def piece_names(self) -> dict[str, str]:
        return {"X": _("black"), "O": _("white")}
