"""What Gomoku adds to a duel: its options, Renju's fouls and Swap2's choice of colour."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from msgspec import Struct

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, again
from qtgames.games.duel.rules import Duel, DuelEvent, Placed, require_turn
from qtgames.games.gomoku.rules import wording
from qtgames.games.gomoku.rules.state import LATER_RULES, GomokuOptions, GomokuState, following
from qtgames.games.gomoku.rules.swap2 import COLOURS, Colour, ColourChoice, Step
from qtgames.games.values import MoveLine, Phase, Player, Preset, RefereeContext, Summary


class Chose(Struct, frozen=True, array_like=True, tag="choose"):
    choice: ColourChoice


class Gomoku(Duel[GomokuState]):
    id = "gomoku"
    rules_version = LATER_RULES
    oldest_rules = 1
    state_type = GomokuState
    event_type = DuelEvent | Chose
    presets = (
        Preset(
            _("Freestyle"),
            _("Five or more in a row wins."),
            {"exact_five": False, "renju": False, "opening": "free"},
        ),
        Preset(
            _("Tournament"),
            _("Exactly five wins, and the Swap2 opening makes the colours even."),
            {"exact_five": True, "renju": False, "opening": "swap2"},
        ),
        Preset(
            _("Renju"),
            _("Black may not make six in a row, two fours or two open threes."),
            {"exact_five": False, "renju": True, "opening": "free"},
        ),
    )

    def rules_of(self, state: GomokuState) -> int:
        return LATER_RULES if state.needs_later_rules else super().rules_of(state)

    def setup(self, options: GomokuOptions, rng: Random) -> GomokuState:
        return following(GomokuState(options=options), options)

    def configure(
        self, state: GomokuState, options: GomokuOptions, table: RefereeContext
    ) -> GomokuState:
        state = super().configure(state, options, table)
        return following(state, options) if state.phase is Phase.WAITING else state

    def next_game(self, state: GomokuState, first: Player, second: Player) -> GomokuState:
        blank = GomokuState(options=state.options, number=state.number, tallies=state.tallies)
        return following(super().next_game(blank, first, second), state.options)

    def _judge_turn(self, state: GomokuState, side: int, move: str) -> Placed | Chose:
        if state.swap2 and (word := move.strip().lower()) in COLOURS:
            return _choose(state, side, word)
        placed: Placed = super()._judge_turn(state, side, move)
        if state.swap2_step is Step.FINAL:
            raise IllegalMove(_("Choose your colour first: black or white."))
        if foul := state.foul_at(placed.square):
            raise IllegalMove(wording.FOULS[foul])
        return placed

    def apply(self, state: GomokuState, event: DuelEvent | Chose) -> GomokuState:
        if isinstance(event, Chose):
            return state.after_choice(event.choice)
        return super().apply(state, event)

    def summary(self, state: GomokuState) -> Summary:
        summary, step = super().summary(state), state.swap2_step
        if step is None or not step.is_choice or state.takeback is not None:
            return summary
        status = _("{name} to choose a colour").format(name=summary.turn)
        return replace(summary, status=status)

    def moves(self, state: GomokuState) -> Sequence[MoveLine]:
        lines = super().moves(state)
        if state.choice is None:
            return lines
        choices = {move: again(text) for move, text in wording.CHOICE_LINES.items()}
        return [one._replace(text=choices.get(one.text, one.text)) for one in lines]

    def notices(self, before: GomokuState, after: GomokuState) -> Sequence[str]:
        lines, new_game = list(super().notices(before, after)), before.number != after.number
        if after.phase is Phase.PLAYING:
            if after.renju and new_game:
                lines.append(again(wording.RENJU_NOTICE))
            if after.choice is not None and (new_game or after.choice != before.choice):
                lines.append(wording.colours_notice(after))
        return lines


def _choose(state: GomokuState, side: int, colour: Colour) -> Chose:
    if (step := state.swap2_step) is None:
        raise IllegalMove(_("The colours have already been chosen."))
    require_turn(state, side)
    if step is Step.OPEN:
        raise IllegalMove(_("Place three stones first. Then your opponent chooses a colour."))
    if step is Step.EXTEND:
        raise IllegalMove(_("You have begun to add two stones. Place the second, which is black."))
    return Chose(ColourChoice(3 if step is Step.CHOOSE else 5, colour))


GAME = Gomoku()
