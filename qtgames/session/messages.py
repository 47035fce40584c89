"""What passes between a member and the referee, on any transport."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.games.values import Count, Name
from qtgames.reasons import REASON_CHARS as REASON_CHARS
from qtgames.reasons import Code
from qtgames.reasons import Reason as Reason
from qtgames.session.actions import Action
from qtgames.session.changes import Change
from qtgames.session.copy import Copy, Taken

REMEMBERED_SENDERS = 512
REMEMBERED_REFUSALS = 32
"""Runs of them, however long each is."""


class Hello(Struct, frozen=True, tag="hello"):
    """Asks for a snapshot: on first joining, after every change of referee, and to fill a gap."""

    name: Name
    seat_key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    run: Count
    """Random for each start of a member. Requests are numbered within it."""
    greeting: Count
    """Echoed in the snapshot, so that one meant for an earlier hello is not mistaken for it."""
    watch: bool = False
    copy: Copy | None = None


class Request(Struct, frozen=True, tag="request"):
    number: Count
    action: Action


class Goodbye(Struct, frozen=True, tag="goodbye"):
    pass


class Receipt(NamedTuple):
    run: Count
    number: Count


class Event(Struct, frozen=True, tag="event", omit_defaults=True):
    """All that one request, arrival, departure or deadline brought about."""

    seq: Count
    changes: tuple[Change, ...]
    receipt: Receipt | None = None
    clock_ms: Count | None = None


class Snapshot(Struct, frozen=True, tag="snapshot"):
    greeting: Count
    copy: Copy


class Refusal(Struct, frozen=True, tag="refusal"):
    number: Count
    reason: Reason
    illegal_move: bool = False
    code: Code | UnsetType = UNSET


class Export(Struct, frozen=True, tag="export"):
    """The answer to Save, for the host alone."""

    number: Count
    copy: Copy


class Dismissal(Struct, frozen=True, tag="dismissal"):
    """The membership is over: kicked, no room, or the session was closed."""

    reason: Reason
    code: Code | UnsetType = UNSET


class Choice(NamedTuple):
    move: str
    label: str


@dataclass(frozen=True, slots=True)
class Status:
    """From a transport to its own client; never sent."""

    linked: bool | None
    """True calls for a new hello, False means no referee, and None that neither has changed."""
    banner: str = ""
    """What is wrong or awaited, or a question. It is shown until the next status."""
    choices: tuple[Choice, ...] = ()
    """The answers to the question, each made as a move."""
    unreachable: tuple[str, ...] = ()
    """Keys of referees that others follow and this member cannot reach."""
    instance: str = ""
    """With ``linked``, where the channel knows it better than the member's own copy does."""


Upward = Hello | Request | Goodbye
Downward = Event | Snapshot | Refusal | Export | Dismissal


def conclude(copy: Copy, event: Event) -> Copy:
    """Record the event itself in a copy to which its changes have been applied."""
    taken = copy.taken
    if event.receipt is not None:
        run, number = event.receipt
        last = taken.get(run, Taken(0, 0))
        skipped = last.skipped
        if number > last.number + 1:
            skipped = (*skipped, (last.number + 1, number - 1))[-REMEMBERED_REFUSALS:]
        taken = {**taken, run: Taken(number, event.seq, skipped)}
        while len(taken) > REMEMBERED_SENDERS:
            del taken[min(taken, key=lambda sender: (taken[sender].seq, sender))]
    return replace(copy, seq=event.seq, taken=taken, clock_ms=event.clock_ms)
