"""Who is in a session, in the order in which a list of players shows them."""

from collections.abc import Collection
from typing import NamedTuple

from qtgames.client.colours import colours_of
from qtgames.client.view import View
from qtgames.games.catalogue import load_game
from qtgames.games.values import Level, Pace
from qtgames.session.state import Member, SessionState, needed, wins


class RosterEntry(NamedTuple):
    name: str
    score: int | None
    level: Level | None
    """Set for a bot."""
    seated: bool
    present: bool
    out: bool
    """Has resigned from a game that the others are still playing."""
    host: bool
    at_this_screen: bool
    to_move: bool
    winner: bool
    wins: int
    """In this session's tally."""
    wants_rematch: bool
    colour: str


def roster_of(view: View, copy: SessionState, here: Collection[str] = ()) -> list[RosterEntry]:
    """The players, and then the watchers. ``here`` names those at this screen."""
    members = {member.name: member for member in copy.listed}
    seats = list(view.seats)
    if copy.fixture and view.over:  # A program leaves at once, and may be the winner.
        seats = [player.name for player in copy.state.players]
        members |= {one.name: Member(one.key, one.name, seated=True) for one in copy.state.players}
    colours = colours_of((*view.members, *seats))
    tally = wins(game := load_game(view.game), copy)
    playing = needed(game, copy)
    out = {player.key for player in copy.state.players} - playing if playing else set()
    if game.pace is Pace.REALTIME:  # With no turns, the order says who leads.
        seats.sort(key=lambda name: -view.scores.get(name, 0))
    return [
        RosterEntry(
            name,
            score=view.scores.get(name),
            level=members[name].level,
            seated=members[name].seated,
            present=members[name].present,
            out=members[name].key in out,
            host=name == view.host,
            at_this_screen=name in here,
            to_move=name == view.turn,
            winner=name in view.winners,
            wins=tally.get(name, 0),
            wants_rematch=members[name].wants_rematch,
            colour=colours[name],
        )
        for name in (*seats, *(name for name in view.members if name not in seats))
    ]
