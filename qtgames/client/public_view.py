"""A session as a whole room may see it: no rack, no chat, and nobody's own point of view."""

from typing import NamedTuple

from qtgames.client.clock_faces import ClockFaces, faces_of
from qtgames.client.ending import ending_of
from qtgames.client.roster import RosterEntry, roster_of
from qtgames.client.status import status_text
from qtgames.client.view import View, view_of
from qtgames.games.base import AnyGame
from qtgames.session.state import SessionState, later

_NOBODY = "onlooker"
"""No member's key. An empty one would stand for the reader of a record, who sees the racks."""


class PublicView(NamedTuple):
    game: AnyGame
    copy: SessionState
    view: View
    players: tuple[RosterEntry, ...]
    status: str
    """Whose turn it is, what play is waiting for, or who has won."""
    tally: str
    """Of the games won, once one is over."""

    def clocks(self, age_s: float = 0, *, ticking: bool = True) -> ClockFaces:
        """``age_s`` is how long ago the times in ``copy`` were true."""
        ticking = ticking and not self.view.paused
        return faces_of(self.game, later(self.copy, age_s * ticking), ticking=ticking)


def public_view(game: AnyGame, copy: SessionState) -> PublicView:
    view = view_of(game, copy, _NOBODY, None)
    roster = roster_of(view, copy)
    ending = ending_of(view, roster)
    players = tuple(one for one in roster if one.seated)
    return PublicView(game, copy, view, players, status_text(view), ending.tally if ending else "")
