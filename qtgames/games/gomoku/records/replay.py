"""What the Gomoku record formats share: the board, the rule and the replay of their moves."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.common.errors import BadFile
from qtgames.common.i18n import _
from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.rules import GAME, RUN, SIZES, GomokuState, empty_game
from qtgames.games.gomoku.rules.state import WHITE, SetUp
from qtgames.games.gomoku.rules.wording import FOULS
from qtgames.games.record import Record, at_line, broken
from qtgames.games.squares import Square
from qtgames.games.values import Phase

# A rule goes by a name, by that of one of its openings, or by its number in the Gomocup protocol.
_EXACT_FIVE = re.compile(r"standard|exact|\A1\Z", re.IGNORECASE)
_RENJU = re.compile(r"renju|\brif\b|yamaguchi|soos|tara[gn]|sakata|\A[45]\Z", re.IGNORECASE)
_CARO = re.compile(r"caro|\A[89]\Z", re.IGNORECASE)


class Stone(NamedTuple):
    line: int
    square: Square
    written: str
    """The point in the file's own notation, so that a person can find it there."""
    spent_ms: int = 0


def board_size(line: int, width: int, height: int) -> int:
    if width != height or width not in SIZES:
        text = _("The board is {width}x{height}. It must be square, with {least} to {most} lines.")
        raise broken(line, text.format(width=width, height=height, least=SIZES[0], most=SIZES[-1]))
    return width


def game_under(line: int, rule: str, size: int, black: str = "", white: str = "") -> GomokuState:
    """An empty board. A rule that is not known is taken as five or more."""
    if _CARO.search(rule):
        raise broken(line, _("This is a game of Caro, whose rules qtgames does not play."))
    renju = bool(_RENJU.search(rule))
    return empty_game(size, bool(_EXACT_FIVE.search(rule)) and not renju, black, white, renju=renju)


def rule_name(state: GomokuState) -> str:
    return "Renju" if state.renju else "Standard" if state.exact_five else "Freestyle"


def with_set_up(
    empty: GomokuState, black: list[Stone], white: list[Stone], first: int
) -> GomokuState:
    taken: dict[Square, None] = {}
    for stone in (*black, *white):
        _check_on_board(stone, empty.size)
        if stone.square in taken:
            raise _already_taken(stone)
        taken[stone.square] = None
        if len(taken) == empty.size**2:
            raise broken(stone.line, _("The set-up position leaves no point to play on."))
    state = replace(empty, placed=tuple(taken))
    return state.with_extras(set_up=SetUp(len(black), len(white), first))


def replayed(empty: GomokuState, stones: Iterable[Stone]) -> tuple[GomokuState, list[str]]:
    """The position after the stones, and warnings about any that were not played."""
    # Two more than fill the board are enough to tell a stray last move from a broken file.
    moves = list(islice(stones, empty.size**2 + 2))
    state, warnings = _play(empty, moves)
    played = GAME.move_count(state)
    overline = state.lines and all(len(line) > RUN for line in state.lines)
    if played < len(moves) and overline and not state.renju:
        text = _("Play goes on after six or more in a row, so the rule is taken as exactly five.")
        state, warnings = _play(replace(empty, exact_five=True), moves)
        warnings.insert(0, at_line(moves[played].line, text))
    times_ms = tuple(stone.spent_ms for stone in moves[: GAME.move_count(state)])
    return state.with_extras(recorded_ms=times_ms) if any(times_ms) else state, warnings


def as_record(state: GomokuState, warnings: Iterable[str]) -> Record:
    return GAME.record(state)._replace(warnings=tuple(warnings))


def _play(state: GomokuState, stones: list[Stone]) -> tuple[GomokuState, list[str]]:
    warnings: list[str] = []
    for count, stone in enumerate(stones, 1):
        line, point, is_last = stone.line, stone.written, count == len(stones)
        if state.phase is Phase.OVER:
            text = _("The game is already over, so the moves from here on were not played.")
            return state, [*warnings, at_line(line, text)]
        _check_on_board(stone, state.size)
        if stone.square in state.placed:
            if not is_last:
                raise _already_taken(stone)
            # Tournaments record the illegal move by which an engine forfeits.
            text = _("The point {point} is already taken, so this last move was not played.")
            return state, [*warnings, at_line(line, text.format(point=point))]
        foul, state = state.foul_at(stone.square), state.after(stone.square)
        if foul and is_last:
            state = state.ended(Ending.FOUL, WHITE)
        elif foul:  # Between people, a foul counts only if white claims it.
            text = _("Play goes on after a foul at {point}. {reason}")
            warnings.append(at_line(line, text.format(point=point, reason=FOULS[foul])))
    return state, warnings


def _check_on_board(stone: Stone, size: int) -> None:
    if not stone.square.within(size):
        text = _("The point {point} is off the {size}x{size} board.")
        raise broken(stone.line, text.format(point=stone.written, size=size))


def _already_taken(stone: Stone) -> BadFile:
    return broken(stone.line, _("The point {point} is already taken.").format(point=stone.written))
