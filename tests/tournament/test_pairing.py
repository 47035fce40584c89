from collections import Counter
from itertools import combinations
from random import Random

import msgspec
import pytest

from qtgames.common.errors import Refused
from qtgames.tournament import changes
from qtgames.tournament.matching import cheapest_pairs
from qtgames.tournament.standings import standings
from qtgames.tournament.state import Entrant, Result, Slot, Tournament


def field(size, system="swiss", rounds=0):
    tournament = changes.new_tournament("Cup", "gomoku", system=system, swiss_rounds=rounds)
    for number in range(size):
        tournament = changes.enter(tournament, Entrant(f"P{number}"))
    return tournament


def played(tournament, rng):
    for slot in tournament.unplayed():
        winner = rng.choice(["first", "first", "second", "second", "draw"])
        tournament = changes.record(tournament, slot, Result(winner))
    return tournament


def to_the_end(tournament, rng, between=lambda tournament: tournament):
    while not tournament.closed:
        tournament = played(changes.pair_round(tournament), rng)
        if not tournament.closed:
            tournament = between(tournament)
    assert tournament.finished
    return tournament


def games(tournament):
    return [one.names for _slot, one in tournament.pairings() if one.second]


def sides(tournament, name):
    return "".join("FS"[pair.index(name)] for pair in games(tournament) if name in pair)


def comings_and_goings(rng):
    def between(tournament):
        someone = rng.choice(tournament.entrants).name
        match rng.randrange(6):
            case 0 if len(tournament.rounds) < 6:
                return changes.enter(tournament, Entrant(f"Late {len(tournament.rounds)}"))
            case 1:
                return changes.withdraw(tournament, someone)
            case 2:
                return changes.reinstate(tournament, someone)
            case 3:
                return changes.correct(tournament, Slot(1, 1), rng.choice(["draw", "neither"]))
        return tournament

    return between


def all_pairings(names):
    if not names:
        yield []
    for other in names[1:]:
        rest = [name for name in names[1:] if name != other]
        yield from ([(names[0], other), *more] for more in all_pairings(rest))


@pytest.mark.parametrize("size", range(2, 18))
def test_a_round_robin_has_every_pair_once_in_the_fewest_rounds_with_even_sides(size):
    entered = field(size, "round-robin")
    tournament = to_the_end(entered, Random(size))
    names = [one.name for one in tournament.entrants]
    assert Counter(map(frozenset, games(tournament))) == Counter(
        map(frozenset, combinations(names, 2))
    )
    assert len(tournament.rounds) == size - 1 + size % 2 == changes.round_count(entered)
    for name in names:
        had = sides(tournament, name)
        assert abs(had.count("F") - had.count("S")) <= 1
        assert "FFF" not in had and "SSS" not in had
    assert sum(row.points for row in standings(tournament)) == len(games(tournament))


@pytest.mark.parametrize("size", range(2, 10))
def test_a_double_round_robin_can_be_paired_ahead_and_gives_each_pair_both_sides(size):
    tournament = field(size, "double-round-robin")
    while not tournament.closed:
        tournament = changes.pair_round(tournament)
    assert len(set(games(tournament))) == len(games(tournament)) == size * (size - 1)
    assert len(tournament.rounds) == 2 * (size - 1 + size % 2)


@pytest.mark.parametrize(("system", "times"), [("round-robin", 1), ("double-round-robin", 2)])
def test_whoever_comes_or_goes_everyone_left_in_a_round_robin_meets_everyone(system, times):
    for seed in range(16):
        rng = Random(seed)
        tournament = to_the_end(field(rng.randint(3, 8), system), rng, comings_and_goings(rng))
        met = Counter(map(frozenset, games(tournament)))
        assert len(set(games(tournament))) == len(games(tournament)), seed
        for one in tournament.active:
            for other in tournament.entrants:
                assert one is other or met[frozenset((one.name, other.name))] == times, seed


def test_a_swiss_has_no_repeat_no_second_bye_and_balanced_sides():
    for seed in range(16):
        rng = Random(seed)
        entered = field(rng.randint(10, 31))
        tournament = to_the_end(entered, rng)
        assert len(tournament.rounds) == changes.round_count(entered), seed
        everything = [frozenset(one.names) for _slot, one in tournament.pairings()]
        assert len(set(everything)) == len(everything), seed
        for entrant in tournament.entrants:
            had = sides(tournament, entrant.name)
            assert len(had) >= len(tournament.rounds) - 1, seed
            assert abs(had.count("F") - had.count("S")) <= 2, seed
            assert "FFF" not in had and "SSS" not in had, seed


def test_a_swiss_pairs_exactly_those_who_are_in_and_ends_early_only_if_it_must():
    ended_early = 0
    for seed in range(80):
        rng = Random(seed)
        tournament, between = field(rng.randint(2, 8), rounds=7), comings_and_goings(rng)
        while not tournament.closed:
            before, tournament = tournament, changes.pair_round(tournament)
            names, met = [one.name for one in before.active], set(map(frozenset, games(before)))
            if tournament.rounds == before.rounds:
                ended_early += 1
                ways = all_pairings(names + [None] * (len(names) % 2))
                assert len(names) < 2 or all(met & set(map(frozenset, way)) for way in ways), seed
                continue
            latest = tournament.rounds[-1]
            assert sorted(name for one in latest for name in one.names) == sorted(names), seed
            assert sum(one.second is None for one in latest) == len(names) % 2, seed
            assert not met & {frozenset(one.names) for one in latest}, seed
            tournament = played(tournament, rng)
            tournament = tournament if tournament.closed else between(tournament)
        assert msgspec.json.decode(msgspec.json.encode(tournament), type=Tournament) == tournament
    assert ended_early


def test_no_other_second_round_has_closer_scores():
    for seed in range(30):
        first = played(changes.pair_round(field(8)), Random(seed))
        points = {row.name: row.points for row in standings(first)}
        met = set(map(frozenset, games(first)))
        ways = [way for way in all_pairings(list(points)) if not met & set(map(frozenset, way))]
        chosen = [one.names for one in changes.pair_round(first).rounds[-1]]
        gaps = [sum((points[a] - points[b]) ** 2 for a, b in way) for way in (chosen, *ways)]
        assert gaps[0] == min(gaps), seed


def test_the_bye_goes_to_the_lowest_score_and_is_worth_a_point():
    first = played(changes.pair_round(field(9)), Random(1))
    points = {row.name: row.points for row in standings(first)}
    assert points[first.rounds[0][-1].first] == 1
    assert points[changes.pair_round(first).rounds[1][-1].first] == min(points.values())


def test_an_earlier_cost_outweighs_any_later_one():
    costs = {(0, 1): (1, 0), (2, 3): (0, 0), (0, 2): (0, 999), (1, 3): (0, 999)}
    assert cheapest_pairs(costs) == [(0, 2), (1, 3)]


def test_a_swiss_round_waits_for_the_results_of_the_last():
    with pytest.raises(Refused, match="every game of this one"):
        changes.pair_round(changes.pair_round(field(4)))
    with pytest.raises(Refused, match="at least two"):
        changes.pair_round(field(1))
