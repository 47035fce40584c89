"""A member's side of the conversation: its copy, and the requests that await an answer.

- Events are applied strictly in order. One that arrives early is held back, and if the gap does
  not fill the replica says hello again to get a snapshot.
- After a hello nothing is applied until the snapshot that answers it.
- Requests are sent only while in step.
"""

import logging
import math
from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.common.errors import Dismissed, Error, IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.common.reasons import worded
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.session import majority
from qtgames.session.actions import Action
from qtgames.session.branches import branch, losing_branch
from qtgames.session.changes import Change, apply_change
from qtgames.session.download import NotYet
from qtgames.session.merge import leads_to, replaced
from qtgames.session.messages import (
    Dismissal,
    Downward,
    Event,
    Export,
    Hello,
    Refusal,
    Snapshot,
    Status,
    Upward,
    conclude,
)
from qtgames.session.pending_requests import Answered as Answered
from qtgames.session.pending_requests import PendingRequests
from qtgames.session.state import SessionState, away, later, paused, unfinished
from qtgames.session.vault import unseal

log = logging.getLogger(__name__)

GAP_S = 0.5
SNAPSHOT_S = 5.0
_HELD_EVENTS = 1_000
_UNNOTICED_MS = 3_500
"""How long a referee can be gone before that shows. It is charged to nobody's clock."""


class Advanced(NamedTuple):
    before: SessionState | None
    after: SessionState
    changes: tuple[Change, ...] = ()
    replaced: bool = False
    """Another copy won a merge, and moves that ``before`` showed are gone."""
    branch: SessionState | None = None
    """If so, and ``before`` was unfinished: that game as an instance of its own, to continue.

    It is ``after`` itself if the game has only changed its instance."""


class Ended(NamedTuple):
    error: Error
    branch: SessionState | None = None
    """This member's unfinished game, if the one that they were sent away from is another."""


Outcome = Advanced | Answered | Ended


