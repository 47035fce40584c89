"""Which walls can be seen from a point in the maze, and where they fall on the screen.

Each character of the maze's drawing is a tile: wide for a cell, thin between cells. Sight passes
from tile to tile through their open sides, narrowing as it goes, so the walls that it finds fill
the view from left to right with no overlap, and the rest of the maze costs nothing.
"""

import math
from itertools import groupby
from typing import NamedTuple

from qtgames.client.mazewar.motion import Pose
from qtgames.games.mazewar.rules.maze import WALL, Cell, Walls

NEAREST = 0.5
"""Whatever is not this far ahead of the eye is beside or behind the viewer."""
FIGURE_RADIUS = 0.4

_HALF_THICKNESS = 0.08
_BEHIND_CENTRE = 0.37
"""The eye is at the back of its cell, so that the cell's own side passages are in view."""
_NUDGE = 1.234e-6
"""Keeps the eye off the exact edge of a tile, which would be seen edge on."""


class Edge(NamedTuple):
    """An upright line."""

    slope: float
    """How far to the right it is for each unit of depth."""
    depth: float


class WallFace(NamedTuple):
    """A flat stretch of wall."""

    edges: tuple[Edge, ...]
    """From left to right: its two ends, and the joints of its panels between them."""
    runs_north: bool


class Eye:
    def __init__(self, pose: Pose) -> None:
        self.angle = pose.angle
        self._sin, self._cos = (
            math.sin(math.radians(pose.angle)),
            math.cos(math.radians(pose.angle)),
        )
        self.x = pose.x - self._sin * _BEHIND_CENTRE + _NUDGE
        self.y = pose.y + self._cos * _BEHIND_CENTRE + _NUDGE / 3

    def locate(self, x: float, y: float) -> tuple[float, float]:
        """How far to the right a point is, and how far ahead."""
        x, y = x - self.x, y - self.y
        return x * self._cos + y * self._sin, x * self._sin - y * self._cos

    def place(self, right: float, depth: float) -> tuple[float, float]:
        """The point of the maze that ``locate`` gives these for."""
        return (
            self.x + right * self._cos + depth * self._sin,
            self.y + right * self._sin - depth * self._cos,
        )


class VisibleWalls(NamedTuple):
    faces: list[WallFace]
    """From left to right."""
    cells: set[Cell]

    def opening(self, left: float, right: float, depth: float) -> tuple[float, float] | None:
        """The slopes, of those from ``left`` to ``right``, at which no wall is nearer than this."""
        open_at = []
        for face in self.faces:
            first, last = face.edges[0], face.edges[-1]
            low, high = first.slope, last.slope
            if high < left or low > right or max(first.depth, last.depth) < depth:
                continue
            if min(first.depth, last.depth) < depth:
                share = (1 / depth - 1 / first.depth) / (1 / last.depth - 1 / first.depth)
                crossing = low + (high - low) * share
                low, high = (crossing, high) if first.depth < depth else (low, crossing)
            if max(low, left) < min(high, right):
                open_at += [max(low, left), min(high, right)]
        return (open_at[0], open_at[-1]) if open_at else None


def look(walls: Walls, eye: Eye, widest: float) -> VisibleWalls:
    """What is seen between the slopes ``-widest`` and ``widest``."""
    panels: list[tuple[Edge, Edge, tuple[bool, float]]] = []
    cells: set[Cell] = set()
    waiting = [(_tile(eye.x), _tile(eye.y), -widest, widest)]
    while waiting:
        column, row, low, high = waiting.pop()
        if column % 2 and row % 2:
            cells.add((column // 2, row // 2))
        west, east, north, south = _start(column), _start(column + 1), _start(row), _start(row + 1)
        for faces_eye, across, down, left, right in (
            (eye.y > north, 0, -1, (west, north), (east, north)),
            (eye.x < east, 1, 0, (east, north), (east, south)),
            (eye.y < south, 0, 1, (east, south), (west, south)),
            (eye.x > west, -1, 0, (west, south), (west, north)),
        ):
            if faces_eye and (side := _clip(*eye.locate(*left), *eye.locate(*right), low, high)):
                if walls[row + down][column + across] == WALL:
                    panels.append((*side, (bool(across), left[0] if across else left[1])))
                else:
                    waiting.append((column + across, row + down, side[0].slope, side[1].slope))
    faces = []
    for (runs_north, _plane), group in groupby(sorted(panels), key=lambda panel: panel[2]):
        run = list(group)
        faces.append(WallFace((run[0][0], *(panel[1] for panel in run)), runs_north))
    return VisibleWalls(faces, cells)


def _start(tile: int) -> float:
    return tile // 2 - 0.5 + (_HALF_THICKNESS if tile % 2 else -_HALF_THICKNESS)


def _tile(place: float) -> int:
    thin = 2 * math.floor(place + 0.5 + _HALF_THICKNESS)
    return thin if place < _start(thin + 1) else thin + 1


def _clip(
    x: float, depth: float, end_x: float, end_depth: float, low: float, high: float
) -> tuple[Edge, Edge] | None:
    """The part of a line that lies between two slopes."""
    first, last = 0.0, 1.0
    for start, end in (
        (x - low * depth, end_x - low * end_depth),
        (high * depth - x, high * end_depth - end_x),
    ):
        if start < 0:
            if end <= 0:
                return None
            first = max(first, start / (start - end))
        elif end < 0:
            last = min(last, start / (start - end))
    near, far = depth + (end_depth - depth) * first, depth + (end_depth - depth) * last
    if last - first < 1e-9 or near <= 0 or far <= 0:
        return None
    return Edge((x + (end_x - x) * first) / near, near), Edge((x + (end_x - x) * last) / far, far)
