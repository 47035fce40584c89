"""All the tournaments of a server: making them, reading them back and deleting them."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from pathlib import Path

from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.games.catalogue import load_game
from qtgames.hosting.server.tournaments.director import Director, Premises, now_ms
from qtgames.hosting.server.tournaments.folder import (
    STATE_FILE,
    StoredTournament,
    Timing,
    TournamentFolder,
)
from qtgames.hosting.server.tournaments.organiser import Organiser
from qtgames.session.download import AttachmentStore
from qtgames.storage.attachments import stored as stored_attachment
from qtgames.tournament import changes
from qtgames.tournament.state import Tournament
from qtgames.transports.tournaments import MOST_TOURNAMENTS, TournamentListing

log = logging.getLogger(__name__)

_SHOWN_AFTER_END_MS = 12 * 3600 * 1000


class ServerTournaments:
    def __init__(self, folder: Path, premises: Premises, store: AttachmentStore) -> None:
        self.unreadable: list[str] = []
        """Why each stored one was left alone."""
        self._folder, self._premises, self._store = folder, premises, store
        self._directors: dict[str, Director] = {}
        """By id, oldest first."""

    async def start(self) -> None:
        found = await asyncio.to_thread(self._read_all)
        for stored, folder in sorted(found, key=lambda one: one[0].made_ms):
            try:
                if stored.id not in self._directors:
                    await self._run(stored, folder)
            except Error as error:
                self._leave_alone(error)

    async def aclose(self) -> None:
        await asyncio.gather(*(director.aclose() for director in self._directors.values()))

    def listings(self) -> tuple[TournamentListing, ...]:
        """Newest first."""
        return tuple(director.listing for director in reversed(self._directors.values()))

    def public(self) -> list[TournamentListing]:
        """What lobbies are shown: those that have not finished, or have only just."""
        recent_ms = now_ms() - _SHOWN_AFTER_END_MS
        shown = [
            director.listing
            for director in reversed(self._directors.values())
            if director.stored.changed_ms > recent_ms or not director.stored.tournament.finished
        ]
        return sorted(shown, key=lambda one: one.tournament.finished)[:MOST_TOURNAMENTS]

    def attachments(self) -> set[str]:
        directors = self._directors.values()
        return {
            d for one in directors if not one.stored.tournament.finished for d in one.attachments
        }

    def entrant_keys(self) -> set[str]:
        """Of those who entered from a lobby, and have games to come."""
        going = (d.stored for d in self._directors.values() if not d.stored.tournament.finished)
        entries = (one.entries[entrant.name] for one in going for entrant in one.tournament.active)
        return {entry.person for entry in entries if entry.person}

    def organiser(self, id: str) -> Organiser:
        return Organiser(self._director(id))

    def folder(self, id: str) -> TournamentFolder:
        return self._director(id).folder

    async def create(self, new: Tournament, timing: Timing | None = None) -> str:
        """Returns its id. Raises ``qtgames.Error``."""
        self.check_room_for(new)
        await self._fetch_attachments(new)
        id, made_ms = secrets.token_hex(8), now_ms()
        stored = StoredTournament(
            id=id, made_ms=made_ms, changed_ms=made_ms, timing=timing or Timing(), tournament=new
        )
        folder = TournamentFolder(self._folder / id)
        await asyncio.to_thread(folder.write, stored)
        await self._run(stored, folder)
        return id

    def check_room_for(self, new: Tournament) -> None:
        running = [one.tournament for one in self.listings() if not one.tournament.finished]
        if any(folded(one.name) == folded(new.name) for one in running):
            raise Refused(_("There is already a tournament called “{name}”.").format(name=new.name))
        if len(running) >= MOST_TOURNAMENTS:
            sentence = _("A server can have {most} unfinished tournaments. End or delete one.")
            raise Refused(sentence.format(most=MOST_TOURNAMENTS))

    async def delete(self, id: str) -> None:
        """With its games."""
        director = self._director(id)
        del self._directors[id]
        self._premises.on_change()
        await director.aclose(for_good=True)
        await asyncio.to_thread(director.folder.delete)

    async def withdraw_all(self, unwanted: Callable[[str, str], bool]) -> None:
        """``unwanted`` is given the key and the name of each who entered from a lobby."""
        for director in list(self._directors.values()):
            stored = director.stored
            for entrant in () if stored.tournament.finished else stored.tournament.active:
                if (person := stored.entries[entrant.name].person) and unwanted(
                    person, entrant.name
                ):
                    await Organiser(director).withdraw(entrant.name)

    def _director(self, id: str) -> Director:
        if id not in self._directors:
            raise Refused(_("That tournament is no longer on the server."))
        return self._directors[id]

    async def _run(self, stored: StoredTournament, folder: TournamentFolder) -> None:
        director = self._directors[stored.id] = Director(stored, folder, self._premises)
        await director.start()
        self._premises.on_change()

    async def _fetch_attachments(self, tournament: Tournament) -> None:
        """From the home folder, where the organiser's window has put them."""
        game = load_game(tournament.game)
        for digest, title in game.attachments(changes.game_options(tournament)).items():
            if (data := await asyncio.to_thread(stored_attachment, digest)) is None:
                raise Refused(_("{title} is no longer on this computer.").format(title=title))
            await asyncio.wrap_future(self._store.add(data, game.check_attachment))

    def _read_all(self) -> list[tuple[StoredTournament, TournamentFolder]]:
        found = []
        for path in self._folder.glob(f"*/{STATE_FILE}"):
            folder = TournamentFolder(path.parent)
            try:
                found.append((folder.read(), folder))
            except Error as error:
                self._leave_alone(error)
        return found

    def _leave_alone(self, error: Error) -> None:
        self.unreadable.append(_("A stored tournament is left alone. {cause}").format(cause=error))
        log.warning("%s", self.unreadable[-1])
