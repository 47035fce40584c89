"""Who moves first, so that everyone does about as often as they move second."""

from typing import NamedTuple

from qtgames.tournament.state import Pairing, Tournament

MOST_IMBALANCE = 2
"""Between a player's firsts and seconds. It is also the longest run on one side."""


class SideHistory(NamedTuple):
    """Both numbers are positive for the first side, and negative for the second."""

    balance: int = 0
    run: int = 0

    def after(self, side: int) -> "SideHistory":
        step = -1 if side else 1
        return SideHistory(self.balance + step, self.run + step if self.run * step > 0 else step)

    @property
    def excess(self) -> int:
        return sum(max(0, abs(number) - MOST_IMBALANCE) for number in self)


def side_histories(tournament: Tournament) -> dict[str, SideHistory]:
    histories = {entrant.name: SideHistory() for entrant in tournament.entrants}
    for _slot, pairing in tournament.pairings():
        if pairing.contested:
            for side, name in enumerate(pairing.names):
                histories[name] = histories[name].after(side)
    return histories


class SideCost(NamedTuple):
    excess: int
    imbalance: int
    repeats: int


def side_cost(first: SideHistory, second: SideHistory) -> SideCost:
    both = first.after(0), second.after(1)
    return SideCost(
        sum(one.excess for one in both),
        sum(one.balance**2 for one in both),
        sum(abs(one.run) - 1 for one in both),
    )


def seated(one: str, other: str, histories: dict[str, SideHistory]) -> Pairing:
    """``one`` moves first if it makes no difference."""
    a, b = histories[one], histories[other]
    return Pairing(one, other) if side_cost(a, b) <= side_cost(b, a) else Pairing(other, one)
