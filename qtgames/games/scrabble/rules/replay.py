"""A game looked back on: its earlier positions and its result."""

from random import Random

from msgspec.structs import replace

from qtgames.common.errors import IllegalMove
from qtgames.games.record import Record
from qtgames.games.scrabble.rules.board import EMPTY, Scored, evaluate, place
from qtgames.games.scrabble.rules.options import Judge
from qtgames.games.scrabble.rules.racks import in_clear, shown
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.rules.tiles import as_tiles, missing, without
from qtgames.games.scrabble.tile_sets import LANGUAGES
from qtgames.games.values import Phase


def position(state: ScrabbleState, turns: int) -> ScrabbleState:
    """The game after this many turns. Only the rack that was about to be used is given."""
    following = state.turns[turns]
    return ScrabbleState(
        options=state.options,
        phase=Phase.PLAYING,
        players=state.players,
        number=state.number,
        turns=state.turns[:turns],
        racks=tuple(
            following.rack if seat == following.seat else None for seat in range(len(state.players))
        ),
    )


def replay(state: ScrabbleState) -> list[ScrabbleState]:
    """One position before each line of the score sheet, and then ``state``."""
    return [*(position(state, turns) for turns in range(len(state.turns))), state]


def playable_from(state: ScrabbleState, turns: int, rng: Random) -> ScrabbleState:
    """A position with a full rack for everyone: the one that they held, as far as that is known."""
    past = position(state, turns) if turns < len(state.turns) else state
    if past.gone_out is not None and turns:
        return playable_from(state, turns - 1, rng)
    bag, racks = past.unseen(), dict.fromkeys(range(len(state.players)), "")
    for seat in past.active:
        later = (
            turn.rack for turn in state.turns[turns:] if turn.seat == seat and turn.kind in TAKEN
        )
        known = in_clear(next(later, state.racks[seat])) or ""
        racks[seat] = without(known, missing(bag, known))[: past.counts[seat]]
        bag = without(bag, racks[seat])
    bag = "".join(rng.sample(bag, len(bag)))
    for seat in past.active:
        lacking = past.counts[seat] - len(racks[seat])
        racks[seat], bag = racks[seat] + bag[:lacking], bag[lacking:]
    judge: Judge = "dictionary" if past.options.language in LANGUAGES else "none"
    return replace(
        past,
        options=replace(past.options, judge=judge, challenge="none", turn_seconds=0),
        racks=tuple(
            shown(as_tiles(racks[seat])) if seat in past.active else None for seat in racks
        ),
        pending=None,
        rejection=None,
        takeback=None,
    )


def scored_play(state: ScrabbleState, play: Turn) -> Scored:
    """The words of the pending or the last play, at the letter values that it was scored with."""
    before = place(state.board, dict.fromkeys(play.draft, EMPTY))
    try:
        values = {**state.options.tiles.values, **dict(play.values)}
        return evaluate(before, play.draft, values, state.options.bingo_bonus)
    except IllegalMove:  # A saved game is not replayed when it is read, so it may hold anything.
        return Scored((), 0)


def result(state: ScrabbleState) -> Record:
    plays = sum(turn.kind == "play" for turn in state.turns)
    if len(state.winners) > 1:
        return Record(state, plays, "draw", state.scores)
    return Record(state, plays, next(iter(state.winners), None), state.scores)
