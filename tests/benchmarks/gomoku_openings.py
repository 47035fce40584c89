"""The openings of a Gomoku match. Each is the same for the same seed, on any computer."""

from qtgames.games.gomoku.bot.analysis import analyse
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.swap2 import next_stone
from qtgames.games.squares import Square

LIMIT = SearchLimit(nodes=3000)
EVEN = 0.1


def scattered(state, rng):
    """Four stones at random near the centre. They mostly leave black well ahead."""
    near = [line for line in range(state.size) if abs(line - state.size // 2) <= 3]
    return rng.sample([Square(x, y) for x in near for y in near], 4)


def balanced(state, rng):
    """Five stones as in Swap2, kept if a further search gives neither colour over 55%."""
    terms = {"exact_five": state.exact_five, "renju": state.renju, "limit": LIMIT, "rng": rng}
    while True:
        stones = []
        while len(stones) < 5:
            stones.append(next_stone(state.size, stones[::2], stones[1::2], **terms))
        found = analyse(state.size, stones[::2], stones[1::2], black_to_move=False, **terms)
        if abs(found.value) <= EVEN:
            return stones


OPENINGS = {"balanced": balanced, "scattered": scattered}
