"""What a member can ask of the referee."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from qtgames.common import limits
from qtgames.common.reasons import Code
from qtgames.games.values import Count, Key, Level, Name
from qtgames.session.state import NextSession, SessionState, Stamp


class Action:
    """The base of every action. A bare one stands for an action that this version does not know."""

    __slots__ = ()


class _TaggedAction(Struct, Action, frozen=True, tag_field="do"):
    pass


class Move(_TaggedAction, frozen=True, tag="move"):
    text: Annotated[str, Meta(max_length=limits.MOVE_CHARS)]
    stamp: Stamp
    """The position that the move was made against."""
    seen: Count
    """The last event that the mover had seen."""
    bot: Key = ""
    """The bot for which the host makes this move."""
    running_ms: Count | UnsetType = UNSET
    """In a game with a clock, the running time as the mover saw it."""


class Say(_TaggedAction, frozen=True, tag="say"):
    text: str
    to: Name | None = None
    code: Code | UnsetType = UNSET
    """Only where the words are qtgames' own, and not a person's."""


class Sit(_TaggedAction, frozen=True, tag="sit"):
    pass


class Stand(_TaggedAction, frozen=True, tag="stand"):
    pass


class Rematch(_TaggedAction, frozen=True, tag="rematch"):
    """Ask for the next game. It begins when the host has asked, or every seated person."""


class SwapSides(_TaggedAction, frozen=True, tag="swap-sides"):
    pass


class MoveOn(_TaggedAction, frozen=True, tag="move-on"):
    """Take everyone to another session, at the same address and with the same password."""

    to: NextSession


class Start(_TaggedAction, frozen=True, tag="start"):
    pass


class Stop(_TaggedAction, frozen=True, tag="stop"):
    pass


class Configure(_TaggedAction, frozen=True, tag="configure"):
    options: dict[str, Any]


class AddBot(_TaggedAction, frozen=True, tag="add-bot"):
    level: Level
    name: Name = ""
    instead_of: Name | None = None


class GiveSeat(_TaggedAction, frozen=True, tag="give-seat"):
    """Take the seat of someone who is away, and give it to a watcher or to nobody."""

    name: Name
    to: Name | None = None


class Kick(_TaggedAction, frozen=True, tag="kick"):
    name: Name


class AllowChat(_TaggedAction, frozen=True, tag="allow-chat"):
    on: bool


class Hold(_TaggedAction, frozen=True, tag="hold"):
    on: bool


class Save(_TaggedAction, frozen=True, tag="save"):
    pass


class Load(_TaggedAction, frozen=True, tag="load"):
    saved: SessionState
    renamed: dict[Name, Name] = {}
    """From a name in the saved game to the name of the person who takes that seat."""


ACTIONS = (
    Move
    | Say
    | Sit
    | Stand
    | Rematch
    | SwapSides
    | MoveOn
    | Start
    | Stop
    | Configure
    | AddBot
    | GiveSeat
    | Kick
    | AllowChat
    | Hold
    | Save
    | Load
)
