"""A tournament: its entrants, and each round's pairings with their results."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple

from msgspec import Meta, Struct

from qtgames.common.names import folded
from qtgames.games.values import Count, Name

MOST_ENTRANTS = 128
MOST_IN_ROUND_ROBIN = 40
MOST_SWISS_ROUNDS = 30
"""Within these three, a whole tournament fits in one message."""

System = Literal["swiss", "round-robin", "double-round-robin"]
Winner = Literal["first", "second", "draw", "neither"]
Cause = Literal["played", "bye", "absent", "withdrawn", "fault", "stopped", "corrected"]


class Entrant(Struct, frozen=True, omit_defaults=True):
    name: Name
    """No two entrants have names that look alike, so a pairing refers to them by name."""
    kind: Literal["person", "program"] = "person"
    author: Name = ""
    withdrawn: bool = False
    missed: Count = 0
    """How many rounds had been paired when they entered."""


class Result(Struct, frozen=True, omit_defaults=True):
    winner: Winner
    cause: Cause = "played"
    """``fault`` is a program's crash, silence or illegal move."""

    def points(self, side: int) -> float:
        if self.winner == "draw":
            return 0.5
        return float(self.winner == ("first", "second")[side])


def loss_for(side: int, cause: Cause = "played") -> Result:
    return Result("first" if side else "second", cause)


class Pairing(Struct, frozen=True, omit_defaults=True):
    first: Name
    """Has the first move."""
    second: Name | None = None
    """None for a bye."""
    result: Result | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def contested(self) -> bool:
        """Is, or was, a game. It counts towards the balance of sides."""
        return self.result is None or self.result.cause not in ("bye", "absent", "withdrawn")

    def opponent(self, name: str) -> str | None:
        return self.second if name == self.first else self.first


class Slot(NamedTuple):
    """Where a pairing is. Both numbers start at 1."""

    round: Count
    table: Count


Round = tuple[Pairing, ...]


class Tournament(Struct, frozen=True, kw_only=True):
    name: Name
    game: Annotated[str, Meta(max_length=32)]
    options: dict[str, Any] = {}
    system: System = "swiss"
    swiss_rounds: Annotated[int, Meta(ge=0, le=MOST_SWISS_ROUNDS)] = 0
    """With 0, the number is chosen from the size of the field when play begins."""
    entrants: Annotated[tuple[Entrant, ...], Meta(max_length=MOST_ENTRANTS)] = ()
    """In order of entry."""
    rounds: tuple[Round, ...] = ()
    """Those paired so far. Byes come last in each."""
    closed: bool = False
    """No further round will be paired."""

    def __post_init__(self) -> None:
        names = {entrant.name for entrant in self.entrants}
        if len(names) != len(self.entrants):
            raise ValueError("two entrants share a name")
        for pairings in self.rounds:
            paired = [name for pairing in pairings for name in pairing.names]
            if len(set(paired)) != len(paired) or not names.issuperset(paired):
                raise ValueError("a round pairs someone twice, or someone who has not entered")

    @property
    def active(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if not entrant.withdrawn)

    @property
    def finished(self) -> bool:
        return self.closed and not self.unplayed()

    def entrant(self, name: str) -> Entrant | None:
        wanted = folded(name)
        return next((one for one in self.entrants if folded(one.name) == wanted), None)

    def pairing(self, slot: Slot) -> Pairing | None:
        if 0 < slot.round <= len(self.rounds) and 0 < slot.table <= len(
            pairings := self.rounds[slot.round - 1]
        ):
            return pairings[slot.table - 1]
        return None

    def pairings(self) -> Iterator[tuple[Slot, Pairing]]:
        for number, pairings in enumerate(self.rounds, 1):
            for table, pairing in enumerate(pairings, 1):
                yield Slot(number, table), pairing

    def unplayed(self) -> dict[Slot, Pairing]:
        return {slot: pairing for slot, pairing in self.pairings() if pairing.result is None}
