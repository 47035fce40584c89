"""Forced wins: by fours alone (VCF), and by fours and threes (VCT).

A win that is found is certain, since every reply that could matter is tried. One may be missed,
since only attacks that build something else as well are followed. Under Renju, a
defence that works only by changing, from afar, whether a three is real can be missed too.
"""

from typing import Any, NamedTuple

from qtgames.games.gomoku.bot.budget import Budget
from qtgames.games.gomoku.bot.patterns import FOUR, OPEN_THREE, OPEN_TWO, THREE, bits
from qtgames.games.gomoku.bot.position import Position

_MOST_REMEMBERED = 150_000


class Win(NamedTuple):
    cell: int
    stones: int
    """How many more stones are played, by both sides, up to the five."""
    zone: int
    """Had the defender one more move first, only these squares could spoil this win."""


class Threats:
    def __init__(self, budget: Budget, longest_fours: int) -> None:
        """A chain of more than ``longest_fours`` before the winning one goes unseen."""
        self._budget = budget
        self._longest_fours = longest_fours
        self._fours: tuple[dict[int, Win | None], ...] = ({}, {})
        self._failed: tuple[dict[int, int], ...] = ({}, {})
        self._won: tuple[dict[int, int], ...] = ({}, {})

    def trim(self) -> None:
        tables: tuple[dict[int, Any], ...] = (*self._fours, *self._failed, *self._won)
        for table in tables:
            if len(table) > _MOST_REMEMBERED:
                table.clear()

    def by_fours(self, position: Position, side: int, played: int = 0) -> Win | None:
        """A win by unbroken fours for ``side``, who is to move and has no five to make yet."""
        other = 1 - side
        forced = position.fives(other)
        if forced & forced - 1:
            return None
        moves = position.making(side, FOUR)
        if forced:
            moves &= forced
        if not moves:
            return None
        if ending := moves & position.unstoppable(side):
            cell = ending.bit_length() - 1
            zone = 1 << cell | position.play(side, cell).fives(side)
            return Win(cell, 3, zone | position.making(other, FOUR))
        restricted = position.grid.restricted
        # Any four wins if the block would be a foul.
        if not forced and not (other == restricted and position.doubtful(other)):
            moves = position.forking(side, FOUR, THREE)
        if side == restricted:
            moves = position.allowed(side, moves)
        if not moves or played == self._longest_fours:
            return None
        known = self._fours[side]
        if position.stones in known:
            return known[position.stones]
        best = moves & position.forking(side, FOUR, OPEN_THREE)
        win = None
        for cell in (*bits(best), *bits(moves ^ best)):
            self._budget.spend()
            after = position.play(side, cell)
            block = after.fives(side)
            if other == restricted and not after.allowed(other, block):
                around = position.grid.star(block.bit_length() - 1) & position.vacant()
                win = Win(cell, 3, around | position.making(other, FOUR))
                break
            if rest := self.by_fours(after.play(other, block.bit_length() - 1), side, played + 1):
                zone = rest.zone | 1 << cell | block | position.making(other, FOUR)
                win = Win(cell, rest.stones + 2, zone)
                break
        known[position.stones] = win
        return win

    def defences(self, position: Position, side: int) -> int | None:
        """If the other side threatens to win by fours, the squares that might stop them.

        Neither side may have a five to make. ``side``'s own fours, which only put off the
        question, are left out unless they lie in the way.
        """
        other = 1 - side
        if endings := position.unstoppable(other):
            zone = -1
            for cell in bits(endings):
                zone &= 1 << cell | position.play(other, cell).fives(other)
            return position.allowed(side, zone)
        win = self.by_fours(position, other)
        return None if win is None else position.allowed(side, win.zone)

    def by_threes(self, position: Position, side: int, depth: int) -> int | None:
        """The first move of a win by at most ``depth`` threats, and then fours."""
        if fives := position.fives(side):
            return fives.bit_length() - 1
        if win := self.by_fours(position, side):
            return win.cell
        key = position.stones
        if key in self._won[side]:
            return self._won[side][key]
        if self._failed[side].get(key, 0) >= depth:
            return None
        other = 1 - side
        if moves := position.fives(other):
            # Blocking is not a choice, so it costs no depth. The attack lasts if a threat does.
            if moves & moves - 1:
                return None
            remaining = depth
        else:
            remaining = depth - 1
            moves = position.forking(side, THREE, THREE) | position.forking(side, FOUR, OPEN_TWO)
            if remaining:
                moves |= position.making(side, OPEN_THREE) & ~position.making(side, FOUR)
                if position.making(side, FOUR):
                    moves |= position.forking(side, THREE, OPEN_TWO)
            if moves and (zone := self.defences(position, side)) is not None:
                moves &= zone | position.making(side, FOUR)
        for cell in position.hottest_first(side, position.allowed(side, moves)):
            self._budget.spend()
            if self._overwhelms(position.play(side, cell), side, remaining):
                self._won[side][key] = cell
                return cell
        self._failed[side][key] = depth
        return None

    def _overwhelms(self, position: Position, side: int, depth: int) -> bool:
        """Whether ``side``, who has just moved, wins against every reply."""
        other = 1 - side
        if position.fives(other):
            return False
        replies = position.fives(side)
        counters = 0
        if replies:
            replies = position.allowed(other, replies)
        else:
            zone = self.defences(position, other)
            if zone is None or self.by_fours(position, other):
                return False
            counters = position.allowed(other, position.making(other, FOUR))
            replies = zone & ~counters
        for cell in position.hottest_first(other, replies):
            self._budget.spend()
            if self.by_threes(position.play(other, cell), side, depth) is None:
                return False
        for cell in bits(counters):
            self._budget.spend()
            after = position.play(other, cell)
            block = after.allowed(side, after.fives(other))
            if not block or not self._overwhelms(
                after.play(side, block.bit_length() - 1), side, depth
            ):
                return False
        return True
