"""The referee: takes requests one at a time, and announces what each brought about.

It starts out gathering: it merges the copies that members hand over and announces nothing until
``open``. It is the same code in this process, on a server and on a peer.
"""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.common.reasons import coded
from qtgames.games.attachments import AttachmentMissing
from qtgames.games.base import AnyGame
from qtgames.games.values import Key, Pace, RefereeContext
from qtgames.session import roster
from qtgames.session.action_handlers import perform
from qtgames.session.actions import Action, Load, Move, Start
from qtgames.session.changes import Played, Said
from qtgames.session.download import AttachmentStore, NoStore, NotYet
from qtgames.session.event_draft import EventDraft
from qtgames.session.game_clock import running_seat
from qtgames.session.merge import merge
from qtgames.session.messages import (
    Dismissal,
    Downward,
    Event,
    Export,
    Goodbye,
    Hello,
    Receipt,
    Refusal,
    Request,
    Snapshot,
    TransferDown,
    TransferPart,
    TransferUp,
    Upward,
    conclude,
)
from qtgames.session.pacing import Pacing
from qtgames.session.partition_policy import MajorityPolicy, PartitionPolicy
from qtgames.session.referee_transfers import RefereeTransfers
from qtgames.session.state import Member, SessionState, needed, paused
from qtgames.session.timekeeper import Timekeeper, same_but_for_times
from qtgames.session.validation import HIGHEST_COUNT, playable

log = logging.getLogger(__name__)


class Mail(NamedTuple):
    to: tuple[Key, ...]
    message: Downward


Guard = Callable[[SessionState, Member, Action], None]
"""Sees each request and its sender before it is judged, and may raise ``Refused``."""


@dataclass(slots=True)
class _LinkedMember:
    """A member who is linked and has said hello."""

    name: str
    run: int
    greeting: int
    wants_seat: bool
    rules: int
    """The newest that they can play."""


