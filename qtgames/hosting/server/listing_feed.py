"""The list of sessions, sent to every lobby in pages: all of it at first, and then what changed.

Changes go into one log, and each reader has only a place in it. A change therefore costs the same
however many sessions there are, and readers at one place share one encoded page.
"""

import asyncio
from bisect import bisect_right
from itertools import islice
from operator import itemgetter

from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.session.codec import encode
from qtgames.transports.listing import Listing
from qtgames.transports.server.keepalive import KeepAliveLink
from qtgames.transports.server.messages import PAGE_ENTRIES, Page

_LEAST_PAUSE_S = 0.05
_PAUSE_PER_READER_S = 0.001
"""With many readers the rounds grow rarer, so that they take a fixed share of the processor."""
_READERS_PER_TURN = 16
_SLACK = 256


class ListingFeed:
    def __init__(self, changes: ChangeNotifier) -> None:
        self.listings: dict[str, Listing] = {}
        self._changes = changes
        self._version = 0
        self._log: list[tuple[int, str, Listing | None]] = []
        self._compact_at = _SLACK
        self._latest: dict[str, int] = {}
        self._places: dict[KeepAliveLink, int] = {}
        self._pages: dict[int, tuple[int, bytes]] = {}
        self._news = asyncio.Event()

    def post(self, name: str, listing: Listing | None) -> None:
        self._changes.notify()  # The owner is shown more of a session than its listing.
        if self.listings.get(name) == listing:
            return
        if listing is None:
            del self.listings[name]
        else:
            self.listings[name] = listing
        self._version += 1
        self._latest[name] = self._version
        self._log.append((self._version, name, listing))
        self._pages.clear()
        if len(self._log) >= self._compact_at:
            self._compact()
        if self._places:
            self._news.set()

    async def update(self, reader: KeepAliveLink) -> None:
        """Send what has changed up to now, and from now on keep this reader up to date."""
        self._places.setdefault(reader, 0)
        until = self._version
        while self._send_page(reader) < until:
            await asyncio.sleep(0)

    def remove(self, reader: KeepAliveLink) -> None:
        self._places.pop(reader, None)

    async def run(self) -> None:
        while True:
            await self._news.wait()
            self._news.clear()
            for count, reader in enumerate(list(self._places), 1):
                if reader in self._places:
                    await self.update(reader)
                if count % _READERS_PER_TURN == 0:
                    await asyncio.sleep(0)
            await asyncio.sleep(max(_LEAST_PAUSE_S, _PAUSE_PER_READER_S * len(self._places)))

    def _send_page(self, reader: KeepAliveLink) -> int:
        """Returns the reader's new place."""
        place = self._places.get(reader, self._version)
        if place < self._version:
            if place not in self._pages:
                self._pages[place] = self._page_after(place)
            place, page = self._pages[place]
            self._places[reader] = place
            reader.send(page)
        return place

    def _page_after(self, place: int) -> tuple[int, bytes]:
        start = bisect_right(self._log, place, key=itemgetter(0))
        later = (self._log[index] for index in range(start, len(self._log)))
        news = list(islice((one for one in later if self._latest[one[1]] == one[0]), PAGE_ENTRIES))
        listed = tuple(entry for _version, _name, entry in news if entry is not None)
        gone = tuple(name for _version, name, entry in news if entry is None)
        end = news[-1][0] if len(news) == PAGE_ENTRIES else self._version
        return end, encode(Page.of(listed, gone))

    def _compact(self) -> None:
        """Drop what has been superseded, and removals that every reader has been told of."""
        told = min(self._places.values(), default=self._version)
        self._log = [
            (version, name, entry)
            for version, name, entry in self._log
            if self._latest[name] == version and (entry is not None or version > told)
        ]
        self._latest = {name: version for version, name, _entry in self._log}
        self._compact_at = 2 * len(self._log) + _SLACK
