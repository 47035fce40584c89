"""The referee's part in moving attachments: it fetches one from any member, and serves them all.

Members never exchange them directly, so this works alike on every transport. Only a session whose
options name an attachment has any such messages, and nobody too old to know them can be in it.
"""

import logging
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from qtgames.common import limits
from qtgames.common.errors import Refused
from qtgames.common.i18n import _, phrase
from qtgames.common.reasons import coded
from qtgames.games.base import AnyGame
from qtgames.games.values import Key
from qtgames.session.download import AttachmentStore, Download, NotYet, piece_of, unusable
from qtgames.session.messages import Lacking, Piece, TransferPart, Want

log = logging.getLogger(__name__)

_FAILURE_KEPT_S = 2.0
"""Long enough for everyone who was waiting to ask again."""


@dataclass(slots=True)
class _Fetch:
    sources: list[Key]
    """Who has yet to fail, beginning with the one who is being asked."""
    download: Download
    waiting: set[Key] = field(default_factory=set)
    cause: object = None


@dataclass(slots=True)
class _Failure:
    cause: object
    untold: set[Key]
    until_s: float


class RefereeTransfers:
    def __init__(
        self,
        game: AnyGame,
        store: AttachmentStore,
        members: Collection[Key],
        send: Callable[[Key, TransferPart], None],
    ) -> None:
        """``members`` always holds those who are linked."""
        self._game, self._store, self._members, self._send = game, store, members, send
        self._fetches: dict[str, _Fetch] = {}
        self._failures: dict[str, _Failure] = {}
        self._served: dict[Key, limits.Bucket] = {}
        self._proposals = limits.Bucket(limits.NEW_ATTACHMENTS, 0)

    @property
    def next_poll_s(self) -> float | None:
        return min((one.download.next_poll_s for one in self._fetches.values()), default=None)

    def fetch_missing(self, named: Collection[str], now_s: float) -> None:
        for digest in named:
            if digest in self._fetches:
                sources = self._fetches[digest].sources
                sources += [key for key in self._members if key not in sources]
            elif self._members and self._store.get(digest) is None:
                self._begin(digest, list(self._members), now_s)

    def require(
        self, wanted: Mapping[str, str], named: Collection[str], asker: Key, now_s: float
    ) -> None:
        """Raises ``NotYet`` while one of ``wanted`` is being fetched, and then any failure, once.

        One that the session has not ``named`` so far can come only from the asker.
        """
        for digest, title in wanted.items():
            if self._store.get(digest) is not None:
                continue
            failure = self._failures.get(digest)
            if failure is not None and asker in failure.untold and now_s < failure.until_s:
                failure.untold.remove(asker)
                raise unusable(title, failure.cause)
            if digest not in self._fetches:
                others = [key for key in self._members if key != asker and digest in named]
                if digest not in named and not self._proposals.take(now_s):
                    raise unusable(title, _("Too many have been sent lately. Wait a minute."))
                for earlier in self._fetches.keys() - {*named, *wanted}:
                    del self._fetches[earlier]
                self._begin(digest, [asker, *others], now_s)
            self._fetches[digest].waiting.add(asker)
            raise NotYet(_("{title} is still on its way. Try again.").format(title=phrase(title)))

    def hear(self, key: Key, part: TransferPart, named: Mapping[str, str], now_s: float) -> None:
        fetch = self._fetches.get(part.digest)
        if isinstance(part, Want):
            self._serve(key, part, named, now_s)
        elif fetch is not None and fetch.sources[0] == key:
            self._advance(part.digest, part, now_s)

    def poll(self, now_s: float) -> None:
        """Call at ``next_poll_s``, and when a member has gone."""
        for digest in list(self._fetches):
            self._advance(digest, None, now_s)

    def _serve(self, key: Key, want: Want, named: Mapping[str, str], now_s: float) -> None:
        if key not in self._served:
            self._served = {k: one for k, one in self._served.items() if k in self._members}
            self._served[key] = limits.Bucket(limits.PIECES, now_s)
        if want.digest not in named or not self._served[key].take(now_s):
            return  # The store may be shared with other sessions, whose attachments are private.
        if (data := self._store.get(want.digest)) is not None:
            self._send(key, piece_of(data, want))
            return
        try:
            self.require({want.digest: named[want.digest]}, named, key, now_s)
        except NotYet:
            pass
        except Refused as error:
            self._send(key, Lacking(want.digest, *coded(error)))
            return
        self._send(key, Lacking(want.digest))

    def _begin(self, digest: str, sources: list[Key], now_s: float) -> None:
        self._fetches[digest] = _Fetch(sources, Download(self._game, self._store, digest, now_s))
        self._ask(self._fetches[digest])

    def _ask(self, fetch: _Fetch) -> None:
        for want in fetch.download.wants():
            self._send(fetch.sources[0], want)

    def _advance(self, digest: str, part: Piece | Lacking | None, now_s: float) -> None:
        fetch = self._fetches[digest]
        download = fetch.download
        try:
            if isinstance(part, Piece):
                download.take(part, now_s)
            download.poll(now_s)
        except Refused as error:
            log.debug("An attachment from %s was refused: %s", fetch.sources[0], error)
            fetch.cause = error.args[0]
            self._try_another(digest, now_s)
            return
        gone = isinstance(part, Lacking) or fetch.sources[0] not in self._members
        if download.done:
            del self._fetches[digest]
        elif gone and not download.has_arrived:
            self._try_another(digest, now_s)
        else:
            self._ask(fetch)

    def _try_another(self, digest: str, now_s: float) -> None:
        fetch = self._fetches[digest]
        fetch.sources = [key for key in fetch.sources[1:] if key in self._members]
        if fetch.sources:
            fetch.download = Download(self._game, self._store, digest, now_s)
            self._ask(fetch)
            return
        del self._fetches[digest]
        cause = fetch.cause or _(
            "Nobody here has it. Wait for someone who does, or stop the game and choose anew."
        )
        self._failures = {d: one for d, one in self._failures.items() if now_s < one.until_s}
        self._failures[digest] = _Failure(cause, fetch.waiting, now_s + _FAILURE_KEPT_S)
