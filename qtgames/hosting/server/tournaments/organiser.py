"""What can be done to a tournament, by its organiser and by those who enter it.

Each method returns once the change is on the disk, or raises ``qtgames.Error``.
"""

import asyncio
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from qtgames.common.errors import Error, Refused
from qtgames.common.i18n import _
from qtgames.hosting.programs.program import Program
from qtgames.hosting.server.tournaments.director import Director, in_tournament, paired
from qtgames.hosting.server.tournaments.export import export
from qtgames.hosting.server.tournaments.folder import Entry, StoredTournament
from qtgames.tournament import changes
from qtgames.tournament.state import Entrant, Slot, Winner

ENTRIES_PER_PERSON = 4
"""For those who share a computer. Any number can enter from the server's own."""


class Organiser:
    def __init__(self, director: Director) -> None:
        self._director = director

    @property
    def trouble(self) -> str:
        return self._director.trouble

    def programs(self) -> dict[str, Program]:
        """Those that the server runs, by name."""
        entries = self._director.stored.entries.items()
        return {name: entry.program for name, entry in entries if entry.program}

    def names_of(self, person: str) -> tuple[str, ...]:
        return _names_of(self._director.stored, person)

    async def start_round(self) -> None:
        await self._director.change(paired)

    async def set_automatic(self, on: bool) -> None:
        """The first round is always the organiser's to start."""
        await self._director.change(lambda stored: replace(stored, automatic=on))

    async def close(self) -> None:
        await self._director.change(in_tournament(changes.close))

    async def correct(self, slot: Slot, winner: Winner) -> None:
        """Also for a game that is under way, which it ends."""
        await self._director.change(
            in_tournament(partial(changes.correct, slot=slot, winner=winner))
        )

    async def add_program(
        self, name: str, author: str, program: Program, *, strict: bool = False
    ) -> Program:
        """Returns it as it is kept, with the port that it is to call if it has one."""
        entrant, runner = Entrant(name, "program", author), self._director.seats.runner
        changes.enter(self._director.stored.tournament, entrant)  # Before the slower checks.
        program = await runner.admit(program, strict=strict)
        try:
            await self._director.change(partial(_entered, entrant, Entry(program=program)))
        except Error:
            runner.release(program)
            raise
        return program

    async def withdraw(self, name: str) -> None:
        program = self.programs().get(name) if self._is_active(name) else None
        await self._director.change(partial(_withdrawn, name, barred=True))
        if program:
            self._director.seats.runner.release(program)

    async def reinstate(self, name: str) -> None:
        if (program := self.programs().get(name)) and not self._is_active(name):
            await self._director.seats.runner.admit(program, trial=False)
        await self._director.change(partial(_reinstated, name))

    async def export(self, parent: Path, name: str) -> tuple[Path, list[str]]:
        """Into a new folder of about that name. Returns it, and why any game was left out."""
        director = self._director
        return await asyncio.to_thread(export, director.stored, director.folder, parent, name)

    def _is_active(self, name: str) -> bool:
        return any(one.name == name for one in self._director.stored.tournament.active)

    # For those in a lobby

    async def enter_person(self, person: str, entrant: Entrant, *, limited: bool) -> None:
        def enter(stored: StoredTournament) -> StoredTournament:
            own, known = _names_of(stored, person), stored.tournament.entrant(entrant.name)
            returning = known if known is not None and known.name in own else None
            if returning is not None and not returning.withdrawn:
                return stored
            concerned = own if limited else [returning.name] if returning else []
            if any(stored.entries[name].barred for name in concerned):
                raise Refused(_("The organiser has withdrawn you from this tournament."))
            if returning is not None:
                return _reinstated(returning.name, stored)
            if limited and len(own) >= ENTRIES_PER_PERSON:
                sentence = _("At most {most} people can enter from one computer.")
                raise Refused(sentence.format(most=ENTRIES_PER_PERSON))
            return _entered(entrant, Entry(person), stored)

        await self._director.change(enter)

    async def withdraw_person(self, person: str, name: str) -> None:
        def withdraw(stored: StoredTournament) -> StoredTournament:
            known = stored.tournament.entrant(name)
            if known is None or known.name not in _names_of(stored, person):
                raise Refused(_("You have not entered as {name}.").format(name=name))
            return stored if known.withdrawn else _withdrawn(name, stored, barred=False)

        await self._director.change(withdraw)


def _names_of(stored: StoredTournament, person: str) -> tuple[str, ...]:
    return tuple(name for name, entry in stored.entries.items() if entry.person == person)


def _reinstated(name: str, stored: StoredTournament) -> StoredTournament:
    tournament = changes.reinstate(stored.tournament, name)
    entries = stored.entries | {name: replace(stored.entries[name], barred=False)}
    return replace(stored, tournament=tournament, entries=entries)


def _entered(entrant: Entrant, entry: Entry, stored: StoredTournament) -> StoredTournament:
    tournament = changes.enter(stored.tournament, entrant)
    entries = stored.entries | {tournament.entrants[-1].name: entry}
    return replace(stored, tournament=tournament, entries=entries)


def _withdrawn(name: str, stored: StoredTournament, *, barred: bool) -> StoredTournament:
    tournament = changes.withdraw(stored.tournament, name)
    entries = {one.name: stored.entries[one.name] for one in tournament.entrants}
    if entrant := tournament.entrant(name):
        entries[entrant.name] = replace(entries[entrant.name], barred=barred)
    return replace(stored, tournament=tournament, entries=entries)
