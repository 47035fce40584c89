"""What a game is: a few pure functions over frozen, typed values.

- Nothing here touches a socket, a clock or global random state.
- A function that takes a ``RefereeContext`` runs at the referee alone. It makes every random choice
  and writes it into its result. The others run on every replica and must agree everywhere.
- Moves and ticks are frequent, so they return small events for ``apply``. The rare changes
  (``begin``, ``stop``, ``configure``, ``reseat``, ``restore``) return a whole new state.
- States and events arrive from the network and from files. Give their fields ``Meta`` bounds,
  and raise ValueError from ``__post_init__`` where fields must agree with each other.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.limits import Rate
from qtgames.games.clocks import CLOCK_RULES, clocks_of
from qtgames.games.option_versions import version_needed
from qtgames.games.record import Record
from qtgames.games.values import (
    RESIGN,
    Deadline,
    Key,
    MoveLine,
    Options,
    Pace,
    Phase,
    Player,
    Preset,
    RefereeContext,
    Sealed,
    State,
    Summary,
)

S = TypeVar("S", bound=State)
E = TypeVar("E")


class Game(ABC, Generic[S, E]):
    id: ClassVar[str]
    pace: ClassVar[Pace]
    state_type: ClassVar[type[State]]
    """Its ``options`` field gives the game's options, and their defaults."""
    event_type: ClassVar[Any]
    """A frozen struct, or a union of them with explicit string tags."""
    rules_version: ClassVar[int] = 1
    """The newest version of its options, states and events."""
    host_moves: ClassVar[frozenset[str]] = frozenset()
    """First words of the moves that the host may make without a seat."""
    move_rate: ClassVar[Rate | None] = None
    """How fast one seat may move, where that is part of the rules."""
    keeps_tally: ClassVar[bool] = False
    """Its scores are the games won. For any other game the session counts them."""
    bot_name: ClassVar[str] = _("Computer")
    presets: ClassVar[Sequence[Preset]] = ()
    """Ways to play that a newcomer can choose between. The first is the default options."""
    long_marks: ClassVar[Mapping[str, str]] = {}
    """What a character of ``board`` stands for, where that is several letters."""
    overtime_s: ClassVar[int] = 0
    """How long a player may go on after their clock has run out."""

    # Versions

    @property
    def oldest_rules(self) -> int:
        """The oldest version that is played as it is. A subclass may simply assign it."""
        return self.rules_version

    def rules_for(self, options: Options) -> int:
        """The lowest version that can play with these options."""
        return max(self.oldest_rules, version_needed(options))

    def rules_of(self, state: S) -> int:
        """The lowest version that can read this state, whose game may be older than its options."""
        return max(self.rules_for(state.options), CLOCK_RULES if clocks_of(state) else 0)

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn a stored state of ``version``, as JSON has it, into one of the next version.

        Called for each version before ``oldest_rules``, in order.
        """
        return state

    # Attachments

    def attachments(self, options: Any) -> Mapping[str, str]:
        """The digest of each that these options name, and a title that can begin a sentence.

        Such an option must be one that no qtgames without attachments can play.
        """
        return {}

    def check_attachment(self, data: bytes) -> None:
        """Raise ``Refused`` unless bytes from anywhere are safe to use. It runs on a thread."""
        raise Refused(_("This game has no use for it."))

    # Playing

    @abstractmethod
    def setup(self, options: Any, rng: Random) -> S:
        """The state of a new session, before anyone sits down."""

    @abstractmethod
    def judge(self, state: S, table: RefereeContext, player: Player, move: str) -> Sequence[E]:
        """The events of a move, or ``IllegalMove`` with a reason that a player can act on."""

    @abstractmethod
    def apply(self, state: S, event: E) -> S: ...

    def awaited_answers(self, state: S, key: Key) -> Sequence[str]:
        """The moves that answer what others are waiting to hear from this player, if anything.

        A bot that chooses none of them is taken to give the first.
        """
        return ()

    def allows_hints(self, state: S) -> bool:
        """No, where a hint would tell what the players are meant to know for themselves."""
        return True

    def deadline(self, state: S) -> Deadline | None:
        return None

    def wake(self, state: S, table: RefereeContext) -> Sequence[E]:
        """What happens when the deadline passes. It must lead to a different deadline, or none."""
        return ()

    # The clock for the whole game. These are asked only while a game that has one is being played.

    def on_the_clock(self, state: S) -> int | None:
        """Which of ``players`` is using up their time."""
        turn = self.summary(state).turn
        return next((n for n, player in enumerate(state.players) if player.name == turn), None)

    def move_count(self, state: S) -> int:
        """Each move earns the increment, and has its time noted."""
        return len(self.moves(state))

    def overtime_penalty(self, state: S, seat: int) -> int:
        """The points that this player will lose for the overtime that their clock shows."""
        return 0

    def out_of_time(self, state: S, table: RefereeContext, seat: int) -> Sequence[E]:
        """It must take this player off the clock."""
        return self.judge(state, table, state.players[seat], RESIGN)

    # Seats

    def capacity(self, state: S) -> int | None:
        """How many seats there are; None for any number."""
        return None

    def house_bots(self, state: S) -> int:
        """How many bots the options ask for. They are seated at creation and when it changes."""
        return 0

    def playing(self, state: S) -> tuple[Player, ...]:
        """Who the unfinished game cannot go on without. Only asked of turn-based games."""
        return state.players if state.phase is Phase.PLAYING else ()

    def reseat(self, state: S, table: RefereeContext) -> S:
        """Bring the state into line with ``table``; return ``state`` itself if it already is.

        Called after every change of seats or host and after every merge: the place to begin when
        the table fills, to go on without a player who lost their seat, and to seal secrets anew.
        Change nothing merely because someone is away, or a short outage would fork the game.
        """
        return state

    # The host's commands. Each may raise ``Refused``.

    def can_begin(self, state: S, seated: int) -> bool:
        """Whether to offer ``begin``."""
        return state.phase is not Phase.PLAYING and seated > 0

    def begin(self, state: S, table: RefereeContext) -> S:
        """Start a game, or the next one of a match."""
        raise Refused(_("This game is always running."))

    def swap_sides(self, state: S) -> S:
        """Let the other player open a game that has only just begun."""
        raise Refused(_("This game has no sides to choose."))

    def stop(self, state: S, table: RefereeContext) -> S:
        raise Refused(_("This game is always running."))

    def ends_only_when_stopped(self, state: S) -> bool:
        """Whether ``stop`` is this game's usual end, and so to be offered prominently."""
        return False

    def can_configure(self, state: S) -> bool:
        """Whether to offer ``configure``."""
        return self.pace is not Pace.TURNS or state.phase is not Phase.PLAYING

    def fixed_options(self, state: S) -> tuple[str, ...]:
        """The options that ``configure`` will not change for now, though it takes the others."""
        return ()

    def configure(self, state: S, options: Any, table: RefereeContext) -> S:
        if not self.can_configure(state):
            raise Refused(_("Options can be changed between games, not during one."))
        return replace(state, options=options)

    def export(self, state: S, table: RefereeContext) -> S:
        """The state to write to the host's saved game, with its secrets in clear."""
        return state

    def restore(self, state: S, saved: S, table: RefereeContext) -> S:
        """Continue from an export whose ``players`` are already those seated; seal its secrets."""
        return replace(saved, number=state.number + 1)

    # Showing

    @abstractmethod
    def board(self, state: S) -> tuple[str, ...]:
        """The board as text, top row first."""

    @abstractmethod
    def summary(self, state: S) -> Summary: ...

    def moves(self, state: S) -> Sequence[MoveLine]:
        return ()

    def notices(self, before: S, after: S) -> Sequence[str]:
        """The game's own lines for the chat pane. The states may be many events apart."""
        return ()

    def rack(self, state: S, key: Key) -> Sealed | None:
        """This member's secret, if they have one."""
        return None

    def replay(self, state: S) -> Sequence[S]:
        """The positions that led here, ``state`` last, for the viewer to step through."""
        return (state,)

    def playable_from(self, state: S, position: int, rng: Random) -> S:
        """That position of ``replay``, with every secret that play needs filled in, in clear."""
        return self.replay(state)[position]

    def record(self, state: S) -> Record:
        """The result of a saved game, as ``qtgames check`` reports it."""
        names, winners = [player.name for player in state.players], self.summary(state).winners
        moves = self.moves(state)
        count = moves[-1].number if moves else 0
        if len(winners) == 1 and winners[0] in names:
            return Record(state, count, names.index(winners[0]))
        return Record(state, count, "draw" if len(winners) > 1 else None)

    # Merging

    def seniority(self, state: S, started_ms: int, progress: int) -> tuple[int, int]:
        """When two copies of a session meet, the greater of these wins."""
        return progress, -started_ms

    def blend(self, one: S, other: S) -> S | None:
        """Combine states of equal seniority, commutatively, associatively and idempotently.

        A game that always returns None has one of the two chosen by digest.
        """
        return None


AnyGame = Game[Any, Any]
