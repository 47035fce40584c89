"""Forced wins by threes as well as fours (VCT).

A win that is found is certain, since every reply that could matter is tried. One may be missed,
since only attacks that build something else as well are followed. It reads shapes alone, so it
looks at several positions in the time that the network needs for one.
"""

from qtgames.games.gomoku.bot.budget import Budget
from qtgames.games.gomoku.bot.patterns import FOUR, OPEN_THREE, OPEN_TWO, THREE, bits
from qtgames.games.gomoku.bot.position import Position
from qtgames.games.gomoku.bot.threats import Threats

Cells = tuple[int, ...]


class _GivenUp(Exception):
    """Unwinds an attack that has had its effort."""


class Threes:
    def __init__(self, budget: Budget, threats: Threats, deepest: int) -> None:
        self._budget, self._threats, self._deepest = budget, threats, deepest
        self._failed: tuple[dict[int, int], ...] = ({}, {})
        self._won: tuple[dict[int, Cells], ...] = ({}, {})
        self._last_node = 0

    def win(self, position: Position, side: int, effort: int) -> Cells | None:
        """A win for the side to move, with the longest defence, in about ``effort`` positions."""
        self._last_node = self._budget.nodes + effort
        try:
            for depth in range(1, self._deepest + 1):
                if line := self._attack(position, side, depth):
                    return line
        except _GivenUp:
            pass
        return None

    def _attack(self, position: Position, side: int, depth: int) -> Cells | None:
        """A win by at most ``depth`` threats, and then fours."""
        key = position.stones
        if self._failed[side].get(key, -1) >= depth:
            return None
        if line := self._won[side].get(key):
            return line
        if fives := position.fives(side):
            return (fives.bit_length() - 1,)
        if win := self._threats.by_fours(position, side):
            return win.line
        if not depth:
            return None
        if self._budget.nodes > self._last_node:
            raise _GivenUp
        if forced := position.fives(1 - side):
            # Blocking is not a choice, so it costs no depth. The attack lasts if a threat does.
            moves = [] if forced & forced - 1 else list(bits(position.allowed(side, forced)))
            remaining = depth
        else:
            remaining = depth - 1
            moves = self._attacks(position, side, remaining)
        for cell in moves:
            self._budget.spend()
            rest = self._overwhelm(position.play(side, cell), side, remaining)
            if rest is not None:
                self._won[side][key] = line = (cell, *rest)
                return line
        self._failed[side][key] = depth
        return None

    def _attacks(self, position: Position, side: int, remaining: int) -> list[int]:
        """Threats, the likeliest first. The last one of an attack must build more than a two."""
        forking = position.forking
        if left := forking(side, THREE, THREE):
            ranks = [forking(side, OPEN_THREE, OPEN_THREE), forking(side, OPEN_THREE, THREE), left]
        else:
            ranks = []
        if remaining:
            ranks.append(forking(side, OPEN_THREE, OPEN_TWO))
            left |= ranks[-1]
        left = position.allowed(side, left)
        if left and (zone := self._threats.defences(position, side)) is not None:
            left &= zone | position.making(side, FOUR)
        moves: list[int] = []
        for squares in ranks:
            if squares := squares & left:
                moves += bits(squares)
                left ^= squares
        return moves

    def _overwhelm(self, position: Position, side: int, depth: int) -> Cells | None:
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
            if not (rest := self._attack(position.play(other, cell), side, depth)):
                return None
            if len(rest) >= len(longest):
                longest = (cell, *rest)
        for cell in bits(counters):
            self._budget.spend()
            after = position.play(other, cell)
            if not (block := after.allowed(side, after.fives(other))):
                return None
            cells = cell, block.bit_length() - 1
            if (rest := self._overwhelm(after.play(side, cells[1]), side, depth)) is None:
                return None
            longest = longest or (*cells, *rest)
        return longest
