"""The clock for a whole game, which any turn-based game can have.

A game takes part by deriving its options from ``TimedOptions`` and its state from ``TimedState``.
The session does the rest: it sets the clocks, charges the player that ``Game.on_the_clock`` names,
adds the increment, and calls ``Game.out_of_time``. The rules only read them.
"""

from typing import Annotated, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.common.i18n import _, ngettext
from qtgames.games.values import Options, Preset, State

CLOCK_RULES = 2
"""A game that offers the clock needs at least this ``rules_version``."""
MOST_SECONDS = 4 * 3600
MOST_INCREMENT_SECONDS = 600
_MOST_MOVES = 4_000
_MOST_MS = 2**40

_Time = Annotated[int, Meta(ge=0, le=_MOST_MS)]


class TimedOptions(Options, frozen=True, kw_only=True):
    clock_seconds: Annotated[
        int,
        Meta(
            ge=0,
            le=MOST_SECONDS,
            title=_("Seconds a game"),
            description=_("Each player's time for the whole game. 0 sets no clock."),
            extra={"since": CLOCK_RULES},
        ),
    ] = 0
    increment_seconds: Annotated[
        int,
        Meta(
            ge=0,
            le=MOST_INCREMENT_SECONDS,
            title=_("Seconds added a move"),
            description=_("Counts only when there is a clock."),
            extra={"since": CLOCK_RULES},
        ),
    ] = 0


def clock_preset(total_s: int, increment_s: int = 0) -> Preset:
    minutes = total_s // 60
    if not total_s:
        title = _("No clock")
    elif increment_s:
        title = _("{count} min + {added} s a move")
    else:
        title = ngettext("{count} minute", "{count} minutes", minutes)
    count = f"{minutes}:{total_s % 60:02}" if total_s % 60 else minutes
    options = {"clock_seconds": total_s, "increment_seconds": increment_s}
    return Preset(title.format(count=count, added=increment_s), "", options)


CLOCK_PRESETS = tuple(
    clock_preset(60 * minutes, increment_s)
    for minutes, increment_s in ((0, 0), (1, 0), (3, 2), (5, 3), (10, 5), (25, 0))
)


class Clocks(Struct, frozen=True):
    """As they stood at the last change to the game. The session holds the time since then."""

    start_ms: _Time
    increment_ms: _Time
    left_ms: tuple[Annotated[int, Meta(ge=-_MOST_MS, le=_MOST_MS)], ...]
    """For each of the players. It is negative in overtime."""
    moves_ms: Annotated[tuple[_Time, ...], Meta(max_length=_MOST_MOVES)] = ()
    """How long each move took, for as many as ``Game.move_count`` gives."""
    turn_ms: _Time = 0
    """What the move in hand has been charged so far."""

    def charged(self, seat: int, spent_ms: int) -> Self:
        return replace(self._added(seat, -spent_ms), turn_ms=self.turn_ms + spent_ms)

    def after_move(self, seat: int, moves: int, *, last: bool) -> Self:
        """When the player on the clock has brought the game to this many moves."""
        unasked = (0,) * (moves - len(self.moves_ms) - 1)
        moves_ms = (*self.moves_ms, self.turn_ms, *unasked)[:_MOST_MOVES]
        earned_ms = 0 if last else self.increment_ms
        return replace(self._added(seat, earned_ms), moves_ms=moves_ms, turn_ms=0)

    def rewound(self, moves: int) -> Self:
        """After a take-back. The time that was spent stays spent."""
        return replace(self, moves_ms=self.moves_ms[:moves], turn_ms=0)

    def _added(self, seat: int, time_ms: int) -> Self:
        left_ms = (left + time_ms * (n == seat) for n, left in enumerate(self.left_ms))
        return replace(self, left_ms=tuple(left_ms))


class TimedState(State, frozen=True, kw_only=True):
    clocks: Clocks | UnsetType = UNSET
    """Those of the game on show, if it has any. The options are for the next."""


def clocks_of(state: object) -> Clocks | None:
    clocks = state.clocks if isinstance(state, TimedState) else None
    return clocks if isinstance(clocks, Clocks) else None


def check_clocks(state: TimedState) -> None:
    """For a state's ``__post_init__``."""
    if (clocks := clocks_of(state)) and len(clocks.left_ms) != len(state.players):
        raise ValueError("each player has one clock")


def new_clocks(options: Options, players: int) -> Clocks | UnsetType:
    if not (isinstance(options, TimedOptions) and options.clock_seconds):
        return UNSET
    start_ms = options.clock_seconds * 1000
    return Clocks(start_ms, options.increment_seconds * 1000, (start_ms,) * players)
