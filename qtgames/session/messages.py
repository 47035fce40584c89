"""What passes between a member and the referee, on any transport."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.common.limits import KIB
from qtgames.common.reasons import REASON_CHARS as REASON_CHARS
from qtgames.common.reasons import Code
from qtgames.common.reasons import Reason as Reason
from qtgames.games.attachments import Digest
from qtgames.games.values import Count, Key, Name
from qtgames.session.actions import Action
from qtgames.session.changes import REMEMBERED_REIGNS, Change
from qtgames.session.receipts import with_taken
from qtgames.session.state import SessionState, Stamp

PIECE_BYTES = 32 * KIB


class Hello(Struct, frozen=True, tag="hello"):
    """Asks for a snapshot: on first joining, after every change of referee, and to fill a gap."""

    name: Name
    seat_key: Annotated[bytes, Meta(min_length=32, max_length=32)]
    run: Count
    """Random for each start of a member. Requests are numbered within it."""
    greeting: Count
    """Echoed in the snapshot, so that one meant for an earlier hello is not mistaken for it."""
    watch: bool = False
    copy: SessionState | None = None
    rules: Count | UnsetType = UNSET
    """The newest rules that this member can play. One who speaks only version 1 does not say."""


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
    running_ms: Count | UnsetType = UNSET


class Snapshot(Struct, frozen=True, tag="snapshot"):
    greeting: Count
    copy: SessionState


class Refusal(Struct, frozen=True, tag="refusal"):
    number: Count
    reason: Reason
    illegal_move: bool = False
    code: Code | UnsetType = UNSET
    again: Literal[True] | UnsetType = UNSET
    """The referee is fetching an attachment that the request needs."""


class Export(Struct, frozen=True, tag="export"):
    """The answer to Save, for the host alone."""

    number: Count
    copy: SessionState


class Dismissal(Struct, frozen=True, tag="dismissal"):
    """The membership is over: kicked, no room, or the session was closed."""

    reason: Reason
    code: Code | UnsetType = UNSET
    lineage: Annotated[tuple[Stamp, ...], Meta(max_length=REMEMBERED_REIGNS)] | UnsetType = UNSET
    instance: str | UnsetType = UNSET
    """Among peers, these name the game that goes on, so that one which differs can be kept."""


class Want(Struct, frozen=True, tag="want"):
    """Asks for the piece of an attachment that begins at ``offset``."""

    digest: Digest
    offset: Count


class Piece(Struct, frozen=True, tag="piece"):
    digest: Digest
    size: Count
    """Of the whole attachment."""
    offset: Count
    data: Annotated[bytes, Meta(max_length=PIECE_BYTES)]


class Lacking(Struct, frozen=True, tag="lacking"):
    """Answers a want. A referee gives no reason while it is fetching the attachment itself."""

    digest: Digest
    reason: Reason = ""
    code: Code | UnsetType = UNSET


TransferPart = Want | Piece | Lacking


class TransferUp(Struct, frozen=True, tag="transfer up"):
    part: TransferPart


class TransferDown(Struct, frozen=True, tag="transfer down"):
    part: TransferPart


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
    referee: Key = ""
    """With ``linked``, the member who referees, if one does."""
    older: bool = False
    """The referee speaks only version 1."""


Upward = Hello | Request | Goodbye | TransferUp
Downward = Event | Snapshot | Refusal | Export | Dismissal | TransferDown


def conclude(copy: SessionState, event: Event) -> SessionState:
    """Record the event itself in a copy to which its changes have been applied."""
    taken = copy.taken
    if event.receipt is not None:
        taken = with_taken(taken, *event.receipt, event.seq)
    return replace(
        copy, seq=event.seq, taken=taken, clock_ms=event.clock_ms, running_ms=event.running_ms
    )