class Referee:
    def __init__(
        self,
        game: AnyGame,
        copy: SessionState,
        *,
        max_members: int,
        rng: Random,
        among_peers: bool = False,
        store: AttachmentStore | None = None,
        guard: Guard | None = None,
    ) -> None:
        """``among_peers``, those who are out of reach may have a referee of their own."""
        self.game = game
        self.copy = copy
        self.gathering = True
        self._max_members = max_members
        self._rng = rng
        self._guard = guard
        self._reign = 0
        self._linked: dict[Key, _LinkedMember] = {}
        self._seat_keys: dict[Key, bytes] = {}
        self._time = Timekeeper(game)
        self._pacing = Pacing(game)
        splits = among_peers and game.pace is Pace.TURNS
        self._partitions = MajorityPolicy(game) if splits else PartitionPolicy()
        self._mail: list[Mail] = []
        self._store = NoStore() if store is None else store
        self._transfers = RefereeTransfers(game, self._store, self._linked, self._send_part)

    @property
    def next_wake_s(self) -> float | None:
        """When to call ``wake``. It may change after any other call."""
        looks = *self._time.next_looks_s, self._transfers.next_poll_s
        return min((look for look in looks if look is not None), default=None)

    def knows(self, key: Key) -> bool:
        return key in self._linked

    def needs_roll_call(self, action: Action) -> bool:
        """Whether to make sure who is really here before this is heard."""
        return not self.gathering and self._partitions.is_decision(self.copy, action)

    def take_mail(self) -> list[Mail]:
        mail, self._mail = self._mail, []
        return mail

    def open(self, now_s: float) -> None:
        """Stop gathering, or start again from a merged copy: everyone gets a snapshot."""
        self.gathering = False
        self._reign = self._rng.getrandbits(48) + 1
        self._time.look(now_s)
        self._time.resume(self.copy)
        self._partitions.note(self.copy)
        draft = self._draft()
        roster.call_roll(draft, self._linked)
        for key in list(self._linked):
            self._admit(draft, key, now_s)
        roster.settle(draft, reseat=self._partitions.may_reseat(draft.copy))
        self._conclude(draft, self._partitions.concluded(self.copy, draft), None, now_s)
        self._send_snapshots()
        self._transfers.fetch_missing(self._attachments, now_s)

    def hear(self, key: Key, message: Upward, now_s: float) -> None:
        self._time.look(now_s)
        match message:
            case Request():
                self._judge(key, message, now_s)
            case Hello():
                self._greet(key, message, now_s)
            case Goodbye():
                self.drop(key, now_s, for_good=True)
            case TransferUp(part) if key in self._linked and not self.gathering:
                self._transfers.hear(key, part, self._attachments, now_s)

    def drop(self, key: Key, now_s: float, *, for_good: bool = False) -> None:
        """The member's link has ended, or they follow another referee."""
        if self._linked.pop(key, None) is None or self.gathering:
            return
        self._time.look(now_s)
        draft = self._draft()
        roster.depart(draft, key, for_good=for_good)
        self._announce(draft, now_s)
        self._transfers.poll(now_s)

    def wake(self, now_s: float) -> None:
        self._time.look(now_s)
        self._transfers.poll(now_s)
        if self._time.stopwatch.expired:
            self._call_time(now_s)
        if self._time.countdown.expired:
            self._play_unasked(self.game.wake, now_s)
            if self._time.countdown.expired:  # The game set no new deadline; do not spin.
                self._time.countdown.follow(None, running=False)

    @contextmanager
    def amending(self, now_s: float) -> Iterator[EventDraft]:
        """Announce changes that no member asked for, such as another program's move."""
        self._time.look(now_s)
        draft = self._draft()
        yield draft
        self._announce(draft, now_s)

    def mark_taken(self, key: Key, number: int, now_s: float) -> None:
        """Answer a linked member's request without judging it, as it was carried out elsewhere."""
        self._publish(self._draft(), Receipt(self._linked[key].run, number), now_s)

    @property
    def _attachments(self) -> Mapping[str, str]:
        return self.game.attachments(self.copy.state.options)

    def _call_time(self, now_s: float) -> None:
        self._time.stopwatch.stop()  # If the game fails to end the turn, do not spin on it.
        if (seat := running_seat(self.game, self.copy.state)) is not None:
            self._play_unasked(partial(self.game.out_of_time, seat=seat), now_s)

    def _play_unasked(
        self, events: Callable[[Any, RefereeContext], Sequence[Any]], now_s: float
    ) -> None:
        draft = self._draft()
        try:
            draft.play(events(draft.state, draft.table))
            self._announce(draft, now_s)
        except Exception:
            log.exception("The rules of %s failed at a deadline", self.game.id)

    def _greet(self, key: Key, hello: Hello, now_s: float) -> None:
        if not self._pacing.allows_hello(key, now_s):
            return
        theirs, known = hello.copy, self._linked.get(key)
        if theirs is not None and self._partitions.keeps_apart(self.copy, theirs):
            if known is None or known.run != hello.run:
                return  # Theirs is another session, whatever its name.
            theirs = None  # They were here when it branched, and have yet to hear of it.
        rules = self.game.oldest_rules if hello.rules is UNSET else hello.rules
        self._linked[key] = _LinkedMember(
            hello.name, hello.run, hello.greeting, not hello.watch, rules
        )
        self._seat_keys[key] = hello.seat_key
        if not self.gathering:
            self.copy = self._time.up_to_date(self.copy)
        mine = self.copy
        if theirs is not None and _same_session(mine, theirs):
            if not self.gathering:
                self.copy = self._partitions.facing(mine, theirs, key, older=hello.rules is UNSET)
            self._merge(key, theirs)
        if self.gathering:
            return
        if self.copy == mine or (
            self._time.countdown.running and same_but_for_times(self.copy, mine)
        ):
            self.copy = mine
            draft = self._draft()
            if self._admit(draft, key, now_s):
                self._announce(draft, now_s, but=key)
                self._send_snapshot(key)
                self._transfers.fetch_missing(self._attachments, now_s)
            return
        for member in mine.members:
            if member.key != key and member.key in self._linked:
                self._linked[member.key].wants_seat = member.seated
        self._partitions.expect(self.copy, now_s)
        self.open(now_s)

    def _merge(self, key: Key, theirs: SessionState) -> None:
        merged = merge(self.game, self.copy, theirs)
        if same_but_for_times(merged, self.copy) or playable(self.game, merged):
            self.copy = merged
        else:
            log.info("Ignored a copy from %s that cannot be played on", key)

    def _admit(self, draft: EventDraft, key: Key, now_s: float) -> bool:
        linked = self._linked[key]
        wants_seat = linked.wants_seat and self._partitions.may_sit(draft, key, now_s)
        try:
            if linked.rules < draft.copy.rules:
                raise Refused(_("This session needs a newer qtgames. Update it on this computer."))
            roster.admit(draft, key, linked.name, wants_seat=wants_seat)
        except Refused as refusal:
            self._dismiss(key, refusal)
            roster.depart(draft, key, for_good=False)
        return key in self._linked

    def _judge(self, key: Key, request: Request, now_s: float) -> None:
        linked, sender = self._linked.get(key), self.copy.member(key)
        if self.gathering or linked is None or sender is None:
            return  # They will send it again once they have this referee's snapshot.
        if request.number > HIGHEST_COUNT:
            return  # Taking it would leave everyone with a copy that no later referee accepts.
        last = self.copy.taken.get(linked.run)
        if last is not None and request.number <= last.number:
            return  # The event or snapshot that they were sent records it as taken.
        draft = self._draft_for(key, request.action, now_s)
        try:
            self._pacing.check(self.copy, key, request.action, now_s)
            self._partitions.check(draft, sender, request.action)
            if self._guard is not None:
                self._guard(draft.copy, sender, request.action)
            self._perform(draft, sender, request.action, now_s)
            self._settle(draft)
        except (IllegalMove, Refused) as error:
            self._refuse(key, request, error)
        except Exception:
            log.exception("The rules of %s failed on a request", self.game.id)
            reason = _("The referee could not judge that, so nothing has changed.")
            self._refuse(key, request, Refused(reason))
        else:
            if draft.export is not None:
                self._mail.append(Mail((key,), Export(request.number, draft.export)))
            receipt = Receipt(linked.run, request.number)
            self._publish(draft, receipt, now_s, action=request.action)

    def _perform(self, draft: EventDraft, sender: Member, action: Action, now_s: float) -> None:
        """Options are taken, and a game begun, only once their attachments are here."""
        named = self._attachments
        try:
            perform(draft, sender, action)
        except AttachmentMissing:
            self._transfers.require(named, named, sender.key, now_s)
            raise
        self._check_rules(draft.copy)
        wanted = self.game.attachments(draft.copy.state.options)
        if wanted.keys() != named.keys() or isinstance(action, Start | Load):
            self._transfers.require(wanted, named, sender.key, now_s)

    def _check_rules(self, copy: SessionState) -> None:
        if copy.rules > self.copy.rules and (
            behind := [one.name for one in self._linked.values() if one.rules < copy.rules]
        ):
            sentence = _("Those options need a newer qtgames. {names} must update it first.")
            raise Refused(sentence.format(names=", ".join(behind)))

    def _draft(self) -> EventDraft:
        return EventDraft(
            self.game,
            self.copy,
            self._reign,
            self._max_members,
            self._seat_keys,
            self._rng,
            running_ms=self._time.stopwatch.running_ms or 0,
            attachments=self._store.get,
        )

    def _draft_for(self, key: Key, action: Action, now_s: float) -> EventDraft:
        """A move costs what its maker saw it take. If that was too long, the time is up first."""
        draft, state = self._draft(), self.copy.state
        if (
            isinstance(action, Move)
            and (seat := running_seat(self.game, state)) is not None
            and (state.players[seat].key, self.copy.stamp) == (action.bot or key, action.stamp)
        ):
            if (spent_ms := self._time.stopwatch.spent_ms(action.running_ms)) is not None:
                draft.running_ms = spent_ms
            elif not paused(self.game, self.copy):
                self._call_time(now_s)
                return self._draft()
        return draft

    def _settle(self, draft: EventDraft) -> None:
        ordinary = all(isinstance(change, Played | Said) for change in draft.changes)
        if not ordinary or needed(self.game, draft.copy) != needed(self.game, self.copy):
            roster.settle(draft, reseat=self._partitions.may_reseat(draft.copy))

    def _announce(self, draft: EventDraft, now_s: float, but: Key = "") -> None:
        self._settle(draft)
        if draft.changes:
            self._publish(draft, None, now_s, but=but)

    def _publish(
        self,
        draft: EventDraft,
        receipt: Receipt | None,
        now_s: float,
        *,
        but: Key = "",
        action: Action | None = None,
    ) -> None:
        copy = self._partitions.concluded(self.copy, draft, action)
        fits_an_event = copy is draft.copy and copy.instance == self.copy.instance
        event = self._conclude(draft, copy, receipt, now_s)
        if not fits_an_event:
            self._send_snapshots(but)
            return
        to = tuple(key for key in self._linked if key != but)
        if draft.audience is not None:
            outsiders = tuple(key for key in to if key not in draft.audience)
            self._mail.append(Mail(outsiders, replace(event, changes=())))
            to = tuple(key for key in to if key in draft.audience)
        self._mail.append(Mail(to, event))

    def _conclude(
        self, draft: EventDraft, copy: SessionState, receipt: Receipt | None, now_s: float
    ) -> Event:
        roster_changed = copy.members is not self.copy.members
        event = Event(copy.seq + 1, tuple(draft.changes), receipt, *self._time.follow(copy))
        self.copy = conclude(copy, event)
        self._pacing.announced(event.seq, now_s)
        if draft.changes:
            self._partitions.note(self.copy)
        if roster_changed:
            self._forget_the_departed(now_s)
        return event

    def _forget_the_departed(self, now_s: float) -> None:
        members = {member.key for member in self.copy.members}
        for key in [key for key in self._linked if key not in members]:
            self._dismiss(key, roster.kicked_reason())
        for key in self._seat_keys.keys() - members:
            del self._seat_keys[key]
        self._pacing.keep_only(self.copy, now_s)

    def _refuse(self, key: Key, request: Request, error: IllegalMove | Refused) -> None:
        (reason, code), illegal = coded(error), isinstance(error, IllegalMove)
        refusal = Refusal(request.number, reason, illegal, code)
        if isinstance(error, NotYet):
            refusal = replace(refusal, again=True)
        self._mail.append(Mail((key,), refusal))

    def _send_part(self, key: Key, part: TransferPart) -> None:
        self._mail.append(Mail((key,), TransferDown(part)))

    def _dismiss(self, key: Key, why: str | Refused) -> None:
        del self._linked[key]
        dismissal = self._partitions.dismissal(self.copy, Dismissal(*coded(why)))
        self._mail.append(Mail((key,), dismissal))

    def _send_snapshots(self, but: Key = "") -> None:
        for key in self._linked:
            if key != but:
                self._send_snapshot(key)

    def _send_snapshot(self, key: Key) -> None:
        self._mail.append(Mail((key,), Snapshot(self._linked[key].greeting, self.copy)))


def _same_session(one: SessionState, other: SessionState) -> bool:
    fields = ("name", "game", "protocol")
    return all(getattr(one, field) == getattr(other, field) for field in fields)
