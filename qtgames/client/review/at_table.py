"""The game that has just ended at a table, as a record to review."""

from random import Random

from qtgames.client.membership import Membership
from qtgames.games.record import Record
from qtgames.games.values import RefereeContext
from qtgames.session.vault import SeatVault


def finished_record(member: Membership) -> Record:
    """A game that was stopped keeps its secrets, but for this member's own."""
    game, state, key = member.game, member.copy.state, member.me.key
    vault = SeatVault({key: member.replica.seat_key}, key, Random())
    return game.record(game.export(state, RefereeContext((), key, False, vault, Random())))
