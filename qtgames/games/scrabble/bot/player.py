"""The Scrabble bot. Whether it is due is known without the word graph, which loads on first use."""

from collections.abc import Sequence
from itertools import islice

from qtgames.common.i18n import _, ngettext
from qtgames.games.bot import Bot, Hint
from qtgames.games.scrabble.bot.ranking import RankedMove, ranked
from qtgames.games.scrabble.rules.state import ScrabbleState
from qtgames.games.values import Key

HINTS = 10
TRIES_A_TURN = 5
"""After the host has declined this many plays, the bot stops offering words."""


class ScrabbleBot(Bot[ScrabbleState]):
    slow = True

    def due(self, state: ScrabbleState, me: Key) -> bool:
        # Moving would cancel a takeback that people are still considering.
        if state.turn is None or state.pending or state.takeback:
            return False
        return state.players[state.turn].key == me

    def choose(self, state: ScrabbleState, me: Key, rack: str) -> str | None:
        if state.turn is None or not self.due(state, me):
            return None
        if state.rejection and state.rejection.count >= TRIES_A_TURN:
            return "pass"
        return next(ranked(state, state.turn, rack, self.level, self.rng)).move

    def pause_s(self, state: ScrabbleState) -> float:
        return 0.35 if state.options.turn_seconds == 1 else 0.8

    def hints(self, state: ScrabbleState, me: Key, rack: str) -> Sequence[Hint]:
        """The hard bot's choices, at any level, and also while someone else is to move."""
        seat = state.seat_of(me)
        if state.turn is None or seat is None or seat not in state.active:
            return ()
        choices = islice(ranked(state, seat, rack, "hard", self.rng), HINTS)
        return [Hint(choice.move, _describe(choice)) for choice in choices]


def _describe(choice: RankedMove) -> str:
    if choice.points is None:
        tiles = choice.move.partition(" ")[2]
        return _("swap {tiles}").format(tiles=tiles) if tiles else _("pass")
    text = ngettext("{move}, {points} point", "{move}, {points} points", choice.points)
    return text.format(move=choice.move, points=choice.points)
