"""The maze: its walls, and how to find a way between them.

A maze of w by h cells is kept as the 2h+1 rows of 2w+1 characters that draw it. Cell (column, row)
is at ``[2 * row + 1][2 * column + 1]``, and what lies between two cells is a wall or a gap.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import Literal

Heading = Literal["^", ">", "v", "<"]
Cell = tuple[int, int]
Walls = tuple[str, ...]

HEADINGS: tuple[Heading, ...] = ("^", ">", "v", "<")
OFFSETS: Mapping[Heading, Cell] = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}
WALL, GAP = "#", "."

_STRAIGHT_ON = 0.55
"""How often a corridor is dug straight on. Long corridors are where the shooting happens."""
_CELLS_PER_SHORTCUT = 14
_ROW_OF_CELLS = re.compile(r"#\.(?:[#.]\.)*#")
_ROW_BETWEEN = re.compile(r"#(?:[#.]#)+")


def turned(heading: Heading, quarters: int) -> Heading:
    """Clockwise."""
    return HEADINGS[(HEADINGS.index(heading) + quarters) % 4]


def beside(cell: Cell, heading: Heading) -> Cell:
    across, down = OFFSETS[heading]
    return cell[0] + across, cell[1] + down


class Maze:
    """Get one from ``maze_of``."""

    def __init__(self, walls: Walls) -> None:
        if not _well_formed(walls):
            raise ValueError("the maze is not a walled rectangle of cells")
        self.walls = walls
        self.width, self.height = len(walls[0]) // 2, len(walls) // 2
        self.exits: Mapping[Cell, Mapping[Heading, Cell]] = {
            (column, row): {
                heading: (column + across, row + down)
                for heading, (across, down) in OFFSETS.items()
                if walls[2 * row + 1 + down][2 * column + 1 + across] == GAP
            }
            for row in range(self.height)
            for column in range(self.width)
        }
        """For each cell, the cells that are one step away."""

    def ahead(self, cell: Cell, heading: Heading) -> Cell | None:
        """None if there is a wall in the way."""
        return self.exits[cell].get(heading)

    def corridor(self, cell: Cell, heading: Heading) -> Iterator[Cell]:
        """The cells in a straight line from this one to the next wall, nearest first."""
        while (following := self.ahead(cell, heading)) is not None:
            cell = following
            yield cell


@lru_cache(maxsize=256)
def maze_of(walls: Walls) -> Maze:
    """Raises ValueError unless ``walls`` draws a maze."""
    return Maze(walls)


def _well_formed(walls: Walls) -> bool:
    return (
        len(walls) >= 3
        and len(walls) % 2 == 1
        and len({len(line) for line in walls}) == 1
        and GAP not in walls[0] + walls[-1]
        and all(_ROW_BETWEEN.fullmatch(line) for line in walls[::2])
        and all(_ROW_OF_CELLS.fullmatch(line) for line in walls[1::2])
    )


def generate(width: int, height: int, rng: Random) -> Walls:
    """A connected maze with loops and no dead ends, so that there is always a way out."""
    site = _MazeBuilder(width, height)
    site.dig_tree(rng)
    cells = rng.sample(site.cells, len(site.cells))
    for cell in cells:
        if len(closed := site.closed(cell)) == len(site.inward(cell)) - 1:
            tidy = [heading for heading in closed if site.can_spare(cell, heading)]
            site.open(cell, rng.choice(tidy or closed))
    for cell in cells[: len(cells) // _CELLS_PER_SHORTCUT]:
        if spare := [heading for heading in site.closed(cell) if site.can_spare(cell, heading)]:
            site.open(cell, rng.choice(spare))
    return tuple("".join(line) for line in site.grid)


class _MazeBuilder:
    """A maze that is being dug."""

    def __init__(self, width: int, height: int) -> None:
        self.cells = [(column, row) for row in range(height) for column in range(width)]
        self._inside = set(self.cells)
        self.grid = [[WALL] * (2 * width + 1) for _row in range(2 * height + 1)]
        for column, row in self.cells:
            self.grid[2 * row + 1][2 * column + 1] = GAP

    def dig_tree(self, rng: Random) -> None:
        trail = [(rng.choice(self.cells), rng.choice(HEADINGS))]
        reached = {trail[0][0]}
        while trail:
            cell, heading = trail[-1]
            fresh = [way for way in self.inward(cell) if beside(cell, way) not in reached]
            if not fresh:
                trail.pop()
                continue
            if heading not in fresh or rng.random() > _STRAIGHT_ON:
                heading = rng.choice(fresh)
            self.open(cell, heading)
            reached.add(beside(cell, heading))
            trail.append((beside(cell, heading), heading))

    def inward(self, cell: Cell) -> list[Heading]:
        return [heading for heading in HEADINGS if beside(cell, heading) in self._inside]

    def closed(self, cell: Cell) -> list[Heading]:
        return [way for way in self.inward(cell) if self._at(_between(cell, way)) == WALL]

    def open(self, cell: Cell, heading: Heading) -> None:
        x, y = _between(cell, heading)
        self.grid[y][x] = GAP

    def can_spare(self, cell: Cell, heading: Heading) -> bool:
        """Without this wall, the post at each of its ends still has another to stand with."""
        posts = (beside(_between(cell, heading), turned(heading, side)) for side in (-1, 1))
        return all(sum(self._at(beside(p, way)) == WALL for way in HEADINGS) > 1 for p in posts)

    def _at(self, point: Cell) -> str:
        x, y = point
        return self.grid[y][x] if 0 <= y < len(self.grid) and 0 <= x < len(self.grid[0]) else WALL


def _between(cell: Cell, heading: Heading) -> Cell:
    return beside((2 * cell[0] + 1, 2 * cell[1] + 1), heading)
