"""The engine's end of the protocol: lines in, lines out, and no stream of its own.

A command that is refused changes nothing, so the manager can put it right and go on. The commands
that begin with YX are Yixin-Board's.
"""

import re
import time
from collections.abc import Callable
from random import Random

from qtgames import __version__
from qtgames.common.errors import Refused
from qtgames.common.i18n import _
from qtgames.games.gomoku.bot.budget import SearchLimit
from qtgames.games.gomoku.bot.engine import best_move
from qtgames.games.gomoku.bot.root_search import Memory
from qtgames.games.gomoku.bot.swap2 import choose_colour, next_stone
from qtgames.games.gomoku.gomocup import protocol
from qtgames.games.gomoku.gomocup.protocol import MINE, THEIRS, write_point
from qtgames.games.gomoku.gomocup.time_control import TimeControl
from qtgames.games.gomoku.renju import forbidden_points
from qtgames.games.gomoku.rules import SIZES
from qtgames.games.gomoku.rules.swap2 import ALL_STONES, FIRST_STONES, Colour
from qtgames.games.squares import Square
from qtgames.games.values import Level

_OK = "OK"
_STOP = "YXSTOP"
_YIXINS_RENJU = 2
"""To any other manager this rule is the continuous game."""
_NOTHING_TO_DO = ("YXHASHCLEAR", "YXSHOWINFO", "YXBLOCKRESET", "YXBLOCKPATHRESET")
_YIXINS_SWAP2 = {"YXSWAP2STEP1": 0, "YXSWAP2STEP2": FIRST_STONES, "YXSWAP2STEP3": ALL_STONES}
"""With the stones that are on the board at each."""

_Stones = dict[Square, str]
"""Each stone's owner, in order of play."""


