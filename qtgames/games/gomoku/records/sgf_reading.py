"""One line of an SGF game, replayed."""

import re
from collections.abc import Iterator
from itertools import chain, product, zip_longest
from string import ascii_lowercase

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.common.names import printable
from qtgames.games.clocks import Clocks
from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.records.replay import (
    Stone,
    as_record,
    board_size,
    game_under,
    replayed,
    with_set_up,
)
from qtgames.games.gomoku.records.sgf_syntax import COMMENTS, Property
from qtgames.games.gomoku.records.sgf_writing import LETTERS, SWAP2
from qtgames.games.gomoku.rules import DEFAULT_SIZE, GomokuState
from qtgames.games.gomoku.rules.swap2 import ALL_STONES, COLOURS, ColourChoice, Swap2
from qtgames.games.record import Record, at_line, broken
from qtgames.games.squares import Square
from qtgames.games.text_decoding import plain_name

Nodes = list[list[Property]]
_Facts = dict[str, Property]

_GAME_NUMBERS = ("4", "1", "5")
"""Gomoku is 4, but its editors also write 1 and 5."""

_SIZE = re.compile(r"(\d{1,4})(?:\s*[:x]\s*(\d{1,4}))?")
_POINT = re.compile(r"[a-z]{2}")
_WIN = re.compile(r"([BW])\s*(?:\+\s*(.?)|$)")
_SECONDS = re.compile(r"\d{1,6}(?:\.\d{1,9})?")
_SWALLOWED_MOVE = re.compile(r"\]\s*;\s*[BW]\[[a-z]{2}\Z")
_REASONS = {"R": Ending.RESIGNED, "F": Ending.FORFEIT, "T": Ending.TIME}
_NO_WINNER = {"0": Ending.DRAW, "DRAW": Ending.DRAW, "JIGO": Ending.DRAW, "VOID": Ending.STOPPED}
_SWAP2S = {"open": Swap2()} | {
    f"{choice.stones}:{choice.colour}": Swap2(choice)
    for colour in COLOURS
    for choice in (ColourChoice(3, colour), ColourChoice(5, colour))
}


def read_game(nodes: Nodes, *, main_line: bool = True) -> Record:
    """The result and the clocks that a game states are those of its ``main_line``."""
    properties = list(chain.from_iterable(nodes))
    facts = {found.name: found for found in reversed(properties) if found.value}
    empty = _empty_game(facts)
    start, opening, moves = _start(empty, properties, facts)
    state, warnings = replayed(start, chain(opening, _stones(moves, start.to_move + len(opening))))
    state = _with_swap2(state, facts)
    if main_line:
        state = _with_result(state, facts, warnings)
        state = state if opening else _with_clocks(state, nodes, facts)
    cause = _("This comment seems to run on into the next move, which was then not played.")
    warnings += (
        at_line(found.line, cause)
        for found in properties
        if found.name in COMMENTS and _SWALLOWED_MOVE.search(found.value[-20:])
    )
    record = as_record(state, warnings)
    return record._replace(notes=_notes(nodes, state.size, len(opening), record.moves))


def _empty_game(facts: _Facts) -> GomokuState:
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
    names = (plain_name(_value(facts, name)) for name in ("PB", "PW"))
    rule = facts.get("RU", Property(1, "RU", ""))
    return game_under(rule.line, rule.value, size, *names)


def _value(facts: _Facts, name: str) -> str:
    return facts[name].value if name in facts else ""


# The stones


def _is_move(found: Property, size: int) -> bool:
    passes = ("", "tt") if size < 20 else ("",)
    return found.name in ("B", "W") and found.value.lower() not in passes


def _start(
    empty: GomokuState, properties: list[Property], facts: _Facts
) -> tuple[GomokuState, list[Stone], list[Property]]:
    """The position before play, any set-up stones that count as opening moves, and the moves."""
    given: dict[str, list[Stone]] = {"AB": [], "AW": []}
    moves = []
    for found in properties:
        if _is_move(found, empty.size):
            moves.append(found)
        elif found.name in given and found.value and not moves:
            if len(given[found.name]) <= empty.size**2:
                given[found.name] += _block(found)
        elif found.name in ("AB", "AW", "AE") and found.value:
            cause = _("Stones are added or removed out of play here, which cannot be replayed.")
            raise broken(found.line, cause)
    black, white = given.values()
    lead = len(black) - len(white)
    first = moves[0].name if moves else _value(facts, "PL").upper()[:1]
    side = LETTERS.index(first) if first in ("B", "W") else int(lead > 0)
    # Under Renju, an order that nobody played could make a foul of a fair position.
    if not (black or white) or (lead == side and not empty.renju):
        return empty, list(filter(None, chain(*zip_longest(black, white)))), moves
    return with_set_up(empty, black, white, side), [], moves


