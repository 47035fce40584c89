"""Whose eyes a member looks through, and what those eyes can see."""

from functools import lru_cache

from qtgames.client.mazewar.motion import Pose, degrees
from qtgames.client.mazewar.visibility import FIGURE_RADIUS, NEAREST, Eye, look
from qtgames.games.mazewar.rules.maze import Cell, Heading, Walls
from qtgames.games.mazewar.rules.state import RIGHT, MazeState
from qtgames.games.values import Key

_WIDEST = 1.7
"""The slope at the edge of a corridor view that is wide, but not a mere strip."""


def viewer_seat(state: MazeState, me: Key, followed: Key) -> int | None:
    """This member's own, or the one that a watcher follows."""
    seats = state.seat_of(me), state.seat_of(followed), 0 if state.players else None
    return next((seat for seat in seats if seat is not None), None)


def next_followed(state: MazeState, seat: int, turn: str) -> Key:
    """A watcher's left and right go round the players."""
    return state.players[(seat + (1 if turn == RIGHT else -1)) % len(state.players)].key


@lru_cache(maxsize=4096)
def cells_in_sight(walls: Walls, cell: Cell, heading: Heading) -> frozenset[Cell]:
    """Those in which a figure would show in the corridor view."""
    eye = Eye(Pose(*cell, degrees(heading)))
    visible = look(walls, eye, _WIDEST)

    def shows(right: float, depth: float) -> bool:
        edges = right - FIGURE_RADIUS, right + FIGURE_RADIUS
        return depth > NEAREST and bool(visible.opening(edges[0] / depth, edges[1] / depth, depth))

    return frozenset(other for other in visible.cells if shows(*eye.locate(*other)))
