"""The manager's end of the protocol: ask any Gomocup engine for its move.

Only the commands that every engine must know are sent. So when a position does not follow from
the last one (a new game, a take-back), the engine is started afresh and shown the board.
"""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

from qtgames.common.errors import Error
from qtgames.common.i18n import _, phrase
from qtgames.common.names import HIDDEN_CHARACTERS
from qtgames.common.programs.running_program import CannotStart, RunningProgram
from qtgames.common.programs.transcript import ProgramTranscript
from qtgames.games.gomoku.gomocup import protocol
from qtgames.games.gomoku.rules import GomokuState
from qtgames.games.gomoku.rules.wording import FOULS
from qtgames.games.squares import Square

_ANSWERS = ("OK", "ERROR", "UNKNOWN", "SUGGEST")


class EngineFailed(Error):
    """An engine could not start, crashed, hung or played illegally."""


class EngineUnfit(EngineFailed):
    """It cannot play a game like this one: there is no such program, or it lacks the rules."""


class ExternalEngine:
    def __init__(
        self, command: str, *, turn_s: float = 1.0, grace_s: float = 5.0, start_s: float = 15.0
    ) -> None:
        """The engine is told that it has ``turn_s`` a move, and has hung ``grace_s`` later."""
        self._command = command
        self._turn_s, self._grace_s, self._start_s = turn_s, grace_s, start_s
        self.transcript = ProgramTranscript()
        self._program: RunningProgram | None = None
        self._interrupted = False
        self._game: tuple[object, ...] | None = None
        """The size, the rule, the clock and the stones, as far as the engine has been told."""
        self.thought_s = 0.0
        """How long the last move took, not counting the engine's start."""

    def place(
        self, state: GomokuState, *, turn_s: float | None = None, within_s: float | None = None
    ) -> Square:
        """A legal move for the side to move, or ``EngineFailed`` once the engine is stopped."""
        with self._closed_if_it_fails():
            turn_s = self._turn_s if turn_s is None else turn_s
            return self._place(state, turn_s, within_s or turn_s + self._grace_s)

    def start(self, state: GomokuState) -> None:
        """Get ready for this game ahead of the first move. It may fail as ``place`` does."""
        with self._closed_if_it_fails():
            self._start(state)

    def interrupt(self) -> None:
        """From another thread: make whatever is being asked fail at once, now and hereafter."""
        self._interrupted = True
        if program := self._program:
            program.kill()

    def close(self) -> None:
        if self._program is not None:
            self._program.send("END")
            self._program.close()
        self._program = self._game = None

    @contextmanager
    def _closed_if_it_fails(self) -> Iterator[None]:
        try:
            yield
        except EngineFailed:
            self.close()
            raise

    def _place(self, state: GomokuState, turn_s: float, within_s: float) -> Square:
        rules, placed = (state.size, *_terms(state)), state.placed
        replying = bool(placed) and placed[-1] not in state.squares_of(state.to_move)
        unbegun, one_behind = (*rules, ()), (*rules, placed[:-1] if replying else None)
        program = self._program
        if program is None or self._game not in (unbegun, one_behind):
            program = self._start(state)
        follows = self._game == one_behind
        question = [f"TURN {protocol.write_point(placed[-1])}"] if follows else _whole_board(state)
        started = time.monotonic()
        left_ms = state.clocks.left_ms[state.to_move] if state.clocks else protocol.UNLIMITED_MS
        times = f"INFO timeout_turn {round(turn_s * 1000)}", f"INFO time_left {left_ms}"
        program.send(*times, *question)
        answer = _answer(program, within_s)
        word, rest = protocol.split(answer)
        if word == "SUGGEST":
            program.send(f"PLAY {rest}")
            answer = _answer(program, self._grace_s)
        self.thought_s = time.monotonic() - started
        square = _legal(answer, state)
        self._game = (*rules, (*placed, square))
        return square

    def _start(self, state: GomokuState) -> RunningProgram:
        self.close()
        try:
            self._program = program = RunningProgram(self._command, self.transcript, _is_answer)
        except CannotStart as cause:
            message = _("The engine “{command}” could not be started: {cause}.")
            command = _shown(self._command)
            raise EngineUnfit(message.format(command=command, cause=cause)) from cause
        if self._interrupted:
            program.kill()
        program.send(f"START {state.size}")
        answer = _answer(program, self._start_s)
        if protocol.split(answer)[0] != "OK":
            message = _("The engine will not play on a board of size {size}. It said “{text}”.")
            raise EngineUnfit(message.format(size=state.size, text=_shown(answer)))
        program.send(*_terms(state))
        self._game = (state.size, *_terms(state), ())
        return program


def _terms(state: GomokuState) -> list[str]:
    """What holds for the whole game."""
    rule = protocol.RENJU if state.renju else protocol.EXACT_FIVE if state.exact_five else 0
    clocks = state.clocks
    lines = [f"INFO timeout_match {clocks.start_ms if clocks else 0}", f"INFO rule {rule}"]
    if clocks and clocks.increment_ms:  # Yixin's word, which other engines know or ignore.
        lines.append(f"INFO time_increment {clocks.increment_ms}")
    return lines


def _is_answer(line: str) -> bool:
    """Engines also print banners, MESSAGE and DEBUG lines, which mean nothing to a game."""
    return protocol.split(line)[0] in _ANSWERS or protocol.read_point(line) is not None


def _whole_board(state: GomokuState) -> list[str]:
    if not state.placed:
        return ["BEGIN"]
    mine = set(state.squares_of(state.to_move))
    stones = (
        f"{protocol.write_point(square)},{protocol.MINE if square in mine else protocol.THEIRS}"
        for square in state.placed
    )
    return ["BOARD", *stones, "DONE"]


def _answer(program: RunningProgram, within_s: float) -> str:
    try:
        return program.receive(within_s)
    except TimeoutError:
        message = _("The engine did not answer within {seconds:g} seconds.")
        raise EngineFailed(message.format(seconds=within_s)) from None
    except EOFError:
        if program.flooded:
            raise EngineFailed(_("The engine printed without end, and was stopped.")) from None
        raise EngineFailed(_("The engine stopped unexpectedly.")) from None


def _legal(answer: str, state: GomokuState) -> Square:
    square = protocol.read_point(answer)
    if square is None:
        raise EngineFailed(_("The engine said “{text}”, not a move.").format(text=_shown(answer)))
    if not square.within(state.size):
        message = _("The engine played {text}, which is off the board.")
        raise EngineFailed(message.format(text=protocol.write_point(square)))
    if square in state.placed:
        raise EngineFailed(_("The engine played {square}, which is taken.").format(square=square))
    if foul := state.foul_at(square):
        message = _("The engine played {square}, and may not know Renju. {reason}")
        raise EngineUnfit(message.format(square=square, reason=phrase(FOULS[foul])))
    return square


def _shown(text: str) -> str:
    return re.sub(f"[{HIDDEN_CHARACTERS}]", " ", text[:120])
