"""The engine's end of the protocol: lines in, lines out, and no stream of its own.

A command that is refused changes nothing, so the manager can put it right and go on.
"""

import time
from collections.abc import Callable
from random import Random

from qtgames import __version__
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.engine import best_move
from qtgames.games.gomoku.gomocup import protocol
from qtgames.games.gomoku.rules import SIZES
from qtgames.games.squares import Square
from qtgames.games.values import Level

_OK = "OK"
_MOVES_TO_PLAN_FOR = 15
_SHARE_OF_TURN = 0.95
_RESERVE_S = 0.03
"""The manager's clock also counts the pipes, and the freeing of the search's tables."""


class Brain:
    def __init__(
        self, level: Level, rng: Random, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.ended = False
        self._level: Level = level
        self._rng = rng
        self._clock = clock
        self._size = 0
        self._stones: dict[Square, str] = {}
        self._listing: list[str] | None = None
        """The lines so far, between BOARD and DONE."""
        self._rule = 0
        self._turn_s = 1.0
        self._match_s = self._left_s = protocol.UNLIMITED_MS / 1000

    def hear(self, line: str) -> str | None:
        """The answer to one line, if it has one."""
        word, rest = protocol.split(line)
        try:
            if word == "END":
                self.ended = True
            elif word and self._listing is not None:
                return self._list(self._listing, line.strip())
            elif word:
                return self._obey(word, rest)
        except Refused as refusal:
            return f"ERROR {refusal}"
        return None

    def _obey(self, word: str, rest: str) -> str | None:
        match word:
            case "START":
                return self._start(_number(rest))
            case "RESTART":
                return self._start(self._started_size())
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                return self._move(
                    {**self._stones, self._vacant(rest, self._stones): protocol.THEIRS}
                )
            case "BOARD":
                self._listing = []
                return None
            case "TAKEBACK":
                if self._stones.pop(self._square(rest), None) is None:
                    raise Refused(_("There is no stone on {square}.").format(square=rest))
                return _OK
            case "INFO":
                self._note(*protocol.split(rest))
                return None
            case "ABOUT":
                return f'name="qtgames", version="{__version__}"'
        return "UNKNOWN " + _("{command} is not a command.").format(command=ascii(word[:20]))

    def _start(self, size: int | None) -> str:
        if size is None or size not in SIZES:
            message = _("The board size must be from {least} to {most}.")
            raise Refused(message.format(least=SIZES[0], most=SIZES[-1]))
        # The limits for the first game may have come before its START.
        if self._size:
            self._left_s = self._match_s
        self._size, self._stones = size, {}
        return _OK

    def _note(self, key: str, text: str) -> None:
        # A manager reads no answer to INFO, and would take an ERROR as that of its next line.
        if (value := _number(text)) is None:
            return
        match key:
            case "TIMEOUT_TURN":
                self._turn_s = value / 1000
            case "TIMEOUT_MATCH":
                self._match_s = self._left_s = (value or protocol.UNLIMITED_MS) / 1000
            case "TIME_LEFT":
                self._left_s = value / 1000
            case "RULE":
                self._rule = value

    def _list(self, listing: list[str], line: str) -> str | None:
        if line.upper() != "DONE":
            # One line more than any board holds is enough to be refused.
            if len(listing) <= SIZES[-1] ** 2:
                listing.append(line)
            return None
        self._listing = None
        stones: dict[Square, str] = {}
        for entry in listing:
            point, _comma, owner = entry.rpartition(",")
            if owner.strip() not in (protocol.MINE, protocol.THEIRS):
                message = _("A stone is x,y,1 or x,y,2, not {text}.")
                raise Refused(message.format(text=ascii(entry[:20])))
            stones[self._vacant(point, stones)] = owner.strip()
        return self._move(stones)

    def _move(self, stones: dict[Square, str]) -> str:
        size = self._started_size()
        if self._rule not in (0, protocol.EXACT_FIVE):
            raise Refused(_("Only rule 0 (five or more) and rule 1 (exactly five) are played."))
        if len(stones) == size**2:
            raise Refused(_("The board is full."))
        started = self._clock()
        allowed_s = min(self._turn_s, self._left_s / _MOVES_TO_PLAN_FOR)
        square = best_move(
            size,
            [square for square, owner in stones.items() if owner == protocol.MINE],
            [square for square, owner in stones.items() if owner == protocol.THEIRS],
            exact_five=self._rule == protocol.EXACT_FIVE,
            level=self._level,
            limit=SearchLimit(allowed_s * _SHARE_OF_TURN - _RESERVE_S, clock=self._clock),
            rng=self._rng,
        )
        self._left_s -= self._clock() - started
        self._stones = {**stones, square: protocol.MINE}
        return protocol.write_point(square)

    def _started_size(self) -> int:
        if not self._size:
            raise Refused(_("START must come first."))
        return self._size

    def _square(self, text: str) -> Square:
        size = self._started_size()
        square = protocol.read_point(text)
        if square is None or not square.within(size):
            message = _("{text} is not a square on this board, which runs from 0,0 to {last}.")
            last = protocol.write_point(Square(size - 1, size - 1))
            raise Refused(message.format(text=ascii(text[:20]), last=last))
        return square

    def _vacant(self, text: str, stones: dict[Square, str]) -> Square:
        square = self._square(text)
        if square in stones:
            raise Refused(_("{square} is taken.").format(square=protocol.write_point(square)))
        return square


def _number(text: str) -> int | None:
    try:
        return max(-protocol.UNLIMITED_MS, min(int(text), protocol.UNLIMITED_MS))
    except ValueError:
        return None
