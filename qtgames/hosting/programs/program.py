"""A program that enters a tournament, and what its author is told when it fails."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from qtgames.games.values import Level

Kind = Literal["bot", "engine", "caller", "server"]
"""A built-in bot; a Gomocup engine; a classic Gomoku program or tic-tac-toe client, which calls
us; and a classic tic-tac-toe server, which we call."""


class Program(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    level: Level = "medium"
    command: str = ""
    """Started for each game. A classic program that has none is run by its author."""
    port: Annotated[int, Meta(ge=0, le=65_535)] = 0
    """Then a caller calls this port of ours, and a server listens at this port of ``host``."""
    host: str = ""
    base: Literal[0, 1] = 0
    """What a classic Gomoku program counts rows and columns from."""
    opens: bool | None = None
    """Set if it was found always, or never, to open. Classic tic-tac-toe leaves that to it."""

    @property
    def is_classic(self) -> bool:
        return self.kind in ("caller", "server")

    @property
    def resumes(self) -> bool:
        """It can take up a game that is under way. The classic protocols cannot show one."""
        return not self.is_classic

    @property
    def is_remote(self) -> bool:
        """It plays one game at a time, and not on our cores."""
        return self.is_classic and not self.command


class Fault(Struct, frozen=True):
    """Why a program lost a game that it did not play to its end."""

    cause: str
    transcript: str
