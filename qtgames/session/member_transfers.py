"""A member's part in moving attachments: it fetches from the referee, and serves the referee."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.reasons import worded
from qtgames.games.base import AnyGame
from qtgames.session.download import AttachmentStore, Download, piece_of, unusable
from qtgames.session.messages import Lacking, Piece, TransferPart, TransferUp, Want

_SOON_S = 0.1
_AFTER_FAILURE_S = 3.0
_AFTER_BAD_DATA_S = 30.0


class MemberTransfers:
    def __init__(self, game: AnyGame, store: AttachmentStore) -> None:
        self.missing: dict[str, str] = {}
        """The titles of those that the session names and this member lacks, by digest."""
        self.failures: dict[str, Refused] = {}
        """Why the last try at each of those failed. There will be another."""
        self._game, self._store = game, store
        self._named: Mapping[str, str] = {}
        self._offered = Counter[str]()
        self._in_step = False
        self._downloads: dict[str, Download] = {}
        self._retry_s: dict[str, float] = {}
        self._served = limits.Bucket(limits.PIECES, 0)
        self._mail: list[TransferPart] = []

    @property
    def next_poll_s(self) -> float | None:
        times = (*(one.next_poll_s for one in self._downloads.values()), *self._retry_s.values())
        return min(times, default=None)

    def take_mail(self) -> list[TransferUp]:
        mail, self._mail = self._mail, []
        return [TransferUp(part) for part in mail]

    @contextmanager
    def offering(self, digests: Collection[str]) -> Iterator[None]:
        """The referee may have these too, since a request names them."""
        self._offered += Counter(list(digests))
        try:
            yield
        finally:
            self._offered -= Counter(list(digests))

    def follow(self, named: Mapping[str, str], now_s: float, *, in_step: bool) -> None:
        """``named`` is what the member's copy names."""
        if (named, in_step) != (self._named, self._in_step):
            self._named, self._in_step, self.missing = named, in_step, dict(named)
            self._downloads, self._retry_s = {}, {}
            self.failures = {d: why for d, why in self.failures.items() if d in named}
        self.poll(now_s)

    def hear(self, part: TransferPart, now_s: float) -> None:
        if isinstance(part, Want):
            if self._served.take(now_s):
                shared = part.digest in self._named or part.digest in self._offered
                data = self._store.get(part.digest) if shared else None
                self._mail.append(Lacking(part.digest) if data is None else piece_of(data, part))
        elif part.digest in self._downloads:
            self._advance(part.digest, part, now_s)

    def poll(self, now_s: float) -> None:
        for digest in list(self.missing):
            if digest in self._downloads:
                self._advance(digest, None, now_s)
            elif self._store.get(digest) is not None:
                self._arrived(digest)
            elif self._in_step and self._retry_s.get(digest, now_s) <= now_s:
                self._retry_s.pop(digest, None)
                self._downloads[digest] = Download(self._game, self._store, digest, now_s)
                self._advance(digest, None, now_s)

    def _advance(self, digest: str, part: Piece | Lacking | None, now_s: float) -> None:
        download = self._downloads[digest]
        if isinstance(part, Lacking):
            if part.reason:
                self.failures[digest] = Refused(worded(part.reason, part.code))
            self._retry(digest, now_s + (_AFTER_FAILURE_S if part.reason else _SOON_S))
            return
        try:
            if part is not None:
                download.take(part, now_s)
            download.poll(now_s)
        except Refused as error:
            self.failures[digest] = unusable(self.missing[digest], error)
            wait_s = _AFTER_BAD_DATA_S if download.has_arrived else _AFTER_FAILURE_S
            self._retry(digest, now_s + wait_s)
            return
        if download.done:
            self._arrived(digest)
        self._mail += download.wants()

    def _retry(self, digest: str, at_s: float) -> None:
        del self._downloads[digest]
        self._retry_s[digest] = at_s

    def _arrived(self, digest: str) -> None:
        for each in (self.missing, self.failures, self._downloads, self._retry_s):
            each.pop(digest, None)
