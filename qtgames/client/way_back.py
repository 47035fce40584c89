"""After going on separately: looking out for the game that was left behind."""

from collections.abc import Iterable

from qtgames.client.participant import Participant, Update
from qtgames.session.branches import family
from qtgames.transports.base import Transport
from qtgames.transports.listing import Listing


class WayBack:
    def __init__(self, participant: Participant, transport: Transport) -> None:
        self.listing: Listing | None = None
        """The original session, while it can be seen."""
        self._participant = participant
        self._transport = transport
        self._originals: list[str] = []
        participant.watch(self._on_update)

    def look_for(self, instances: Iterable[str]) -> None:
        looking = bool(self._originals)
        self._originals += instances
        if self._originals and not looking:
            self._participant.tasks.start(self._look())

    def decline(self) -> None:
        self._originals.clear()
        self.listing = None
        self._participant.tell()

    def _on_update(self, update: Update) -> None:
        if update.step is not None and (before := update.step.before) is not None:
            now = update.step.after.instance
            if before.instance != now and family(before.instance) == family(now):
                self.look_for([before.instance])

    async def _look(self) -> None:
        async for listings in self._transport.listings():
            if not self._originals:
                return
            secure = bool(self._participant.password)
            listed = {one.instance: one for one in listings if one.secure == secure}
            found = next((listed[one] for one in self._originals if one in listed), None)
            if found != self.listing:
                self.listing = found
                self._participant.tell()
