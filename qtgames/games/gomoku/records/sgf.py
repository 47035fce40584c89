"""Gomoku records in the Smart Game Format. Only the first game's main line is read."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from string import ascii_lowercase

from qtgames.common.i18n import _
from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.records.replay import Stone, as_record, board_size, replayed
from qtgames.games.gomoku.records.sgf_syntax import Property, escaped, main_line
from qtgames.games.gomoku.rules import DEFAULT_SIZE, GomokuState, empty_game
from qtgames.games.record import Format, Record, at_line, broken, record_text
from qtgames.games.squares import Square
from qtgames.games.text_decoding import plain_name

_GAME_NUMBERS = ("4", "1", "5")
"""Gomoku is 4, but its editors also write 1 and 5."""

_ENCODING = re.compile(rb"\bCA\s*\[([^\]]{1,40})\]", re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,4})(?:\s*[:x]\s*(\d{1,4}))?")
_POINT = re.compile(r"[a-z]{2}")
_WIN = re.compile(r"([BW])\s*(?:\+\s*(.?)|$)")
_COLOURS = "BW"
_REASONS = {"R": Ending.RESIGNED, "F": Ending.FORFEIT, "T": Ending.FORFEIT}
_REASONS_WRITTEN: dict[Ending | None, str] = {Ending.RESIGNED: "Resign", Ending.FORFEIT: "Forfeit"}
_NO_WINNER = {"0": Ending.DRAW, "DRAW": Ending.DRAW, "JIGO": Ending.DRAW, "VOID": Ending.STOPPED}


def read(data: bytes) -> Record:
    label = _ENCODING.search(data)
    text = record_text(data, label[1].decode("latin-1") if label else None)
    properties, next_game_line = main_line(text)
    facts = {found.name: found for found in reversed(properties) if found.value}
    empty = _empty_game(facts)
    state, warnings = replayed(empty, _stones(properties, empty.size))
    if "RE" in facts and (result := _result(facts["RE"].value)):
        ending, winner = result
        if state.ending is None:
            state = state.ended(ending, winner)
        elif winner != state.winner:
            cause = _("The result “{result}” disagrees with the moves, which decide.")
            shown = plain_name(facts["RE"].value)
            warnings.append(at_line(facts["RE"].line, cause.format(result=shown)))
    if next_game_line is not None:
        cause = _("Another game begins here. Only the first was read.")
        warnings.append(at_line(next_game_line, cause))
    return as_record(state, warnings)


def write(state: GomokuState) -> bytes:
    rule = "Standard" if state.exact_five else "Freestyle"
    lines = [f"(;FF[4]GM[4]CA[UTF-8]SZ[{state.size}]RU[{rule}]"]
    for colour, player in zip(_COLOURS, state.players, strict=False):
        lines.append(f"P{colour}[{escaped(player.name)}]")
    if state.winner is not None:
        lines.append(f"RE[{_COLOURS[state.winner]}+{_REASONS_WRITTEN.get(state.ending, '')}]")
    elif state.ending is not None:
        lines.append("RE[0]" if state.ending is Ending.DRAW else "RE[Void]")
    for index, (column, row) in enumerate(state.placed):
        lines.append(f";{_COLOURS[index % 2]}[{ascii_lowercase[column]}{ascii_lowercase[row]}]")
    return "\n".join([*lines, ")\n"]).encode()


def _empty_game(facts: dict[str, Property]) -> GomokuState:
    if (game := facts.get("GM")) and game.value not in _GAME_NUMBERS:
        cause = _("GM[{number}] is a record of another game. Gomoku is GM[4].")
        raise broken(game.line, cause.format(number=plain_name(game.value)))
    size = DEFAULT_SIZE
    if given := facts.get("SZ"):
        match = _SIZE.fullmatch(given.value)
        if not match:
            cause = _("“{text}” is not a board size.")
            raise broken(given.line, cause.format(text=plain_name(given.value)))
        size = board_size(given.line, int(match[1]), int(match[2] or match[1]))
    rule, black, white = (facts[name].value if name in facts else "" for name in ("RU", "PB", "PW"))
    exact_five = rule.lower().startswith(("standard", "exact"))
    return empty_game(size, exact_five, plain_name(black), plain_name(white))


def _stones(properties: list[Property], size: int) -> Iterator[Stone]:
    """Stones that are set up at the start count as the opening moves, in alternation."""
    setup: dict[str, list[Property]] = {"AB": [], "AW": []}
    moves = []
    passes = ("", "tt") if size < 20 else ("",)
    for found in properties:
        if found.name in ("B", "W") and found.value.lower() not in passes:
            moves.append(found)
        elif found.name in setup and found.value and not moves:
            setup[found.name].append(found)
        elif found.name in ("AB", "AW", "AE") and found.value:
            cause = _("Stones are added or removed out of play here, which cannot be replayed.")
            raise broken(found.line, cause)
    opening = filter(None, chain.from_iterable(zip_longest(*setup.values())))
    for index, (line, name, value) in enumerate(chain(opening, moves)):
        point = value.lower()
        if not _POINT.fullmatch(point):
            cause = _("“{text}” is not a point, which is two letters such as “hh”.")
            raise broken(line, cause.format(text=plain_name(value)))
        if name[-1] != _COLOURS[index % 2]:
            cause = _("The stone at {point} is out of turn. Black begins, and colours alternate.")
            raise broken(line, cause.format(point=point))
        yield Stone(line, Square(*map(ascii_lowercase.index, point)), point)


def _result(text: str) -> tuple[Ending, int | None] | None:
    if win := _WIN.match(text.upper()):
        return _REASONS.get(win[2], Ending.AWARDED), _COLOURS.index(win[1])
    ending = _NO_WINNER.get(text.upper())
    return None if ending is None else (ending, None)


FORMAT = Format(_("Smart Game Format"), read, write)
