"""What a computer player is. It sees what a person in its seat would, and answers with a move."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from qtgames.games.appraisal import Appraisal
from qtgames.games.attachments import Attachments, no_attachments
from qtgames.games.base import S
from qtgames.games.values import RESIGN, Key, Level


class Hint(NamedTuple):
    move: str
    text: str
    """The move as the Hint action shows it."""


class Bot(ABC, Generic[S]):
    """One instance serves one seat. It may cache, but any state must get a sound answer."""

    slow: ClassVar[bool] = False
    """Thinking can take longer than a few milliseconds, so it runs in a worker process."""
    forfeit: ClassVar[str] = RESIGN
    """The move that is made for it if thinking fails."""
    attachments: Attachments = staticmethod(no_attachments)
    """The session's, set before it is asked to think."""
    move_s: float = math.inf
    """The most that a tournament allows for one move."""

    def __init__(self, level: Level, rng: Random) -> None:
        self.level = level
        self.rng = rng

    @abstractmethod
    def due(self, state: S, me: Key) -> bool:
        """Whether to move now. Runs in the host's own process on every event: keep it cheap."""

    @abstractmethod
    def choose(self, state: S, me: Key, rack: str) -> str | None:
        """The move, as text; None to do nothing until the state changes."""

    def pause_s(self, state: S) -> float:
        """The least time between becoming due and moving, so that people can follow the play."""
        return 0.35

    def pause_in_seat_s(self, state: S, me: Key) -> float:
        """In place of ``pause_s``, where the pause depends on the seat."""
        return self.pause_s(state)

    def hints(self, state: S, me: Key, rack: str) -> Sequence[Hint]:
        """Good moves for the person in this seat, best first."""
        move = self.choose(state, me, rack)
        return () if move is None else (Hint(move, move),)

    def appraise(self, before: S, after: S) -> Appraisal | None:
        """Judge the move between two neighbouring positions of ``Game.replay``; None if none.

        A game can be reviewed if its bot has this. It is asked of the last move first.
        """
        return None

    def close(self) -> None:
        """Let go of anything that would outlive this process."""


AnyBot = Bot[Any]