class Replica:
    def __init__(
        self,
        game: AnyGame,
        key: Key,
        hello: Hello,
        *,
        seat_key_for: Callable[[str], bytes] | None = None,
    ) -> None:
        """``hello`` introduces this member, with the copy to start from if there is one.

        ``seat_key_for`` gives the seat key for an instance. The one in ``hello`` is then used
        only for racks that were sealed under it.
        """
        self.game = game
        self.key = key
        self.copy = hello.copy
        self.in_step = False
        self.next_poll_s: float | None = None
        self._hello = replace(hello, copy=None, rules=game.rules_version)
        self._released_seat_key = hello.seat_key
        self._seat_key_for = seat_key_for or (lambda instance: hello.seat_key)
        self._instance = hello.copy.instance if hello.copy else ""
        self._link = Status(linked=False)
        self._among_peers = False
        self._has_role = hello.copy is not None and unfinished(game, hello.copy)
        """Whether the copy says if this member plays or watches. A finished game's does not."""
        self._in_step_at_s = -math.inf
        self._with_table: SessionState | None = None
        """The latest copy in which this member's side had the table."""
        self._clock_from_s: float | None = None
        self._held: dict[int, Event] = {}
        self._requests = PendingRequests(game, hello.run)
        self._mail: list[Upward] = []

    @property
    def seat_key(self) -> bytes:
        return self._hello.seat_key

    @property
    def cut_off(self) -> bool:
        """This member's side of a session among peers does not have the table."""
        return (
            self._among_peers and self.copy is not None and majority.cut_off(self.game, self.copy)
        )

    @property
    def referee_is_older(self) -> bool:
        """It speaks only version 1, and would not know a later request."""
        return self._link.older

    def outdated_referee(self) -> Refused:
        """The refusal for options that the referee is too old to know."""
        referee = self.copy.member(self._link.referee) if self.copy else None
        if referee is None:
            return Refused(_("That game needs a newer qtgames on the server."))
        sentence = _("Those options need a newer qtgames. {names} must update it first.")
        return Refused(sentence.format(names=referee.name))

    def take_mail(self) -> list[Upward]:
        mail, self._mail = self._mail, []
        return mail

    def copy_at(self, now_s: float) -> SessionState | None:
        """The copy, with its times brought up to now."""
        copy = self.copy
        if copy is None or self._clock_from_s is None:
            return copy
        return later(copy, now_s - self._clock_from_s)

    def request(self, action: Action, now_s: float) -> int:
        bound_to_fail = False
        if self.copy is not None and away(self.game, self.copy):
            self._check_separable(self.copy, action)
            referee_left = self._link.referee not in ("", *majority.present(self.copy))
            bound_to_fail = referee_left or not self.in_step
        request = self._requests.add(action, now_s, bound_to_fail=bound_to_fail)
        if self.in_step:
            self._mail.append(request)
        return request.number

    def poll(self, now_s: float) -> None:
        if self.next_poll_s is not None and now_s >= self.next_poll_s:
            self._say_hello(now_s)

    def receive(self, message: Downward | Status, now_s: float) -> list[Outcome]:
        match message:
            case Event() if self.in_step:
                return self._on_event(message, now_s)
            case Snapshot(greeting, copy) if greeting == self._hello.greeting:
                return self._on_snapshot(copy, now_s)
            case Refusal(number, reason, illegal, code, again):
                kind = NotYet if again else IllegalMove if illegal else Refused
                return [*self._requests.refuse(number, kind(worded(reason, code)))]
            case Export(number, copy):
                self._requests.export(number, copy)
            case Dismissal() if self.copy is not None and self._had_table(self.copy, now_s):
                return self._part_from_older_referee(self.copy, now_s)
            case Dismissal(reason, code):
                return [Ended(Dismissed(worded(reason, code)), self._unaffected(message, now_s))]
            case Status(linked=True):
                self._link, self._instance = message, message.instance or self._instance
                self._among_peers = bool(message.referee)
                self._say_hello(now_s)
            case Status(linked=False):
                self._link = message
                self._fall_out_of_step(now_s)
        return []

    def _check_separable(self, copy: SessionState, action: Action) -> None:
        """A referee who speaks only version 1 would change the others' game itself."""
        referee = copy.member(self._link.referee) if self._link.older else None
        if referee and majority.goes_on_without(action) and self.cut_off:
            sentence = _(
                "You are cut off, and cannot go on separately until {name} updates qtgames."
            )
            raise Refused(sentence.format(name=referee.name))

    def _unaffected(self, dismissal: Dismissal, now_s: float) -> SessionState | None:
        copy, lineage = self.copy, dismissal.lineage
        if copy is None or not unfinished(self.game, copy):
            return None
        if lineage is UNSET:
            return losing_branch(copy, ()) if self._meets_older_referee(copy, now_s) else None
        if dismissal.instance != copy.instance:
            return copy
        return None if leads_to(copy.stamp, lineage) else losing_branch(copy, lineage)

    def _fall_out_of_step(self, now_s: float) -> None:
        last, self.copy = self.copy, self.copy_at(now_s)
        if last and self.copy and self.copy.running_ms is not UNSET:
            heard_ms = max(last.running_ms or 0, self.copy.running_ms - _UNNOTICED_MS)
            self.copy = replace(self.copy, running_ms=heard_ms)
        if self.in_step:
            self._in_step_at_s = now_s
        self.in_step, self._clock_from_s, self.next_poll_s = False, None, None
        self._held.clear()
        self._hello = replace(self._hello, greeting=self._hello.greeting + 1)

    def _say_hello(self, now_s: float) -> None:
        self._fall_out_of_step(now_s)
        me = self.copy.member(self.key) if self.copy else None
        watch = not me.seated if me and me.listed and self._has_role else self._hello.watch
        self._hello = replace(self._hello, seat_key=self._seat_key(self.copy))
        self._mail.append(replace(self._hello, watch=watch, copy=self.copy))
        self.next_poll_s = now_s + SNAPSHOT_S

    def _seat_key(self, copy: SessionState | None) -> bytes:
        """The instance's own, unless this member's racks are already sealed under another."""
        own = self._seat_key_for(self._instance)
        keys = (own, self._hello.seat_key, self._released_seat_key)
        racks = (self.game.rack(copy.state, p.key) for p in copy.state.players) if copy else ()
        mine = [rack for rack in racks if rack is not None and rack.reader == self.key]
        return next(
            (key for key in keys if any(unseal(rack, key) is not None for rack in mine)), own
        )

    def _on_snapshot(self, copy: SessionState, now_s: float) -> list[Outcome]:
        before, resend = self.copy, not self.in_step
        if before is not None and self._had_table(before, now_s):
            if any(before.member(key) for key in copy.kicked):
                return self._part_from_older_referee(before, now_s)
            self.copy = majority.overruling(self.game, before, copy)
            if self.copy is not before:
                self._in_step_at_s = -math.inf
                self._say_hello(now_s)
                return []
        self.in_step, self.next_poll_s, self._instance = True, None, copy.instance
        self._has_role = True
        self._held.clear()
        self._adopt(copy, now_s)
        outcomes: list[Outcome] = [self._step(before, copy), *self._requests.answers(copy)]
        if before is not None and before.instance != copy.instance:
            outcomes += self._requests.abandon_held()
        if self._seat_key(copy) != self.seat_key:
            self._say_hello(now_s)
            return outcomes
        if resend:
            again, expired = self._requests.again(copy, now_s)
            self._mail += again
            outcomes += expired
        self._mail += self._requests.release(copy)
        return outcomes

    def _meets_older_referee(self, mine: SessionState, now_s: float) -> bool:
        """One who was away just now, and who may have gone on alone under this same instance."""
        was_away = self._link.older and self._link.referee not in ("", *majority.present(mine))
        return was_away and not self.in_step and now_s - self._in_step_at_s < SNAPSHOT_S

    def _holds_table(self, mine: SessionState, now_s: float) -> bool:
        """Against such a referee."""
        return self._decides(mine) and self._meets_older_referee(mine, now_s)

    def _had_table(self, mine: SessionState, now_s: float) -> bool:
        """Also if players have gone since, at this position: they may have parted from it first."""
        last = self._with_table
        if last is None or (last.instance, last.stamp) != (mine.instance, mine.stamp):
            last = mine
        return self._holds_table(mine, now_s) or self._holds_table(last, now_s)

    def _decides(self, copy: SessionState) -> bool:
        return unfinished(self.game, copy) and not majority.cut_off(self.game, copy)

    def _part_from_older_referee(self, mine: SessionState, now_s: float) -> list[Outcome]:
        """Its kicks outlast any merge, so the table moves to an instance of its own."""
        self.copy = moved = branch(mine, mine.stamp.reign)
        self._instance, self._in_step_at_s = moved.instance, -math.inf
        self._say_hello(now_s)
        return [Advanced(mine, moved, branch=moved)]

    def _step(self, before: SessionState | None, after: SessionState) -> Advanced:
        if before is None or not replaced(self.game, before, after):
            return Advanced(before, after)
        kept = losing_branch(before, after.lineage) if unfinished(self.game, before) else None
        return Advanced(before, after, replaced=True, branch=kept)

    def _on_event(self, event: Event, now_s: float) -> list[Outcome]:
        assert self.copy is not None
        if event.seq > self.copy.seq and len(self._held) < _HELD_EVENTS:
            self._held[event.seq] = event
        outcomes: list[Outcome] = []
        while (due := self._held.pop(self.copy.seq + 1, None)) is not None:
            if any(type(change) is Change for change in due.changes):
                reason = _("This session needs a newer qtgames. Update it on this computer.")
                return [*outcomes, Ended(Refused(reason))]
            before = after = self.copy
            try:
                for change in due.changes:
                    after = apply_change(self.game, after, change)
            except Exception:
                log.exception("Event %d does not fit this copy", due.seq)
                self._say_hello(now_s)
                return outcomes
            self._adopt(conclude(after, due), now_s)
            outcomes.append(Advanced(before, self.copy, due.changes))
            outcomes += self._requests.answers(self.copy)
            self._mail += self._requests.release(self.copy)
        if not self._held:
            self.next_poll_s = None
        elif self.next_poll_s is None:
            self.next_poll_s = now_s + GAP_S
        return outcomes

    def _adopt(self, copy: SessionState, now_s: float) -> None:
        self.copy = copy
        if self._among_peers and self._decides(copy):
            self._with_table = copy
        timed = copy.clock_ms is not None or copy.running_ms is not UNSET
        self._clock_from_s = now_s if timed and not paused(self.game, copy) else None
