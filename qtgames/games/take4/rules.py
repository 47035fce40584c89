"""The rules of Take 4."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove
from qtgames.common.i18n import _, current_language
from qtgames.games.base import Game
from qtgames.games.lines import SquareLine, lines_of
from qtgames.games.squares import Square, draw, parse_square
from qtgames.games.values import (
    Count,
    MoveLine,
    Name,
    Options,
    Pace,
    Phase,
    Player,
    RefereeContext,
    State,
    Summary,
)

SIZE = 8
RUN = 4
REMEMBERED_MOVES = 100


class Take4Move(Struct, frozen=True, array_like=True):
    verb: Literal["mark", "unmark", "clear"]
    square: Square | None
    player: Name
    bot: bool = False
    wins: bool = False

    def __post_init__(self) -> None:
        if (self.square is None) != (self.verb == "clear"):
            raise ValueError("a mark or a removal has a square, and a clear has none")
        if self.square is not None and not self.square.within(SIZE):
            raise ValueError("the square is off the board")

    def __str__(self) -> str:
        return self.verb if self.square is None else f"{self.verb} {self.square}"


class Take4State(State, frozen=True, kw_only=True):
    marks: tuple[Square, ...] = ()
    """Sorted, so that equal boards have equal bytes."""
    move_count: Count = 0
    recent: Annotated[tuple[Take4Move, ...], Meta(max_length=REMEMBERED_MOVES)] = ()

    def __post_init__(self) -> None:
        if not all(square.within(SIZE) for square in self.marks):
            raise ValueError("a mark is off the board")

    @property
    def last(self) -> Take4Move | None:
        return self.recent[-1] if self.recent else None

    @property
    def lines(self) -> tuple[SquareLine, ...]:
        return _lines(self.marks)


@lru_cache(maxsize=16)
def _lines(marks: tuple[Square, ...]) -> tuple[SquareLine, ...]:
    return lines_of(frozenset(marks), RUN)


def _with(marks: tuple[Square, ...], *more: Square) -> tuple[Square, ...]:
    return tuple(sorted({*marks, *more}))


class Take4(Game[Take4State, Take4Move]):
    id = "take4"
    oldest_rules = 1
    pace = Pace.FREE
    state_type = Take4State
    event_type = Take4Move

    def setup(self, options: Options, rng: Random) -> Take4State:
        return Take4State(phase=Phase.PLAYING)

    def judge(
        self, state: Take4State, table: RefereeContext, player: Player, move: str
    ) -> Sequence[Take4Move]:
        # A move that someone else has just made succeeds and changes nothing, so two people
        # who click one square leave it marked and the first keeps the win.
        match move.lower().split():
            case ["clear"]:
                return [Take4Move("clear", None, player.name, player.bot)]
            case ["mark", name]:
                square = parse_square(name, SIZE)
                if square in state.marks:
                    return []
                wins = any(square in line for line in _lines(_with(state.marks, square)))
                return [Take4Move("mark", square, player.name, player.bot, wins)]
            case ["unmark", name]:
                square = parse_square(name, SIZE)
                if square not in state.marks:
                    return []
                return [Take4Move("unmark", square, player.name, player.bot)]
        raise IllegalMove(_("A move in Take 4 is “mark d4”, “unmark d4” or “clear”."))

    def apply(self, state: Take4State, event: Take4Move) -> Take4State:
        if event.square is None:
            marks: tuple[Square, ...] = ()
        elif event.verb == "mark":
            marks = _with(state.marks, event.square)
        else:
            marks = tuple(square for square in state.marks if square != event.square)
        recent = (*state.recent[1 - REMEMBERED_MOVES :], event)
        return replace(state, marks=marks, move_count=state.move_count + 1, recent=recent)

    def restore(self, state: Take4State, saved: Take4State, table: RefereeContext) -> Take4State:
        # The move count decides merges, so loading must raise it.
        return replace(saved, move_count=max(state.move_count, saved.move_count) + 1)

    def board(self, state: Take4State) -> tuple[str, ...]:
        return draw(dict.fromkeys(state.marks, "X"), SIZE)

    def summary(self, state: Take4State) -> Summary:
        last = state.last
        if last is None:
            return Summary(_("Mark a square. Whoever completes four in a row wins."))
        status = {
            "mark": _("{name} wins!") if last.wins else _("{name} moved"),
            "unmark": _("{name} removed a mark"),
            "clear": _("{name} cleared the board"),
        }[last.verb]
        winners = (last.player,) if last.wins else ()
        return Summary(status.format(name=last.player), last_move=str(last), winners=winners)

    def moves(self, state: Take4State) -> Sequence[MoveLine]:
        first, language = state.move_count - len(state.recent) + 1, current_language().code
        return [
            MoveLine(number, move.player, _describe(move, language))
            for number, move in enumerate(state.recent, first)
        ]

    def replay(self, state: Take4State) -> Sequence[Take4State]:
        """As far back as the remembered moves tell. Nothing tells what a clear took away."""
        recent, forgotten = state.recent, state.move_count - len(state.recent)
        clears = [index for index, move in enumerate(recent) if move.verb == "clear"]
        marks: set[Square | None] = set()
        start = clears[0] + 1 if clears and forgotten else 0
        if not clears:
            marks = set(state.marks)
            for move in recent:
                marks ^= {move.square}
        first = replace(
            state,
            marks=tuple(sorted(filter(None, marks))),
            move_count=max(0, forgotten) + start,
            recent=recent[:start],
        )
        *earlier, _present = accumulate(recent[start:], self.apply, initial=first)
        return [*earlier, state]

    def seniority(self, state: Take4State, started_ms: int, progress: int) -> tuple[int, int]:
        return -started_ms, state.move_count

    def blend(self, one: Take4State, other: Take4State) -> Take4State:
        told = max(one, other, key=lambda state: msgspec.msgpack.encode(state.recent))
        return replace(told, marks=_with(one.marks, *other.marks))


@lru_cache(maxsize=4 * REMEMBERED_MOVES)
def _describe(move: Take4Move, language: str) -> str:
    """The ``language`` in use only keeps the cache's entries apart."""
    if move.square is None:
        return _("cleared the board")
    if move.verb == "unmark":
        return _("removed {square}").format(square=move.square)
    return _("{square}, wins").format(square=move.square) if move.wins else str(move.square)


GAME = Take4()
