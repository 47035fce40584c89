"""Everything that is true of a round of Mazewar at one moment."""

from typing import Annotated

from msgspec import Meta, Struct

from qtgames.common.i18n import _
from qtgames.common.limits import Rate
from qtgames.games.mazewar.rules.maze import Cell, Heading, Maze, maze_of
from qtgames.games.values import Count, Key, Name, Options, State

SEATS = 8
RELOAD_TICKS = 3
SHOT_COST, HIT_GAIN, DEATH_COST = 1, 11, 5
KEY_RATE = Rate(per_s=8, burst=5)
"""The burst lets through keys that were pressed evenly and bunched up on the way."""
REMEMBERED_HITS = 16
REMEMBERED_ABSENTEES = 32

FORWARD, BACK, LEFT, RIGHT, FIRE = MOVES = ("forward", "back", "left", "right", "fire")

_MOST_COLUMNS, _MOST_ROWS = 40, 30

MazeSeat = Annotated[int, Meta(ge=0, lt=SEATS)]


class MazeOptions(Options, frozen=True, kw_only=True):
    # The smallest maze has a cell for every seat, and one more to reappear in.
    width: Annotated[int, Meta(ge=3, le=_MOST_COLUMNS, title=_("Maze width"))] = 20
    height: Annotated[int, Meta(ge=3, le=_MOST_ROWS, title=_("Maze height"))] = 10
    robots: Annotated[int, Meta(ge=0, le=SEATS - 1, title=_("Robots"))] = 0
    tick_ms: Annotated[
        int,
        Meta(
            ge=20,
            le=2_000,
            title=_("Tick in milliseconds"),
            description=_("A shot flies one cell in a tick, and reloading takes three."),
        ),
    ] = 200
    round_seconds: Annotated[
        int, Meta(ge=0, le=86_400, title=_("Seconds in a round"), description=_("0 for no limit."))
    ] = 0
    score_limit: Annotated[
        int, Meta(ge=0, le=10_000, title=_("Score that wins"), description=_("0 for no limit."))
    ] = 0
    hide_opponents: Annotated[
        bool,
        Meta(
            title=_("Hide opponents on every map"),
            description=_("Players see each other only down the corridors."),
            extra={"since": 2},
        ),
    ] = False


class HitTally(Struct, frozen=True, array_like=True):
    shots: Count = 0
    hits: Count = 0
    deaths: Count = 0

    @property
    def score(self) -> int:
        return HIT_GAIN * self.hits - DEATH_COST * self.deaths - SHOT_COST * self.shots


class Runner(Struct, frozen=True, array_like=True):
    """A player in the maze."""

    cell: Cell
    heading: Heading
    reload: Annotated[int, Meta(ge=0, le=RELOAD_TICKS)] = 0
    """Ticks until they can fire again."""
    tally: HitTally = HitTally()


class Projectile(Struct, frozen=True, array_like=True):
    number: Count
    """Tells it from the session's others, so that a window can follow it."""
    owner: MazeSeat
    cell: Cell
    heading: Heading


class Casualty(Struct, frozen=True, array_like=True):
    """A hit that has happened. It holds names because either player may since have left."""

    number: Count
    shooter: Name
    victim: Name
    cell: Cell


class Absentee(Struct, frozen=True, array_like=True):
    key: Key
    tally: HitTally


class MazeState(State, frozen=True, kw_only=True):
    options: MazeOptions = MazeOptions()
    walls: Annotated[
        tuple[Annotated[str, Meta(max_length=2 * _MOST_COLUMNS + 1)], ...],
        Meta(max_length=2 * _MOST_ROWS + 1),
    ]
    runners: Annotated[tuple[Runner, ...], Meta(max_length=SEATS)] = ()
    """One for each of ``players``."""
    projectiles: tuple[Projectile, ...] = ()
    """Oldest first."""
    ticks: Count = 0
    fired: Count = 0
    """This and ``ticks`` count from the start of the session."""
    elapsed_ms: Count = 0
    """The ticks of this round, added up."""
    casualties: Annotated[tuple[Casualty, ...], Meta(max_length=REMEMBERED_HITS)] = ()
    absentees: Annotated[tuple[Absentee, ...], Meta(max_length=REMEMBERED_ABSENTEES)] = ()
    winners: Annotated[tuple[Name, ...], Meta(max_length=SEATS)] = ()
    last_move: Annotated[str, Meta(pattern=rf"\A({'|'.join(MOVES)})\Z")] | None = None

    def __post_init__(self) -> None:
        if len(self.runners) != len(self.players):
            raise ValueError("every player needs a place in the maze")
        cells = [one.cell for one in self.runners] + [one.cell for one in self.projectiles]
        if len(self.maze.exits.keys() & cells) != len(cells):
            raise ValueError("everything needs a cell of the maze to itself")
        if any(projectile.owner >= len(self.players) for projectile in self.projectiles):
            raise ValueError("a projectile belongs to nobody")

    @property
    def maze(self) -> Maze:
        return maze_of(self.walls)

    @property
    def casualty_count(self) -> int:
        return self.casualties[-1].number if self.casualties else 0

    @property
    def left_ms(self) -> int | None:
        """None if the round has no set length."""
        length_ms = self.options.round_seconds * 1000
        return max(0, length_ms - self.elapsed_ms) if length_ms else None

    @property
    def best_score(self) -> int:
        return max((runner.tally.score for runner in self.runners), default=0)

    @property
    def leaders(self) -> tuple[str, ...]:
        best, seats = self.best_score, zip(self.players, self.runners, strict=True)
        return tuple(player.name for player, runner in seats if runner.tally.score == best)

    def seat_of(self, key: Key) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def seat_at(self, cell: Cell | None) -> int | None:
        return next((seat for seat, runner in enumerate(self.runners) if runner.cell == cell), None)

    def projectile_at(self, cell: Cell | None) -> Projectile | None:
        return next((one for one in self.projectiles if one.cell == cell), None)

    def casualties_since(self, earlier: "MazeState") -> list[Casualty]:
        return [one for one in self.casualties if one.number > earlier.casualty_count]