def _block(found: Property) -> list[Stone]:
    """A point, or all those between two corners."""
    one, _colon, other = found.value.partition(":")
    corners = [_stone(found.line, text) for text in (one, other or one)]
    spans = (
        range(min(ends), max(ends) + 1) for ends in zip(*(c.square for c in corners), strict=True)
    )
    return [corners[0]._replace(square=Square(*point)) for point in product(*spans)]


def _stones(moves: list[Property], first_side: int) -> Iterator[Stone]:
    for index, (line, name, value) in enumerate(moves, first_side):
        stone = _stone(line, value)
        if name != LETTERS[index % 2]:
            cause = _("The stone at {point} is out of turn. Black begins, and colours alternate.")
            raise broken(line, cause.format(point=stone.written))
        yield stone


def _stone(line: int, text: str) -> Stone:
    if not _POINT.fullmatch(point := text.lower()):
        cause = _("“{text}” is not a point, which is two letters such as “hh”.")
        raise broken(line, cause.format(text=plain_name(text)))
    return Stone(line, Square(*map(ascii_lowercase.index, point)), point)


# What else a game says


def _with_swap2(state: GomokuState, facts: _Facts) -> GomokuState:
    swap2, stones = _SWAP2S.get(_value(facts, SWAP2)), len(state.placed)
    if swap2 is None or state.set_up:
        return state
    fits = stones >= swap2.choice.stones if swap2.choice else stones <= ALL_STONES
    return state.with_extras(swap2=swap2) if fits else state


def _with_result(state: GomokuState, facts: _Facts, warnings: list[str]) -> GomokuState:
    text, winner = _value(facts, "RE").upper(), None
    if win := _WIN.match(text):
        ending, winner = _REASONS.get(win[2], Ending.AWARDED), LETTERS.index(win[1])
    elif text in _NO_WINNER:
        ending = _NO_WINNER[text]
    else:
        return state
    if state.ending is None:
        return state.ended(ending, winner)
    if winner != state.winner:
        cause = _("The result “{result}” disagrees with the moves, which decide.")
        shown = plain_name(facts["RE"].value)
        warnings.append(at_line(facts["RE"].line, cause.format(result=shown)))
    return state


def _with_clocks(state: GomokuState, nodes: Nodes, facts: _Facts) -> GomokuState:
    """Only if the time left is given after every move."""
    if not (start_ms := _time_ms(_value(facts, "TM"))):
        return state
    overtime = _value(facts, "OT").lower()
    increment_ms = _time_ms(overtime.replace("fischer", "")) if "fischer" in overtime else 0
    left_ms, moves_ms, sides = [start_ms] * 2, [], iter(state.placing_sides)
    for node in nodes:
        said = {found.name: _time_ms(found.value) for found in node if found.name in ("BL", "WL")}
        now_ms = [said.get(f"{letter}L") for letter in LETTERS]
        if any(_is_move(found, state.size) for found in node):
            if (side := next(sides, None)) is None or (after_ms := now_ms[side]) is None:
                return state
            moves_ms.append(max(0, left_ms[side] + (increment_ms or 0) - after_ms))
        left_ms = [was if now is None else now for was, now in zip(left_ms, now_ms, strict=True)]
    clocks = Clocks(start_ms, increment_ms or 0, tuple(left_ms), tuple(moves_ms))
    return replace(state, clocks=clocks)


def _time_ms(text: str) -> int | None:
    return round(float(text) * 1000) if _SECONDS.fullmatch(text.strip()) else None


def _notes(nodes: Nodes, size: int, first: int, last: int) -> dict[int, str]:
    """Those past the ``last`` position that was played go with it."""
    notes: dict[int, list[str]] = {}
    position = first
    for node in nodes:
        position += sum(_is_move(found, size) for found in node)
        for found in node:
            if found.name in COMMENTS and found.value:
                notes.setdefault(min(position, last), []).append(printable(found.value))
    return {position: "\n\n".join(texts) for position, texts in notes.items()}
