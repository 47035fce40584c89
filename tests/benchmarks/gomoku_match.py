"""A Gomoku match between any two players: easy, medium, hard, naive or a Gomocup engine's command.

    python -m tests.benchmarks.gomoku_match "qtgames pbrain" ./pbrain-other --games 40

Each opening is played twice with colours swapped, and ``--first`` goes on with a match that was cut
short. One player thinks at a time, and loses the game if it crashes, hangs or plays illegally.
A level's time is processor time, so that a busy computer does not weaken it.
"""

import argparse
import math
import time
from dataclasses import dataclass, field
from random import Random

from qtgames.games.duel.state import Ending
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.gomocup.external_engine import EngineFailed
from qtgames.games.gomoku.rules import DEFAULT_SIZE, SIZES, empty_game
from qtgames.games.values import Phase
from tests.benchmarks.gomoku_openings import OPENINGS, scattered
from tests.benchmarks.gomoku_players import player


@dataclass
class Account:
    wins: int = 0
    wins_as_black: int = 0
    forfeits: int = 0
    times_s: list[float] = field(default_factory=list)


def play(state, players, accounts):
    """The finished game. Black comes first in ``players`` and ``accounts``."""
    try:
        while state.phase is Phase.PLAYING:
            side = state.to_move
            try:
                square = players[side].place(state)
                if state.foul_at(square):
                    raise EngineFailed(f"{square} is a foul.")
                state = state.after(square)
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
        accounts[state.winner].wins_as_black += state.winner == 0
    return state


def match(names, games, limit, *, empty=None, openings=scattered, seed=1, first=1, show=False):
    """An ``Account`` for each of the two names. ``empty`` is a game with the size and the rule."""
    empty = empty or empty_game(DEFAULT_SIZE)
    accounts = Account(), Account()
    for number in range(2 * first - 2, 2 * first - 2 + games):
        order = (1, 0) if number % 2 else (0, 1)
        if not number % 2:
            start = empty
            for square in openings(empty, Random(f"opening {seed} {number // 2}")):
                start = start.after(square)
        state = play(
            start,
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
    parser.add_argument("--renju", action="store_true")
    parser.add_argument("--openings", choices=OPENINGS, default="balanced")
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    parser.add_argument("--first", type=int, default=1, help="the number of the first opening")
    given = parser.parse_args()
    if given.games < 1:
        parser.error("a match has at least one game")
    accounts = match(
        given.players,
        given.games,
        SearchLimit(given.seconds, given.nodes, time.process_time),
        empty=empty_game(given.size, given.exact_five, renju=given.renju),
        openings=OPENINGS[given.openings],
        first=given.first,
        seed=given.seed,
        show=True,
    )
    draws = given.games - sum(account.wins for account in accounts)
    for name, account in zip(given.players, accounts, strict=True):
        times_s = account.times_s or [0.0]
        print(
            f"{name}: {(account.wins + draws / 2) / given.games:.1%}, {account.wins} won "
            f"({account.wins_as_black} as black), "
            f"{draws} drawn, {account.forfeits} forfeited; a move took "
            f"{sum(times_s) / len(times_s):.3f} s on average and {max(times_s):.3f} s at most"
        )


if __name__ == "__main__":
    main()
