"""A game as SGF."""

from collections.abc import Iterator, Mapping
from string import ascii_lowercase

from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.records.replay import rule_name
from qtgames.games.gomoku.records.sgf_syntax import escaped
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.record import Record
from qtgames.games.squares import Square

LETTERS = "BW"
"""By side."""
SWAP2 = "XS"
"""SGF has no property for Swap2's choice of colour. This one holds “3:black”, or “open”."""

_REASONS: dict[Ending | None, str] = {
    Ending.RESIGNED: "Resign",
    Ending.FORFEIT: "Forfeit",
    Ending.FOUL: "Forfeit",
    Ending.TIME: "Time",
}


def write(state: GomokuState, notes: Mapping[int, str] = {}) -> bytes:
    nodes = ["\n".join(_root(state)), *_moves(state)]
    for position, note in sorted(notes.items()):
        nodes[min(position, len(nodes) - 1)] += f"C[{escaped(note)}]"
    if state.clocks:
        nodes = list(_with_clocks(nodes, state))
    return ("(;" + "\n;".join(nodes) + "\n)\n").encode()


def write_record(record: Record) -> bytes:
    assert isinstance(record.state, GomokuState)
    return write(record.state, record.notes)


def _root(state: GomokuState) -> Iterator[str]:
    yield f"FF[4]GM[4]CA[UTF-8]SZ[{state.size}]RU[{rule_name(state)}]"
    for letter, player in zip(LETTERS, state.players, strict=False):
        yield f"P{letter}[{escaped(player.name)}]"
    if state.winner is not None:
        yield f"RE[{LETTERS[state.winner]}+{_REASONS.get(state.ending, '')}]"
    elif state.ending is not None:
        yield "RE[0]" if state.ending is Ending.DRAW else "RE[Void]"
    if clocks := state.clocks:
        increment = f"OT[{_seconds(clocks.increment_ms)} fischer]" if clocks.increment_ms else ""
        yield f"TM[{_seconds(clocks.start_ms)}]{increment}"
    if state.swap2:
        choice = f"{state.choice.stones}:{state.choice.colour}" if state.choice else "open"
        yield f"ON[Swap2]{SWAP2}[{choice}]"
    if set_up := state.set_up:
        for side, count in enumerate((set_up.black, set_up.white)):
            if stones := state.squares_of(side)[:count]:
                yield f"A{LETTERS[side]}{''.join(map(_point, stones))}"
        yield f"PL[{LETTERS[set_up.first]}]"


def _moves(state: GomokuState) -> Iterator[str]:
    black = set(state.squares_of(0))
    for square in state.placed[state.set_up_count :]:
        yield LETTERS[square not in black] + _point(square)


def _with_clocks(nodes: list[str], state: GomokuState) -> Iterator[str]:
    """Each move gains its maker's time left. A last node has what was spent on no stone."""
    assert state.clocks
    left_ms = [state.clocks.start_ms] * 2
    yield nodes[0]
    times_ms = iter(state.times_ms)
    for node, side in zip(nodes[1:], state.placing_sides, strict=True):
        left_ms[side] += state.clocks.increment_ms - next(times_ms, 0)
        yield f"{node}{LETTERS[side]}L[{_seconds(left_ms[side])}]"
    if tuple(left_ms) != state.clocks.left_ms:
        yield "BL[{}]WL[{}]".format(*map(_seconds, state.clocks.left_ms))


def _point(square: Square) -> str:
    return f"[{ascii_lowercase[square.column]}{ascii_lowercase[square.row]}]"


def _seconds(time_ms: int) -> str:
    return f"{max(0, time_ms) / 1000:.3f}".rstrip("0").rstrip(".")
