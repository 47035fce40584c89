"""Round robin: everyone meets everyone once, or twice with the sides changed.

Berger's tables give the rounds. Once there is a latecomer, each round is instead as many of the
games still owed as can be played at once. Whoever has withdrawn forfeits the rest of theirs, so
that it makes no difference who had met them already.
"""

from collections import Counter
from itertools import combinations

from msgspec.structs import replace

from qtgames.tournament.matching import cheapest_pairs
from qtgames.tournament.sides import seated, side_histories
from qtgames.tournament.state import Pairing, Result, Round, Tournament, loss_for


def round_count(tournament: Tournament) -> int:
    """After a latecomer, the least that it can be."""
    owed, field = _owed(tournament), len(tournament.entrants)
    if not owed:
        return len(tournament.rounds)
    busiest = max(_games_by_player(owed).values())
    return len(tournament.rounds) + max(busiest, -(-owed.total() // (field // 2)))


def pair(tournament: Tournament) -> Round:
    """Empty once no game is owed. Whoever has none this round has a bye, which scores nothing."""
    owed = _owed(tournament)
    games = _scheduled(tournament, owed) or _improvised(tournament, owed)
    if not games:
        return ()
    out = {one.name for one in tournament.entrants if one.withdrawn}
    games = [_forfeited(game, out) for game in games]
    busy = {name for game in games for name in game.names}
    resting = (one.name for one in tournament.active if one.name not in busy)
    return (*games, *(Pairing(name, None, Result("neither", "bye")) for name in resting))


def _owed(tournament: Tournament) -> Counter[tuple[int, int]]:
    """By the places of the two in the order of entry."""
    entrants = tournament.entrants
    times = 2 if tournament.system == "double-round-robin" else 1
    met = Counter(frozenset(pairing.names) for _slot, pairing in tournament.pairings())
    return +Counter(
        {
            (a, b): times - met[frozenset((one.name, other.name))]
            for (a, one), (b, other) in combinations(enumerate(entrants), 2)
            if not (one.withdrawn and other.withdrawn)
        }
    )


def _games_by_player(owed: Counter[tuple[int, int]]) -> Counter[int]:
    return Counter(place for pair in owed.elements() for place in pair)


def _scheduled(tournament: Tournament, owed: Counter[tuple[int, int]]) -> list[Pairing]:
    names = [one.name for one in tournament.entrants]
    if len(names) < 2 or any(one.missed for one in tournament.entrants):
        return []
    circle = len(names) - 1 + len(names) % 2
    number = len(tournament.rounds) % circle
    # One place is outside the circle, and in an odd field nobody has it.
    hub = number * (circle + 1) // 2 % circle
    pairs = [(circle, hub) if number % 2 else (hub, circle)]
    pairs += [((hub + n) % circle, (hub - n) % circle) for n in range(1, circle // 2 + 1)]
    earlier = _earlier_sides(tournament)
    games = (Pairing(names[a], names[b]) for a, b in pairs if owed[min(a, b), max(a, b)])
    return [_return_game(game, earlier) for game in games]


def _improvised(tournament: Tournament, owed: Counter[tuple[int, int]]) -> list[Pairing]:
    """Those with the most games to come are the last to rest, and first meetings come first."""
    names = [one.name for one in tournament.entrants]
    left = _games_by_player(owed)
    most = max(left.values(), default=0)
    costs = {(a, b): (2 * most - left[a] - left[b], 2 - times) for (a, b), times in owed.items()}
    histories, earlier = side_histories(tournament), _earlier_sides(tournament)
    games = (seated(names[a], names[b], histories) for a, b in cheapest_pairs(costs))
    return [_return_game(game, earlier) for game in games]


def _earlier_sides(tournament: Tournament) -> set[tuple[str, ...]]:
    return {pairing.names for _slot, pairing in tournament.pairings()}


def _return_game(game: Pairing, earlier: set[tuple[str, ...]]) -> Pairing:
    return Pairing(game.names[1], game.first) if game.names in earlier else game


def _forfeited(game: Pairing, withdrawn: set[str]) -> Pairing:
    for side, name in enumerate(game.names):
        if name in withdrawn:
            return replace(game, result=loss_for(side, "withdrawn"))
    return game
