"""The rules of Scrabble, as the session sees them."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.base import Game
from qtgames.games.record import Record
from qtgames.games.scrabble.rules import events, judging, replay, seating, wording
from qtgames.games.scrabble.rules.ending import moved
from qtgames.games.scrabble.rules.events import ScrabbleEvent
from qtgames.games.scrabble.rules.options import ScrabbleOptions
from qtgames.games.scrabble.rules.score_sheet import Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.values import (
    Deadline,
    Key,
    MoveLine,
    Pace,
    Phase,
    Player,
    RefereeContext,
    Sealed,
    Summary,
)


class Scrabble(Game[ScrabbleState, ScrabbleEvent]):
    id = "scrabble"
    oldest_rules = 1
    pace = Pace.TURNS
    state_type = ScrabbleState
    event_type = ScrabbleEvent
    host_moves = frozenset({"accept", "decline", "clear"})

    def setup(self, options: ScrabbleOptions, rng: Random) -> ScrabbleState:
        return ScrabbleState(options=options)

    def judge(
        self, state: ScrabbleState, table: RefereeContext, player: Player, move: str
    ) -> Sequence[ScrabbleEvent]:
        return [judging.judge_move(state, table, player, move)]

    def apply(self, state: ScrabbleState, event: ScrabbleEvent) -> ScrabbleState:
        return events.apply(state, event)

    def awaited_answers(self, state: ScrabbleState, key: Key) -> Sequence[str]:
        asked = (
            state.takeback and not state.pending and state.seat_of(key) in state.takeback.waiting
        )
        return ("accept", "decline") if asked else ()

    def deadline(self, state: ScrabbleState) -> Deadline | None:
        limit_s = state.options.turn_seconds
        if state.turn is None or state.pending or not limit_s:
            return None
        # A new limit restarts the clock, so that lowering it never ends a turn on the spot.
        return Deadline((state.number, state.clock, limit_s), limit_s)

    def wake(self, state: ScrabbleState, table: RefereeContext) -> Sequence[ScrabbleEvent]:
        seat = state.turn
        if seat is None or self.deadline(state) is None:
            return ()
        return [moved(state, table.vault, Turn(seat, "timeout"), state.racks[seat])]

    def capacity(self, state: ScrabbleState) -> int:
        return state.options.max_players

    def playing(self, state: ScrabbleState) -> tuple[Player, ...]:
        if state.phase is not Phase.PLAYING:
            return ()
        return tuple(state.players[seat] for seat in state.active)

    def reseat(self, state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
        return seating.reseat(state, table)

    def begin(self, state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
        return seating.begin(state, table)

    def stop(self, state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
        return seating.stop(state)

    def can_configure(self, state: ScrabbleState) -> bool:
        return True

    def fixed_options(self, state: ScrabbleState) -> tuple[str, ...]:
        return ("tournament", "max_players") if state.phase is Phase.PLAYING else ()

    def configure(
        self, state: ScrabbleState, options: ScrabbleOptions, table: RefereeContext
    ) -> ScrabbleState:
        old = state.options
        resized = options.max_players != old.max_players
        if any(getattr(options, name) != getattr(old, name) for name in self.fixed_options(state)):
            raise Refused(
                _("During a game only the judge, the turn limit and letter values can change.")
            )
        if resized and options.max_players < len(table.seated):
            raise Refused(_("{count} players are already seated.").format(count=len(table.seated)))
        return replace(state, options=options)

    def export(self, state: ScrabbleState, table: RefereeContext) -> ScrabbleState:
        return seating.export(state, table)

    def restore(
        self, state: ScrabbleState, saved: ScrabbleState, table: RefereeContext
    ) -> ScrabbleState:
        return seating.restore(state, saved, table)

    def board(self, state: ScrabbleState) -> tuple[str, ...]:
        return state.board

    def summary(self, state: ScrabbleState) -> Summary:
        return wording.summary(state)

    def moves(self, state: ScrabbleState) -> Sequence[MoveLine]:
        return wording.moves(state)

    def notices(self, before: ScrabbleState, after: ScrabbleState) -> Sequence[str]:
        return list(wording.notices(before, after))

    def rack(self, state: ScrabbleState, key: Key) -> Sealed | None:
        seat = state.seat_of(key)
        return None if seat is None else state.racks[seat]

    def replay(self, state: ScrabbleState) -> Sequence[ScrabbleState]:
        return replay.replay(state)

    def record(self, state: ScrabbleState) -> Record:
        return replay.result(state)


GAME = Scrabble()
