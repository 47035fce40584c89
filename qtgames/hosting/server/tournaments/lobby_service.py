"""Tournaments for those in a server's lobbies: keeping them up to date, and answering them."""

import asyncio
import logging

from msgspec.structs import replace

from qtgames.common.asyncio_helpers import ChangeNotifier
from qtgames.common.errors import BadFile, Error, Refused
from qtgames.common.i18n import _
from qtgames.common.names import player_name
from qtgames.common.reasons import coded
from qtgames.hosting.server.moderation import Moderation
from qtgames.hosting.server.people import Visitor
from qtgames.hosting.server.tournaments.server_tournaments import ServerTournaments
from qtgames.session.codec import encode
from qtgames.tournament.state import Entrant
from qtgames.transports.server.messages import Denied
from qtgames.transports.server.tournament_messages import (
    AskForGame,
    Done,
    Enter,
    FinishedGame,
    TournamentAnswer,
    TournamentNews,
    TournamentRequest,
    Withdraw,
)
from qtgames.transports.tournaments import TournamentListing

log = logging.getLogger(__name__)

_PAUSE_S = 0.1
_PAUSE_PER_READER_S = 0.002


class LobbyService:
    def __init__(self, tournaments: ServerTournaments, moderation: Moderation) -> None:
        self._tournaments, self._moderation = tournaments, moderation
        self._told: dict[Visitor, dict[str, TournamentListing]] = {}

    def update(self, reader: Visitor) -> None:
        """Send what has changed up to now, and from now on keep this reader up to date."""
        if not reader.identified:
            return
        before = self._told.get(reader, {})
        now = self._told[reader] = {one.id: one for one in self._tournaments.public()}
        for id in before.keys() - now.keys():
            reader.link.send(encode(TournamentNews(id, None)))
        for id, listing in reversed(now.items()):
            if before.get(id) is not listing:
                mine = self._tournaments.organiser(id).names_of(reader.key)
                reader.link.send(encode(TournamentNews(id, replace(listing, mine=mine))))

    def remove(self, reader: Visitor) -> None:
        self._told.pop(reader, None)

    async def run(self, changes: ChangeNotifier) -> None:
        while True:
            changed = changes.upcoming()
            try:
                await self._tournaments.withdraw_all(self._moderation.is_removed)
            except Error as error:  # They will forfeit instead.
                log.warning("%s", error)
            public = self._tournaments.public()
            for reader, told in list(self._told.items()):
                if (public or told) and reader in self._told:
                    self.update(reader)
                    await asyncio.sleep(0)
            await asyncio.sleep(max(_PAUSE_S, _PAUSE_PER_READER_S * len(self._told)))
            await changed.wait()

    async def answer(self, request: TournamentRequest, asker: Visitor) -> TournamentAnswer | Denied:
        try:
            return await self._carry_out(request, asker)
        except BadFile as error:  # Its paths are no business of a player's.
            log.error("%s", error)
            reason, code = coded(_("The server's disk is full or failing."))
        except Error as error:
            reason, code = coded(error)
        return Denied(reason, False, code)

    async def _carry_out(self, request: TournamentRequest, asker: Visitor) -> TournamentAnswer:
        if not asker.identified:
            raise Refused(_("Tournaments need a newer qtgames. Update it on this computer."))
        organiser = self._tournaments.organiser(request.id)
        match request:
            case Enter(name=name, script=script):
                entrant = Entrant(player_name(name), "program" if script else "person")
                self._moderation.check_name(asker, entrant.name)
                await organiser.enter_person(asker.key, entrant, limited=bool(asker.account))
            case Withdraw(name=name):
                await organiser.withdraw_person(asker.key, name)
            case AskForGame(slot=slot):
                folder = self._tournaments.folder(request.id)
                copy = await asyncio.to_thread(folder.game, slot)
                faults = await asyncio.to_thread(folder.faults, slot)
                return FinishedGame(None if copy is None else encode(copy), faults)
        return Done()
