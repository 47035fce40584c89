"""Piskvork's .psq records: a header, a line for each move, two names, and status lines.

Piskvork's own status is a number. Gomocup adds a line such as “2,Renju”: which of the names won, or
0 for a draw, and the league, which tells the rule.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.records.replay import (
    Stone,
    as_record,
    board_size,
    game_under,
    replayed,
    rule_name,
)
from qtgames.games.gomoku.rules import GomokuState, empty_game
from qtgames.games.record import Format, Record, at_line, broken, record_text
from qtgames.games.squares import Square
from qtgames.games.text_decoding import plain_name

_MOST_LINES = 1_000
"""Far more than the largest board has moves."""

_FILLED_LINE = re.compile(r"\S.*")
_HEADER = re.compile(
    r"piskvorky?\s*(\d{1,4})\s*x\s*(\d{1,4})\b(?:\s*,\s*(\d{1,4})\s*:\s*(\d{1,4})\s*,\s*(\d))?",
    re.IGNORECASE,
)
_MOVE = re.compile(r"(-?\d{1,4})\s*,\s*(-?\d{1,4})(?:\s*,\s*(?:(\d{1,9})|-?\d*)[\s,]*)?")
_LIKE_A_MOVE = re.compile(r"-?\d+[,;\s]+(?:-?\d|$)|\w{0,4},\w{0,4},")
_STATUS = re.compile(r"(-?\d{1,9})(?:\s*,\s*([a-z]{2}.*))?", re.IGNORECASE)
_ENGINE_SUFFIX = re.compile(r"\.(?:zip|exe)\Z", re.IGNORECASE)

_PERSON = "homo-"
"""Piskvork takes a name without this for a program, and starts it."""
_UNNAMED = ("1", "2")
_NOTHING, _DRAW, _OUT_OF_TIME, _FAILED = -1, 0, 15, -2
_LOSSES = {_OUT_OF_TIME: Ending.TIME, _FAILED: Ending.FORFEIT}
"""Piskvork's statuses by which whoever is to move has lost."""

_Line = tuple[int, str]


class _Trailer(NamedTuple):
    names: list[str]
    people: bool
    status: int
    verdict: int
    """Which of the names won, counted from 1."""
    league: _Line


def read(data: bytes) -> Record:
    lines = _filled_lines(record_text(data))
    number, first = next(lines, (1, ""))
    header = _HEADER.match(first)
    if not header:
        raise broken(number, _("A Piskvork record begins with a line such as “Piskvorky 15x15”."))
    size = board_size(number, int(header[1]), int(header[2]))
    stones, rest = _split(list(lines))
    trailer = _read_trailer(rest)
    state, warnings = replayed(game_under(*trailer.league, size), stones)
    if trailer.verdict == _DRAW and _is_from_version_1(header, state):
        trailer = trailer._replace(verdict=_NOTHING)
    names, victor = trailer.names, trailer.verdict - 1 if trailer.verdict in (1, 2) else None
    if header[5] == "1":  # The second of them began.
        names, victor = names[::-1], None if victor is None else 1 - victor
    if state.ending is None:
        state = _with_result(state, trailer, victor, spoiled=len(stones) > len(state.placed))
    if victor is not None and state.ending is None:
        cause = _("{name} won, but there is no five, and the file leaves their colour in doubt.")
        name = names[victor] or state.players[victor].name
        warnings.append(at_line(trailer.league[0], cause.format(name=name)))
    # Tournaments list the players in either order, and then say which of the two won.
    if state.winner is not None and victor == 1 - state.winner:
        names = names[::-1]
    return as_record(replace(state, players=empty_game(size, False, *names).players), warnings)


