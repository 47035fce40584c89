"""Plays the seats of one tournament's programs."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from qtgames.games.catalogue import load_game
from qtgames.hosting.programs.program import Program
from qtgames.hosting.server.tournaments.folder import StoredTournament
from qtgames.hosting.server.tournaments.program_channel import ProgramChannel
from qtgames.hosting.server.tournaments.table import Table
from qtgames.storage.identity import derive_identity
from qtgames.tournament.changes import game_options

if TYPE_CHECKING:
    from qtgames.hosting.programs.runner import ProgramRunner


class ProgramSeats:
    def __init__(
        self, stored: StoredTournament, secret: bytes, bind: str, on_change: Callable[[], None]
    ) -> None:
        """``secret`` gives a program the same key, and so the same rack, after a restart."""
        self._stored, self._secret, self._bind, self._on_change = stored, secret, bind, on_change

    @cached_property
    def runner(self) -> "ProgramRunner":
        from qtgames.hosting.programs.runner import ProgramRunner

        tournament, timing = self._stored.tournament, self._stored.timing
        game, options = load_game(tournament.game), game_options(tournament)
        return ProgramRunner(game, options, move_s=timing.move_s, bind=self._bind)

    def take_seats(self, table: Table) -> None:
        entries = enumerate(entry for _entrant, entry in table.players)
        if programs := {side: entry.program for side, entry in entries if entry.program}:
            table.programs_playing = len(programs)
            table.programs.start(self._play_table(table, programs))

    async def aclose(self) -> None:
        if "runner" in vars(self):
            await self.runner.aclose()

    async def _play_table(self, table: Table, programs: dict[int, Program]) -> None:
        async with self.runner.core_for_game(programs.values()), asyncio.TaskGroup() as seats:
            for side, program in programs.items():
                seats.create_task(self._play(table, side, program))

    async def _play(self, table: Table, side: int, program: Program) -> None:
        session, wait_s = table.session, self._stored.timing.turn_up_s
        me = derive_identity(self._secret, session.copy.game, session.copy.name, table.names[side])
        async with (
            self.runner.player(program, first=not side, wait_s=wait_s) as player,
            aclosing(ProgramChannel(session, me)) as channel,
        ):
            if player.opens is not None:
                table.learned[table.names[side]] = replace(program, opens=player.opens)
            if fault := await player.play(me, channel):
                table.note_fault(side, fault.cause, fault.transcript)
            table.programs_playing -= 1
            self._on_change()
