"""The choice of one move: look for a forced win, then deepen the search until time is up."""

from contextlib import suppress
from math import ceil
from random import Random
from typing import NamedTuple
from weakref import proxy

from qtgames.games.gomoku.bot.budget import Budget, BudgetSpent, SearchLimit
from qtgames.games.gomoku.bot.patterns import FOUR, bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.search import DECIDED, QUIET, WIN, Search, promising
from qtgames.games.gomoku.bot.threats import Threats

_ATTACK_SHARE = 0.15
_CHECK_SHARE = 0.08
"""Of the limit: for one's own forced win, and for the opponent's after each favourite move."""
_CHECK_DEPTH = 3 * QUIET
_WIDTH = 24


class Lookahead(NamedTuple):
    """How far ahead a level looks, however much time it has."""

    moves: int
    fours: int
    threats: int
    attention: float = 1.0
    """The share of the quiet moves that it considers."""


class RootSearch:
    """Neither side may have a five to make, and some square must be of use to one of them."""

    def __init__(
        self, position: Position, side: int, lookahead: Lookahead, limit: SearchLimit, rng: Random
    ) -> None:
        self._position, self._side, self._lookahead = position, side, lookahead
        # Weakly, or a cycle would leave the tables for the collector to free in a later move.
        me = proxy(self)
        self._budget = Budget(limit, lambda: me._tidy())
        self._threats = Threats(self._budget, lookahead.fours)
        self._search = Search(self._budget, self._threats)
        self._moves = promising(position, side)
        # Equally promising moves come in any order, so that games differ.
        rng.shuffle(self._moves)
        del self._moves[ceil(len(self._moves) * lookahead.attention) :]
        self._moves.sort(key=position.heat(side).__getitem__, reverse=True)
        self._best = self._moves[0]
        self.score = position.value(side)

    def choose(self) -> int:
        with suppress(BudgetSpent):
            if win := self._threats.by_fours(self._position, self._side):
                self.score = WIN
                return win.cell
            self._keep_defences()
        if len(self._moves) > 1:
            cell = self._forced_win(self._position, self._side, _ATTACK_SHARE)
            if cell is not None:
                self.score = WIN
                return cell
            with suppress(BudgetSpent):
                self._deepen()
        return self._best

    def _keep_defences(self) -> None:
        position, side = self._position, self._side
        if zone := self._threats.defences(position, side):
            self._moves = position.hottest_first(side, zone)
            self._moves += bits(position.allowed(side, position.making(side, FOUR) & ~zone))
            self._best = self._moves[0]

    def _forced_win(self, position: Position, side: int, share: float) -> int | None:
        self._budget.allow(share)
        try:
            for depth in range(1, self._lookahead.threats + 1):
                if (cell := self._threats.by_threes(position, side, depth)) is not None:
                    return cell
        except BudgetSpent:
            pass
        finally:
            self._budget.allow(1.0)
        return None

    def _deepen(self) -> None:
        checked = set()
        # If every move turns out to lose, play the one that looked best for longest: the opponent
        # may not see the win. The last to be refuted is merely the last in the list.
        hope = None
        for depth in range(QUIET, self._lookahead.moves * QUIET + 1, QUIET):
            score = self._rank(depth)
            if score > -DECIDED:
                hope = self._best
            while abs(score) < DECIDED and depth >= _CHECK_DEPTH and self._best not in checked:
                checked.add(self._best)
                after = self._position.play(self._side, self._best)
                if self._forced_win(after, 1 - self._side, _CHECK_SHARE) is not None:
                    self._moves.remove(self._best)
                    self._best = self._moves[0] if self._moves else self._best
                    score = self._rank(depth)
            self.score = score
            if score < -DECIDED and hope is not None:
                self._best = hope
            if abs(score) > DECIDED or (len(self._moves) == 1 and depth >= _CHECK_DEPTH):
                return

    def _rank(self, depth: int) -> int:
        """Bring the best move to the front, drop those that lose, and give the best score."""
        score, other = self._search.score, 1 - self._side
        left = depth - QUIET
        alpha, best = -WIN, self._best
        for index, cell in enumerate(tuple(self._moves)):
            if index >= _WIDTH and alpha > -DECIDED:
                break
            after = self._position.play(self._side, cell)
            value = WIN
            if index:
                cut = 0 if index < 4 else QUIET
                value = -score(after, other, cell, left - cut, -alpha - 1, -alpha)
            if value > alpha:
                value = -score(after, other, cell, left, -WIN, -alpha)
            if value < -DECIDED and len(self._moves) > 1:
                self._moves.remove(cell)
                if alpha < -DECIDED:
                    # Should time run out, a move not yet refuted is the better hope.
                    self._best = self._moves[0]
            if value > alpha:
                alpha, best = value, cell
                if value > -DECIDED:
                    self._moves.remove(cell)
                    self._moves.insert(0, cell)
                    self._best = cell
        self._best = best
        return alpha

    def _tidy(self) -> None:
        self._position.grid.trim()
        self._threats.trim()
        self._search.trim()
