"""Turns the referee's states into a scene for any moment between them.

Nothing is predicted. A figure glides from the last cell that the referee gave it to the present
one, and a projectile crosses the cell that it is in, from edge to edge, in the course of a tick.
"""

import enum
import math
from typing import NamedTuple

from qtgames.games.mazewar.rules.maze import HEADINGS, OFFSETS, Heading
from qtgames.games.mazewar.rules.state import KEY_RATE, MazeState, Projectile, Runner
from qtgames.games.values import Key, Player

_STEP_S = 1 / KEY_RATE.per_s
"""As long as the wait between repeats, so that a held key makes one even run."""
_HEAD_START_S = 0.016
"""The very first frame after a move shows some of it."""
_ARRIVAL_S = 0.6
_BLAST_S, _SPARK_S = 0.55, 0.22
_TO_THE_WALL, _TO_THE_EDGE = 0.36, 0.49


class Kind(enum.Enum):
    ME = "me"
    PERSON = "person"
    ROBOT = "robot"

    @classmethod
    def of(cls, player: Player, me: Key) -> "Kind":
        return cls.ME if player.key == me else cls.ROBOT if player.bot else cls.PERSON


class Pose(NamedTuple):
    """In cells, with whole numbers at their centres."""

    x: float
    y: float
    angle: float
    """Degrees clockwise from north."""


class Figure(NamedTuple):
    player: Player
    kind: Kind
    pose: Pose
    arrival: float
    """From 0 at appearing to 1."""


class Shot(NamedTuple):
    name: str
    """Who fired it."""
    pose: Pose


class Burst(NamedTuple):
    name: str
    """Who was hit, or whose projectile it was."""
    x: float
    y: float
    fatal: bool
    """A player, and not just a projectile."""
    age: float = 0
    """From 0 to 1."""


class Scene(NamedTuple):
    figures: list[Figure]
    shots: list[Shot]
    bursts: list[Burst]
    tick: float
    """How much of this tick has passed, from 0 to 1."""

    def only(self, name: str) -> "Scene":
        """Without anything that would give the others' places away."""
        return Scene(
            [one for one in self.figures if one.player.name == name],
            [one for one in self.shots if one.name == name],
            [one for one in self.bursts if one.name == name],
            self.tick,
        )


class _Tween(NamedTuple):
    start: float
    end: float
    since_s: float = -math.inf

    def at(self, now_s: float) -> float:
        return self.start + (self.end - self.start) * _share(self.since_s, _STEP_S, now_s)

    def towards(self, end: float, now_s: float) -> "_Tween":
        return self if end == self.end else _Tween(self.at(now_s), end, now_s - _HEAD_START_S)


class _Track(NamedTuple):
    x: _Tween
    y: _Tween
    angle: _Tween
    appeared_s: float

    @classmethod
    def standing(cls, runner: Runner, appeared_s: float) -> "_Track":
        x, y, angle = (_Tween(one, one) for one in (*runner.cell, degrees(runner.heading)))
        return cls(x, y, angle, appeared_s)

    def following(self, runner: Runner, now_s: float) -> "_Track":
        x, y, angle, appeared_s = self
        column, row = runner.cell
        # Finishing one stride before starting the next keeps a figure from cutting a corner.
        if column != x.end:
            y = _Tween(row, row)
        elif row != y.end:
            x = _Tween(column, column)
        turn = (degrees(runner.heading) - angle.end + 180) % 360 - 180
        angle = angle.towards(angle.end + turn, now_s)
        return _Track(x.towards(column, now_s), y.towards(row, now_s), angle, appeared_s)


class Motion:
    def __init__(self, state: MazeState, me: Key) -> None:
        """Starts at rest."""
        self._state, self._me = state, me
        self._tracks = {
            player.key: _Track.standing(runner, -math.inf)
            for player, runner in zip(state.players, state.runners, strict=True)
        }
        self._bursts: list[tuple[Burst, float]] = []
        self._ticked_s: float | None = None
        self._rests_s = -math.inf

    def moving(self, now_s: float) -> bool:
        return now_s < self._rests_s

    def follow(self, state: MazeState, now_s: float) -> None:
        """``state`` is a later one of the same round."""
        before = self._state
        if state is before:
            return
        self._burst(before, state, now_s)
        tracks = {}
        for player, runner in zip(state.players, state.runners, strict=True):
            seat = before.seat_of(player.key)
            if seat is not None and _walked(state, before.runners[seat], runner):
                tracks[player.key] = self._tracks[player.key].following(runner, now_s)
            else:
                tracks[player.key] = _Track.standing(runner, now_s)
        if state.ticks != before.ticks:
            self._ticked_s = now_s
        if self._bursts or state.projectiles or state.runners != before.runners:
            self._rests_s = now_s + max(_ARRIVAL_S, state.options.tick_ms / 1000)
        self._state, self._tracks = state, tracks

    def scene(self, now_s: float) -> Scene:
        figures = []
        for player in self._state.players:
            x, y, angle, appeared_s = self._tracks[player.key]
            pose = Pose(x.at(now_s), y.at(now_s), angle.at(now_s))
            arrival = _share(appeared_s, _ARRIVAL_S, now_s)
            figures.append(Figure(player, Kind.of(player, self._me), pose, arrival))
        bursts = [
            burst._replace(age=age)
            for burst, since_s in self._bursts
            if (age := _share(since_s, _BLAST_S if burst.fatal else _SPARK_S, now_s)) < 1
        ]
        shots = [self._shot(one, now_s) for one in self._state.projectiles]
        return Scene(figures, shots, bursts, self._tick(now_s))

    def _tick(self, now_s: float) -> float:
        if self._ticked_s is None:
            return 0.5
        return _share(self._ticked_s, self._state.options.tick_ms / 1000, now_s)

    def _shot(self, projectile: Projectile, now_s: float) -> Shot:
        (column, row), heading = projectile.cell, projectile.heading
        reach = _TO_THE_EDGE if self._state.maze.ahead((column, row), heading) else _TO_THE_WALL
        along = max(-_TO_THE_EDGE, min(reach, self._tick(now_s) - 0.5))
        across, down = OFFSETS[heading]
        pose = Pose(column + across * along, row + down * along, degrees(heading))
        return Shot(self._state.players[projectile.owner].name, pose)

    def _burst(self, before: MazeState, state: MazeState, now_s: float) -> None:
        new = [Burst(one.victim, *one.cell, fatal=True) for one in state.casualties_since(before)]
        flying = {one.number for one in state.projectiles}
        for projectile in before.projectiles:
            if projectile.number not in flying:
                name, (x, y, _angle) = self._shot(projectile, now_s)
                new.append(Burst(name, x, y, fatal=False))
        self._bursts = [one for one in self._bursts if now_s - one[1] < _BLAST_S]
        self._bursts += [(burst, now_s) for burst in new]


def leads_to(before: MazeState, after: MazeState) -> bool:
    same_round = (before.number, before.walls) == (after.number, after.walls)
    return same_round and before.ticks <= after.ticks


def _walked(state: MazeState, was: Runner, now: Runner) -> bool:
    near = now.cell == was.cell or now.cell in state.maze.exits[was.cell].values()
    return near and now.tally.deaths == was.tally.deaths


def degrees(heading: Heading) -> float:
    return 90.0 * HEADINGS.index(heading)


def _share(since_s: float, length_s: float, now_s: float) -> float:
    return max(0.0, min(1.0, (now_s - since_s) / length_s))
