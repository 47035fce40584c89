"""What a referee may do when members are out of reach, and may have a referee of their own.

That is so only among peers, and matters only to a turn-based game. There, a side without the table
never changes the game under its own instance, except by a resignation. So a meeting can take
nothing from the side that has it.
"""

from msgspec.structs import replace

from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.session import actions, majority
from qtgames.session.branches import branch
from qtgames.session.event_draft import EventDraft
from qtgames.session.messages import Dismissal
from qtgames.session.state import Member, SessionState, away, unfinished

_ARRIVAL_S = 5.0


class PartitionPolicy:
    """Where nothing need be done: on a server, in one process, and in games without turns."""

    def note(self, copy: SessionState) -> None:
        """Call with each copy that is announced or merged."""

    def expect(self, merged: SessionState, now_s: float) -> None:
        """Call on a meeting. Those who came with the other copy arrive one by one."""

    def keeps_apart(self, mine: SessionState, theirs: SessionState) -> bool:
        return False

    def facing(
        self, mine: SessionState, theirs: SessionState, sender: Key, *, older: bool
    ) -> SessionState:
        """What to merge with an arriving copy. An ``older`` sender speaks only version 1."""
        return mine

    def is_decision(self, copy: SessionState, action: actions.Action) -> bool:
        return False

    def check(self, draft: EventDraft, sender: Member, action: actions.Action) -> None:
        """Before a request is performed: refuse it, or turn the draft into a new instance."""

    def may_sit(self, draft: EventDraft, key: Key, now_s: float) -> bool:
        return True

    def may_reseat(self, copy: SessionState) -> bool:
        return True

    def concluded(
        self, before: SessionState, draft: EventDraft, action: actions.Action | None = None
    ) -> SessionState:
        """The draft's copy, with what no event can say: a new instance, or its weight."""
        return draft.copy

    def dismissal(self, copy: SessionState, plain: Dismissal) -> Dismissal:
        return plain


class MajorityPolicy(PartitionPolicy):
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._players: tuple[Key, ...] = ()
        """Between games a player who drops out loses their seat, but is still counted here."""
        self._expected: set[Key] = set()
        self._expected_until_s = 0.0

    def note(self, copy: SessionState) -> None:
        seated = majority.players(self._game, copy)
        if unfinished(self._game, copy):
            self._players = seated
        else:
            counted = {*seated, *(set(self._players) - majority.present(copy))}
            self._players = tuple(
                m.key for m in copy.members if m.key in counted and not m.elsewhere
            )

    def expect(self, merged: SessionState, now_s: float) -> None:
        self._expected = {m.key for m in merged.seated if m.present and m.level is None}
        self._expected_until_s = now_s + _ARRIVAL_S

    def keeps_apart(self, mine: SessionState, theirs: SessionState) -> bool:
        return theirs.instance != mine.instance

    def facing(
        self, mine: SessionState, theirs: SessionState, sender: Key, *, older: bool
    ) -> SessionState:
        if older and (overruling := majority.overruling(self._game, mine, theirs)) is not mine:
            return overruling
        return majority.outweighing_a_watcher(self._game, mine, theirs, sender)

    def is_decision(self, copy: SessionState, action: actions.Action) -> bool:
        return majority.is_decision(self._game, copy, action)

    def check(self, draft: EventDraft, sender: Member, action: actions.Action) -> None:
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

    def may_sit(self, draft: EventDraft, key: Key, now_s: float) -> bool:
        if key in self._expected or now_s >= self._expected_until_s:
            return True
        return draft.free_seats > len(self._expected - {m.key for m in draft.copy.seated})

    def may_reseat(self, copy: SessionState) -> bool:
        return not majority.cut_off(self._game, copy)

    def dismissal(self, copy: SessionState, plain: Dismissal) -> Dismissal:
        return replace(plain, lineage=copy.lineage, instance=copy.instance)

    def concluded(
        self, before: SessionState, draft: EventDraft, action: actions.Action | None = None
    ) -> SessionState:
        after = draft.copy
        if after.instance != before.instance:
            return after
        if not unfinished(self._game, before):
            return self._between_games(before, draft)
        decided = action is not None and self.is_decision(before, action)
        if decided and away(self._game, before) and not majority.cut_off(self._game, before):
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
