"""After going on separately: looking out for the game that was left behind."""

from collections.abc import Callable, Iterable

from qtgames.client.update import Update
from qtgames.common.asyncio_helpers import Tasks
from qtgames.session.branches import family
from qtgames.transports.base import Transport
from qtgames.transports.listing import Listing


class OriginalGameFinder:
    def __init__(
        self, transport: Transport, tasks: Tasks, on_change: Callable[[], None], *, secure: bool
    ) -> None:
        self.listing: Listing | None = None
        """The original session, while it can be seen."""
        self._tasks = tasks
        self._on_change = on_change
        self._secure = secure
        self._transport = transport
        self._originals: list[str] = []

    def look_for(self, instances: Iterable[str]) -> None:
        looking = bool(self._originals)
        self._originals += instances
        if self._originals and not looking:
            self._tasks.start(self._look())

    def decline(self) -> None:
        self._originals.clear()
        self.listing = None
        self._on_change()

    def follow(self, update: Update) -> None:
        if update.step is not None and (before := update.step.before) is not None:
            now = update.step.after.instance
            if (
                update.step.branch is None
                and before.instance != now
                and family(before.instance) == family(now)
            ):
                self.look_for([before.instance])

    async def _look(self) -> None:
        async for listings in self._transport.listings():
            if not self._originals:
                return
            listed = {one.instance: one for one in listings if one.secure == self._secure}
            found = next((listed[one] for one in self._originals if one in listed), None)
            if found != self.listing:
                self.listing = found
                self._on_change()
