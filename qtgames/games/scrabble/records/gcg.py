"""GCG, the record format of Scrabble programs and tournaments."""

import re
from collections.abc import Iterator

from qtgames.games.record import Format
from qtgames.games.scrabble.records.gcg_reader import read
from qtgames.games.scrabble.records.gcg_syntax import OWN_NOTE
from qtgames.games.scrabble.rules.board import EMPTY, EMPTY_BOARD, BoardRows, place
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.score_sheet import DEPARTURES, Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles
from qtgames.i18n import _


def write(state: ScrabbleState) -> bytes:
    """While a rack is secret, only the tiles that were played from it are given."""
    return "".join(f"{line}\n" for line in _lines(state)).encode()


def _lines(state: ScrabbleState) -> Iterator[str]:
    nicks = _nicks(state)
    yield "#character-encoding UTF-8"
    for number, (nick, player) in enumerate(zip(nicks, state.players, strict=True), 1):
        yield f"#player{number} {nick} {player.name}"
    board, totals = EMPTY_BOARD, [0] * len(nicks)
    values: tuple[tuple[str, int], ...] = ()
    rack = ""
    for turn in state.turns:
        nick = nicks[turn.seat]
        if turn.kind in DEPARTURES:
            yield _note(turn.kind, nick)
            continue
        if turn.kind == "play" and turn.values != values:
            values = turn.values
            yield _note("values", *(f"{tile}={value}" for tile, value in values))
        if turn.kind != "withdrawn":  # which repeats the rack of its play
            known = turn.tiles if turn.kind == "leftover" else as_tiles(turn.draft.values())
            rack = in_clear(turn.rack) or known[:7]
        totals[turn.seat] += turn.points
        loses = turn.points < 0 or (turn.kind == "leftover" and not turn.points)
        points = f"{'-' if loses else '+'}{abs(turn.points)}"
        yield f">{nick}: {rack} {_action(board, turn)} {points} {totals[turn.seat]}"
        if turn.kind == "timeout" or (turn.kind == "pass" and turn.swapped):
            yield _note(turn.kind)
        withdrawn = turn.kind == "withdrawn"
        board = place(board, dict.fromkeys(turn.draft, EMPTY) if withdrawn else turn.draft)
    if state.ending is None:
        for number, sealed in enumerate(state.racks, 1):
            if tiles := in_clear(sealed):
                yield f"#rack{number} {tiles}"
    elif state.ending != "resigned" and not state.leftovers:
        yield _note("over", state.ending)


def _action(board: BoardRows, turn: Turn) -> str:
    match turn.kind:
        case "play":
            return write_play(board, turn.draft, dots=True)
        case "leftover" | "out":
            return f"({turn.tiles})"
        case "withdrawn":
            return "--"
        case "challenge":
            return "(challenge)"
        case "overtime":
            return "(time)"
    # To other programs, a pass that changes the rack is a swap.
    return f"-{turn.swapped or ''}"


def _note(*words: str) -> str:
    return " ".join(["#note", OWN_NOTE, *words])


def _nicks(state: ScrabbleState) -> list[str]:
    nicks: list[str] = []
    for player in state.players:
        nick = re.sub(r"[\s:]", "_", player.name) or "_"
        while nick in nicks:
            nick += "_"
        nicks.append(nick)
    return nicks


FORMAT = Format(_("Scrabble record"), read, write)
