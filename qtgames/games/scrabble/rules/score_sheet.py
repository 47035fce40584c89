"""The score sheet. The board, scores, tile counts and whose turn it is all follow from it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from qtgames.games.scrabble.rules.board import (
    EMPTY,
    EMPTY_BOARD,
    SIZE,
    BoardRows,
    DraftTiles,
    evaluate,
)
from qtgames.games.scrabble.rules.notation import write_play
from qtgames.games.scrabble.rules.options import MOST_PLAYERS, LetterValue
from qtgames.games.scrabble.rules.tiles import FULL_SET, KINDS, RACK_SIZE, STANDARD_VALUES, Values
from qtgames.games.squares import Square
from qtgames.games.values import Sealed

SCORELESS_ROUNDS = 3
MOST_TURNS = 2_000
"""More than a game can last: a hundred one-tile plays, with all the passes allowed between."""
MOST_POINTS = 999_999

ScrabbleSeat = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
"""An index into ``players``."""
Spelling = Annotated[str, Meta(pattern=rf"\A[A-Z]{{2,{SIZE}}}\Z")]
Spellings = Annotated[tuple[Spelling, ...], Meta(max_length=RACK_SIZE + 1)]
_Letter = Annotated[str, Meta(pattern=r"\A[A-Za-z]\Z")]
_Tile = Annotated[str, Meta(pattern=r"\A[A-Z?]\Z")]

TurnKind = Literal[
    "play",
    "pass",
    "swap",
    "timeout",
    "resign",
    "left",  # the game went on without them
    "leftover",  # their own tiles count against them
    "out",  # the others' tiles count for them
    "withdrawn",  # this and the next two come only from records
    "challenge",
    "overtime",
]
TAKEN: frozenset[TurnKind] = frozenset({"play", "pass", "swap", "timeout"})
"""The kinds that use up a player's turn."""
DEPARTURES: frozenset[TurnKind] = frozenset({"resign", "left"})


class Turn(Struct, frozen=True, omit_defaults=True):
    """One line of the score sheet."""

    seat: ScrabbleSeat
    kind: TurnKind
    points: Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)] = 0
    move: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9 ]{0,19}\Z")] = ""
    """A play in notation."""
    laid: Annotated[tuple[tuple[Square, _Letter], ...], Meta(max_length=RACK_SIZE)] = ()
    words: Spellings = ()
    values: Annotated[tuple[tuple[_Tile, LetterValue], ...], Meta(max_length=len(KINDS))] = ()
    """The letter values that were not standard when the play was scored."""
    swapped: Annotated[int, Meta(ge=0, le=RACK_SIZE)] = 0
    tiles: Annotated[str, Meta(pattern=r"\A[A-Z?]{0,42}\Z")] = ""
    """The leftovers that ``points`` is for."""
    rack: Sealed | None = None
    """The rack before the turn: sealed for taking back, and in clear once the game is decided."""

    def __post_init__(self) -> None:
        if bool(self.laid) != (self.kind in ("play", "withdrawn")):
            raise ValueError("plays and withdrawals name squares, and no other turn does")
        if not all(square.within(SIZE) for square, _letter in self.laid):
            raise ValueError("a tile is off the board")

    @property
    def draft(self) -> dict[Square, str]:
        return dict(self.laid)


def play_turn(seat: int, board: BoardRows, draft: DraftTiles, values: Values) -> Turn:
    scored = evaluate(board, draft, values)
    return Turn(
        seat,
        "play",
        scored.points,
        write_play(board, draft),
        tuple(sorted(draft.items())),
        scored.spellings,
        tuple((tile, value) for tile, value in values.items() if value != STANDARD_VALUES[tile]),
    )


class SheetTotals(NamedTuple):
    board: BoardRows
    scores: tuple[int, ...]
    counts: tuple[int, ...]
    """How many tiles each seat holds."""
    bag_count: int
    active: tuple[int, ...]
    """The seats that have neither resigned nor left."""
    to_move: int
    stalled: bool
    """Everyone has had three scoreless turns since the last score."""


def tally(seats: int, turns: Sequence[Turn]) -> SheetTotals:
    """Add up the sheet. Raises ValueError if no game could have produced it."""
    rows = [list(row) for row in EMPTY_BOARD]
    scores, counts, scoreless = [0] * seats, [RACK_SIZE] * seats, [0] * seats
    drawn = [0] * seats
    bag = len(FULL_SET) - sum(counts)
    active = list(range(seats))
    following = 0
    for turn in turns:
        seat = turn.seat
        if seat not in active:
            raise ValueError("a turn belongs to nobody who is playing")
        scores[seat] += turn.points
        withdrawn = turn.kind == "withdrawn"
        for (column, row), letter in turn.laid:
            if rows[row][column] != (letter if withdrawn else EMPTY):
                raise ValueError("two tiles lie on one square")
            rows[row][column] = EMPTY if withdrawn else letter
        if turn.kind == "play":
            kept = max(0, counts[seat] - len(turn.laid))
            drawn[seat] = min(bag, RACK_SIZE - kept)
            counts[seat], bag = kept + drawn[seat], bag - drawn[seat]
        elif withdrawn:
            counts[seat], bag = counts[seat] - drawn[seat] + len(turn.laid), bag + drawn[seat]
        elif turn.kind in DEPARTURES:
            counts[seat], bag = 0, bag + counts[seat]
            active.remove(seat)
        if turn.kind in TAKEN:
            following = seat + 1
            scoreless[seat] += 1
            if turn.points:
                scoreless = [0] * seats
    return SheetTotals(
        tuple(map("".join, rows)),
        tuple(scores),
        tuple(counts),
        bag,
        tuple(active),
        min(active, key=lambda seat: (seat - following) % seats, default=0),
        all(scoreless[seat] >= SCORELESS_ROUNDS for seat in active),
    )