class Brain:
    def __init__(
        self, level: Level, rng: Random, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.ended = False
        self._level: Level = level
        self._rng = rng
        self._memory = Memory()
        self._stops_sent = self._stops_heard = 0
        self._time = TimeControl(clock, lambda: self._stops_sent > self._stops_heard)
        self._size = 0
        self._stones: _Stones = {}
        self._listing: list[str] | None = None
        """A command such as BOARD and its lines so far, until DONE."""
        self._rule = 0
        self._yixin = False

    def overhear(self, line: str) -> None:
        """Look at a line ahead of ``hear``, from any one thread, in case it cuts a search short."""
        self._stops_sent += protocol.split(line)[0] == _STOP

    def hear(self, line: str) -> str | None:
        """The answer to one line, if it has one. Only Yixin-Board's Swap2 gets several lines."""
        word, rest = protocol.split(line)
        self._yixin |= word.startswith("YX")
        try:
            if word == "END":
                self.ended = True
            elif word == _STOP:
                self._stops_heard += 1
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
                return self._start([_number(side) for side in re.split(r"[\s,]+", rest)])
            case "RESTART":
                return self._start([self._started_size()])
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                return self._move({**self._stones, self._vacant(rest, self._stones): THEIRS})
            case "BOARD" | "YXBOARD" | "SWAP2BOARD":
                self._listing = [word]
            case "TAKEBACK":
                if self._stones.pop(self._square(rest), None) is None:
                    raise Refused(_("There is no stone on {square}.").format(square=rest))
                return _OK
            case "INFO":
                self._note(*protocol.split(rest))
            case "ABOUT":
                return f'name="qtgames", version="{__version__}"'
            case "YXSHOWFORBID":
                return self._forbidden()
            case _ if word in _YIXINS_SWAP2:
                return self._yixins_swap2(_YIXINS_SWAP2[word])
            case _ if word not in _NOTHING_TO_DO:
                text = _("{command} is not a command.")
                return "UNKNOWN " + text.format(command=ascii(word[:20]))
        return None

    def _start(self, sides: list[int | None]) -> str:
        size = sides[0]
        if size is None or size not in SIZES:
            message = _("The board size must be from {least} to {most}.")
            raise Refused(message.format(least=SIZES[0], most=SIZES[-1]))
        if sides[1:] not in ([], [size]):
            raise Refused(_("The board must be square."))
        self._yixin |= len(sides) == 2
        self._time.new_game()
        self._size, self._stones = size, {}
        return _OK

    def _note(self, key: str, text: str) -> None:
        # A manager reads no answer to INFO, and would take an ERROR as that of its next line.
        if (value := _number(text)) is None:
            return
        if key == "RULE":
            self._rule = value
        self._time.note(key, value)

    def _list(self, listing: list[str], line: str) -> str | None:
        if line.upper() != "DONE":
            # One line more than any board holds is enough to be refused.
            if len(listing) <= SIZES[-1] ** 2 + 1:
                listing.append(line)
            return None
        (command, *entries), self._listing = listing, None
        stones: _Stones = {}
        for entry in entries:
            point, _comma, owner = entry.rpartition(",")
            if command == "SWAP2BOARD":
                point = entry
            elif owner.strip() not in (MINE, THEIRS):
                message = _("A stone is x,y,1 or x,y,2, not {text}.")
                raise Refused(message.format(text=ascii(entry[:20])))
            stones[self._vacant(point, stones)] = owner.strip()
        if command == "YXBOARD":
            self._stones = stones
            return None
        return self._move(stones) if command == "BOARD" else self._swap2_board(list(stones))

    # Playing

    def _move(self, stones: _Stones) -> str:
        if len(stones) == self._started_size() ** 2:
            raise Refused(_("The board is full."))
        with self._time.turn() as limit:
            return self._answer(stones, limit)

    def _answer(self, stones: _Stones, limit: SearchLimit) -> str:
        mine, theirs = _owned(stones, MINE), _owned(stones, THEIRS)
        exact_five, renju = self._rules()
        square = best_move(
            self._size,
            mine,
            theirs,
            exact_five=exact_five,
            renju=renju,
            # The counts tell, unless the position was set up.
            black={0: True, 1: False}.get(len(theirs) - len(mine), _opener(stones) == MINE),
            level=self._level,
            limit=limit,
            rng=self._rng,
            memory=self._memory,
        )
        self._stones = {**stones, square: MINE}
        return write_point(square)

    def _rules(self) -> tuple[bool, bool]:
        """Whether it is exactly five, and whether it is Renju."""
        rule = protocol.RENJU if self._yixin and self._rule == _YIXINS_RENJU else self._rule
        if rule & ~(protocol.EXACT_FIVE | protocol.RENJU):
            raise Refused(
                _("Only rule 0 (five or more), 1 (exactly five) and 4 (Renju) are played.")
            )
        return rule == protocol.EXACT_FIVE, bool(rule & protocol.RENJU)

    def _forbidden(self) -> str:
        black = _owned(self._stones, _opener(self._stones))
        white = self._stones.keys() - black
        points = forbidden_points(black, white, self._started_size()) if self._rules()[1] else {}
        return "FORBID " + "".join(f"{column:02}{row:02}" for column, row in sorted(points)) + "."

    # Swap2

    def _swap2_board(self, stones: list[Square]) -> str:
        with self._time.turn() as limit:
            half = limit._replace(seconds=limit.seconds / 2, nodes=limit.nodes / 2)
            colour, added = self._swap2(stones, half)
            self._stones = _alternating([*stones, *added], black=colour != "white")
            if colour == "white":
                return self._answer(self._stones, half)
        return "SWAP" if colour else " ".join(map(write_point, added))

    def _yixins_swap2(self, count: int) -> str:
        stones = list(self._stones) if count else []
        with self._time.turn() as limit:
            colour, added = self._swap2(stones, limit._replace(seconds=limit.seconds / 2))
        if colour:
            swap = 1 if len(stones) == FIRST_STONES else 2
            return f"MESSAGE SWAP2 SWAP{swap} {'YES' if colour == 'black' else 'NO'}"
        numbered = enumerate(added, len(stones) + 1)
        return "\n".join(f"MESSAGE SWAP2 MOVE{n} {column} {row}" for n, (column, row) in numbered)

    def _swap2(
        self, stones: list[Square], limit: SearchLimit
    ) -> tuple[Colour | None, list[Square]]:
        """The colour to take, or else the stones to add. It may use ``limit`` twice."""
        size, (exact, renju), rng = self._started_size(), self._rules(), self._rng
        if len(stones) not in (0, FIRST_STONES, ALL_STONES):
            raise Refused(_("A Swap2 position has no stones, three or five."))
        if stones and (
            colour := choose_colour(
                size, stones[::2], stones[1::2], exact_five=exact, renju=renju, limit=limit, rng=rng
            )
        ):
            return colour, []
        placed = list(stones)
        while len(placed) < (ALL_STONES if stones else FIRST_STONES):
            position = size, placed[::2], placed[1::2]
            placed.append(
                next_stone(*position, exact_five=exact, renju=renju, limit=limit, rng=rng)
            )
        return None, placed[len(stones) :]

    # Reading points

    def _started_size(self) -> int:
        if not self._size:
            raise Refused(_("START must come first."))
        return self._size

    def _square(self, text: str) -> Square:
        size = self._started_size()
        square = protocol.read_point(text)
        if square is None or not square.within(size):
            message = _("{text} is not a square on this board, which runs from 0,0 to {last}.")
            last = write_point(Square(size - 1, size - 1))
            raise Refused(message.format(text=ascii(text[:20]), last=last))
        return square

    def _vacant(self, text: str, stones: _Stones) -> Square:
        square = self._square(text)
        if square in stones:
            raise Refused(_("{square} is taken.").format(square=write_point(square)))
        return square


def _owned(stones: _Stones, owner: str) -> list[Square]:
    return [square for square, its in stones.items() if its == owner]


def _opener(stones: _Stones) -> str:
    return next(iter(stones.values()), MINE)


def _alternating(squares: list[Square], *, black: bool) -> _Stones:
    """For an engine that plays ``black``, or does not."""
    return {square: MINE if (n % 2 == 0) == black else THEIRS for n, square in enumerate(squares)}


def _number(text: str) -> int | None:
    try:
        return max(-protocol.UNLIMITED_MS, min(int(text), protocol.UNLIMITED_MS))
    except ValueError:
        return None
