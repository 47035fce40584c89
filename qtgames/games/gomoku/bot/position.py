"""A position, made from the one before by reading only the four lines through the new stone.

Positions never change, so the search has nothing to undo and can be abandoned at any point.
They do not record whose turn it is: to ask what a player threatens, just let them move again.
"""

from array import array
from collections.abc import Iterable
from itertools import compress, count

from qtgames.games.gomoku.bot.grid import Grid
from qtgames.games.gomoku.bot.network import Recent
from qtgames.games.gomoku.bot.patterns import FOUL, FOUR, OPEN_FOUR, OPEN_THREE, THREE, bits

_FEW = 12
_IS_ONE = bytes(byte == ord("1") for byte in range(256))


class Position:
    __slots__ = (
        "_before", "_directions", "_hidden", "_keys", "_stone", "grid", "once", "stones", "twice",
    )  # fmt: skip

    _before: "Position | None"
    """Kept until the keys and the hidden layer have been worked out from it."""
    _stone: int
    _directions: tuple[int, int, int, int]
    _hidden: int
    _keys: "array[int]"
    grid: Grid
    stones: int
    once: int
    """The shapes that a stone would make in at least one direction."""
    twice: int
    """Those that it would make in at least two."""

    @classmethod
    def of(cls, grid: Grid, stones: Iterable[tuple[int, int]]) -> "Position":
        """From the side and the cell of each stone."""
        new = cls()
        new.grid = grid
        new.stones = new.once = new.twice = 0
        new._directions = (0, 0, 0, 0)
        for side, cell in stones:
            new = new.play(side, cell)
        new._before, new._keys = None, array("I", grid.keys(new.stones))
        new._hidden = grid.network.hidden(new._keys)
        return new

    def play(self, side: int, cell: int) -> "Position":
        # The hottest code in the engine, so the four directions are written out.
        new = Position()
        new.grid = grid = self.grid
        new._before = self
        new._stone = stone = side * grid.area + cell
        before = self.stones
        new.stones = after = before | 1 << stone
        line_a, mask_a, line_b, mask_b, line_c, mask_c, line_d, mask_d = grid.through[cell]
        a, b, c, d = self._directions
        a ^= line_a[before & mask_a] ^ line_a[after & mask_a]
        b ^= line_b[before & mask_b] ^ line_b[after & mask_b]
        c ^= line_c[before & mask_c] ^ line_c[after & mask_c]
        d ^= line_d[before & mask_d] ^ line_d[after & mask_d]
        new._directions = a, b, c, d
        straight, slanted = a | b, c | d
        new.once = straight | slanted
        new.twice = a & b | c & d | straight & slanted
        return new

    def vacant(self) -> int:
        return ~(self.stones | self.stones >> self.grid.area) & self.grid.everywhere

    def fives(self, side: int) -> int:
        grid = self.grid
        return (self.once & grid.fives[side]) >> side * grid.area

    def making(self, side: int, shape: int) -> int:
        """The squares where this side makes the shape or better."""
        grid = self.grid
        return self.once >> grid.offsets[side][shape] & grid.everywhere

    def forking(self, side: int, shape: int, other: int) -> int:
        """The squares where it makes ``shape``, and the lesser ``other`` in another direction."""
        grid = self.grid
        offsets = grid.offsets[side]
        return self.once >> offsets[shape] & grid.everywhere & self.twice >> offsets[other]

    def unstoppable(self, side: int) -> int:
        """The squares where it makes two ways to five at once."""
        grid = self.grid
        offsets = grid.offsets[side]
        squares = (self.once >> offsets[OPEN_FOUR] | self.twice >> offsets[FOUR]) & grid.everywhere
        return self.allowed(side, squares) if side == grid.restricted else squares

    def allowed(self, side: int, squares: int) -> int:
        """Those of these empty squares on which the side would not foul."""
        if side != self.grid.restricted or not (doubtful := squares & self.doubtful(side)):
            return squares
        offsets = self.grid.offsets[side]
        fouls = doubtful & (self.once >> offsets[FOUL] | self.twice >> offsets[FOUR])
        for cell in bits(doubtful ^ fouls):
            fouls |= self._makes_two_threes(side, cell) << cell
        return squares ^ fouls

    def doubtful(self, side: int) -> int:
        """The squares that could be fouls for this side, were it black under Renju."""
        offsets = self.grid.offsets[side]
        squares = self.once >> offsets[FOUL] | self.twice >> offsets[OPEN_THREE]
        return squares & self.grid.everywhere & ~self.fives(side)

    def _makes_two_threes(self, side: int, cell: int) -> bool:
        """A three counts only if an allowed move would make it an open four, and not a five."""
        offsets, everywhere = self.grid.offsets[side], self.grid.everywhere
        threes = [
            direction
            for direction, shapes in enumerate(self._directions)
            if shapes >> offsets[OPEN_THREE] + cell & 1 and not shapes >> offsets[FOUR] + cell & 1
        ]
        if len(threes) < 2:
            return False
        after, real = self.play(side, cell), 0
        for direction in threes:
            gained = after._directions[direction] & ~self._directions[direction]
            fours = gained >> offsets[OPEN_FOUR] & everywhere & ~after.fives(side)
            real += after.allowed(side, fours) != 0
        return real > 1

    def value(self, side: int) -> float:
        """How good this looks for the side to move, from -1 to 1."""
        self._catch_up()
        return self.grid.network.value(self._hidden, side)

    def ranked(self, side: int, mood: int, squares: int, recent: Recent) -> list[tuple[float, int]]:
        """Those of the empty squares that are allowed, best first, each after its appeal."""
        squares = self.allowed(side, squares)
        if squares.bit_count() < _FEW:
            cells = list(bits(squares))
        else:
            cells = list(compress(count(), bin(squares)[:1:-1].encode().translate(_IS_ONE)))
        return self.grid.network.ranked(self.keys(), side, mood, cells, recent)

    def nearby(self) -> int:
        """The empty squares within two of a stone, or from which a stone would make a three."""
        grid = self.grid
        near = taken = (self.stones | self.stones >> grid.area) & grid.everywhere
        for _step in range(2):
            near |= (near & grid.not_leftmost) >> 1 | near << 1 & grid.not_leftmost
            near |= near >> grid.size | near << grid.size
        return (near & grid.everywhere ^ taken) | self.making(0, THREE) | self.making(1, THREE)

    def keys(self) -> "array[int]":
        self._catch_up()
        return self._keys

    def _catch_up(self) -> None:
        # The network never sees a position in a chain of fours: so this waits until asked.
        if (before := self._before) is None:
            return
        grid, stone, stones = self.grid, self._stone, before.stones
        keys, hidden = before.keys()[:], before._hidden
        shares, share = grid.network.shares, grid.network.share
        cell = stone % grid.area
        for line in grid.crossing[cell]:
            held = stones & line.mask
            slots, amounts = line.changes.get((held, stone)) or line.changed_by(held, stone)
            for slot, amount in zip(slots, amounts):  # noqa: B905
                old = keys[slot]
                keys[slot] = new = old + amount
                hidden += (shares[new] or share(new)) - shares[old]
        for slot, taken in ((cell, 0), (grid.area + cell, 1 << 16)):
            hidden += share(taken) - shares[keys[slot]]
            keys[slot] = taken
        self._before, self._keys, self._hidden = None, keys, hidden
