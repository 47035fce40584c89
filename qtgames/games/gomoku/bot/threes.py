"""Forced wins by threes as well as fours (VCT).

A win that is found is certain, since every reply that could matter is tried. One may be missed,
since each later threat must build something else as well, and be in line with the last. It
reads shapes alone, so it looks at several positions in the time that the network needs for one.
"""

from qtgames.games.gomoku.bot.budget import Budget
from qtgames.games.gomoku.bot.patterns import FOUR, OPEN_THREE, OPEN_TWO, THREE, bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.threats import Threats

Cells = tuple[int, ...]

_ANYWHERE = -1
_ANY_DEPTH = 1000


class _GivenUp(Exception):
    """Unwinds an attack that has had its effort."""


class Threes:
    def __init__(self, budget: Budget, threats: Threats, deepest: int) -> None:
        self._budget, self._threats, self._deepest = budget, threats, deepest
        self._failed: tuple[dict[tuple[int, int], int], ...] = ({}, {})
        """For each side, by the stones and where it may attack: a depth that is not enough."""
        self._won: tuple[dict[int, Cells], ...] = ({}, {})
        self._last_node = 0
        self._cuts = 0
        """How often an attack has failed for want of depth."""

    def win(self, position: Position, side: int, effort: int) -> Cells | None:
        """A win for the side to move, with the longest defence, in about ``effort`` positions."""
        self._last_node = self._budget.nodes + effort
        try:
            for depth in range(1, self._deepest + 1):
                cuts = self._cuts
                if (line := self._attack(position, side, depth, _ANYWHERE)) or cuts == self._cuts:
                    return line
        except _GivenUp:
            pass
        return None

    def _attack(self, position: Position, side: int, depth: int, near: int) -> Cells | None:
        """A win by at most ``depth`` threats, the first of them ``near``, and then fours."""
        key = position.stones, near
        if (failed := self._failed[side].get(key, -1)) >= depth:
            self._cuts += failed < _ANY_DEPTH
            return None
        if line := self._won[side].get(position.stones):
            return line
        if fives := position.fives(side):
            return (fives.bit_length() - 1,)
        if win := self._threats.by_fours(position, side):
            return win.line
        if not depth:
            self._cuts += 1
            return None
        cuts = self._cuts
        if forced := position.fives(1 - side):
            # Blocking is not a choice, so it costs no depth. The attack lasts if a threat does.
            moves = [] if forced & forced - 1 else list(bits(position.allowed(side, forced)))
            remaining = depth
        else:
            remaining = depth - 1
            moves, near = self._threats_to_try(position, side, remaining, near), 0
        for cell in moves:
            if self._budget.nodes > self._last_node:
                raise _GivenUp
            self._budget.spend()
            after = position.play(side, cell)
            rest = self._overwhelm(after, side, remaining, near | after.grid.stars[cell])
            if rest is not None:
                self._won[side][position.stones] = line = (cell, *rest)
                return line
        self._failed[side][key] = _ANY_DEPTH if cuts == self._cuts else depth
        return None

    def _threats_to_try(
        self, position: Position, side: int, remaining: int, near: int
    ) -> list[int]:
        """The likeliest first. Only the first of a long attack may build nothing else, and the
        last must build more than a two."""
        forking = position.forking
        strong = forking(side, THREE, THREE) & near
        if not (threats := position.making(side, OPEN_THREE) & near) and not strong:
            return []
        weak = forking(side, OPEN_THREE, OPEN_TWO) & near if remaining else 0
        plain = threats if remaining > 1 and near == _ANYWHERE else 0
        left = strong | weak | plain
        self._cuts += threats & ~left != 0 and remaining <= 1
        if not (left := position.allowed(side, left)):
            return []
        if (zone := self._threats.defences(position, side)) is not None:
            left &= zone | position.making(side, FOUR)
        ranks = [strong, weak, plain]
        if strong & strong - 1:
            ranks[:0] = forking(side, OPEN_THREE, OPEN_THREE), forking(side, OPEN_THREE, THREE)
        moves: list[int] = []
        for squares in ranks:
            if squares := squares & left:
                moves += bits(squares)
                left ^= squares
        return moves

    def _overwhelm(self, position: Position, side: int, depth: int, near: int) -> Cells | None:
        """The longest defence, if ``side``, who has just moved, wins against every one."""
        other = 1 - side
        if position.fives(other):
            return None
        counters = 0
        if not (replies := position.fives(side)):
            zone = self._threats.defences(position, other)
            if zone is None or self._threats.by_fours(position, other):
                return None
            counters = position.allowed(other, position.making(other, FOUR))
            replies = zone & ~counters
        replies = position.allowed(other, replies)
        longest: Cells = ()
        likely = replies & (position.making(other, THREE) | position.forking(side, THREE, OPEN_TWO))
        for cell in (*bits(likely), *bits(replies ^ likely)):
            self._budget.spend()
            if not (rest := self._attack(position.play(other, cell), side, depth, near)):
                return None
            if len(rest) >= len(longest):
                longest = (cell, *rest)
        for cell in bits(counters):
            self._budget.spend()
            after = position.play(other, cell)
            if not (block := after.allowed(side, after.fives(other))):
                return None
            answer = block.bit_length() - 1
            wider = near | position.grid.stars[answer]
            if (rest := self._overwhelm(after.play(side, answer), side, depth, wider)) is None:
                return None
            longest = longest or (cell, answer, *rest)
        return longest
