"""Whether a turn ends the game, and what leftover tiles and overtime then cost."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from qtgames.games.clocks import clocks_of
from qtgames.games.scrabble.rules.events import FinalScoring, Moved
from qtgames.games.scrabble.rules.racks import in_clear, reveal
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleEnding, ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles, worth
from qtgames.games.values import Phase, Sealed, Vault

OVERTIME_S = 600
POINTS_A_MINUTE = 10


def moved(state: ScrabbleState, vault: Vault, turn: Turn, rack: Sealed | None) -> Moved:
    """The event for a turn that leaves its player holding ``rack``."""
    if turn.kind in TAKEN:
        turn = replace(turn, rack=state.racks[turn.seat])
    # The turn may leave nobody in the game, which only a state that is not being played can show.
    after = replace(
        state,
        phase=Phase.WAITING,
        turns=(*state.turns, turn),
        racks=tuple(rack if seat == turn.seat else old for seat, old in enumerate(state.racks)),
        pending=None,
        takeback=None,
    )
    return Moved(turn, rack, final_scoring(after, vault))


def final_scoring(after: ScrabbleState, vault: Vault) -> FinalScoring | None:
    """None if play goes on."""
    if (ending := _ending(after)) is None:
        return None
    racks = tuple(reveal(vault, rack) for rack in after.racks)
    history = tuple(reveal(vault, past.rack) for past in after.turns)
    left = [in_clear(sealed) or "" for sealed in racks]
    adjustments = (*_leftovers(after, ending, left), *overtime(after))
    return FinalScoring(ending, racks, history, adjustments)


def overtime(state: ScrabbleState) -> Iterator[Turn]:
    for seat in state.active:
        if points := overtime_penalty(state, seat):
            yield Turn(seat, "overtime", -points)


def overtime_penalty(state: ScrabbleState, seat: int) -> int:
    clocks = clocks_of(state)
    return POINTS_A_MINUTE * ceil(max(0, -clocks.left_ms[seat]) / 60_000) if clocks else 0


def _ending(after: ScrabbleState) -> ScrabbleEnding | None:
    last, endless = after.turns[-1], after.options.endless
    alone = len(after.active) == 1 and last.kind in ("resign", "flag") and not endless
    if alone or not after.active:
        return "time" if last.kind == "flag" else "resigned"
    if endless:
        return None
    if after.gone_out is not None:
        return None if any(map(after.can_challenge, after.active)) else "out"
    scoreless = last.kind in TAKEN or last.kind == "withdrawn"
    return "scoreless" if scoreless and after.tally.stalled else None


def _leftovers(after: ScrabbleState, ending: ScrabbleEnding, left: Sequence[str]) -> Iterator[Turn]:
    values = after.options.values
    if ending == "out" and after.gone_out is not None and (everything := as_tiles(left)):
        yield Turn(after.gone_out, "out", worth(everything, values), tiles=everything)
    if ending in ("out", "scoreless"):
        for seat, tiles in enumerate(left):
            if tiles:
                yield Turn(seat, "leftover", -worth(tiles, values), tiles=tiles)
