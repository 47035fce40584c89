"""What the line for a turn shows of the rack. Only racks that are in clear are ever read."""

from typing import NamedTuple

from qtgames.games.scrabble.rules.board import BoardRows
from qtgames.games.scrabble.rules.racks import in_clear
from qtgames.games.scrabble.rules.score_sheet import DEPARTURES, TAKEN
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import RACK_SIZE, as_tiles, missing, without
from qtgames.games.scrabble.tile_sets import BLANK

_UNKNOWN = "unknown rack: those tiles only stand in for it"
_GUESSED = "guessed swap: the racks do not show all of its tiles"


class RackShown(NamedTuple):
    rack: str
    swapped: str = ""
    """The tiles, or only their number."""
    caveat: str = ""
    """A note, where the line says more than is known."""


def rack_shown(state: ScrabbleState, index: int, board: BoardRows) -> RackShown:
    """For a play, a swap or a pass that was made on this board."""
    turn = state.turns[index]
    count = turn.swapped
    rack = in_clear(turn.rack) or turn.tiles or as_tiles(turn.draft.values())
    if len(rack) < max(count, 1):
        rack = stand_in(state, board, max(count, 1))
        return RackShown(rack, _counted(rack, count), _UNKNOWN)
    if not count or turn.tiles or count == len(rack):
        return RackShown(rack, turn.tiles or rack[:count])
    after = rack_after(state, index)
    gone = missing(after, rack)
    if len(rack) == len(after) == RACK_SIZE and len(gone) <= count:
        # A letter that was drawn again looks like one that was kept.
        kept = without(rack, gone)
        sure = len(gone) == count or len(set(kept)) == 1
        return RackShown(rack, as_tiles(gone + kept[: count - len(gone)]), "" if sure else _GUESSED)
    swapped = _counted(rack, count)
    return RackShown(rack, swapped, "" if swapped == str(count) else _GUESSED)


def _counted(rack: str, count: int) -> str:
    """Macondo takes a number to mean so many bytes of the rack, which may cut a letter in two."""
    return str(count or "") if rack[:count].isascii() else rack[:count]


def stand_in(state: ScrabbleState, board: BoardRows, count: int) -> str:
    """Other programs need a rack on each line, and Macondo needs its tiles to be off the board."""
    return without(state.options.tiles.full, as_tiles(board))[:count].ljust(count, BLANK)


def rack_after(state: ScrabbleState, index: int) -> str:
    """What the player of this turn held next, or nothing if that is not known."""
    seat = state.turns[index].seat
    for turn in state.turns[index + 1 :]:
        if turn.seat == seat and (turn.kind in TAKEN or turn.kind in DEPARTURES):
            return in_clear(turn.rack) or ""
    return in_clear(state.racks[seat]) or ""
