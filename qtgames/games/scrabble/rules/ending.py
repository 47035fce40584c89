"""Whether a turn ends the game, and what the leftover tiles then count for."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from qtgames.games.scrabble.rules.events import FinalScoring, Moved
from qtgames.games.scrabble.rules.racks import in_clear, reveal
from qtgames.games.scrabble.rules.score_sheet import TAKEN, SheetTotals, Turn, tally
from qtgames.games.scrabble.rules.state import ScrabbleEnding, ScrabbleState
from qtgames.games.scrabble.rules.tiles import Values, as_tiles, worth
from qtgames.games.values import Sealed, Vault


def moved(state: ScrabbleState, vault: Vault, turn: Turn, rack: Sealed | None) -> Moved:
    """The event for a turn that leaves its player holding ``rack``."""
    if turn.kind in TAKEN:
        turn = replace(turn, rack=state.racks[turn.seat])
    turns = (*state.turns, turn)
    after = tally(len(state.players), turns)
    ending = _ending(after, turn)
    if ending is None:
        return Moved(turn, rack)
    racks = tuple(
        reveal(vault, rack if seat == turn.seat else old) for seat, old in enumerate(state.racks)
    )
    history = tuple(reveal(vault, past.rack) for past in turns)
    left = [in_clear(sealed) or "" for sealed in racks]
    adjustments = tuple(_adjustments(ending, turn.seat, left, state.options.values))
    return Moved(turn, rack, FinalScoring(ending, racks, history, adjustments))


def _ending(after: SheetTotals, turn: Turn) -> ScrabbleEnding | None:
    if turn.kind == "play" and not after.counts[turn.seat]:
        return "out"
    if not after.active or (turn.kind == "resign" and len(after.active) == 1):
        return "resigned"
    return "scoreless" if turn.kind in TAKEN and after.stalled else None


def _adjustments(
    ending: ScrabbleEnding, mover: int, left: Sequence[str], values: Values
) -> Iterator[Turn]:
    if ending == "out":
        everything = as_tiles(left)
        if everything:
            yield Turn(mover, "out", worth(everything, values), tiles=everything)
    if ending in ("out", "scoreless"):
        for seat, tiles in enumerate(left):
            if tiles:
                yield Turn(seat, "leftover", -worth(tiles, values), tiles=tiles)
