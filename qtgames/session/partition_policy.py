"""What a referee among peers may do to a turn-based game, given who has the table.

A side without the table never changes the game under its own instance, except by a resignation.
So a meeting can take nothing from the side that has it.
"""

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.session import actions, majority
from qtgames.session.branches import branch
from qtgames.session.event_draft import EventDraft
from qtgames.session.state import Member, SessionState, away, unfinished


class PartitionPolicy:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._players: tuple[Key, ...] = ()
        """Between games a player who drops out loses their seat, but is still counted here."""

    def note(self, copy: SessionState) -> None:
        """Call with each copy that is announced or merged."""
        seated = majority.players(self._game, copy)
        if unfinished(self._game, copy):
            self._players = seated
        else:
            counted = {*self._players, *seated}
            self._players = tuple(
                m.key for m in copy.members if m.key in counted and not m.elsewhere
            )

    def check(self, draft: EventDraft, sender: Member, action: actions.Action) -> None:
        """Before a request is performed: refuse it, or turn the draft into a new instance."""
        if not majority.cut_off(self._game, draft.copy):
            return
        if isinstance(action, actions.Move | actions.Say | actions.Sit | actions.Save):
            return
        if sender.key not in self._players:
            raise Refused(_("You are cut off from the players, so you can only wait or leave."))
        if not majority.goes_on_without(action):
            raise Refused(_("That cannot be done while you are cut off from the other players."))
        # A watcher who joined earlier would be the host, and leave the players no way on.
        members = sorted(draft.copy.members, key=lambda member: member.key not in self._players)
        draft.copy = branch(replace(draft.copy, members=tuple(members)), draft.rng.getrandbits(64))

    def may_reseat(self, copy: SessionState) -> bool:
        return not majority.cut_off(self._game, copy)

    def concluded(self, before: SessionState, draft: EventDraft, *, decision: bool) -> SessionState:
        """The draft's copy, with what no event can say: a new instance, or its weight."""
        after = draft.copy
        if after.instance != before.instance:
            return after
        if not unfinished(self._game, before):
            return self._between_games(before, draft)
        if decision and away(self._game, before) and not majority.cut_off(self._game, before):
            return replace(after, progress=after.progress + majority.DECISION_PROGRESS)
        return after

    def _between_games(self, before: SessionState, draft: EventDraft) -> SessionState:
        """Coming and going counts for nothing without the table, and anything else branches."""
        after = draft.copy
        if _arrangement(before) != _arrangement(after):
            side = majority.present(after).union(set(after.kicked) & majority.present(before))
            if not majority.has_table(self._players, side):
                return branch(after, draft.rng.getrandbits(64))
        elif after.edits != before.edits:
            staying = [key for key in self._players if after.member(key)]
            if not majority.has_table(staying, majority.present(after)):
                return replace(after, edits=0)
        return after


def _arrangement(copy: SessionState) -> tuple[object, ...]:
    bots = [member.key for member in copy.members if member.level is not None]
    return copy.stamp, copy.kicked, copy.chat, copy.held, bots
