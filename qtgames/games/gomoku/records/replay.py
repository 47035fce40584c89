"""What the Gomoku record formats share: the size of the board and the replay of their moves."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.gomoku.rules import GAME, RUN, SIZES, GomokuState
from qtgames.games.record import Record, at_line, broken
from qtgames.games.squares import Square
from qtgames.games.values import Phase


class Stone(NamedTuple):
    line: int
    square: Square
    written: str
    """The point in the file's own notation, so that a person can find it there."""


def board_size(line: int, width: int, height: int) -> int:
    if width != height or width not in SIZES:
        text = _("The board is {width}x{height}. It must be square, with {least} to {most} lines.")
        raise broken(line, text.format(width=width, height=height, least=SIZES[0], most=SIZES[-1]))
    return width


def replayed(empty: GomokuState, stones: Iterable[Stone]) -> tuple[GomokuState, list[str]]:
    """The position after the stones, black first, and warnings about any that were not played."""
    # Two more than fill the board are enough to tell a stray last move from a broken file.
    moves = list(islice(stones, empty.size**2 + 2))
    state, warnings = _play(empty, moves)
    played = len(state.placed)
    if played < len(moves) and state.lines and all(len(line) > RUN for line in state.lines):
        text = _("Play goes on after six or more in a row, so the rule is taken as exactly five.")
        state, warnings = _play(replace(empty, exact_five=True), moves)
        warnings.insert(0, at_line(moves[played].line, text))
    return state, warnings


def as_record(state: GomokuState, warnings: Iterable[str]) -> Record:
    return GAME.record(state)._replace(warnings=tuple(warnings))


def _play(state: GomokuState, stones: list[Stone]) -> tuple[GomokuState, list[str]]:
    for count, (line, square, point) in enumerate(stones, 1):
        if state.phase is Phase.OVER:
            text = _("The game is already over, so the moves from here on were not played.")
            return state, [at_line(line, text)]
        if not square.within(state.size):
            text = _("The point {point} is off the {size}x{size} board.")
            raise broken(line, text.format(point=point, size=state.size))
        if square in state.placed:
            if count < len(stones):
                raise broken(line, _("The point {point} is already taken.").format(point=point))
            # Tournaments record the illegal move by which an engine forfeits.
            text = _("The point {point} is already taken, so this last move was not played.")
            return state, [at_line(line, text.format(point=point))]
        state = state.after(square)
    return state, []
