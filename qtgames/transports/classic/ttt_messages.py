"""The messages of classic tic-tac-toe, and the check that one board follows from another."""

import re

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.squares import Square
from qtgames.games.tictactoe.rules import GAME, SIZE, TicTacToeState
from qtgames.transports.classic.line_reader import LineReader, ProtocolError, excerpt

BANNER = "TTT V0.1"
NEW, QUIT = "N", "Q"
EMPTY = "B---------"

BANNER_SILENCE_S = 0.2
MESSAGE_SILENCE_S = 0.03
"""A whole message waits only this long for bytes that would show it to be something else."""

_WHOLE = re.compile(rb"B[XO-]{9}|N|Q", re.IGNORECASE)
_FOLLOWED = re.compile(rb"(?:B[XO-]{9}|N|Q)(?=[\s\0BNQ])", re.IGNORECASE)
_BEGUN = re.compile(rb"B[XO-]{0,8}", re.IGNORECASE)


class TttReader(LineReader):
    """Messages need no line end, since each has a known length."""

    def __init__(self, *, banner: bool) -> None:
        super().__init__()
        self._banner = banner

    @property
    def wake_s(self) -> float | None:
        if not self._buffer or (not self._banner and _BEGUN.fullmatch(self._buffer)):
            return None
        whole = not self._banner and _WHOLE.fullmatch(self._buffer)
        return self._heard_s + (MESSAGE_SILENCE_S if whole else BANNER_SILENCE_S)

    def next(self, now_s: float) -> str | None:
        line = super().next(now_s)
        self._banner &= line is None
        return line

    def _complete(self, now_s: float) -> int | None:
        if not self._banner and (message := _FOLLOWED.match(self._buffer)):
            return message.end()
        return super()._complete(now_s)


def parse(line: str) -> str:
    """The message in capitals."""
    if _WHOLE.fullmatch(line.encode()):
        return line.upper()
    if line[:1] in ("B", "b"):
        problem = _("“{text}” is not a board, which is B and exactly nine of X, O and -.")
    else:
        problem = _("“{text}” is not a message. There are only B with a board, N and Q.")
    raise ProtocolError(problem.format(text=excerpt(line)))


def board_of(state: TicTacToeState) -> str:
    return "B" + "".join(GAME.board(state)).replace(".", "-")


def follow(state: TicTacToeState, board: str) -> TicTacToeState:
    """The game after the other side's move, which ``board`` must show and nothing else."""
    last = board_of(state)
    changed = [index for index in range(1, len(last)) if last[index] != board[index]]
    if len(changed) == 1 and not state.placed:
        state = replace(state, opener="X" if "X" in board else "O")
    mark = state.mark(state.to_move)
    if not changed:
        problem = _("The board {board} adds no mark to {last}.")
    elif any(last[index] != "-" for index in changed):
        problem = _("The board {board} changes a mark that was already on {last}.")
    elif len(changed) > 1:
        problem = _("The board {board} adds more than one mark to {last}.")
    elif board[changed[0]] != mark:
        problem = _("The board {board} adds the wrong mark to {last}: its sender plays {mark}.")
    else:
        row, column = divmod(changed[0] - 1, SIZE)
        return state.after(Square(column, row))
    raise ProtocolError(problem.format(board=board, last=last, mark=mark))


def out_of_turn(board: str) -> ProtocolError:
    return ProtocolError(_("The board {board} was sent out of turn.").format(board=board))
