"""A game looked back on: its earlier positions and its result."""

from qtgames.common.errors import IllegalMove
from qtgames.games.record import Record
from qtgames.games.scrabble.rules.board import EMPTY, Scored, evaluate, place
from qtgames.games.scrabble.rules.score_sheet import Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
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
