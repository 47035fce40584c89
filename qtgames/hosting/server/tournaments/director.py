"""Runs one tournament. Nothing is shown or answered until it is on the disk.

Its sessions are stored apart from it, so a crash can leave either a step ahead. Every step
therefore compares the two, and does whatever is missing.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.client.tournament_texts import decision_text
from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game
from qtgames.games.values import Phase
from qtgames.hosting.programs.sides import with_playable_sides
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.people import People
from qtgames.hosting.server.registry import SessionRegistry
from qtgames.hosting.server.tournaments.folder import StoredTournament, TournamentFolder
from qtgames.hosting.server.tournaments.program_seats import ProgramSeats
from qtgames.hosting.server.tournaments.table import Table
from qtgames.session.fixtures import table_name
from qtgames.session.state import Fixture, new_session_state
from qtgames.tournament import changes
from qtgames.tournament.state import Pairing, Result, Slot, Tournament
from qtgames.transports.tournaments import TournamentListing

log = logging.getLogger(__name__)

_STEP_S = 0.25
_LONGEST_STEP_S = 1.0
"""Time in which the server was stalled or asleep counts against nobody."""

Change = Callable[[StoredTournament], StoredTournament]


class Premises(NamedTuple):
    """What a server lends to its tournaments."""

    registry: SessionRegistry
    people: People
    secret: bytes
    bind: str
    on_change: Callable[[], None]


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def in_tournament(change: Callable[[Tournament], Tournament]) -> Change:
    return lambda stored: replace(stored, tournament=change(stored.tournament))


class Director:
    def __init__(
        self, stored: StoredTournament, folder: TournamentFolder, premises: Premises
    ) -> None:
        """Raises ``qtgames.Error`` if this qtgames cannot play its game."""
        self.stored, self.folder = stored, folder
        self.trouble = ""
        """Why it cannot go on just now."""
        self._game = load_game(stored.tournament.game)
        self._options = changes.game_options(stored.tournament)
        self._registry, self._on_change = premises.registry, premises.on_change
        self._people = premises.people
        self._reopened = bool(stored.tournament.rounds)
        """The server has started since play began, and no entrant has been back since."""
        self._stirred = asyncio.Event()
        self.seats = ProgramSeats(stored, premises.secret, premises.bind, self._stirred.set)
        self._tables: dict[Slot, Table] = {}
        self._writing = asyncio.Lock()
        self._writes = Tasks()
        self._running = Tasks()
        self._closed = False
        self._rested_s = 0.0
        self.listing = self._listing()

    @property
    def attachments(self) -> set[str]:
        return set(self._game.attachments(self._options))

    async def start(self) -> None:
        """Take up the sessions that the server has stored for it."""
        for entrant in () if self.stored.tournament.finished else self.stored.tournament.active:
            if program := self.stored.entries[entrant.name].program:
                try:
                    await self.seats.runner.admit(program, trial=False)
                except Error as error:
                    log.warning("%s: %s", entrant.name, error)
        for session in list(self._registry.sessions.values()):
            if (fixture := session.copy.fixture) and fixture.tournament == self.stored.id:
                self._take_up(Slot(fixture.round, fixture.table), session)
        self._open_tables()
        self._running.start(self._run())

    async def aclose(self, *, for_good: bool = False) -> None:
        self._closed = True
        await self._running.aclose()
        async with self._writing:
            await asyncio.gather(*(table.programs.aclose() for table in self._tables.values()))
        await self.seats.aclose()
        for table in self._tables.values() if for_good else ():
            self._registry.close(table.session, _("The organiser has deleted this tournament."))

    async def change(self, change: Change) -> None:
        """``change`` runs on a thread. Raises what it does, or ``BadFile``."""

        def write() -> StoredTournament:
            stored = change(self.stored)
            if stored != self.stored:
                self.folder.write(stored := replace(stored, changed_ms=now_ms()))
            return stored

        async def whole() -> Error | None:
            async with self._writing:
                if self._closed:
                    return Error(_("The server has been stopped."))
                try:
                    self.stored = await asyncio.to_thread(write)
                except Error as error:
                    return error
                self._open_tables()
                self._stirred.set()
            return None

        if error := await asyncio.shield(self._writes.start(whole())):
            raise error

    def _take_up(self, slot: Slot, session: HostedSession) -> None:
        pairing = self.stored.tournament.pairing(slot)
        if pairing is None or pairing.second is None or slot in self._tables:
            return
        programs = (self.stored.entries[name].program for name in pairing.names)
        lost_track = any(program and not program.resumes for program in programs)
        if lost_track and not pairing.result and session.copy.state.phase is Phase.PLAYING:
            why = _("The server was restarted, and the program cannot go on with that game.")
            self._registry.close(session, why)
        else:
            self._add_table(slot, pairing, session)

    def _open_tables(self) -> None:
        tournament = self.stored.tournament
        for slot, pairing in tournament.unplayed().items():
            if slot not in self._tables:
                name = self._registry.free_name(table_name(tournament.name, *slot))
                copy = new_session_state(self._game, name, self._options, now_ms(), SystemRandom())
                fixture = Fixture(self.stored.id, *slot, (pairing.first, pairing.second or ""))
                self._add_table(slot, pairing, self._registry.open(replace(copy, fixture=fixture)))
        if (listing := self._listing()) != self.listing:
            self.listing = listing
            self._on_change()

    def _add_table(self, slot: Slot, pairing: Pairing, session: HostedSession) -> None:
        entrants = {entrant.name: entrant for entrant in self.stored.tournament.entrants}
        players = [(entrants[name], self.stored.entries[name]) for name in pairing.names]
        table = self._tables[slot] = Table(slot, session, players, self.stored.timing)
        self._registry.hold(session, self._stirred.set)
        if pairing.result is None and session.copy.state.phase is not Phase.OVER:
            self.seats.take_seats(table)

    def _listing(self) -> TournamentListing:
        stored = self.stored
        tables = (self._tables.get(slot) for slot in stored.tournament.unplayed())
        return TournamentListing(
            id=stored.id,
            tournament=stored.tournament,
            turn_up_s=round(stored.timing.turn_up_s),
            automatic=stored.automatic,
            tables=tuple(table.listing() for table in tables if table),
            faults=stored.faults,
        )

    async def _run(self) -> None:
        last_s = time.monotonic()
        while True:
            self._stirred.clear()
            elapsed_s, last_s = min(time.monotonic() - last_s, _LONGEST_STEP_S), time.monotonic()
            try:
                await self._step(elapsed_s)
                self._report("")
            except Error as error:
                self._report(str(error))
                await asyncio.sleep(_LONGEST_STEP_S)
            except Exception as error:  # A game's own rules may fail in any way.
                log.exception("A step of a tournament failed")
                self._report(_("The tournament cannot go on: {cause}.").format(cause=repr(error)))
                await self._stirred.wait()
            with suppress(TimeoutError):
                async with asyncio.timeout(_STEP_S if self._tables or self._resting else None):
                    await self._stirred.wait()

    def _report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            if trouble:
                log.error("%s: %s", self.stored.tournament.name, trouble)
            self._on_change()

    @property
    def _resting(self) -> bool:
        """Between two rounds that run by themselves."""
        tournament = self.stored.tournament
        between = tournament.rounds and not (tournament.closed or tournament.unplayed())
        return bool(self.stored.automatic and between)

    @property
    def _deserted(self) -> bool:
        """Nobody who entered from a lobby is here: the network is down, or the lesson is over."""
        entered = {entry.person for entry in self.stored.entries.values() if entry.person}
        return bool(entered) and not any(v.key in entered for v in self._people.visitors.values())

    async def _step(self, elapsed_s: float) -> None:
        deserted = self._deserted
        self._reopened &= deserted
        for table in list(self._tables.values()):
            if table.session.closed:  # By the server's owner. If it has no result, it is replayed.
                await self._drop(table)
            elif not table.session.outage:
                adjourned = deserted and (self._reopened or table.abandoned)
                await self._tend(table, 0 if adjourned else elapsed_s)
        self._open_tables()
        if not self._resting:
            self._rested_s = 0.0
            return
        people = any(one.kind == "person" for one in self.stored.tournament.active)
        if people and deserted and self._reopened:
            return
        if not people or self._rested_s >= self.stored.timing.break_s:
            rounds = len(self.stored.tournament.rounds)
            await self.change(partial(_pair_after, rounds))
            self._rested_s = 0.0
        else:
            self._rested_s += elapsed_s

    async def _tend(self, table: Table, elapsed_s: float) -> None:
        pairing = self.stored.tournament.pairing(table.slot)
        assert pairing is not None
        phase = table.session.copy.state.phase
        if pairing.result is None:
            if (result := table.step(elapsed_s)) is not None:
                await self._keep_game(table)
                await self.change(partial(self._with_result, table, result))
        elif phase is Phase.PLAYING:
            table.cut_short(pairing.result)
        elif phase is Phase.WAITING:
            self._registry.close(table.session, decision_text(pairing))
            await self._drop(table)
        else:
            await self._keep_game(table)
            await self._drop(table)

    async def _keep_game(self, table: Table) -> None:
        if table.session.copy.state.phase is Phase.OVER:
            await asyncio.to_thread(self.folder.keep_game, table.slot, table.record(), now_ms())

    def _with_result(
        self, table: Table, result: Result, stored: StoredTournament
    ) -> StoredTournament:
        if faults := tuple(table.faults.values()):
            self.folder.keep_faults(table.slot, faults)
            stored = replace(stored, faults=(*stored.faults, table.slot))
        for name in table.learned.keys() & stored.entries.keys():
            entry = replace(stored.entries[name], program=table.learned[name])
            stored = replace(stored, entries=stored.entries | {name: entry})
        return replace(stored, tournament=changes.record(stored.tournament, table.slot, result))

    async def _drop(self, table: Table) -> None:
        """Its session stays for as long as anyone is looking at it."""
        await table.programs.aclose()
        del self._tables[table.slot]
        self._registry.release(table.session)


def paired(stored: StoredTournament) -> StoredTournament:
    """With the next round. A classic program that can play only one side gets that side."""
    if stored.tournament.unplayed():
        raise Refused(_("The next round can begin once every game of this one has a result."))
    programs = {name: entry.program for name, entry in stored.entries.items()}
    tournament = with_playable_sides(changes.pair_round(stored.tournament), programs)
    return replace(stored, tournament=tournament)


def _pair_after(rounds: int, stored: StoredTournament) -> StoredTournament:
    """The organiser may have started the round, or ended the tournament, meanwhile."""
    overtaken = stored.tournament.closed or len(stored.tournament.rounds) != rounds
    return stored if overtaken else paired(stored)
