"""Who is calling the classic servers and how their games stand, for whoever runs the server."""

import time
from collections.abc import Callable
from itertools import count
from random import SystemRandom
from typing import Any, Literal

from msgspec.structs import replace

from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.duel.state import DuelState
from qtgames.games.values import Phase, Player
from qtgames.session.state import Member, SessionState, new_session_state
from qtgames.transports.classic.connection import ClassicConnection
from qtgames.transports.classic.endpoint import Effect
from qtgames.transports.classic.match import THEM, US, MatchEndpoint
from qtgames.transports.classic.matchmaking import MatchmakerServer

Scheme = Literal["ttt", "gomoku"]

_numbers = count(1)


class ClassicCaller:
    """The protocols carry no names, so a caller is known by its address and a number."""

    def __init__(self, scheme: Scheme, source: str, on_change: Callable[[], None]) -> None:
        self.number = next(_numbers)
        self.scheme, self.source = scheme, source
        self.since_s = time.time()
        self.game: AnyGame | None = None
        """Set while it plays the server's bot. Paired callers play out of the server's sight."""
        self._on_change = on_change
        self._end: MatchEndpoint[Any] | MatchmakerServer | None = None
        self._copy: tuple[DuelState, SessionState] | None = None

    def follow(
        self, connection: ClassicConnection[Any], on_change: Callable[[], None] = lambda: None
    ) -> None:
        """Take the place of ``connection.follow``, for this caller's latest connection."""
        self._end = end = connection.end
        self.game = end.game if isinstance(end, MatchEndpoint) else None
        connection.follow(self._note, on_change)

    @property
    def title(self) -> str:
        return _("Classic tic-tac-toe") if self.scheme == "ttt" else _("Classic Gomoku")

    @property
    def status(self) -> str:
        if self.game is not None and (copy := self.copy) is not None:
            return self.game.summary(copy.state).status
        if not isinstance(end := self._end, MatchmakerServer):
            return _("No game has begun")
        if end.outcome is not None and end.offer is None:
            return end.outcome.reason
        if end.role == "client":
            return _("Player 2, waiting for Player 1")
        if end.offer is None:
            return _("Player 1, yet to send its port and game id")
        return _("Player 1, waiting for Player 2")

    @property
    def copy(self) -> SessionState | None:
        """Its game as a session would hold it, to be watched; None until one has begun."""
        end = self._end
        if not isinstance(end, MatchEndpoint) or end.state.phase is Phase.WAITING:
            return None
        if self._copy is None or self._copy[0] is not end.state:
            self._copy = end.state, self._as_session(end.game, end.state)
        return self._copy[1]

    def _as_session(self, game: AnyGame, state: DuelState) -> SessionState:
        members = {
            US.key: Member(US.key, _("Bot"), seated=True),
            THEM.key: Member(THEM.key, self.source, seated=True),
        }
        players: tuple[Player, ...] = tuple(members[one.key].player for one in state.players)
        if self._copy is None:
            copy = new_session_state(game, self.title, state.options, 0, SystemRandom())
        else:
            copy = self._copy[1]
        named = replace(state, players=players)
        return replace(copy, state=named, members=tuple(members.values()), seq=copy.seq + 1)

    def _note(self, _effect: Effect) -> None:
        self._on_change()
