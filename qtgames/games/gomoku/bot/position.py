"""A position, made from the one before by reading only the four lines through the new stone.

Positions never change, so the search has nothing to undo and can be abandoned at any point.
They do not record whose turn it is: to ask what a player threatens, just let them move again.
"""

from qtgames.games.gomoku.bot import weights
from qtgames.games.gomoku.bot.grid import WORTH_BITS, Grid
from qtgames.games.gomoku.bot.patterns import FOUL, FOUR, OPEN_FOUR, OPEN_THREE, bits

_HALF = 1 << WORTH_BITS - 1
_LOW = (1 << WORTH_BITS) - 1


class Position:
    __slots__ = (
        "_before", "_cell", "_directions", "_heat", "_worth", "grid", "once", "stones", "twice",
    )  # fmt: skip

    _before: "Position"
    _cell: int
    _directions: tuple[int, int, int, int]
    _heat: int | None
    _worth: int
    grid: Grid
    stones: int
    once: int
    """The shapes that a stone would make in at least one direction."""
    twice: int
    """Those that it would make in at least two."""

    @classmethod
    def empty(cls, grid: Grid) -> "Position":
        new = cls()
        new.grid = grid
        new.stones = new.once = new.twice = new._heat = 0
        new._directions = (0, 0, 0, 0)
        new._worth = _HALF
        return new

    def play(self, side: int, cell: int) -> "Position":
        # The hottest code in the engine, so the four directions are written out.
        new = Position()
        new.grid = grid = self.grid
        before = self.stones
        new.stones = after = before | 1 << side * grid.area + cell
        line_a, mask_a, line_b, mask_b, line_c, mask_c, line_d, mask_d = grid.through[cell]
        old_a, new_a = line_a[before & mask_a], line_a[after & mask_a]
        old_b, new_b = line_b[before & mask_b], line_b[after & mask_b]
        old_c, new_c = line_c[before & mask_c], line_c[after & mask_c]
        old_d, new_d = line_d[before & mask_d], line_d[after & mask_d]
        a, b, c, d = self._directions
        a ^= old_a[0] ^ new_a[0]
        b ^= old_b[0] ^ new_b[0]
        c ^= old_c[0] ^ new_c[0]
        d ^= old_d[0] ^ new_d[0]
        new._directions = a, b, c, d
        straight, slanted = a | b, c | d
        new.once = straight | slanted
        new.twice = a & b | c & d | straight & slanted
        gained = new_a[1] + new_b[1] + new_c[1] + new_d[1]
        new._worth = self._worth + gained - old_a[1] - old_b[1] - old_c[1] - old_d[1]
        new._before, new._cell, new._heat = self, cell, None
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
        """A three counts only if an allowed move would make it an open four."""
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
            real += after.allowed(side, gained >> offsets[OPEN_FOUR] & everywhere) != 0
        return real > 1

    def crossings(self, side: int) -> tuple[int, int, int, int, int]:
        """How many squares make, at least: an open two; two of them; an open three and an open
        two; a four and an open two; a four and an open three."""
        grid = self.grid
        everywhere, once, twice = grid.everywhere, self.once, self.twice
        _five, _open_four, four, open_three, _three, open_two, _foul = grid.offsets[side]
        twos = twice >> open_two & everywhere
        fours = once >> four & twos
        return (
            (once >> open_two & everywhere).bit_count(),
            twos.bit_count(),
            (once >> open_three & twos).bit_count(),
            fours.bit_count(),
            fours and (twice >> open_three & fours).bit_count(),
        )

    def value(self, side: int) -> int:
        """How good this looks for the side to move."""
        total = self._worth >> WORTH_BITS if side else (self._worth & _LOW) - _HALF
        a, b, c, d, e = self.crossings(side)
        v, w, x, y, z = weights.MOVER_CROSSINGS
        total += a * v + b * w + c * x + d * y + e * z
        a, b, c, d, e = self.crossings(1 - side)
        v, w, x, y, z = weights.WAITER_CROSSINGS
        return total - a * v - b * w - c * x - d * y - e * z + weights.TEMPO

    def heat(self, side: int) -> bytes:
        """For each cell, how promising it looks to this side; 0 if it is taken or of no use."""
        area = self.grid.area
        return self._all_heat().to_bytes(2 * area, "little")[side * area : (side + 1) * area]

    def hottest_first(self, side: int, squares: int) -> list[int]:
        cells = list(bits(squares))
        if len(cells) > 1:
            cells.sort(key=self.heat(side).__getitem__, reverse=True)
        return cells

    def _all_heat(self) -> int:
        # Most positions are leaves, whose moves are never ordered: so this waits until asked.
        unknown = []
        position = self
        while (heat := position._heat) is None:
            unknown.append(position)
            position = position._before
        for position in reversed(unknown):
            before, after = position._before.stones, position.stones
            a, mask_a, b, mask_b, c, mask_c, d, mask_d = self.grid.through[position._cell]
            heat += a[after & mask_a][2] + b[after & mask_b][2]
            heat += c[after & mask_c][2] + d[after & mask_d][2]
            heat -= a[before & mask_a][2] + b[before & mask_b][2]
            heat -= c[before & mask_c][2] + d[before & mask_d][2]
            position._heat = heat
        return heat
