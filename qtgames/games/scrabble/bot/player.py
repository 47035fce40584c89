"""The Scrabble bot. Whether it is due is known without the word graph, which loads on first use."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import inf
from typing import TYPE_CHECKING

from qtgames.common.i18n import _, ngettext
from qtgames.games.appraisal import Appraisal
from qtgames.games.bot import Bot, Hint
from qtgames.games.clocks import clocks_of
from qtgames.games.scrabble.bot.challenges import challenges
from qtgames.games.scrabble.bot.generator import Play
from qtgames.games.scrabble.bot.ranking import Choices
from qtgames.games.scrabble.rules.challenge import CHALLENGE
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.scrabble.tile_sets import LANGUAGES, from_notation
from qtgames.games.values import Key

if TYPE_CHECKING:
    from qtgames.games.scrabble.bot.review import Reviewer

HINTS = 10
TRIES_A_TURN = 5
"""After the host has declined this many plays, the bot stops offering words."""

PAUSE_S = 0.8
FOR_A_PERSON_S = 6.0
"""To read the last play and challenge it, which the next move would make too late."""
FOR_A_BOT_S = 2.0
HURRY_S = 5.0
"""With no more than this on its clock, or for the turn, the bot cuts its thinking short."""
_TURN_SHARE = 0.35
"""The most that a pause takes of the limit for a turn. The driver keeps it within the clock."""


class ScrabbleBot(Bot[ScrabbleState]):
    slow = True

    @cached_property
    def _reviewer(self) -> "Reviewer":
        from qtgames.games.scrabble.bot.review import Reviewer

        return Reviewer()

    def due(self, state: ScrabbleState, me: Key) -> bool:
        # Moving would cancel a takeback that people are still considering.
        if state.turn is None or state.pending or state.takeback or state.sheet_full:
            return False
        seat = state.seat_of(me)
        return state.can_challenge(seat) or (seat == state.turn and not state.played_out)

    def choose(self, state: ScrabbleState, me: Key, rack: str) -> str | None:
        seat = state.seat_of(me)
        if seat is None or not self.due(state, me):
            return None
        words = state.options.words(self.attachments)
        if challenges(state, seat, self.level, words):
            return CHALLENGE
        if state.gone_out is not None:
            return "pass"
        if seat != state.turn:
            return None
        if state.rejection and state.rejection.count >= TRIES_A_TURN:
            return "pass"
        choices = Choices(state, seat, from_notation(rack), words)
        if self.level == "hard":
            plays = choices.hard(hurried=_left_s(state, seat) <= HURRY_S or self.move_s < HURRY_S)
        else:
            plays = choices.easy(self.rng) if self.level == "easy" else choices.medium(self.rng)
        return choices.move(next(plays))

    def pause_in_seat_s(self, state: ScrabbleState, me: Key) -> float:
        seat, pause_s = state.seat_of(me), PAUSE_S
        if seat == state.turn and state.gone_out is None:
            for other in state.active:
                if other != seat and state.can_challenge(other):
                    wait_s = FOR_A_BOT_S if state.players[other].bot else FOR_A_PERSON_S
                    pause_s = max(pause_s, wait_s)
        return min(pause_s, _TURN_SHARE * (state.options.turn_seconds or inf))

    def hints(self, state: ScrabbleState, me: Key, rack: str) -> Sequence[Hint]:
        """The hard bot's choices, at any level, and also while someone else is to move."""
        seat = state.seat_of(me)
        if state.turn is None or seat is None or seat not in state.active:
            return ()
        if state.gone_out is not None:
            return [Hint("pass", _("pass"))] if state.can_challenge(seat) else ()
        choices = Choices(state, seat, from_notation(rack), state.options.words(self.attachments))
        return [_hint(choices.move(play), play) for play in islice(choices.hard(), HINTS)]

    def appraise(self, before: ScrabbleState, after: ScrabbleState) -> Appraisal | None:
        options = before.options
        playable = options.word_list or options.language in LANGUAGES
        words = options.words(self.attachments) if playable else None
        return self._reviewer.appraise(before, after, words)


def _left_s(state: ScrabbleState, seat: int) -> float:
    clocks = clocks_of(state)
    return min(clocks.left_ms[seat] / 1000 if clocks else inf, state.options.turn_seconds or inf)


def _hint(move: str, play: Play) -> Hint:
    if not play.squares:
        tiles = move.partition(" ")[2]
        return Hint(move, _("swap {tiles}").format(tiles=tiles) if tiles else _("pass"))
    text = ngettext("{move}, {points} point", "{move}, {points} points", play.points)
    return Hint(move, text.format(move=move, points=play.points))
