"""The games on a server that a room may be shown, read in its process without joining any."""

from collections.abc import Hashable
from typing import NamedTuple

from qtgames.games.base import AnyGame
from qtgames.games.values import Pace, Phase
from qtgames.hosting.server.server import Server
from qtgames.session.state import SessionState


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
