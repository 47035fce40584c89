"""What every kind of program is to the seat that it plays: something to ask for moves."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from qtgames.common.errors import Error
from qtgames.common.programs.transcript import ProgramTranscript
from qtgames.games.base import AnyGame
from qtgames.games.values import Key, Options

GRACE_S = 1.0
"""Beyond the time for a move, since a program's own reading of its time leaves out the pipes."""


class Terms(NamedTuple):
    """What holds for every game of a tournament."""

    game: AnyGame
    options: Options
    move_s: float
    start_s: float

    @property
    def on_a_clock(self) -> bool:
        """The referee also times the moves, and cannot tell thinking from waiting."""
        return any(getattr(self.options, name, 0) for name in ("clock_seconds", "turn_seconds"))


class Unfit(Error):
    """The program cannot play any game on these terms, so its entry is refused."""


class WrongSide(Error):
    """The program will play only the other side."""


class ProgramPlayer(ABC):
    """One run of a program, for one game. Any ``Error`` that it raises loses that game."""

    def __init__(self, terms: Terms) -> None:
        self.transcript = ProgramTranscript()
        self._terms = terms

    @abstractmethod
    async def start(self, *, first: bool) -> None:
        """Everything that is not to count against its time."""

    async def try_out(self, *, first: bool) -> None:
        """In place of ``start`` and a game: raise ``Unfit`` if that can be found out ahead."""
        await self.start(first=first)

    @abstractmethod
    async def choose(self, state: Any, me: Key, rack: str) -> str | None:
        """Asked only in its turn. None lets the time for that run out."""

    async def finish(self, state: Any) -> None:  # noqa: B027
        """The game is over, with no fault of this program's."""

    @abstractmethod
    async def aclose(self) -> None:
        """End whatever ``start`` began, even if that failed or was cancelled."""
