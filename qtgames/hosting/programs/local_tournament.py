"""A whole tournament among programs, in this process, with its games side by side."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import NamedTuple

from msgspec.structs import replace

from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.catalogue import load_game
from qtgames.hosting.programs.local_game import play_game
from qtgames.hosting.programs.program import Program
from qtgames.hosting.programs.runner import START_S, WAIT_S, ProgramRunner, core_count
from qtgames.hosting.programs.seat import ProgramSeat
from qtgames.hosting.programs.sides import with_playable_sides
from qtgames.session.state import Fixture, SessionState
from qtgames.tournament import changes
from qtgames.tournament.results import result_of_play
from qtgames.tournament.state import Entrant, Pairing, Slot, Tournament
from qtgames.transports.tournaments import FaultReport


class PlayedGame(NamedTuple):
    slot: Slot
    names: tuple[str, ...]
    copy: SessionState
    faults: tuple[FaultReport, ...]


class LocalTournament:
    def __init__(self, tournament: Tournament, move_s: float) -> None:
        self.tournament = tournament
        self.programs: dict[str, Program] = {}
        self._game, self._options = load_game(tournament.game), changes.game_options(tournament)
        self._runner = ProgramRunner(self._game, self._options, move_s=move_s)
        self._id = secrets.token_hex(8)
        self._tasks = Tasks()
        self._absent: set[str] = set()
        """Those who did not come to their last game, and so are not waited for at length."""

    async def enter(self, entrants: Sequence[tuple[str, Program]]) -> None:
        """Raises ``Refused``, with the reason for each who cannot play."""
        for name, _program in entrants:
            self.tournament = changes.enter(self.tournament, Entrant(name, "program"))
        changes.pair_round(self.tournament)  # It refuses too small a field.
        names = [entrant.name for entrant in self.tournament.entrants]
        trials = (self._admit(name, one[1]) for name, one in zip(names, entrants, strict=True))
        if refusals := list(filter(None, await asyncio.gather(*map(self._tasks.start, trials)))):
            raise Refused("\n".join(refusals))

    async def run(self, on_game: Callable[[PlayedGame], None]) -> None:
        """``on_game`` is called once ``tournament`` has that game's result."""
        running: dict[asyncio.Task[PlayedGame | None], Slot] = {}
        while not self._pair().finished:
            unplayed = self.tournament.unplayed()
            under_way = [unplayed.pop(slot) for slot in running.values()]
            for slot, pairing in unplayed.items():
                if self._can_begin(pairing, under_way):
                    under_way.append(pairing)
                    running[self._tasks.start(self._play(slot, pairing))] = slot
            done, _rest = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in sorted(done, key=running.__getitem__):
                del running[task]
                if played := task.result():
                    self._record(played)
                    on_game(played)

    async def aclose(self) -> None:
        await self._tasks.aclose()
        await self._runner.aclose()

    async def _admit(self, name: str, program: Program) -> str:
        try:
            self.programs[name] = await self._runner.admit(program)
        except Refused as reason:
            return _("{name} cannot enter. {reason}").format(name=name, reason=reason)
        return ""

    def _pair(self) -> Tournament:
        """As far ahead as the results allow."""
        while not self.tournament.closed:
            if self.tournament.system == "swiss" and self.tournament.unplayed():
                break
            paired = changes.pair_round(self.tournament)
            self.tournament = with_playable_sides(paired, self.programs)
        return self.tournament

    def _can_begin(self, pairing: Pairing, under_way: list[Pairing]) -> bool:
        """Only one side thinks at a time, so a game needs one core, if it runs here at all."""

        def remote(game: Pairing) -> set[str]:
            return {name for name in game.names if self.programs[name].is_remote}

        if any(remote(pairing) & remote(other) for other in under_way):
            return False
        cores = sum(len(remote(game)) < 2 for game in (pairing, *under_way))
        return cores <= core_count()

    async def _play(self, slot: Slot, pairing: Pairing) -> PlayedGame | None:
        """None if it turns out that the game must be played the other way round."""
        first, second = pairing.names
        fixture = Fixture(self._id, *slot, (first, second))
        async with AsyncExitStack() as stack:
            seats = [await self._seat(stack, name, first=name == first) for name in pairing.names]
            if self.tournament.pairing(slot) != pairing:
                return None
            name = self.tournament.name
            copy, faults = await play_game(self._game, self._options, name, fixture, seats)
        sides = zip(pairing.names, faults, strict=True)
        reports = (FaultReport.of(n, "", f.cause, f.transcript) for n, f in sides if f)
        return PlayedGame(slot, pairing.names, copy, tuple(reports))

    async def _seat(self, stack: AsyncExitStack, name: str, *, first: bool) -> ProgramSeat:
        wait_s = START_S if name in self._absent else WAIT_S
        player = self._runner.player(self.programs[name], first=first, wait_s=wait_s)
        seat = await stack.enter_async_context(player)
        (self._absent.add if seat.failed else self._absent.discard)(name)
        program = self.programs[name]
        if seat.opens is not None and program.opens is None and program.is_remote:
            self.programs[name] = replace(program, opens=seat.opens)  # It had no trial.
            self.tournament = with_playable_sides(self.tournament, self.programs)
        return seat

    def _record(self, played: PlayedGame) -> None:
        faulty = {fault.name for fault in played.faults}
        result = result_of_play(self._game, played.copy.state, played.names, faulty)
        self.tournament = changes.record(self.tournament, played.slot, result)
