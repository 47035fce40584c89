"""Piskvork's .psq records: a header, a line for each move, then names and status lines.

The format has no result, so a game that ended without a five reads back as unfinished.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.gomoku.records.replay import Stone, as_record, board_size, replayed
from qtgames.games.gomoku.rules import GomokuState, empty_game
from qtgames.games.record import Format, Record, broken, record_text
from qtgames.games.squares import Square
from qtgames.games.text_decoding import plain_name

_MOST_LINES = 1_000
"""Far more than the largest board has moves."""

_FILLED_LINE = re.compile(r"\S.*")
_HEADER = re.compile(r"piskvorky?\s*(\d{1,4})\s*x\s*(\d{1,4})\b", re.IGNORECASE)
_MOVE = re.compile(r"(-?\d{1,4})\s*,\s*(-?\d{1,4})(?:\s*,\s*-?\d*[\s,]*)?")
_LIKE_A_MOVE = re.compile(r"-?\d+[,;\s]+(?:-?\d|$)|\w{0,4},\w{0,4},")
_STATUS = re.compile(r"(-?\d{1,9})(?:\s*,\s*([a-z]{2}.*))?", re.IGNORECASE)
_ENGINE_SUFFIX = re.compile(r"\.(?:zip|exe)\Z", re.IGNORECASE)

_Line = tuple[int, str]


def read(data: bytes) -> Record:
    lines = _filled_lines(record_text(data))
    number, first = next(lines, (1, ""))
    header = _HEADER.match(first)
    if not header:
        raise broken(number, _("A Piskvork record begins with a line such as “Piskvorky 15x15”."))
    size = board_size(number, int(header[1]), int(header[2]))
    stones, trailer = _split(list(lines))
    names, victor, exact_five = _read_trailer(trailer)
    state, warnings = replayed(empty_game(size, exact_five), stones)
    # Tournaments list the players in either order, and then say which of the two won.
    if state.winner is not None and victor == 1 - state.winner:
        names.reverse()
    players = empty_game(size, exact_five, *names).players
    return as_record(replace(state, players=players), warnings)


def write(state: GomokuState) -> bytes:
    column, row = state.last or Square(state.size // 2, state.size // 2)
    lines = [f"Piskvorky {state.size}x{state.size}, {column + 1}:{row + 1}, 0"]
    lines += [f"{column + 1},{row + 1},0" for column, row in state.placed]
    lines += [_write_name(player.name) for player in state.players]
    lines.append("-1")
    if state.exact_five:
        lines.append(f"{0 if state.winner is None else state.winner + 1},Standard")
    return "".join(f"{line}\r\n" for line in lines).encode()


def _filled_lines(text: str) -> Iterator[_Line]:
    number, offset = 1, 0
    for count, match in enumerate(_FILLED_LINE.finditer(text)):
        number += text.count("\n", offset, match.start())
        offset = match.start()
        if count == _MOST_LINES:
            raise broken(number, _("The record has more lines than a game can fill."))
        yield number, match[0][:200].rstrip()


def _split(lines: list[_Line]) -> tuple[list[Stone], list[str]]:
    """The moves, and the lines that follow them."""
    stones = []
    for number, text in lines:
        move = _MOVE.fullmatch(text)
        if not move:
            break
        square = Square(int(move[1]) - 1, int(move[2]) - 1)
        stones.append(Stone(number, square, f"{move[1]},{move[2]}"))
    trailer = [text for _number, text in lines[len(stones) :]]
    if trailer and (_LIKE_A_MOVE.match(trailer[0]) or any(map(_MOVE.fullmatch, trailer))):
        cause = _("“{text}” is not a move, which is written as column,row,milliseconds.")
        raise broken(lines[len(stones)][0], cause.format(text=plain_name(trailer[0])))
    return stones, trailer


def _read_trailer(lines: list[str]) -> tuple[list[str], int | None, bool]:
    """Two names, the index of the one who won, and whether the rule was exactly five."""
    names, victor, exact_five = [], None, False
    for text in lines:
        status = _STATUS.fullmatch(text)
        if not status:
            names.append(_read_name(text))
        elif status[2]:
            victor = int(status[1]) - 1
            exact_five = status[2].lower().startswith("standard")
    return [*names, "", ""][:2], victor, exact_five


def _read_name(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"':
        return plain_name(text[1:-1])
    return plain_name(_ENGINE_SUFFIX.sub("", text))


def _write_name(name: str) -> str:
    """In quotes if it could be taken for anything else."""
    plain = name[:1].isalpha() and not _LIKE_A_MOVE.match(name) and _read_name(name) == name
    return name if plain else f'"{name}"'


FORMAT = Format(_("Piskvork record"), read, write)