def write(state: GomokuState) -> bytes:
    if state.set_up:
        raise Refused(_("A Piskvork record cannot hold a set-up position. Export it as SGF."))
    times_ms = iter(state.times_ms)
    lines = [f"Piskvorky {state.size}x{state.size}, 0:0, 0"]
    lines += [f"{column + 1},{row + 1},{next(times_ms, 0)}" for column, row in state.placed]
    lines += [_write_name(player.name) for player in state.players]
    lines.append(str(_OUT_OF_TIME if state.ending is Ending.TIME else _NOTHING))
    undecided = _DRAW if state.ending is Ending.DRAW else _NOTHING
    lines.append(f"{undecided if state.winner is None else state.winner + 1},{rule_name(state)}")
    return "".join(f"{line}\r\n" for line in lines).encode()


def _with_result(
    state: GomokuState, trailer: _Trailer, victor: int | None, *, spoiled: bool
) -> GomokuState:
    """For a game that its moves do not end. It is ``spoiled`` if the last was on a taken point."""
    last_mover, loss = 1 - state.to_move, _LOSSES.get(trailer.status)
    if victor is None:
        if trailer.verdict == _DRAW:
            return state.ended(Ending.DRAW)
        return state.ended(loss, last_mover) if loss else state
    if spoiled:
        return state.ended(Ending.FORFEIT, last_mover)
    # An engine loses only in its own turn. If the names say otherwise, their order is in doubt.
    if trailer.people or victor == last_mover:
        return state.ended(loss or Ending.AWARDED, victor)
    return state


def _is_from_version_1(header: re.Match[str], state: GomokuState) -> bool:
    """That qtgames put the last move in the header, no times, and 0 for no winner yet."""
    column, row = state.last or Square(state.size // 2, state.size // 2)
    return (header[3], header[4]) == (str(column + 1), str(row + 1)) and not state.times_ms


def _filled_lines(text: str) -> Iterator[_Line]:
    number, offset = 1, 0
    for count, match in enumerate(_FILLED_LINE.finditer(text)):
        number += text.count("\n", offset, match.start())
        offset = match.start()
        if count == _MOST_LINES:
            raise broken(number, _("The record has more lines than a game can fill."))
        yield number, match[0][:200].rstrip()


def _split(lines: list[_Line]) -> tuple[list[Stone], list[_Line]]:
    """The moves, and the lines that follow them."""
    stones = []
    for number, text in lines:
        move = _MOVE.fullmatch(text)
        if not move:
            break
        square = Square(int(move[1]) - 1, int(move[2]) - 1)
        stones.append(Stone(number, square, f"{move[1]},{move[2]}", int(move[3] or 0)))
    rest = lines[len(stones) :]
    if rest and (_LIKE_A_MOVE.match(rest[0][1]) or any(_MOVE.fullmatch(one[1]) for one in rest)):
        cause = _("“{text}” is not a move, which is written as column,row,milliseconds.")
        raise broken(rest[0][0], cause.format(text=plain_name(rest[0][1])))
    return stones, rest


def _read_trailer(lines: list[_Line]) -> _Trailer:
    written, status, verdict, league = [], _NOTHING, _NOTHING, (1, "")
    for number, text in lines:
        found = _STATUS.fullmatch(text)
        if not found:
            written.append(text)
        elif found[2]:
            verdict, league = int(found[1]), (number, found[2])
        else:
            status = int(found[1])
    people = any(text.lower().startswith(_PERSON) for text in written)
    return _Trailer([*map(_read_name, written), "", ""][:2], people, status, verdict, league)


def _read_name(text: str) -> str:
    if is_person := text.lower().startswith(_PERSON):
        text = text[len(_PERSON) :]
    if len(text) > 1 and text[0] == text[-1] == '"':
        return plain_name(text[1:-1])
    if is_person:
        return "" if text in _UNNAMED else plain_name(text)
    return plain_name(_ENGINE_SUFFIX.sub("", text))


def _write_name(name: str) -> str:
    """A bot is written as a person too, since no program has its name."""
    return _PERSON + (name if _read_name(_PERSON + name) == name else f'"{name}"')


FORMAT = Format(_("Piskvork record"), read, write)
