"""A copy of a session: everything that its members agree on, and so a complete saved game."""

from random import Random
from typing import Annotated, NamedTuple, Protocol, runtime_checkable

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.common import limits
from qtgames.common.names import folded
from qtgames.games.base import AnyGame
from qtgames.games.values import PLAIN, Count, Key, Level, Name, Options, Pace, Phase, Player

PROTOCOL = 1
"""The version of the messages and of the copy. A session keeps the one it was made with."""

TALLIED_NAMES = 64

SessionName = Annotated[str, Meta(max_length=limits.SESSION_NAME_CHARS, pattern=PLAIN)]
GameId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,32}\Z")]
Instance = Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]


@runtime_checkable
class GameState(Protocol):
    """Any game's ``State``. It is no struct, so that the codec decodes it as the game's own."""

    @property
    def options(self) -> Options: ...
    @property
    def phase(self) -> Phase: ...
    @property
    def players(self) -> tuple[Player, ...]: ...
    @property
    def number(self) -> int: ...


class Member(Struct, frozen=True, omit_defaults=True):
    key: Key
    name: Name
    seated: bool = False
    present: bool = True
    level: Level | None = None
    """Set for a bot, which the host drives."""
    elsewhere: bool = False
    """Was absent when this instance branched off another, and has not been here since."""
    wants_rematch: bool = False

    @property
    def player(self) -> Player:
        return Player(self.key, self.name, self.level is not None)

    @property
    def listed(self) -> bool:
        """The others stay in the roster only to get their place in the order back."""
        return self.present or self.seated


class Stamp(NamedTuple):
    """Names one position: which stretch of refereeing made it, and after how many changes."""

    reign: Count
    changes: Count


class LastRequest(NamedTuple):
    """The last request taken from one start of one member."""

    number: Count
    seq: Count
    skipped: tuple[tuple[Count, Count], ...] = ()
    """The first and last of each recent run of refused numbers, for a sender who missed them."""


class NextSession(Struct, frozen=True):
    name: SessionName
    game: GameId
    instance: Instance
    rules: Count


class Fixture(Struct, frozen=True):
    """The pairing of a tournament that a session was made for."""

    tournament: Instance
    round: Count
    table: Count
    names: tuple[Name, Name]
    """The only two who may sit. The first moves first."""


class SessionState(Struct, frozen=True, kw_only=True):
    name: SessionName
    game: GameId
    protocol: Count
    rules: Count
    instance: Instance
    started_ms: Count
    state: GameState
    seq: Count = 0
    progress: Count = 0
    edits: Count = 0
    """Counts changes to the roster and the switches, to order copies of one position."""
    lineage: tuple[Stamp, ...] = ()
    """The last position of each recent reign, which tells a continuation from a fork."""
    members: tuple[Member, ...] = ()
    kicked: tuple[Key, ...] = ()
    taken: dict[Count, LastRequest] = {}
    chat: bool = True
    held: bool = False
    """Paused by the host."""
    clock_ms: Count | None = None
    """Time left to the game's deadline when this copy was made."""
    wins: Annotated[dict[Name, Count], Meta(max_length=TALLIED_NAMES)] | UnsetType = UNSET
    """Left out until someone has won a game that keeps no tally of its own."""
    running_ms: Count | UnsetType = UNSET
    """The time that whoever is on the clock had used, and not yet been charged."""
    fixture: Fixture | UnsetType = UNSET

    @property
    def stamp(self) -> Stamp:
        return self.lineage[-1] if self.lineage else Stamp(0, 0)

    @property
    def host(self) -> Member | None:
        return next((m for m in self.members if m.present and m.level is None), None)

    @property
    def listed(self) -> tuple[Member, ...]:
        return tuple(m for m in self.members if m.listed)

    @property
    def seated(self) -> tuple[Member, ...]:
        return tuple(m for m in self.members if m.seated)

    def member(self, key: Key) -> Member | None:
        return next((m for m in self.members if m.key == key), None)

    def named(self, name: str) -> Member | None:
        wanted = folded(name)
        return next((m for m in self.listed if folded(m.name) == wanted), None)


def new_session_state(
    game: AnyGame, name: str, options: Options, started_ms: int, rng: Random
) -> SessionState:
    return SessionState(
        name=name,
        game=game.id,
        protocol=PROTOCOL,
        rules=game.rules_for(options),
        instance=f"{rng.getrandbits(64):016x}",
        started_ms=max(0, started_ms),
        state=game.setup(options, rng),
    )


def later(copy: SessionState, passed_s: float) -> SessionState:
    """With its times as they are after so much more play."""
    passed_ms = round(passed_s * 1000)
    return replace(
        copy,
        clock_ms=None if copy.clock_ms is None else max(0, copy.clock_ms - passed_ms),
        running_ms=UNSET if copy.running_ms is UNSET else copy.running_ms + passed_ms,
    )


def unfinished(game: AnyGame, copy: SessionState) -> bool:
    """A turn-based game is under way."""
    return game.pace is Pace.TURNS and copy.state.phase is Phase.PLAYING


def needed(game: AnyGame, copy: SessionState) -> frozenset[Key]:
    """Who keeps a seat while away, and pauses the game."""
    if not unfinished(game, copy):
        return frozenset()
    return frozenset(player.key for player in game.playing(copy.state))


def away(game: AnyGame, copy: SessionState) -> tuple[Member, ...]:
    absent = [m for m in copy.members if m.seated and not m.present]
    return tuple(m for m in absent if m.key in needed(game, copy))


def paused(game: AnyGame, copy: SessionState) -> bool:
    return copy.held or bool(away(game, copy))


def wins(game: AnyGame, copy: SessionState) -> dict[str, int]:
    """How many games each name has won here."""
    if game.keeps_tally:
        return game.summary(copy.state).scores
    return copy.wins or {}


def free_seats(game: AnyGame, copy: SessionState, max_members: int) -> int:
    if unfinished(game, copy) or copy.fixture:
        return 0
    capacity = game.capacity(copy.state)
    return max(0, min(capacity or max_members, max_members) - len(copy.seated))
