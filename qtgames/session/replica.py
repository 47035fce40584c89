"""A member's side of the conversation: its copy, and the requests that await an answer.

- Events are applied strictly in order. One that arrives early is held back, and if the gap does
  not fill the replica says hello again to get a snapshot.
- After a hello nothing is applied until the snapshot that answers it.
- Requests are sent only while in step. Those that a snapshot does not show as taken are sent
  again, in order.
"""

import logging
from typing import NamedTuple

from msgspec.structs import replace

from qtgames import limits
from qtgames.errors import Dismissed, Error, IllegalMove, Refused
from qtgames.games.base import AnyGame
from qtgames.games.values import Key, Pace
from qtgames.i18n import _
from qtgames.reasons import worded
from qtgames.session.actions import Action, Move, Save
from qtgames.session.changes import Change, apply_change
from qtgames.session.codec import encode
from qtgames.session.copy import Copy, paused
from qtgames.session.merge import replaced
from qtgames.session.messages import (
    REMEMBERED_REFUSALS,
    Dismissal,
    Downward,
    Event,
    Export,
    Hello,
    Refusal,
    Request,
    Snapshot,
    Status,
    Upward,
    conclude,
)
from qtgames.session.pacing import FRESH_S, too_late

log = logging.getLogger(__name__)

GAP_S = 0.5
SNAPSHOT_S = 5.0
_HELD_EVENTS = 1_000
_ENVELOPE_BYTES = limits.KIB


class Advanced(NamedTuple):
    before: Copy | None
    after: Copy
    changes: tuple[Change, ...] = ()
    replaced: bool = False
    """Another copy won a merge, and moves that ``before`` showed are gone."""


class Answered(NamedTuple):
    number: int
    error: Error | None = None
    export: Copy | None = None


class Ended(NamedTuple):
    error: Error


Outcome = Advanced | Answered | Ended


class _Pending(NamedTuple):
    request: Request
    made_s: float


class Replica:
    def __init__(self, game: AnyGame, key: Key, hello: Hello) -> None:
        """``hello`` introduces this member, with the copy to start from if there is one."""
        self.game = game
        self.key = key
        self.copy = hello.copy
        self.in_step = False
        self.next_poll_s: float | None = None
        self._hello = replace(hello, copy=None)
        self._clock_from_s: float | None = None
        self._held: dict[int, Event] = {}
        self._pending: dict[int, _Pending] = {}
        self._exports: dict[int, Copy] = {}
        self._last_number = 0
        self._mail: list[Upward] = []

    def take_mail(self) -> list[Upward]:
        mail, self._mail = self._mail, []
        return mail

    def clock_left_s(self, now_s: float) -> float | None:
        if self.copy is None or self.copy.clock_ms is None:
            return None
        passed_s = 0.0 if self._clock_from_s is None else now_s - self._clock_from_s
        return max(0.0, self.copy.clock_ms / 1000 - passed_s)

    def request(self, action: Action, now_s: float) -> int:
        if len(self._pending) >= limits.UNANSWERED_REQUESTS:
            raise Refused(
                _("Too many requests: {most} are already waiting for an answer.").format(
                    most=limits.UNANSWERED_REQUESTS
                )
            )
        request = Request(self._last_number + 1, action)
        _check_sendable(request)
        self._last_number = request.number
        self._pending[request.number] = _Pending(request, now_s)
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
            case Refusal(number, reason, illegal, code) if self._pending.pop(number, None):
                kind = IllegalMove if illegal else Refused
                return [Answered(number, kind(worded(reason, code)))]
            case Export(number, copy) if number in self._pending:
                self._exports[number] = copy
            case Dismissal(reason, code):
                return [Ended(Dismissed(worded(reason, code)))]
            case Status(linked=True):
                self._say_hello(now_s)
            case Status(linked=False):
                self._fall_out_of_step(now_s)
        return []

    def _fall_out_of_step(self, now_s: float) -> None:
        left_s = self.clock_left_s(now_s)
        if self.copy is not None and left_s is not None:
            self.copy = replace(self.copy, clock_ms=round(left_s * 1000))
        self.in_step, self._clock_from_s, self.next_poll_s = False, None, None
        self._held.clear()
        self._hello = replace(self._hello, greeting=self._hello.greeting + 1)

    def _say_hello(self, now_s: float) -> None:
        self._fall_out_of_step(now_s)
        me = self.copy.member(self.key) if self.copy else None
        watch = not me.seated if me and me.listed else self._hello.watch
        self._mail.append(replace(self._hello, watch=watch, copy=self.copy))
        self.next_poll_s = now_s + SNAPSHOT_S

    def _on_snapshot(self, copy: Copy, now_s: float) -> list[Outcome]:
        before, resend = self.copy, not self.in_step
        self.in_step, self.next_poll_s = True, None
        self._held.clear()
        self._adopt(copy, now_s)
        if last := copy.taken.get(self._hello.run):  # A lower number would never be answered.
            self._last_number = max(self._last_number, last.number)
        lost = before is not None and replaced(self.game, before, copy)
        outcomes: list[Outcome] = [Advanced(before, copy, replaced=lost), *self._answers(copy)]
        for number, (request, made_s) in list(self._pending.items()) if resend else ():
            timed = self.game.pace is Pace.REALTIME and isinstance(request.action, Move)
            if timed and now_s - made_s > FRESH_S:
                del self._pending[number]
                outcomes.append(Answered(number, too_late()))
            else:
                self._mail.append(request)
        return outcomes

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
            outcomes += self._answers(self.copy)
        if not self._held:
            self.next_poll_s = None
        elif self.next_poll_s is None:
            self.next_poll_s = now_s + GAP_S
        return outcomes

    def _adopt(self, copy: Copy, now_s: float) -> None:
        self.copy = copy
        ticking = copy.clock_ms is not None and not paused(self.game, copy)
        self._clock_from_s = now_s if ticking else None

    def _answers(self, copy: Copy) -> list[Answered]:
        last = copy.taken.get(self._hello.run)
        answers = []
        while last and self._pending and (number := next(iter(self._pending))) <= last.number:
            action = self._pending.pop(number).request.action
            export, error = self._exports.pop(number, None), None
            kind = IllegalMove if isinstance(action, Move) else Refused
            refused = any(first <= number <= final for first, final in last.skipped)
            if refused or (isinstance(action, Save) and export is None):
                error = kind(_("That was turned down while the connection was lost. Try again."))
            elif len(last.skipped) >= REMEMBERED_REFUSALS and number < last.skipped[0][0]:
                error = kind(_("The answer was lost with the connection. Look, then try again."))
            answers.append(Answered(number, error, export))
        return answers


def _check_sendable(request: Request) -> None:
    """A request that no link can carry would end each link that it was resent on."""
    try:
        size = len(encode(request))
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Refused(_("That cannot be sent: {cause}.").format(cause=error)) from None
    if size > limits.MESSAGE_BYTES - _ENVELOPE_BYTES:
        raise Refused(_("That is too large to send: a message can have at most 1 MiB."))
