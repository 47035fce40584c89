"""Keeps the lobby's people and its invitation in step with the network."""

from qtgames.client.people import NearbyPerson, ReceivedInvitation, nearby_people, next_invitation
from qtgames.client.sources import SessionSource, SessionSources
from qtgames.client.values import Person
from qtgames.common.i18n import _
from qtgames.games.catalogue import title
from qtgames.ui.lobby.window import LobbyWindow


class Invitations:
    def __init__(self, window: LobbyWindow, sources: SessionSources) -> None:
        self.received: ReceivedInvitation | None = None
        self._window, self._sources = window, sources
        self._nearby: dict[str, NearbyPerson] = {}
        self._chosen: list[str] = []
        window.people.itemSelectionChanged.connect(self._go_where_they_are)
        window.form.where.activated.connect(self._unchoose_those_elsewhere)
        window.invitation.ignore.clicked.connect(self._ignore)

    def chosen_at(self, source: SessionSource) -> list[Person]:
        return [one.person for one in self._chosen_people() if one.source is source]

    def _ignore(self) -> None:
        if self.received is not None:
            self.received.ignore()
            self.redraw()

    def redraw(self) -> None:
        self._nearby = {one.person.key: one for one in nearby_people(self._sources)}
        self._window.people.show_people({k: one.person.name for k, one in self._nearby.items()})
        self.received = next_invitation(self._sources)
        if self.received is None:
            self._window.invitation.hide()
        else:
            source, _invitation, listing = self.received
            parts = listing.name, source.title, _("Secure") if listing.secure else ""
            detail = " \u00b7 ".join(filter(None, parts))
            self._window.invitation.offer(self.received.sender, title(listing.game), detail)
        self._window.refresh()

    def _chosen_people(self) -> list[NearbyPerson]:
        return [self._nearby[key] for key in self._window.people.chosen if key in self._nearby]

    def _go_where_they_are(self) -> None:
        """An invitation leads only to a session at the address where it is heard."""
        added = [one for one in self._chosen_people() if one.person.key not in self._chosen]
        self._chosen = self._window.people.chosen
        if added:
            where = self._window.form.where
            where.setCurrentIndex(where.findData(added[-1].source.address.in_full()))
            self._unchoose_those_elsewhere()

    def _unchoose_those_elsewhere(self) -> None:
        for source, person in self._chosen_people():
            if source.address.in_full() != self._window.form.where.currentData():
                self._window.people.unchoose(person.key)
