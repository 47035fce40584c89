"""The options of Gomoku, and one game of it. Side 0 is black."""

from functools import lru_cache
from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.clocks import TimedOptions
from qtgames.games.duel.state import LARGEST_BOARD, DuelSide, DuelState, Ending
from qtgames.games.gomoku.renju import Foul, forbidden_points, foul_at
from qtgames.games.gomoku.rules.swap2 import ALL_STONES, STEPS, ColourChoice, Step, Swap2
from qtgames.games.squares import Square
from qtgames.games.values import Count, Phase, Player

RUN = 5
DEFAULT_SIZE = 15
SIZES = range(RUN, LARGEST_BOARD + 1)
"""What records and engines may use. A session's options allow fewer."""
BLACK, WHITE = 0, 1
LATER_RULES = 2
"""The version that added everything which a state or its options may leave out."""

_forbidden_points = lru_cache(maxsize=4)(forbidden_points)


class GomokuOptions(TimedOptions, frozen=True, kw_only=True):
    size: Annotated[int, Meta(ge=9, le=19, title=_("Board size"))] = DEFAULT_SIZE
    exact_five: Annotated[
        bool,
        Meta(
            title=_("Exactly five"),
            description=_("Six or more in a row does not win."),
            extra={"needs": {"renju": False}},
        ),
    ] = False
    renju: Annotated[
        bool,
        Meta(
            title=_("Renju"),
            description=_(
                "Black may not make six in a row, two fours or two open threes. "
                "White wins with five or more."
            ),
            extra={"since": LATER_RULES},
        ),
    ] = False
    opening: Annotated[
        Literal["free", "swap2"],
        Meta(
            title=_("Opening"),
            description=_("In Swap2 one player sets out three stones, and the other picks a side."),
            extra={"since": LATER_RULES, "labels": {"free": _("Free"), "swap2": _("Swap2")}},
        ),
    ] = "free"


class SetUp(Struct, frozen=True):
    """A position from a record. ``placed`` begins with this many stones of each colour."""

    black: Count
    white: Count
    first: DuelSide
    """The side that moves first from it."""


class Extras(Struct, frozen=True, omit_defaults=True):
    """What version 1 lacks. It is one field, as a sixteenth would change every state's bytes."""

    renju: bool = False
    swap2: Swap2 | None = None
    set_up: SetUp | None = None
    recorded_ms: Annotated[tuple[Count, ...], Meta(max_length=LARGEST_BOARD**2)] = ()
    """How long each move took, where a record gives that but no clock."""


_NO_EXTRAS = Extras()


