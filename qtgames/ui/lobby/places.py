"""A place where sessions are found, kept open in the background and tried again if it fails."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import suppress

from qtgames.client.venue import Venue
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Error
from qtgames.storage.settings import load_settings
from qtgames.transports.address import Address, parse_address
from qtgames.transports.base import Transport
from qtgames.transports.listing import Listing
from qtgames.ui.wording import place_name

_RETRY_S = 10.0


def remembered_servers() -> list[Address]:
    addresses = []
    for text in load_settings().servers:
        with suppress(Error):
            addresses.append(parse_address(text))
    return addresses


class Place:
    def __init__(
        self,
        address: Address,
        on_change: Callable[[], None],
        *,
        transport: Callable[[], Transport] | None = None,
        title: str = "",
    ) -> None:
        self.address = address
        self.title = title or place_name(str(address))
        self.listed = False
        """Whether the lobby shows it. One that is open only for a table is not shown."""
        self.listings: Sequence[Listing] = ()
        self.announced: Mapping[str, str] = {}
        """The key of each server that has announced itself here, by address."""
        self.trouble = ""
        self.venue: Venue | None = None
        self._on_change = on_change
        self._transport = transport
        self._tasks = Tasks()
        self._opening: asyncio.Task[Venue | Error] | None = None

    @property
    def key(self) -> str:
        """A server's, by which it is known under any of its addresses."""
        return getattr(self.venue.transport, "key", "") if self.venue else ""

    def show_in_lobby(self) -> None:
        if not self.listed:
            self.listed = True
            self._tasks.start(self._keep_trying())

    async def ready(self) -> Venue:
        """Raises the reason if it cannot be opened now."""
        if self.venue is not None:
            return self.venue
        if self._opening is None or self._opening.done():
            self._opening = self._tasks.start(self._open())
        result = await asyncio.shield(self._opening)
        if isinstance(result, Error):
            raise result
        return result

    async def aclose(self) -> None:
        await self._tasks.aclose()
        if self.venue is not None:
            await self.venue.aclose()

    async def _keep_trying(self) -> None:
        while self.venue is None and self.listed:
            with suppress(Error):
                await self.ready()
                return
            await asyncio.sleep(_RETRY_S)

    async def _open(self) -> Venue | Error:
        try:
            transport = self._transport() if self._transport else None
            self.venue = venue = await Venue(self.address, transport).__aenter__()
        except Error as error:
            self.trouble = str(error)
            self._on_change()
            return error
        self.trouble = ""
        self._tasks.start(self._follow_listings(venue.transport))
        if hasattr(venue.transport, "troubles"):
            self._tasks.start(self._follow_troubles(venue.transport.troubles))
        if hasattr(venue.transport, "servers"):
            self._tasks.start(self._follow_servers(venue.transport.servers))
        return venue

    async def _follow_listings(self, transport: Transport) -> None:
        async for self.listings in transport.listings():
            self._on_change()
            if self.listings:
                await asyncio.sleep(0.02)  # A crowd that arrives at once is drawn once.

    async def _follow_servers(self, servers: Callable[[], AsyncIterator[dict[str, str]]]) -> None:
        async for self.announced in servers():
            self._on_change()

    async def _follow_troubles(self, troubles: Callable[[], AsyncIterator[str]]) -> None:
        async for self.trouble in troubles():
            self._on_change()
