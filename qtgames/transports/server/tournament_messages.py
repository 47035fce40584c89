"""What a lobby's link carries about tournaments, once the caller has been introduced."""

from typing import Annotated

from msgspec import Meta, Struct

from qtgames.games.values import Name
from qtgames.session.state import Instance
from qtgames.tournament.state import Slot
from qtgames.transports.tournaments import FaultReport, TournamentListing


class TournamentNews(Struct, frozen=True, tag="tournament"):
    """Sent for each before the first ``Synced``, and on each change."""

    id: Instance
    listing: TournamentListing | None
    """None once it is no longer listed."""


class Enter(Struct, frozen=True, tag="enter"):
    id: Instance
    name: Name
    script: bool = False
    """A program plays the seat, and so has a limit on the time for a move."""


class Withdraw(Struct, frozen=True, tag="withdraw"):
    id: Instance
    name: Name


class Done(Struct, frozen=True, tag="done"):
    pass


class AskForGame(Struct, frozen=True, tag="ask-for-game"):
    id: Instance
    slot: Slot


class FinishedGame(Struct, frozen=True, tag="finished-game"):
    copy: bytes | None
    """None if it never began."""
    faults: Annotated[tuple[FaultReport, ...], Meta(max_length=2)]


TournamentRequest = Enter | Withdraw | AskForGame
TournamentAnswer = Done | FinishedGame
