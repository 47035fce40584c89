"""Moving one attachment over one link. Whoever lacks it asks for a few pieces at a time.

So little is ever under way that a move or a line of chat does not wait behind it.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, phrase
from qtgames.games.attachments import digest_of
from qtgames.games.base import AnyGame
from qtgames.session.messages import PIECE_BYTES, Piece, Want

SILENCE_S = 2.0
_SILENCES = 3
_LONGEST_S = 300.0
_UNDER_WAY_BYTES = 4 * PIECE_BYTES
_CHECKED_YET_S = 0.02


class NotYet(Refused):
    """The referee is fetching an attachment that the request needs. It is worth making again."""


class AttachmentStore(Protocol):
    def get(self, digest: str) -> bytes | None: ...

    def buffer(self, size: int) -> bytearray:
        """Room for one that is about to arrive, for as long as it is held. Raises ``Refused``."""

    def add(self, data: bytes, check: Callable[[bytes], None]) -> Future[None]:
        """Check and keep it, without making the caller wait. The result may be ``Refused``."""


class NoStore:
    """For a referee whose game has no attachments."""

    def get(self, digest: str) -> None:
        return None

    def buffer(self, size: int) -> bytearray:
        raise Refused(_("It cannot be kept here."))

    def add(self, data: bytes, check: Callable[[bytes], None]) -> Future[None]:
        raise Refused(_("It cannot be kept here."))


def piece_of(data: bytes, want: Want) -> Piece:
    return Piece(want.digest, len(data), want.offset, data[want.offset : want.offset + PIECE_BYTES])


def unusable(title: str, cause: object) -> Refused:
    sentence = _("{title} cannot be used. {cause}")
    return Refused(sentence.format(title=phrase(title), cause=phrase(cause)))


class Download:
    """``take`` and ``poll`` raise ``Refused`` with the cause, and then it is over."""

    def __init__(self, game: AnyGame, store: AttachmentStore, digest: str, now_s: float) -> None:
        self.done = False
        self.next_poll_s = now_s + SILENCE_S
        self._game, self._store, self._digest = game, store, digest
        self._until_s = now_s + _LONGEST_S
        self._data = bytearray()
        self._received = self._asked = self._silences = 0
        self._kept: Future[None] | None = None

    @property
    def has_arrived(self) -> bool:
        """The sender is no longer needed."""
        return self._kept is not None

    def wants(self) -> list[Want]:
        """What to ask for now. The first piece tells the size."""
        end = (
            0 if self.has_arrived else min(len(self._data), self._received + _UNDER_WAY_BYTES) or 1
        )
        offsets = range(self._asked, end, PIECE_BYTES)
        self._asked += len(offsets) * PIECE_BYTES
        return [Want(self._digest, offset) for offset in offsets]

    def take(self, piece: Piece, now_s: float) -> None:
        if self.has_arrived or piece.offset != self._received:
            return  # It was asked for twice, or one before it was lost.
        if not self._data:
            self._data = self._store.buffer(_checked_size(piece.size))
        end = min(len(self._data), piece.offset + PIECE_BYTES)
        if (piece.size, len(piece.data)) != (len(self._data), end - piece.offset):
            raise _damaged()
        self._data[piece.offset : end] = piece.data
        self._received, self._silences, self.next_poll_s = end, 0, now_s + SILENCE_S
        if end == len(self._data):
            if digest_of(data := bytes(self._data)) != self._digest:
                raise _damaged()
            self._kept = self._store.add(data, self._game.check_attachment)
            self.next_poll_s = now_s + _CHECKED_YET_S

    def poll(self, now_s: float) -> None:
        if self._kept is not None:
            self.next_poll_s = now_s + _CHECKED_YET_S
            if self._kept.done():
                self._kept.result()
                self.done = True
        elif now_s >= self.next_poll_s:
            self._silences += 1
            self._asked, self.next_poll_s = self._received, now_s + SILENCE_S
        if not self.has_arrived and (self._silences >= _SILENCES or now_s > self._until_s):
            raise Refused(_("It did not arrive in time."))


def _checked_size(size: int) -> int:
    if not size:
        raise Refused(_("It is empty."))
    if size > limits.ATTACHMENT_BYTES:
        text = _("It is larger than the limit of {most} MiB.")
        raise Refused(text.format(most=limits.ATTACHMENT_BYTES // limits.MIB))
    return size


def _damaged() -> Refused:
    return Refused(_("It was damaged on the way."))
