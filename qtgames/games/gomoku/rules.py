"""The rules of Gomoku. X is black, and moves first."""

from random import Random
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.clocks import TimedOptions
from qtgames.games.duel.rules import Duel
from qtgames.games.duel.state import LARGEST_BOARD, DuelState
from qtgames.games.values import Phase, Player, RefereeContext

RUN = 5
DEFAULT_SIZE = 15
SIZES = range(RUN, LARGEST_BOARD + 1)
"""What records and engines may use. A session's options allow fewer."""


class GomokuOptions(TimedOptions, frozen=True, kw_only=True):
    size: Annotated[int, Meta(ge=9, le=19, title=_("Board size"))] = DEFAULT_SIZE
    exact_five: Annotated[
        bool, Meta(title=_("Exactly five"), description=_("Six or more in a row does not win."))
    ] = False


class GomokuState(DuelState, frozen=True, kw_only=True):
    """``options`` are for the next game. ``size`` and ``exact_five`` hold for the one on show."""

    options: GomokuOptions = GomokuOptions()
    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] = DEFAULT_SIZE
    exact_five: bool = False

    def is_winning(self, run: int) -> bool:
        return run == RUN if self.exact_five else run >= RUN


class Gomoku(Duel[GomokuState]):
    id = "gomoku"
    rules_version = 2
    oldest_rules = 1
    state_type = GomokuState

    def setup(self, options: GomokuOptions, rng: Random) -> GomokuState:
        return GomokuState(options=options, size=options.size, exact_five=options.exact_five)

    def configure(
        self, state: GomokuState, options: GomokuOptions, table: RefereeContext
    ) -> GomokuState:
        state = super().configure(state, options, table)
        return _following_options(state) if state.phase is Phase.WAITING else state

    def next_game(self, state: GomokuState, first: Player, second: Player) -> GomokuState:
        return _following_options(super().next_game(state, first, second))


def _following_options(state: GomokuState) -> GomokuState:
    return replace(state, size=state.options.size, exact_five=state.options.exact_five)


def empty_game(
    size: int, exact_five: bool = False, black: str = "", white: str = ""
) -> GomokuState:
    """A game outside any session, on a board of any of ``SIZES``, with black to move."""
    players = Player("black", black or _("Black")), Player("white", white or _("White"))
    return GomokuState(
        options=GomokuOptions(size=max(9, min(size, 19)), exact_five=exact_five),
        phase=Phase.PLAYING,
        players=players,
        number=1,
        size=size,
        exact_five=exact_five,
    )


GAME = Gomoku()
