"""Swap2, the opening that makes a fair game of one that black would win.

The opener places three stones: black, white, black. The other player takes either colour, or
places a white and a black stone and leaves that choice to the opener. White then moves.
"""

import enum
from typing import Literal

from msgspec import Struct

Colour = Literal["black", "white"]
COLOURS: tuple[Colour, Colour] = ("black", "white")
"""By side. They are also the moves that choose one."""

FIRST_STONES, ALL_STONES = 3, 5


class Step(enum.Enum):
    OPEN = enum.auto()
    """The opener places one of the first three stones."""
    CHOOSE = enum.auto()
    """The other player chooses a colour, or places the fourth."""
    EXTEND = enum.auto()
    """They place the fifth."""
    FINAL = enum.auto()
    """The opener chooses a colour."""

    @property
    def is_choice(self) -> bool:
        return self in (Step.CHOOSE, Step.FINAL)


STEPS = (*[Step.OPEN] * FIRST_STONES, Step.CHOOSE, Step.EXTEND, Step.FINAL)
"""By the number of stones on the board, until a colour is chosen."""


class ColourChoice(Struct, frozen=True):
    stones: Literal[3, 5]
    """How many were on the board."""
    colour: Colour

    @property
    def swaps(self) -> bool:
        """Whether it makes the opener white."""
        return (self.colour == "black") == (self.stones == FIRST_STONES)


class Swap2(Struct, frozen=True):
    choice: ColourChoice | None = None

    def side_that_plays(self, index: int) -> int:
        """Who makes that move, where the choice counts as one."""
        choice = self.choice
        if choice is not None and index > choice.stones:
            return (index - 1) % 2
        opener = int(choice is not None and choice.swaps)
        return 1 - opener if FIRST_STONES <= index < ALL_STONES else opener
