"""One member's part in a peer-to-peer session, with no socket and no clock.

The session is tuples. Everyone posts a presence. A follower keeps its hello posted for the referee,
and each request until it is answered. The referee keeps only its latest announcement posted, so
the board does not grow with the length of play.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import Annotated

from msgspec import UNSET, Meta
from msgspec.structs import replace

from qtgames.common import limits
from qtgames.games.base import AnyGame
from qtgames.games.values import Key, Pace
from qtgames.session.codec import Decoder, encode
from qtgames.session.download import AttachmentStore
from qtgames.session.messages import (
    Downward,
    Event,
    Hello,
    Refusal,
    Request,
    Snapshot,
    Status,
    TransferUp,
    Upward,
)
from qtgames.session.referee import Referee
from qtgames.session.state import SessionState, needed
from qtgames.transports.p2p.election import Presence, choose
from qtgames.transports.p2p.roll_call import RollCall
from qtgames.transports.p2p.strangers import Strangers, differ
from qtgames.transports.p2p.tuple_board import Edit, Template, TupleBoard

GATHER_S = 3.5
"""Longer than a link takes to die, so everyone linked has noticed the old referee go."""
PATIENCE_S = 1.75
"""About how far apart two members can notice the same silence."""

_EDITS_PER_MESSAGE = 32
_BATCH_BYTES = limits.MESSAGE_BYTES // 2

Tuple = Presence | Upward | Downward

_PRESENCE = Template(Presence)
_HELLO = Template(Hello)


@cache
def _decoder(game: AnyGame) -> Decoder[list[Edit[Tuple]]]:
    # The bound keeps one message from holding up the other links.
    edits = Annotated[list[tuple[int, Tuple | None]], Meta(max_length=_EDITS_PER_MESSAGE)]
    return Decoder(edits, game)


@lru_cache(maxsize=4)  # Every member in this process is sent the same announcement.
def _edits_in(game: AnyGame, message: bytes) -> Sequence[Edit[Tuple]]:
    return _decoder(game)(message)


def _messages(edits: list[Edit[Tuple]]) -> Iterator[bytes]:
    for start in range(0, len(edits), _EDITS_PER_MESSAGE):
        batch = edits[start : start + _EDITS_PER_MESSAGE]
        if len(message := encode(batch)) <= _BATCH_BYTES:
            yield message
        else:
            yield from (encode([edit]) for edit in batch)


class Peer:
    def __init__(
        self,
        game: AnyGame,
        me: Key,
        copy: Callable[[], SessionState | None],
        rng: Random,
        now_s: float,
        instance: str = "",
        store: AttachmentStore | None = None,
    ) -> None:
        """``instance`` is the one to join, for a member who has no copy yet."""
        self.board = TupleBoard[Tuple](me)
        self.referee: Referee | None = None
        self._game, self._me, self._copy, self._rng = game, me, copy, rng
        self._store = store
        self._now_s = now_s
        self._sought = instance
        self._announced_instance = ""
        """By the referee now followed, which the replica may have yet to hear."""
        self._greeted_from = ""
        """The instance in the last hello to an older referee."""
        self._keeps_apart = game.pace is Pace.TURNS
        self._strangers = Strangers()
        self._roll_call = RollCall()
        self._term = 0
        self._following: tuple[Key, int] | None = None
        self._presence: Presence | None = None
        self._reconsider = True
        self._patient_until_s: float | None = None
        self._doubt_until_s: float | None = None
        self._gather_until_s = 0.0
        self._unreachable: tuple[Key, ...] = ()
        self._run = self._last_taken = 0
        self._posted_presence: int | None = None
        self._posted_hello: int | None = None
        self._posted_announcement: int | None = None
        self._posted_requests: dict[int, int] = {}
        self._inbox: list[Downward | Status] = []
        self.board.watch(Template(object), self._on_tuple)
        self.wake(now_s)

    @property
    def instance(self) -> str:
        copy = self._copy()
        return self._announced_instance or (copy.instance if copy else self._sought)

    def strangers(self, now_s: float) -> list[Key]:
        """Whose links to close."""
        return self._strangers.overdue(now_s)

    @property
    def next_wake_s(self) -> float | None:
        times = [self._patient_until_s, self._doubt_until_s, self._roll_call.until_s]
        if self.referee is not None and not self.referee.gathering:
            times.append(self.referee.next_wake_s)
        elif self.referee is not None and self.referee.knows(self._me):
            times.append(self._gather_until_s)
        return min((time_s for time_s in times if time_s is not None), default=None)

    def take_messages(self) -> list[tuple[Key, bytes]]:
        """What to send on the links."""
        sending: list[tuple[Key, bytes]] = []
        encoded, messages = None, list[bytes]()
        for member, edits in self.board.take_edits().items():
            if edits != encoded:  # An announcement is the same for everyone.
                encoded, messages = edits, list(_messages(edits))
            sending += [(member, message) for message in messages]
        return sending

    def take_inbox(self) -> list[Downward | Status]:
        """What to give this member's replica."""
        inbox, self._inbox = self._inbox, []
        return inbox

    def link_up(self, member: Key, now_s: float, *, older: bool = False) -> None:
        """``older`` if the link speaks version 1."""
        self.link_down(member, now_s)
        if older:
            self._strangers.older.add(member)
        self.board.withdraw(self._posted_announcement)  # It may answer an earlier start of theirs.
        self.board.link_up(member)

    def link_down(self, member: Key, now_s: float) -> None:
        self._now_s = now_s
        self.board.link_down(member)
        self._strangers.link_down(member)
        self._roll_call.repeat()
        self._settle()

    def receive(self, member: Key, message: bytes, now_s: float) -> None:
        """Raises ValueError for bytes that should end the link."""
        self._now_s = now_s
        self.board.receive(member, _edits_in(self._game, message), len(message))
        self._settle()

    def send(self, message: Upward, now_s: float) -> None:
        """From this member's replica to whoever referees."""
        if self._following is None:
            return
        if isinstance(message, Request) and message.number <= self._last_taken:
            return  # The answer is in the inbox, so nothing would ever withdraw the request.
        self._now_s = now_s
        if isinstance(message, Hello) and self._parts_from(self._following[0], message):
            self._expose(self._strangers.older)
            self._settle()
            return
        posted = self.board.post(message, to=self._following[:1])
        if isinstance(message, TransferUp):
            self.board.withdraw(posted)  # Whoever awaits it asks again if it is lost.
        elif isinstance(message, Request):
            self.board.withdraw(self._posted_requests.pop(message.number, None))
            self._posted_requests[message.number] = posted
        else:
            self._withdraw_requests()
            self._posted_hello = posted
            if isinstance(message, Hello):
                self._run = message.run
        self._settle()

    def wake(self, now_s: float) -> None:
        """Call at ``next_wake_s``, and after the replica has changed."""
        self._now_s = now_s
        if self._patient_until_s is not None and now_s >= self._patient_until_s:
            self._patient_until_s, self._reconsider = None, True
        if self._doubt_until_s is not None and now_s >= self._doubt_until_s:
            self._reconsider = True
        if self.referee is not None:
            self.referee.wake(now_s)
        self._settle()

    def _on_tuple(self, owner: Key, value: object, posted: bool) -> None:
        if isinstance(value, Presence):
            self._reconsider = True
        elif posted and self._shows_a_stranger(owner, value):
            self._expose([owner])
        elif isinstance(value, Upward):
            if self.referee is not None:
                self._to_referee(self.referee, owner, value, posted)
        elif posted and self._following is not None and owner == self._following[0]:
            assert isinstance(value, Downward)
            if isinstance(value, Snapshot):
                self._announced_instance = value.copy.instance
            self._inbox.append(value)
            self._withdraw_answered(value)

    def _shows_a_stranger(self, owner: Key, value: object) -> bool:
        if not self._keeps_apart or owner not in self._strangers.older:
            return False
        if isinstance(value, Snapshot | Hello) and value.copy is not None:
            # One who was here when this side branched off may have yet to hear of it.
            was_here = self.referee is not None and self.referee.knows(owner)
            if differ(value.copy.instance, self.instance) and not was_here:
                return True
        return self._strangers.is_exposed(owner)

    def _parts_from(self, referee: Key, hello: Hello) -> bool:
        """Whether the replica has changed its instance, to get away from an older referee."""
        if not self._keeps_apart or hello.copy is None or referee not in self._strangers.older:
            return False
        earlier, self._greeted_from = self._greeted_from, hello.copy.instance
        return differ(earlier, hello.copy.instance)

    def _expose(self, members: Collection[Key]) -> None:
        self._strangers.expose(members)
        self._reconsider = True

    def _to_referee(self, referee: Referee, owner: Key, message: Upward, posted: bool) -> None:
        if not posted:
            if isinstance(message, Request):
                self._roll_call.withdraw(owner, message)
            elif isinstance(message, Hello) and not self.board.read(_HELLO, owner):
                referee.drop(owner, self._now_s)
        elif isinstance(message, Request) and (
            self._roll_call.number or referee.needs_roll_call(message.action)
        ):
            self._roll_call.hold(owner, message, self._now_s)
        else:
            referee.hear(owner, message, self._now_s)

    def _withdraw_answered(self, answer: Downward) -> None:
        match answer:
            case Refusal(number):
                numbers = [number]
            case Event(receipt=receipt) if receipt is not None and receipt.run == self._run:
                numbers = [receipt.number]
            case Snapshot(copy=copy) if last := copy.taken.get(self._run):
                self._last_taken = last.number
                numbers = [number for number in self._posted_requests if number <= last.number]
            case _:
                return
        for number in numbers:
            self.board.withdraw(self._posted_requests.pop(number, None))

    def _withdraw_requests(self) -> None:
        for posted in (*self._posted_requests.values(), self._posted_hello):
            self.board.withdraw(posted)
        self._posted_requests.clear()
        self._last_taken = 0

    def _settle(self) -> None:
        self._announce()
        copy = self._copy()
        seated = needed(self._game, copy) if copy else frozenset()
        referee = self.referee
        gathering = referee.copy.instance if referee and referee.gathering else ""
        if self._keeps_apart and differ(gathering, self.instance):
            self._follow(None)  # The replica has just heard that the session had branched.
        self._present(copy is not None, self._me in seated)
        while self._reconsider:
            self._reconsider = False
            self._elect(copy, seated)
            self._present(copy is not None, self._me in seated)
        if self.referee is not None and self._let_referee_proceed(self.referee):
            self._settle()

    def _let_referee_proceed(self, referee: Referee) -> bool:
        """Whether a wait has ended."""
        if referee.gathering and referee.knows(self._me):
            awaited = (key for key in self.board.members if key not in self._strangers)
            if all(map(referee.knows, awaited)) or self._now_s >= self._gather_until_s:
                referee.open(self._now_s)
                return True
        elif self._roll_call.number:
            held = self._roll_call.finish(
                self._visible(), self._strangers.older, referee.knows, self._now_s
            )
            for member, request in held:
                referee.hear(member, request, self._now_s)
            return bool(held)
        return False

    def _visible(self) -> dict[Key, Presence]:
        """Everyone's presence but the strangers'."""
        presences = dict(self.board.read(_PRESENCE))
        if not self._keeps_apart:
            return presences
        mine = presences.pop(self._me, None)  # It may be about to change its instance.
        others = self._strangers.sift(presences, self.instance, self._copy(), self._now_s)
        return others if mine is None else {self._me: mine, **others}

    def _announce(self) -> None:
        for to, message in self.referee.take_mail() if self.referee else ():
            self.board.withdraw(self._posted_announcement)
            self._posted_announcement = self.board.post(message, to)

    def _present(self, has_copy: bool, seated: bool) -> None:
        follows = self._following[0] if self._following else None
        instance = self.instance if self._keeps_apart else ""
        echo = self._roll_call.number
        if follows not in (None, self._me):
            echo = max(
                (theirs.echo for _key, theirs in self.board.read(_PRESENCE, follows)), default=0
            )
        sees = tuple(sorted(self._visible())) if echo else ()
        presence = Presence(follows, self._term, has_copy, seated, instance, echo, sees)
        if presence != self._presence:
            self._presence, earlier = presence, self._posted_presence
            self._posted_presence = self.board.post(presence)
            self.board.withdraw(earlier)

    def _elect(self, copy: SessionState | None, seated: frozenset[Key]) -> None:
        visible = self._visible()
        patient = self._following is not None or self._patient_until_s is not None
        chosen = choose(self._me, visible, seated, patient=patient)
        if chosen != self._me:
            self._follow(None if chosen is None else (chosen, visible[chosen].term))
        elif self.referee is None and copy is not None:
            self._term += 1
            self._follow((self._me, self._term))
            self._gather_until_s = self._now_s + GATHER_S
            self.referee = Referee(
                self._game,
                # Its times are as of the last event. Each hello, this member's too, has later ones.
                replace(copy, clock_ms=None, running_ms=UNSET),
                max_members=limits.PEER_MEMBERS,
                rng=self._rng,
                among_peers=True,
                store=self._store,
            )
        followed = {p.follows for p in visible.values() if p.follows is not None}
        self._report(tuple(sorted(followed - visible.keys())))

    def _report(self, unreachable: tuple[Key, ...]) -> None:
        """Only what lasts: links come up one by one, and members notice a loss one by one."""
        if unreachable and not self._unreachable:
            if self._doubt_until_s is None:
                self._doubt_until_s = self._now_s + PATIENCE_S
            if self._now_s < self._doubt_until_s:
                return
        self._doubt_until_s = None
        if unreachable != self._unreachable:
            self._unreachable = unreachable
            self._inbox.append(Status(linked=None, unreachable=unreachable))

    def _follow(self, following: tuple[Key, int] | None) -> None:
        if following == self._following:
            return
        if self._following is not None:
            self._patient_until_s = self._now_s + PATIENCE_S
        self.referee, self._announced_instance, self._greeted_from = None, "", ""
        self._roll_call.cancel()
        self.board.withdraw(self._posted_announcement)
        self._withdraw_requests()
        self._following = following
        referee = following[0] if following else ""
        self._inbox.append(
            Status(
                linked=following is not None,
                unreachable=self._unreachable,
                instance="" if self._copy() else self._sought,
                referee=referee,
                older=referee in self._strangers.older,
            )
        )
