"""Forced wins by unbroken fours (VCF), and the squares that could stop one.

A win that is found is certain. One may be missed, since only fours that build something else as
well are followed. Under Renju, a defence that works only by changing, from afar, whether a three is
real can be missed too.
"""

from typing import NamedTuple

from qtgames.games.gomoku.bot.budget import Budget
from qtgames.games.gomoku.bot.patterns import FOUR, OPEN_THREE, SEQUEL, THREE, bits
from qtgames.games.gomoku.bot.position import Position


class Win(NamedTuple):
    line: tuple[int, ...]
    """The cells of both sides' moves, up to the five or to a four that black may not block."""
    zone: int
    """Had the defender one more move first, only these squares could spoil this win."""


class Threats:
    def __init__(self, budget: Budget, longest_fours: int) -> None:
        """A chain of more than ``longest_fours`` before the winning one goes unseen."""
        self._budget = budget
        self._longest_fours = longest_fours
        self._fours: tuple[dict[int, Win | None], ...] = ({}, {})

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
            fives = position.play(side, cell).fives(side)
            return Win((cell, *bits(fives))[:3], 1 << cell | fives | position.making(other, FOUR))
        restricted = position.grid.restricted
        # Any four wins if the block would be a foul.
        if not forced and not (other == restricted and position.doubtful(other)):
            moves = position.forking(side, FOUR, THREE) | position.making(side, SEQUEL)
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
                around = position.grid.star(block.bit_length() - 1, 5) & position.vacant()
                win = Win((cell,), around | position.making(other, FOUR))
                break
            if rest := self.by_fours(after.play(other, block.bit_length() - 1), side, played + 1):
                zone = rest.zone | 1 << cell | block | position.making(other, FOUR)
                win = Win((cell, block.bit_length() - 1, *rest.line), zone)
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
            return zone
        win = self.by_fours(position, other)
        return None if win is None else win.zone
