"""A server's tournament, as its lobbies see it."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from qtgames.common.names import folded
from qtgames.common.reasons import Code, coded, worded
from qtgames.games.values import Count, Name
from qtgames.session.state import Instance, SessionName
from qtgames.tournament.state import MOST_ENTRANTS, Slot, Tournament

MOST_TOURNAMENTS = 16
"""That one server lists."""


class TournamentTable(Struct, frozen=True, omit_defaults=True):
    """The session of a pairing that has no result yet."""

    slot: Slot
    first: Name
    second: Name
    session: SessionName
    instance: Instance
    rules: Count
    begun: bool
    awaited: Annotated[tuple[Name, ...], Meta(max_length=2)] = ()
    """Those of its players who have yet to come, or are away."""


class TournamentListing(Struct, frozen=True, kw_only=True):
    id: Instance
    tournament: Tournament
    turn_up_s: Count
    """How long a player may keep a table waiting."""
    automatic: bool
    """Each round follows the last by itself."""
    tables: Annotated[tuple[TournamentTable, ...], Meta(max_length=MOST_ENTRANTS)] = ()
    faults: tuple[Slot, ...] = ()
    """The games of which there is a report on a program's fault."""
    mine: Annotated[tuple[Name, ...], Meta(max_length=MOST_ENTRANTS)] = ()
    """The names under which the person who is told this has entered."""
    address: str = ""
    """Filled in by whoever receives it."""

    def table_of(self, name: str) -> TournamentTable | None:
        wanted = folded(name)
        return next((t for t in self.tables if wanted in map(folded, (t.first, t.second))), None)

    def table_at(self, slot: Slot) -> TournamentTable | None:
        return next((table for table in self.tables if table.slot == slot), None)


class FaultReport(Struct, frozen=True):
    """For the author of a program that lost a game by a fault."""

    name: Name
    author: Name
    cause: str
    transcript: str
    code: Code | UnsetType = UNSET

    @classmethod
    def of(cls, name: str, author: str, why: object, transcript: str) -> "FaultReport":
        cause, code = coded(why)
        return cls(name, author, cause, transcript, code)

    @property
    def worded_cause(self) -> str:
        return worded(self.cause, self.code)