class GomokuState(DuelState, frozen=True, kw_only=True):
    """``options`` are for the next game. The other fields hold for the one on show."""

    options: GomokuOptions = GomokuOptions()
    size: Annotated[int, Meta(ge=SIZES[0], le=SIZES[-1])] = DEFAULT_SIZE
    exact_five: bool = False
    extras: Extras | UnsetType = UNSET

    def __post_init__(self) -> None:
        stones, choice = len(self.placed), self.choice
        if self.renju and self.exact_five:
            raise ValueError("a game has one rule")
        if self.set_up_count > stones or (self.set_up and self.swap2):
            raise ValueError("the set-up position does not fit the game")
        if self.swap2 and (stones < choice.stones if choice else stones > ALL_STONES):
            raise ValueError("the choice of colour does not fit the stones")
        super().__post_init__()

    @property
    def needs_later_rules(self) -> bool:
        return self.extras is not UNSET or self.ending in (Ending.TIME, Ending.FOUL)

    def with_extras(self, **changes: object) -> Self:
        extras = replace(self.extras or _NO_EXTRAS, **changes)
        return replace(self, extras=UNSET if extras == _NO_EXTRAS else extras)

    @property
    def renju(self) -> bool:
        return (self.extras or _NO_EXTRAS).renju

    @property
    def swap2(self) -> Swap2 | None:
        return (self.extras or _NO_EXTRAS).swap2

    @property
    def set_up(self) -> SetUp | None:
        return (self.extras or _NO_EXTRAS).set_up

    @property
    def times_ms(self) -> tuple[int, ...]:
        """How long each stone took, as far as that is known."""
        return self.clocks.moves_ms if self.clocks else (self.extras or _NO_EXTRAS).recorded_ms

    # What wins, and what is forbidden

    def is_winning(self, run: int) -> bool:
        return run == RUN if self.exact_five else run >= RUN

    def wins_with(self, side: int, run: int) -> bool:
        return run == RUN if self.renju and side == BLACK else self.is_winning(run)

    def foul_at(self, square: Square) -> Foul | None:
        """Why the next stone may not go on this empty point."""
        if not self._restricted:
            return None
        return foul_at(square, self.squares_of(BLACK), self.squares_of(WHITE), self.size)

    @property
    def forbidden(self) -> dict[Square, Foul]:
        """Where the next stone may not go."""
        if not self._restricted:
            return {}
        return dict(_forbidden_points(self.squares_of(BLACK), self.squares_of(WHITE), self.size))

    @property
    def _restricted(self) -> bool:
        return self.renju and self.phase is Phase.PLAYING and self.to_move == BLACK

    def after(self, square: Square) -> Self:
        """Black cannot pass, so a board on which black has no allowed point counts as full."""
        state = super().after(square)
        if not state._restricted:
            return state
        taken, lines = set(state.placed), range(self.size)
        empty = [
            Square(column, row) for column in lines for row in lines if (column, row) not in taken
        ]
        if not all(map(state.foul_at, empty)):
            return state
        if any(state.lines_made(WHITE, point) for point in empty):
            return state.ended(Ending.FOUL, WHITE)
        return state.ended(Ending.DRAW)

    # Whose stone, and whose turn

    @property
    def choice(self) -> ColourChoice | None:
        return self.swap2.choice if self.swap2 else None

    @property
    def colours_known(self) -> bool:
        return not self.swap2 or self.choice is not None

    @property
    def swap2_step(self) -> Step | None:
        """What is to be done next, while the colours are still to be chosen."""
        settled = self.colours_known or self.phase is not Phase.PLAYING
        return None if settled else STEPS[len(self.placed)]

    @property
    def set_up_count(self) -> int:
        return self.set_up.black + self.set_up.white if self.set_up else 0

    @property
    def to_move(self) -> int:
        return (self._first_side + len(self.placed) - self.set_up_count) % 2

    @property
    def acting_side(self) -> int:
        return self.to_move if self.colours_known else self.side_that_played(len(self.placed))

    def squares_of(self, side: int) -> tuple[Square, ...]:
        black, count = self.set_up.black if self.set_up else 0, self.set_up_count
        given = self.placed[:black] if side == BLACK else self.placed[black:count]
        return given + self.placed[count + (side != self._first_side) :: 2]

    @property
    def moves_played(self) -> tuple[Square | str, ...]:
        if (choice := self.choice) is None:
            return super().moves_played
        return (*self.placed[: choice.stones], choice.colour, *self.placed[choice.stones :])

    def side_that_played(self, index: int) -> int:
        return self.swap2.side_that_plays(index) if self.swap2 else (self._first_side + index) % 2

    @property
    def _first_side(self) -> int:
        return self.set_up.first if self.set_up else BLACK

    # Making and unmaking the choice of colour

    def after_choice(self, choice: ColourChoice) -> Self:
        state = replace(self, takeback=None).with_extras(swap2=Swap2(choice))
        return state.with_sides_swapped() if choice.swaps else state

    def before_move(self, index: int) -> Self:
        if (choice := self.choice) is None:
            return super().before_move(index)
        if index > choice.stones:
            return super().before_move(index - 1)
        state = super().before_move(choice.stones).with_extras(swap2=Swap2())
        return (state.with_sides_swapped() if choice.swaps else state).before_move(index)

    def rewound(self, moves: int) -> Self:
        if (choice := self.choice) is None or moves >= choice.stones:
            return super().rewound(moves)
        return super().rewound(choice.stones).before_move(choice.stones).rewound(moves)


def following(state: GomokuState, options: GomokuOptions) -> GomokuState:
    """An empty board, under the rules that ``options`` ask for."""
    exact_five = options.exact_five and not options.renju
    state = replace(state, size=options.size, exact_five=exact_five, extras=UNSET)
    swap2 = Swap2() if options.opening == "swap2" else None
    return state.with_extras(renju=options.renju, swap2=swap2)


def empty_game(
    size: int,
    exact_five: bool = False,
    black: str = "",
    white: str = "",
    *,
    renju: bool = False,
    swap2: bool = False,
) -> GomokuState:
    """A game outside any session, on a board of any of ``SIZES``, with black to move."""
    players = Player("black", black or _("Black")), Player("white", white or _("White"))
    options = GomokuOptions(
        size=max(9, min(size, 19)),
        exact_five=exact_five,
        renju=renju,
        opening="swap2" if swap2 else "free",
    )
    state = GomokuState(options=options, phase=Phase.PLAYING, players=players, number=1)
    return replace(following(state, options), size=size)
