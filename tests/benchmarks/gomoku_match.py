"""A Gomoku match between any two players: easy, medium, hard, naive or a Gomocup engine's command.

    python -m tests.benchmarks.gomoku_match "qtgames pbrain" ./pbrain-other --games 40

Each opening is four stones at random near the centre, and is played twice with colours swapped.
One player thinks at a time. An engine that crashes, hangs or plays illegally loses that game.
"""

import argparse
import math
from dataclasses import dataclass, field
from random import Random

from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.gomocup.external_engine import EngineFailed
from qtgames.games.gomoku.rules import DEFAULT_SIZE, SIZES, empty_game
from qtgames.games.squares import Square
from qtgames.games.values import Phase
from tests.benchmarks.gomoku_players import player

OPENING_STONES = 4
OPENING_REACH = 3


@dataclass
class Account:
    wins: int = 0
    forfeits: int = 0
    times_s: list[float] = field(default_factory=list)


def opening(size, exact_five, rng):
    near = [line for line in range(size) if abs(line - size // 2) <= OPENING_REACH]
    state = empty_game(size, exact_five)
    for square in rng.sample([Square(x, y) for x in near for y in near], OPENING_STONES):
        state = state.after(square)
    return state


def play(state, players, accounts):
    """The finished game. Black comes first in ``players`` and ``accounts``."""
    try:
        while state.phase is Phase.PLAYING:
            side = state.to_move
            try:
                state = state.after(players[side].place(state))
                accounts[side].times_s.append(players[side].thought_s)
            except EngineFailed as failure:
                print(failure)
                accounts[side].forfeits += 1
                state = state.ended(Ending.FORFEIT, 1 - side)
    finally:
        for each in players:
            each.close()
    if state.winner is not None:
        accounts[state.winner].wins += 1
    return state


def match(names, games, limit, *, size=DEFAULT_SIZE, exact_five=False, seed=1, show=False):
    """An ``Account`` for each of the two names."""
    accounts = Account(), Account()
    for number in range(games):
        order = (1, 0) if number % 2 else (0, 1)
        state = play(
            opening(size, exact_five, Random(f"opening {seed} {number // 2}")),
            [player(names[each], limit, Random(f"{seed} {number} {each}")) for each in order],
            [accounts[each] for each in order],
        )
        if show:
            result = {0: "1-0", 1: "0-1", None: "draw"}[state.winner]
            standing = f"{accounts[0].wins}:{accounts[1].wins}"
            print(number + 1, standing, result, *state.placed, flush=True)
    return accounts


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("players", nargs=2)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seconds", type=float, default=1.0, help="for each move")
    parser.add_argument("--nodes", type=int, default=math.inf, help="a further limit on the levels")
    parser.add_argument("--size", type=int, choices=SIZES, default=DEFAULT_SIZE)
    parser.add_argument("--exact-five", action="store_true")
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("a match has at least one game")
    accounts = match(
        given.players,
        given.games,
        SearchLimit(given.seconds, given.nodes),
        size=given.size,
        exact_five=given.exact_five,
        seed=given.seed,
        show=True,
    )
    draws = given.games - sum(account.wins for account in accounts)
    for name, account in zip(given.players, accounts, strict=True):
        times_s = account.times_s or [0.0]
        print(
            f"{name}: {(account.wins + draws / 2) / given.games:.1%}, {account.wins} won, "
            f"{draws} drawn, {account.forfeits} forfeited; a move took "
            f"{sum(times_s) / len(times_s):.3f} s on average and {max(times_s):.3f} s at most"
        )


if __name__ == "__main__":
    main()
