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
from qtgames.games.scrabble.rules.options import (
    MOST_KINDS,
    MOST_PLAYERS,
    LetterValue,
    ScrabbleOptions,
)
from qtgames.games.scrabble.rules.tiles import RACK_SIZE
from qtgames.games.scrabble.tile_sets import EVERY_LETTER
from qtgames.games.squares import Square
from qtgames.games.values import Sealed

SCORELESS_ROUNDS = 3
MOST_TURNS = 2_000
"""More than a game can last: a hundred one-tile plays, with all the passes allowed between."""
MOST_POINTS = 999_999

ScrabbleSeat = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
"""An index into ``players``."""
_EITHER_CASE = EVERY_LETTER + EVERY_LETTER.lower()
Spelling = Annotated[str, Meta(pattern=rf"\A[{EVERY_LETTER}]{{2,{SIZE}}}\Z")]
Spellings = Annotated[tuple[Spelling, ...], Meta(max_length=RACK_SIZE + 1)]
_Letter = Annotated[str, Meta(pattern=rf"\A[{_EITHER_CASE}]\Z")]
_Tile = Annotated[str, Meta(pattern=rf"\A[{EVERY_LETTER}?]\Z")]
_Notation = Annotated[str, Meta(pattern=rf"\A[{_EITHER_CASE}0-9 ·\[\]]{{0,80}}\Z")]

TurnKind = Literal[
    "play",
    "pass",
    "swap",
    "timeout",
    "resign",
    "left",  # the game went on without them
    "leftover",  # their own tiles count against them
    "out",  # the others' tiles count for them
    "withdrawn",  # their play was challenged, and these ``words`` are not words
    "challenge",  # their play was challenged, and stands
    "lost",  # the turn that a wrong challenge costs
    "overtime",
    "flag",  # they used up their overtime too
]
TAKEN: frozenset[TurnKind] = frozenset({"play", "pass", "swap", "timeout", "lost"})
"""The kinds that use up a player's turn."""
DEPARTURES: frozenset[TurnKind] = frozenset({"resign", "left", "flag"})
RULINGS: frozenset[TurnKind] = frozenset({"withdrawn", "challenge"})


class Turn(Struct, frozen=True, omit_defaults=True):
    """One line of the score sheet."""

    seat: ScrabbleSeat
    kind: TurnKind
    points: Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)] = 0
    move: _Notation = ""
    """A play in notation."""
    laid: Annotated[tuple[tuple[Square, _Letter], ...], Meta(max_length=RACK_SIZE)] = ()
    words: Spellings = ()
    values: Annotated[tuple[tuple[_Tile, LetterValue], ...], Meta(max_length=MOST_KINDS)] = ()
    """The letter values that were not standard when the play was scored."""
    swapped: Annotated[int, Meta(ge=0, le=RACK_SIZE)] = 0
    tiles: Annotated[str, Meta(pattern=rf"\A[{EVERY_LETTER}?]{{0,42}}\Z")] = ""
    """The leftovers that ``points`` is for. In a record, also the tiles that a swap names."""
    rack: Sealed | None = None
    """The rack before the turn: sealed for taking back, and in clear once the game is decided."""
    by: ScrabbleSeat | None = None
    """Who challenged, where that is known."""

    def __post_init__(self) -> None:
        if bool(self.laid) != (self.kind in ("play", "withdrawn")):
            raise ValueError("plays and withdrawals name squares, and no other turn does")
        if not all(square.within(SIZE) for square, _letter in self.laid):
            raise ValueError("a tile is off the board")

    @property
    def draft(self) -> dict[Square, str]:
        return dict(self.laid)


def play_turn(seat: int, board: BoardRows, draft: DraftTiles, options: ScrabbleOptions) -> Turn:
    values, standard = options.values, options.tiles.values
    scored = evaluate(board, draft, values, options.bingo_bonus)
    return Turn(
        seat,
        "play",
        scored.points,
        write_play(board, draft),
        tuple(sorted(draft.items())),
        scored.spellings,
        tuple((tile, value) for tile, value in values.items() if value != standard[tile]),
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


def tally(seats: int, turns: Sequence[Turn], options: ScrabbleOptions) -> SheetTotals:
    """Add up the sheet. Raises ValueError if no game could have produced it."""
    rows = [list(row) for row in EMPTY_BOARD]
    scores, counts, scoreless = [0] * seats, [RACK_SIZE] * seats, [0] * seats
    drawn, before_score = [0] * seats, scoreless
    tiles = options.tiles.values
    bag = len(options.tiles.full) - sum(counts)
    active = list(range(seats))
    following = 0
    for turn in turns:
        seat = turn.seat
        if seat not in active or (turn.by or 0) >= seats:
            raise ValueError("a turn belongs to nobody who is playing")
        scores[seat] += turn.points
        withdrawn = turn.kind == "withdrawn"
        for (column, row), letter in turn.laid:
            if rows[row][column] != (letter if withdrawn else EMPTY):
                raise ValueError("two tiles lie on one square")
            if letter.upper() not in tiles:
                raise ValueError("a tile is not of this language")
            rows[row][column] = EMPTY if withdrawn else letter
        if turn.kind == "play":
            kept = max(0, counts[seat] - len(turn.laid))
            drawn[seat] = min(bag, RACK_SIZE - kept)
            counts[seat], bag = kept + drawn[seat], bag - drawn[seat]
        elif withdrawn:
            counts[seat], bag = counts[seat] - drawn[seat] + len(turn.laid), bag + drawn[seat]
            scoreless = before_score
        elif turn.kind in DEPARTURES:
            counts[seat], bag = 0, bag + counts[seat]
            active.remove(seat)
        if turn.kind in TAKEN:
            following = seat + 1
            scoreless[seat] += 1
            before_score = scoreless
            if turn.points:
                scoreless = [0] * seats
    movers = [seat for seat in active if counts[seat]] or active
    return SheetTotals(
        tuple(map("".join, rows)),
        tuple(scores),
        tuple(counts),
        bag,
        tuple(active),
        min(movers, key=lambda seat: (seat - following) % seats, default=0),
        all(scoreless[seat] >= SCORELESS_ROUNDS for seat in movers),
    )
