"""What the referee announces, and what it does to the state."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from qtgames.games.scrabble.rules.options import MOST_PLAYERS
from qtgames.games.scrabble.rules.score_sheet import (
    DEPARTURES,
    MOST_TURNS,
    ScrabbleSeat,
    Spellings,
    Turn,
)
from qtgames.games.scrabble.rules.state import (
    REMEMBERED_WORDS,
    Racks,
    Rejection,
    ScrabbleEnding,
    ScrabbleState,
    Takeback,
)
from qtgames.games.values import Count, Phase, Sealed


class FinalScoring(Struct, frozen=True):
    ending: ScrabbleEnding
    racks: Racks
    history: Annotated[tuple[Sealed | None, ...], Meta(max_length=MOST_TURNS)]
    """The ``rack`` of each turn so far."""
    adjustments: Annotated[tuple[Turn, ...], Meta(max_length=2 * MOST_PLAYERS)] = ()


class Moved(Struct, frozen=True, tag="moved"):
    turn: Turn
    rack: Sealed | None
    """The mover's rack afterwards."""
    finish: FinalScoring | None = None


class Accepted(Struct, frozen=True, tag="accepted"):
    """This seat will not challenge the play that went out."""

    seat: ScrabbleSeat
    finish: FinalScoring | None = None


class Proposed(Struct, frozen=True, tag="proposed"):
    turn: Turn


class Declined(Struct, frozen=True, tag="declined"):
    words: Spellings


class Polled(Struct, frozen=True, tag="polled"):
    """A takeback was asked for, gained a vote or, with None, was refused."""

    takeback: Takeback | None


class TakenBack(Struct, frozen=True, tag="taken-back"):
    kept: Count
    """How many turns remain."""
    racks: Racks


class Cleared(Struct, frozen=True, tag="cleared"):
    pass


ScrabbleEvent = Moved | Accepted | Proposed | Declined | Polled | TakenBack | Cleared


def apply(state: ScrabbleState, event: ScrabbleEvent) -> ScrabbleState:
    match event:
        case Moved():
            return _moved(state, event)
        case Accepted(seat, finish):
            state = next_turn(state) if finish or seat == state.turn else state
            if finish:
                return _finished(state, state.turns, finish)
            return replace(state, accepted=(*(state.accepted or ()), seat))
        case Proposed(turn):
            return replace(state, pending=turn, takeback=None)
        case Declined(words):
            count = state.rejection.count + 1 if state.rejection else 1
            return replace(
                state,
                pending=None,
                rejection=Rejection(words, count),
                declined=tuple(dict.fromkeys(state.declined + words))[-REMEMBERED_WORDS:],
                clock=state.clock + 1,
            )
        case Polled(takeback):
            return replace(state, takeback=takeback)
        case TakenBack(kept, racks):
            return replace(next_turn(state), turns=state.turns[:kept], racks=racks, accepted=UNSET)
        case Cleared():
            return ScrabbleState(options=state.options, number=state.number)


def next_turn(state: ScrabbleState) -> ScrabbleState:
    """Drop what belongs to the turn in hand, and restart the clock."""
    return replace(state, pending=None, rejection=None, takeback=None, clock=state.clock + 1)


def _moved(state: ScrabbleState, event: Moved) -> ScrabbleState:
    turn, finish = event.turn, event.finish
    # Someone who resigns out of turn must not disturb the mover's clock or pending play.
    if finish or turn.kind not in DEPARTURES or turn.seat == state.turn:
        state = next_turn(state)
    if state.accepted and turn.kind not in DEPARTURES:
        state = replace(state, accepted=UNSET)
    turns = (*state.turns, turn)
    if finish is None:
        racks = (event.rack if seat == turn.seat else old for seat, old in enumerate(state.racks))
        return replace(state, turns=turns, racks=tuple(racks), takeback=None)
    return _finished(state, turns, finish)


def _finished(state: ScrabbleState, turns: tuple[Turn, ...], finish: FinalScoring) -> ScrabbleState:
    shown = (replace(old, rack=rack) for old, rack in zip(turns, finish.history, strict=True))
    return replace(
        state,
        phase=Phase.OVER,
        ending=finish.ending,
        turns=(*shown, *finish.adjustments),
        racks=finish.racks,
        accepted=UNSET,
    )
