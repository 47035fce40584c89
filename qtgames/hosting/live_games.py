"""The games on a server that a room may be shown, read in its process without joining any."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from qtgames.games.base import AnyGame
from qtgames.games.values import Pace, Phase
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.server import Server
from qtgames.session.state import SessionState

FINISHED_S = 10.0


class LiveGame(NamedTuple):
    source: Hashable
    """The session or the classic caller, which stays the same from move to move."""
    game: AnyGame
    copy: SessionState
    as_of_s: float = 0.0
    """When the times in ``copy`` were true, on the monotonic clock."""


def live_games(server: Server) -> list[LiveGame]:
    """Oldest first. A session with a password is left out, since the room has not been given it."""
    games = [
        LiveGame(one, one.game, one.copy, one.announced_s)
        for one in server.hosted()
        if one.links and one.password is None
        if one.copy.state.phase is not Phase.WAITING or one.game.pace is Pace.FREE
    ]
    for caller in server.classic_callers():
        if caller.game is not None and (copy := caller.copy) is not None:
            games.append(LiveGame(caller, caller.game, copy))
    return games


class GamesOnShow:
    """The live games, with each of a tournament's for ``FINISHED_S`` after its end.

    Its players are no guide: programs leave before the room has seen the last move, and people
    stay until the next round. That round's games take its place at once.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        tables = (one for one in server.hosted() if one.copy.fixture)
        self._ends_s = {one: -math.inf for one in tables if one.copy.state.phase is Phase.OVER}
        """When each tournament table that is known was first seen to be over, or infinity."""

    def at(self, now_s: float, *, held: Hashable = None) -> list[LiveGame]:
        """``held`` stays, however long ago it ended."""
        live = {one.source: one for one in live_games(self._server)}
        for source, one in live.items():
            if isinstance(source, HostedSession) and one.copy.fixture:
                self._ends_s.setdefault(source, math.inf)
        fixtures = (table.copy.fixture for table in self._ends_s)
        latest_rounds = dict(sorted((one.tournament, one.round) for one in fixtures if one))
        for table, end_s in list(self._ends_s.items()):
            if table.copy.state.phase is Phase.OVER and (fixture := table.copy.fixture):
                overtaken = fixture.round < latest_rounds[fixture.tournament]
                end_s = self._ends_s[table] = -math.inf if overtaken else min(end_s, now_s)
            if end_s <= now_s < end_s + FINISHED_S or (table is held and end_s <= now_s):
                live[table] = LiveGame(table, table.game, table.copy, table.announced_s)
            elif table not in live:
                del self._ends_s[table]
            elif end_s <= now_s:
                del live[table]
        return sorted(live.values(), key=_age)


def _age(one: LiveGame) -> float:
    return one.source.id if isinstance(one.source, HostedSession) else math.inf
