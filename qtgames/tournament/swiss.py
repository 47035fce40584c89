"""Swiss pairing: everyone meets someone new with about the same score.

Of the ways to pair the whole field with no repeated pairing, it takes the best by these, in order:
the bye goes to someone who has had the fewest; nobody's sides get far out of balance; the bye goes
to a low score; opponents' scores are close; sides even out; sides alternate; and among equal
scores the upper half meets the lower.
"""

from collections import Counter
from itertools import combinations

from qtgames.tournament.matching import cheapest_pairs
from qtgames.tournament.sides import seated, side_cost, side_histories
from qtgames.tournament.standings import standings
from qtgames.tournament.state import Pairing, Result, Round, Tournament


def round_count(tournament: Tournament) -> int:
    """Unless it was chosen: one more than it takes to leave a single player unbeaten."""
    field = len(tournament.active)
    most = field - 1 + field % 2
    return tournament.swiss_rounds or max(1, min((field - 1).bit_length() + 1, most))


def pair(tournament: Tournament) -> Round:
    """Empty if it cannot be done without a repeat."""
    field = [one for one in standings(tournament) if not one.withdrawn]
    if len(field) < 2:
        return ()
    names = [one.name for one in field]
    pairs = cheapest_pairs(_costs(tournament, names, [int(2 * one.points) for one in field]))
    if 2 * len(pairs) < len(names):
        return ()
    histories = side_histories(tournament)
    games, byes = [], []
    for table, (high, low) in enumerate(pairs):
        if low == len(names):
            byes.append(Pairing(names[high], None, Result("first", "bye")))
        else:
            one, other = (low, high) if table % 2 else (high, low)
            games.append(seated(names[one], names[other], histories))
    return (*games, *byes)


def _costs(
    tournament: Tournament, names: list[str], scores: list[int]
) -> dict[tuple[int, int], tuple[int, ...]]:
    """By places in the standings. In an odd field, the place after the last stands for the bye."""
    met = Counter(frozenset(pairing.names) for _slot, pairing in tournament.pairings())
    by_name, groups = side_histories(tournament), Counter(scores)
    histories = [by_name[name] for name in names]
    costs: dict[tuple[int, int], tuple[int, ...]] = {}
    for high, low in combinations(range(len(names)), 2):
        if not met[frozenset((names[high], names[low]))]:
            a, b = histories[high], histories[low]
            sides, gap = min(side_cost(a, b), side_cost(b, a)), scores[high] - scores[low]
            apart = (low - high - (1 if gap else groups[scores[high]] // 2)) ** 2
            costs[high, low] = 0, sides.excess, 0, gap**2, sides.imbalance, sides.repeats, apart
    if len(names) % 2:
        for place, name in enumerate(names):
            byes, lead = met[frozenset((name,))], scores[place] - scores[-1]
            imbalance, from_last = histories[place].balance ** 2, len(names) - place
            costs[place, len(names)] = byes, 0, lead, 0, imbalance, 0, from_last**2
    return costs
