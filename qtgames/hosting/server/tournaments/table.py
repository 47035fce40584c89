"""One pairing's session: seating its players, timing those who keep it waiting, and its result.

Only what the session has stored counts. A table keeps nothing else that a restart would need.
"""

from functools import partial

from qtgames.common.asyncio_helpers import Tasks
from qtgames.common.i18n import _
from qtgames.common.names import folded
from qtgames.games.values import Key, Phase
from qtgames.hosting.programs.program import Program
from qtgames.hosting.server.hosted_session import HostedSession
from qtgames.hosting.server.tournaments.folder import Entry, Timing
from qtgames.hosting.server.tournaments.program_channel import PROGRAM
from qtgames.session import fixtures
from qtgames.session.state import SessionState, paused
from qtgames.tournament.results import result_of_play
from qtgames.tournament.state import Entrant, Result, Slot, loss_for
from qtgames.transports.tournaments import FaultReport, TournamentTable

_SCRIPT_SLACK_S = 2.0
_REPORT_S = 10.0
"""How long the programs at a table have, once the game is over, to say whether they had a fault."""


class Table:
    def __init__(
        self,
        slot: Slot,
        session: HostedSession,
        players: list[tuple[Entrant, Entry]],
        timing: Timing,
    ) -> None:
        self.slot, self.session, self.players = slot, session, players
        self.names = [entrant.name for entrant, _entry in players]
        self.programs = Tasks()
        self.programs_playing = 0
        self.faults: dict[int, FaultReport] = {}
        """By side."""
        self.learned: dict[str, Program] = {}
        """By name: a program that was found here to play only the other side."""
        self._timing = timing
        self._phase = session.copy.state.phase
        self._absent_s = [0.0, 0.0]
        self._position, self._position_s = session.copy.stamp, 0.0

    @property
    def abandoned(self) -> bool:
        """Both players have gone from a game that is under way."""
        return self._phase is Phase.PLAYING and not (self._key_of(0) or self._key_of(1))

    @property
    def _in_play(self) -> bool:
        """A session that was read from the disk shows its players as present until one is back."""
        both_here = self._key_of(0) and self._key_of(1)
        return bool(both_here) and not paused(self.session.game, self.session.copy)

    def listing(self) -> TournamentTable:
        copy, (first, second) = self.session.copy, self.names
        begun = copy.state.phase is not Phase.WAITING
        sides = () if copy.state.phase is Phase.OVER else (0, 1)
        awaited = tuple(self.names[side] for side in sides if not self._key_of(side))
        return TournamentTable(
            self.slot, first, second, copy.name, copy.instance, copy.rules, begun, awaited
        )

    def note_fault(self, side: int, cause: object, transcript: str) -> None:
        entrant = self.players[side][0]
        self.faults[side] = FaultReport.of(entrant.name, entrant.author, cause, transcript)

    def step(self, elapsed_s: float) -> Result | None:
        """Call often. Returns the result, once there is one."""
        copy = self.session.copy
        if copy.state.phase is not self._phase:
            self._phase, self._absent_s = copy.state.phase, [0.0, 0.0]
        if copy.stamp != self._position:
            self._position, self._position_s = copy.stamp, 0.0
        elif self._phase is Phase.OVER or self._in_play:
            self._position_s += elapsed_s
        if self._phase is Phase.OVER:
            reporting = self.programs_playing and self._position_s < _REPORT_S
            return None if reporting else self._result_of_play()
        keys = self._key_of(0), self._key_of(1)
        if self._phase is Phase.WAITING and any(keys):
            self.session.amend(partial(fixtures.seat, keys=keys))
        return self._forfeit_by_absence(keys, elapsed_s) or self._forfeit_by_silence()

    def cut_short(self, result: Result) -> None:
        loser = {"first": self.names[1], "second": self.names[0]}.get(result.winner)
        self.session.amend(partial(fixtures.cut_short, loser=loser))

    def record(self) -> SessionState:
        """The finished game, with its secrets in clear."""
        return fixtures.in_clear(self.session.copy, self.session.amend)

    def _key_of(self, side: int) -> Key | None:
        """The member who has this side's seat, or is owed it, if they are here."""
        (entrant, entry), session = self.players[side], self.session
        for player in session.copy.state.players:
            if player.name == entrant.name:
                return player.key if player.key in session.links else None
        wanted = PROGRAM if entry.program else entry.person, folded(entrant.name)
        visitors = session.visitors.items()
        return next((key for key, one in visitors if (one.key, folded(one.name)) == wanted), None)

    def _forfeit_by_absence(self, keys: tuple[Key | None, ...], elapsed_s: float) -> Result | None:
        """If both are away, it waits until one is back or both are out of time."""
        absent = [side for side in (0, 1) if not (keys[side] or self.players[side][1].program)]
        for side in absent:
            self._absent_s[side] += elapsed_s
        if not absent or any(self._absent_s[side] < self._timing.turn_up_s for side in absent):
            return None
        return Result("neither", "absent") if len(absent) == 2 else loss_for(absent[0], "absent")

    def _forfeit_by_silence(self) -> Result | None:
        """A script runs elsewhere, so only its time can be watched from here."""
        session, move_s = self.session, self._timing.move_s
        if self._phase is not Phase.PLAYING or self._position_s < move_s + _SCRIPT_SLACK_S:
            return None
        turn = session.game.summary(session.copy.state).turn
        for side, (entrant, entry) in enumerate(self.players):
            if entrant.name == turn and entrant.kind == "program" and not entry.program:
                cause = _("It made no move within {seconds:g} s.").format(seconds=move_s)
                moves = session.game.moves(session.copy.state)
                self.note_fault(side, cause, "\n".join(f"{m.player}: {m.text}" for m in moves))
                return loss_for(side, "fault")
        return None

    def _result_of_play(self) -> Result:
        faulty = {fault.name for fault in self.faults.values()}
        return result_of_play(self.session.game, self.session.copy.state, self.names, faulty)
