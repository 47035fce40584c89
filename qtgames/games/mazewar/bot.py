"""The robots. They see what the map shows a person, and press the same keys no faster."""

from collections import deque
from collections.abc import Callable, Collection, Iterator

from qtgames.games.bot import Bot
from qtgames.games.mazewar.rules.maze import HEADINGS, Cell, Heading, Maze, turned
from qtgames.games.mazewar.rules.state import BACK, FIRE, FORWARD, KEY_RATE, LEFT, RIGHT, MazeState
from qtgames.games.values import Key, Phase

RunnerPose = tuple[Cell, Heading]

_IDLENESS = {"easy": 0.55, "medium": 0.45, "hard": 0.0}
"""The share of its chances to move that a robot lets go by, as a person would."""
_EASY_TRIGGER = 0.35
_EASY_SIDE_TURN = 0.3
_SURE_RANGE = 4
"""Beyond this many cells, a target has usually gone before the shot arrives."""
_DANGER_RANGE = 3


class Robot(Bot[MazeState]):
    _seen: MazeState | None = None
    """The state at the last look, which shows who is moving and which way."""

    def due(self, state: MazeState, me: Key) -> bool:
        return state.phase is Phase.PLAYING and state.seat_of(me) is not None

    def pause_s(self, state: MazeState) -> float:
        return 1 / KEY_RATE.per_s

    def choose(self, state: MazeState, me: Key, rack: str) -> str | None:
        seat = state.seat_of(me)
        earlier, self._seen = self._seen, state
        if seat is None or self.rng.random() < _IDLENESS[self.level]:
            return None
        view = _MapView(state, seat)
        if self.level == "easy":
            shoots = view.can_hit(view.opponents) and self.rng.random() < _EASY_TRIGGER
            return FIRE if shoots else self._wander(view)
        if self.level == "medium":
            return self._hunt(view)
        return self._outwit(view, earlier)

    def _wander(self, view: "_MapView") -> str:
        cell, heading = view.pose
        ways = {way for way, to in view.maze.exits[cell].items() if to not in view.opponents}
        turns = [move for move, by in ((LEFT, -1), (RIGHT, 1)) if turned(heading, by) in ways]
        if heading in ways and not (turns and self.rng.random() < _EASY_SIDE_TURN):
            return FORWARD
        return self.rng.choice(turns or [LEFT, RIGHT])

    def _hunt(self, view: "_MapView") -> str | None:
        if view.can_hit(view.opponents):
            return FIRE
        posts = view.firing_posts(view.opponents, _SURE_RANGE)
        if view.pose in posts:
            return None
        return view.route(posts.__contains__, (), backwards=False) or self._wander(view)

    def _outwit(self, view: "_MapView", earlier: MazeState | None) -> str | None:
        danger = view.lines_of_fire()
        if view.pose[0] in danger:
            return view.dodge(danger)
        if view.can_hit(view.opponents, _SURE_RANGE) or view.can_lead(earlier):
            return FIRE
        posts = view.firing_posts(view.opponents, 2)
        if view.pose in posts:
            return None
        if not posts:
            return self._wander(view)
        # Point-blank in front of a gun there is no time to dodge.
        muzzles = {view.maze.ahead(*pose) for pose in view.opponents.items()}
        return view.route(posts.__contains__, danger | muzzles) or view.route(
            posts.__contains__, danger
        )


class _MapView:
    """One look at the map from one seat."""

    def __init__(self, state: MazeState, seat: int) -> None:
        me = state.runners[seat]
        self.state, self.seat, self.maze = state, seat, state.maze
        self.pose: RunnerPose = me.cell, me.heading
        self.loaded = not me.reload
        self.opponents = {one.cell: one.heading for one in state.runners if one is not me}
        self.line = list(self.maze.corridor(*self.pose))
        self._hostile = [one for one in state.projectiles if one.owner != seat]

    def can_hit(self, targets: Collection[Cell], reach: int | None = None) -> bool:
        return self.loaded and any(cell in targets for cell in self.line[:reach])

    def can_lead(self, earlier: MazeState | None) -> bool:
        """Whether someone who keeps going as they are will run into a shot fired now."""
        if not self.loaded or earlier is None or earlier.players != self.state.players:
            return False
        for was, now in zip(earlier.runners, self.state.runners, strict=True):
            if now.cell not in self.opponents:
                continue
            for way, cell in self.maze.exits[was.cell].items():
                path = list(self.maze.corridor(cell, way)) if cell == now.cell else []
                if self._meets(path):
                    return True
        return False

    def _meets(self, path: list[Cell]) -> bool:
        """A runner lingers at the end of a corridor, since turning takes a key of its own."""
        cells_per_key = 1000 / self.state.options.tick_ms / KEY_RATE.per_s
        for keys, cell in enumerate(path[: 2 * _SURE_RANGE], start=1):
            if cell in self.line:
                lateness = self.line.index(cell) - keys * cells_per_key
                if -1 < lateness < (2 if cell == path[-1] else 1):
                    return True
        return False

    def firing_posts(self, targets: Collection[Cell], reach: int) -> set[RunnerPose]:
        return {
            (cell, turned(heading, 2))
            for target in targets
            for heading in HEADINGS
            for cell in list(self.maze.corridor(target, heading))[:reach]
        }

    def lines_of_fire(self) -> set[Cell | None]:
        cells: set[Cell | None] = set()
        for one in self._hostile:
            cells.update(
                [one.cell, *self.maze.corridor(one.cell, one.heading)][: _DANGER_RANGE + 1]
            )
        return cells

    def dodge(self, danger: Collection[Cell | None]) -> str | None:
        """Shoot the projectile down, or get out of its corridor, or at least back away from it."""
        oncoming = turned(self.pose[1], 2)
        if self.can_hit([one.cell for one in self._hostile if one.heading == oncoming]):
            return FIRE
        projectiles = [one.cell for one in self._hostile]
        swept = {c for one in self._hostile for c in self.maze.corridor(one.cell, one.heading)}
        return self.route(lambda pose: pose[0] not in swept, projectiles) or self.route(
            lambda pose: pose[0] not in danger, projectiles
        )

    def route(
        self,
        arrived: Callable[[RunnerPose], bool],
        avoid: Collection[Cell | None],
        *,
        backwards: bool = True,
    ) -> str | None:
        """The first of the fewest keys that lead somewhere else where ``arrived`` holds."""
        reached = {self.pose}
        queue: deque[tuple[RunnerPose, str | None]] = deque([(self.pose, None)])
        while queue:
            pose, first = queue.popleft()
            for move, following in _keys(self.maze, pose, backwards):
                cell = following[0]
                if following in reached or cell in self.opponents or cell in avoid:
                    continue
                if arrived(following):
                    return first or move
                reached.add(following)
                queue.append((following, first or move))
        return None


_TURNS = {heading: tuple(turned(heading, by) for by in (-1, 1, 2)) for heading in HEADINGS}


def _keys(maze: Maze, pose: RunnerPose, backwards: bool) -> Iterator[tuple[str, RunnerPose]]:
    cell, heading = pose
    exits, (left, right, behind) = maze.exits[cell], _TURNS[heading]
    if heading in exits:
        yield FORWARD, (exits[heading], heading)
    yield LEFT, (cell, left)
    yield RIGHT, (cell, right)
    if backwards and behind in exits:
        yield BACK, (exits[behind], heading)
