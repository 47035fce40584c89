"""The players of a Gomoku match. Each has ``place(state)``, ``thought_s`` and ``close()``."""

from qtgames.games.gomoku.bot.engine import best_move
from qtgames.games.gomoku.bot.root_search import Memory
from qtgames.games.gomoku.gomocup.external_engine import ExternalEngine
from qtgames.games.lines import runs_through
from qtgames.games.squares import Square
from qtgames.games.values import LEVELS

SHARE_OF_TURN = 0.95
"""A search runs a little over its limit, and a move must not."""
GRACE_S = 120
"""An engine that counts processor time must not forfeit because the computer is busy."""


class Builtin:
    def __init__(self, level, limit, rng):
        self.level, self.limit, self.rng = level, limit, rng
        self.thought_s = 0.0
        self.memory = Memory()

    def place(self, state):
        started = self.limit.clock()
        square = best_move(
            state.size,
            state.placed[state.to_move :: 2],
            state.placed[1 - state.to_move :: 2],
            exact_five=state.exact_five,
            renju=state.renju,
            black=state.to_move == 0,
            level=self.level,
            limit=self.limit,
            rng=self.rng,
            memory=self.memory,
        )
        self.thought_s = self.limit.clock() - started
        return square

    def close(self):
        pass


class Naive:
    """Makes five if it can, blocks a four, and otherwise extends its longest unbroken line."""

    thought_s = 0.0

    def __init__(self, rng):
        self.rng = rng

    def place(self, state):
        mine = set(state.placed[state.to_move :: 2])
        theirs = set(state.placed) - mine
        board = (Square(column, row) for column in range(state.size) for row in range(state.size))
        vacant = [square for square in board if square not in mine and square not in theirs]
        self.rng.shuffle(vacant)

        def longest(stones, square):
            return max(map(len, runs_through(stones, square)))

        for stones in (mine, theirs):
            for square in vacant:
                if state.is_winning(longest(stones, square)):
                    return square
        return max(vacant, key=lambda square: longest(mine, square))

    def close(self):
        pass


def player(name, limit, rng):
    """A level, ``naive``, or else the command of a Gomocup engine."""
    if name in LEVELS:
        return Builtin(name, limit._replace(seconds=limit.seconds * SHARE_OF_TURN), rng)
    if name == "naive":
        return Naive(rng)
    return ExternalEngine(name, turn_s=limit.seconds, grace_s=GRACE_S, start_s=GRACE_S)
