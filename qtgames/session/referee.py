"""The referee: takes requests one at a time, and announces what each brought about.

It starts out gathering: it merges the copies that members hand over and announces nothing until
``open``. It is the same code in this process, on a server and on a peer.
"""

import logging
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.errors import IllegalMove, Refused
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.i18n import _
from qtgames.reasons import coded
from qtgames.session import roster
from qtgames.session.changes import Played, Said
from qtgames.session.clock import Clock
from qtgames.session.commands import perform
from qtgames.session.copy import Copy, needed, paused
from qtgames.session.draft import Draft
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
    Upward,
    conclude,
)
from qtgames.session.pacing import Pacing
from qtgames.session.vetting import HIGHEST_COUNT, playable

log = logging.getLogger(__name__)


class Mail(NamedTuple):
    to: tuple[Key, ...]
    message: Downward


@dataclass(slots=True)
class _Guest:
    """A member who is linked and has said hello."""

    name: str
    run: int
    greeting: int
    wants_seat: bool


class Referee:
    def __init__(self, game: AnyGame, copy: Copy, *, max_members: int, rng: Random) -> None:
        self.game = game
        self.copy = copy
        self.gathering = True
        self._max_members = max_members
        self._rng = rng
        self._reign = 0
        self._guests: dict[Key, _Guest] = {}
        self._seat_keys: dict[Key, bytes] = {}
        self._clock = Clock()
        self._pacing = Pacing(game)
        self._mail: list[Mail] = []

    @property
    def next_wake_s(self) -> float | None:
        """When to call ``wake``. It may change after any other call."""
        return self._clock.next_look_s

    def knows(self, key: Key) -> bool:
        return key in self._guests

    def take_mail(self) -> list[Mail]:
        mail, self._mail = self._mail, []
        return mail

    def open(self, now_s: float) -> None:
        """Stop gathering, or start again from a merged copy: everyone gets a snapshot."""
        self.gathering = False
        self._reign = self._rng.getrandbits(48) + 1
        self._clock.look(now_s)
        self._clock.resume(self.game.deadline(self.copy.state), self.copy.clock_ms)
        draft = self._draft()
        roster.call_roll(draft, self._guests)
        for key in list(self._guests):
            self._admit(draft, key)
        roster.settle(draft)
        self._conclude(draft, None, now_s)
        for key in self._guests:
            self._send_snapshot(key)

    def hear(self, key: Key, message: Upward, now_s: float) -> None:
        self._clock.look(now_s)
        match message:
            case Request():
                self._judge(key, message, now_s)
            case Hello():
                self._greet(key, message, now_s)
            case Goodbye():
                self.drop(key, now_s, for_good=True)

    def drop(self, key: Key, now_s: float, *, for_good: bool = False) -> None:
        """The member's link has ended, or they follow another referee."""
        if self._guests.pop(key, None) is None or self.gathering:
            return
        self._clock.look(now_s)
        draft = self._draft()
        roster.depart(draft, key, for_good=for_good)
        self._announce(draft, now_s)

    def wake(self, now_s: float) -> None:
        self._clock.look(now_s)
        if self._clock.expired:
            draft = self._draft()
            try:
                draft.play(self.game.wake(draft.copy.state, draft.table))
                self._announce(draft, now_s)
            except Exception:
                log.exception("The rules of %s failed at a deadline", self.game.id)
            if self._clock.expired:  # The game set no new deadline; do not spin on the old one.
                self._clock.follow(None, running=False)

    def _greet(self, key: Key, hello: Hello, now_s: float) -> None:
        if not self._pacing.allows_hello(key, now_s):
            return
        self._guests[key] = _Guest(hello.name, hello.run, hello.greeting, not hello.watch)
        self._seat_keys[key] = hello.seat_key
        if not self.gathering:
            self.copy = replace(self.copy, clock_ms=self._clock.left_ms)
        mine = self.copy
        if hello.copy is not None and key not in mine.kicked and _same_session(mine, hello.copy):
            self._merge(key, hello.copy)
        if self.gathering:
            return
        if self.copy == mine or (self._clock.running and _but_for_the_clock(self.copy, mine)):
            self.copy = mine
            draft = self._draft()
            if self._admit(draft, key):
                self._announce(draft, now_s, but=key)
                self._send_snapshot(key)
            return
        for member in mine.members:
            if member.key != key and member.key in self._guests:
                self._guests[member.key].wants_seat = member.seated
        self.open(now_s)

    def _merge(self, key: Key, theirs: Copy) -> None:
        merged = merge(self.game, self.copy, theirs)
        if _but_for_the_clock(merged, self.copy) or playable(self.game, merged):
            self.copy = merged
        else:
            log.info("Ignored a copy from %s that cannot be played on", key)

    def _admit(self, draft: Draft, key: Key) -> bool:
        guest = self._guests[key]
        try:
            roster.admit(draft, key, guest.name, wants_seat=guest.wants_seat)
        except Refused as refusal:
            self._dismiss(key, refusal)
        return key in self._guests

    def _judge(self, key: Key, request: Request, now_s: float) -> None:
        guest, sender = self._guests.get(key), self.copy.member(key)
        if self.gathering or guest is None or sender is None:
            return  # They will send it again once they have this referee's snapshot.
        if request.number > HIGHEST_COUNT:
            return  # Taking it would leave everyone with a copy that no later referee accepts.
        last = self.copy.taken.get(guest.run)
        if last is not None and request.number <= last.number:
            return  # The event or snapshot that they were sent records it as taken.
        draft = self._draft()
        try:
            self._pacing.check(self.copy, key, request.action, now_s)
            perform(draft, sender, request.action)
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
            self._publish(draft, Receipt(guest.run, request.number), now_s)

    def _draft(self) -> Draft:
        return Draft(
            self.game, self.copy, self._reign, self._max_members, self._seat_keys, self._rng
        )

    def _settle(self, draft: Draft) -> None:
        ordinary = all(isinstance(change, Played | Said) for change in draft.changes)
        if not ordinary or needed(self.game, draft.copy) != needed(self.game, self.copy):
            roster.settle(draft)

    def _announce(self, draft: Draft, now_s: float, but: Key = "") -> None:
        self._settle(draft)
        if draft.changes:
            self._publish(draft, None, now_s, but)

    def _publish(self, draft: Draft, receipt: Receipt | None, now_s: float, but: Key = "") -> None:
        event = self._conclude(draft, receipt, now_s)
        to = tuple(key for key in self._guests if key != but)
        if draft.audience is not None:
            outsiders = tuple(key for key in to if key not in draft.audience)
            self._mail.append(Mail(outsiders, replace(event, changes=())))
            to = tuple(key for key in to if key in draft.audience)
        self._mail.append(Mail(to, event))

    def _conclude(self, draft: Draft, receipt: Receipt | None, now_s: float) -> Event:
        copy, roster_changed = draft.copy, draft.copy.members is not self.copy.members
        running = copy.host is not None and not paused(self.game, copy)
        self._clock.follow(self.game.deadline(copy.state), running=running)
        event = Event(copy.seq + 1, tuple(draft.changes), receipt, self._clock.left_ms)
        self.copy = conclude(copy, event)
        self._pacing.announced(event.seq, now_s)
        if roster_changed:
            self._forget_the_departed(now_s)
        return event

    def _forget_the_departed(self, now_s: float) -> None:
        members = {member.key for member in self.copy.members}
        for key in [key for key in self._guests if key not in members]:
            self._dismiss(key, roster.kicked_reason())
        for key in self._seat_keys.keys() - members:
            del self._seat_keys[key]
        self._pacing.keep_only(self.copy, now_s)

    def _refuse(self, key: Key, request: Request, error: IllegalMove | Refused) -> None:
        (reason, code), illegal = coded(error), isinstance(error, IllegalMove)
        self._mail.append(Mail((key,), Refusal(request.number, reason, illegal, code)))

    def _dismiss(self, key: Key, why: str | Refused) -> None:
        del self._guests[key]
        self._mail.append(Mail((key,), Dismissal(*coded(why))))

    def _send_snapshot(self, key: Key) -> None:
        self._mail.append(Mail((key,), Snapshot(self._guests[key].greeting, self.copy)))


def _same_session(one: Copy, other: Copy) -> bool:
    fields = ("name", "game", "protocol", "rules")
    return all(getattr(one, field) == getattr(other, field) for field in fields)


def _but_for_the_clock(one: Copy, other: Copy) -> bool:
    return replace(one, clock_ms=other.clock_ms) == other
