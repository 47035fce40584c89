"""Where projectiles go, and whom they strike. The referee and every replica work it out alike."""

from collections import Counter
from typing import NamedTuple

from qtgames.games.mazewar.rules.state import MazeState, Projectile


class Strike(NamedTuple):
    shooter: int
    victim: int


class ShotOutcome(NamedTuple):
    projectiles: tuple[Projectile, ...]
    """All that are in the air afterwards."""
    strikes: tuple[Strike, ...] = ()


def launch(state: MazeState, seat: int) -> ShotOutcome:
    """A shot enters the cell ahead at once, since it cannot share its shooter's."""
    runner = state.runners[seat]
    cell = state.maze.ahead(runner.cell, runner.heading)
    if cell is None:
        return ShotOutcome(state.projectiles)
    if (victim := state.seat_at(cell)) is not None:
        return ShotOutcome(state.projectiles, (Strike(seat, victim),))
    if state.projectile_at(cell) is not None:
        return ShotOutcome(tuple(one for one in state.projectiles if one.cell != cell))
    return ShotOutcome(
        (*state.projectiles, Projectile(state.fired + 1, seat, cell, runner.heading))
    )


def advance(state: MazeState) -> ShotOutcome:
    """One tick. Of shots that reach a player together, the oldest scores."""
    maze = state.maze
    paths = {one.cell: maze.ahead(one.cell, one.heading) for one in state.projectiles}
    arrivals = Counter(paths.values())
    flying: list[Projectile] = []
    shooters: dict[int, int] = {}
    for one in state.projectiles:
        cell = paths[one.cell]
        if cell is None or paths.get(cell) == one.cell:
            continue
        victim = state.seat_at(cell)
        if victim is None:
            if arrivals[cell] == 1:
                flying.append(Projectile(one.number, one.owner, cell, one.heading))
        elif victim != one.owner:
            shooters.setdefault(victim, one.owner)
    return ShotOutcome(tuple(flying), tuple(Strike(by, victim) for victim, by in shooters.items()))
