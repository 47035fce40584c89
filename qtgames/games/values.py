"""The values that pass between a game and the session around it."""

import enum
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Literal, NamedTuple, Protocol

from msgspec import Meta, Struct

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.common.names import HIDDEN_CHARACTERS
from qtgames.games.attachments import Attachments, no_attachments
from qtgames.games.option_versions import OptionsMeta

Key = Annotated[str, Meta(max_length=64)]
"""Identifies a member, person or bot, for as long as the session has its name."""

PLAIN = rf"\A[^{HIDDEN_CHARACTERS}]*\Z"
Name = Annotated[str, Meta(max_length=limits.PLAYER_NAME_CHARS, pattern=PLAIN)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")

RESIGN = "resign"
"""The one move that is allowed while a game is paused."""


def level_named(text: str) -> Level:
    for level in LEVELS:
        if level == str(text).lower():
            return level
    raise Refused(_("A bot's level is easy, medium or hard, not “{level}”.").format(level=text))


class Pace(enum.Enum):
    FREE = "free"
    """No turns. Anyone may move at any time, and a watcher who moves takes a seat."""
    TURNS = "turns"
    """Stale moves are refused, seats are kept, and play pauses while a player is away."""
    REALTIME = "realtime"
    """Players come and go, and a move older than half a second is dropped."""


class Phase(enum.Enum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Player(Struct, frozen=True):
    key: Key
    name: Name
    bot: bool = False


class Options(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, metaclass=OptionsMeta):
    """A game's options. Each field has a default, and a ``Meta`` with its title and range.

    One that a later ``rules_version`` added also has ``extra={"since": VERSION}`` there.
    """


class Preset(NamedTuple):
    """Options that go together, offered under one name. It leaves the others as they are."""

    title: str
    description: str
    options: Mapping[str, object]


class State(Struct, frozen=True, kw_only=True):
    """What every game's state starts from. All of it is safe to show to anyone.

    Refer to a player by their index in ``players``: the session hands a seat to someone else
    by replacing that entry, and then calls ``Game.reseat``.
    """

    options: Options = Options()
    phase: Phase = Phase.WAITING
    players: tuple[Player, ...] = ()
    number: Count = 0
    """Counts the games begun in this session, so that history can tell them apart."""


PADDING = "\0"
"""Put after a secret so that its length gives nothing away. Opening the secret removes it."""


class Sealed(Struct, frozen=True):
    """A secret that only ``reader`` and the referee can open. With no reader it is in clear."""

    reader: Key
    box: Annotated[bytes, Meta(max_length=limits.KIB)]

    @classmethod
    def in_clear(cls, text: str) -> "Sealed":
        return cls("", text.encode())


class Vault(Protocol):
    """The referee's hold on the secrets."""

    def reader(self, player: Player) -> Key:
        """Who should be able to read this player's secrets: they, or for a bot the host."""

    def seal(self, player: Player, text: str) -> Sealed | None:
        """Seal for ``reader(player)``; None if that member has not handed over a seat key."""

    def open(self, sealed: Sealed) -> str | None:
        """None if this referee was never given the key."""


class RefereeContext(NamedTuple):
    """What only the referee knows, lent to the functions that run there."""

    seated: tuple[Player, ...]
    """In order of joining. Includes players who are away from an unfinished turn-based game."""
    host: Key
    paused: bool
    vault: Vault
    rng: Random
    attachments: Attachments = no_attachments


# Plug-ins know it as ``qtgames.plugin.Table``, so that is the name that it shows them.
RefereeContext.__name__ = "Table"


class Deadline(NamedTuple):
    """Wake the game ``after_s`` from when ``token`` first appeared, not counting pauses."""

    token: Hashable
    after_s: float


class Place(NamedTuple):
    column: int
    row: int
    heading: str


@dataclass(frozen=True, slots=True)
class Summary:
    """A state in words and names. Each field becomes the ``View`` field of the same name."""

    status: str
    last_move: str | None = None
    turn: str | None = None
    winners: tuple[str, ...] = ()
    scores: dict[str, int] = field(default_factory=dict)
    positions: dict[str, Place] = field(default_factory=dict)


class MoveLine(NamedTuple):
    """One row of the move list."""

    number: int
    player: str
    text: str
    points: int | None = None
