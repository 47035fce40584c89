"""The rules of Scrabble, as the session sees them."""

from collections.abc import Mapping, Sequence
from random import Random

from qtgames.common.i18n import _
from qtgames.games.base import Game
from qtgames.games.record import Record
from qtgames.games.scrabble.rules import configuring, events, judging, replay, seating, wording
from qtgames.games.scrabble.rules.challenge import let_stand, with_lost_turns
from qtgames.games.scrabble.rules.ending import OVERTIME_S, moved, overtime_penalty
from qtgames.games.scrabble.rules.events import ScrabbleEvent
from qtgames.games.scrabble.rules.options import PRESETS, ScrabbleOptions
from qtgames.games.scrabble.rules.score_sheet import TAKEN, Turn
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import LONG_TILES
from qtgames.games.scrabble.words.compiled_list import check_compiled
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
    rules_version = 2
    oldest_rules = 1
    pace = Pace.TURNS
    state_type = ScrabbleState
    event_type = ScrabbleEvent
    host_moves = frozenset({"accept", "decline", "clear"})
    presets = PRESETS
    long_marks = LONG_TILES
    overtime_s = OVERTIME_S

    def attachments(self, options: ScrabbleOptions) -> Mapping[str, str]:
        if not options.word_list:
            return {}
        return {options.word_list: _("The word list “{name}”").format(name=options.word_list_name)}

    def check_attachment(self, data: bytes) -> None:
        check_compiled(data)

    def setup(self, options: ScrabbleOptions, rng: Random) -> ScrabbleState:
        configuring.check_language(options)
        return ScrabbleState(options=options)

    def judge(
        self, state: ScrabbleState, table: RefereeContext, player: Player, move: str
    ) -> Sequence[ScrabbleEvent]:
        return with_lost_turns(state, table, judging.judge_move(state, table, player, move))

    def apply(self, state: ScrabbleState, event: ScrabbleEvent) -> ScrabbleState:
        return events.apply(state, event)

    def awaited_answers(self, state: ScrabbleState, key: Key) -> Sequence[str]:
        asked = (
            state.takeback and not state.pending and state.seat_of(key) in state.takeback.waiting
        )
        return ("accept", "decline") if asked else ()

    def allows_hints(self, state: ScrabbleState) -> bool:
        return not state.words_are_secret

    def deadline(self, state: ScrabbleState) -> Deadline | None:
        limit_s = state.options.turn_seconds
        if not limit_s or state.turn is None or self.on_the_clock(state) is None:
            return None
        # A new limit restarts the clock, so that lowering it never ends a turn on the spot.
        return Deadline((state.number, state.clock, limit_s), limit_s)

    def wake(self, state: ScrabbleState, table: RefereeContext) -> Sequence[ScrabbleEvent]:
        seat = state.turn
        if seat is None or self.deadline(state) is None:
            return ()
        if state.gone_out is not None:
            return [let_stand(state, table, seat)]
        timeout = moved(state, table.vault, Turn(seat, "timeout"), state.racks[seat])
        return with_lost_turns(state, table, timeout)

    def on_the_clock(self, state: ScrabbleState) -> int | None:
        return None if state.turn_is_held_up else state.turn

    def move_count(self, state: ScrabbleState) -> int:
        return sum(turn.kind in TAKEN and turn.kind != "lost" for turn in state.turns)

    def overtime_penalty(self, state: ScrabbleState, seat: int) -> int:
        return overtime_penalty(state, seat)

    def out_of_time(
        self, state: ScrabbleState, table: RefereeContext, seat: int
    ) -> Sequence[ScrabbleEvent]:
        flag = Turn(seat, "flag", -overtime_penalty(state, seat))
        return with_lost_turns(state, table, moved(state, table.vault, flag, None))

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
        return seating.stop(state, table)

    def ends_only_when_stopped(self, state: ScrabbleState) -> bool:
        return state.options.endless

    def can_configure(self, state: ScrabbleState) -> bool:
        return True

    def fixed_options(self, state: ScrabbleState) -> tuple[str, ...]:
        return configuring.fixed_options(state)

    def configure(
        self, state: ScrabbleState, options: ScrabbleOptions, table: RefereeContext
    ) -> ScrabbleState:
        return configuring.configure(state, options, table)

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

    def playable_from(self, state: ScrabbleState, position: int, rng: Random) -> ScrabbleState:
        return replay.playable_from(state, position, rng)

    def record(self, state: ScrabbleState) -> Record:
        return replay.result(state)


GAME = Scrabble()
