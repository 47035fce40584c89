"""A game of Scrabble as everyone may see it.

A rack is sealed as one byte a tile, so its length tells only the tile count, which is public.
The bag is not stored: it is the full set less the board and the racks.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from qtgames.games.scrabble.rules.board import BoardRows, letter_at
from qtgames.games.scrabble.rules.options import MOST_PLAYERS, Judge, ScrabbleOptions
from qtgames.games.scrabble.rules.score_sheet import (
    MOST_TURNS,
    ScrabbleSeat,
    SheetTotals,
    Spelling,
    Spellings,
    Turn,
    tally,
)
from qtgames.games.scrabble.rules.tiles import FULL_SET, as_tiles, without
from qtgames.games.values import Count, Key, Phase, Sealed, State

REMEMBERED_WORDS = 500

ScrabbleEnding = Literal["out", "scoreless", "resigned", "stopped"]
Racks = Annotated[tuple[Sealed | None, ...], Meta(max_length=MOST_PLAYERS)]


class Takeback(Struct, frozen=True):
    """A request to undo this seat's last turn, with whatever followed it."""

    seat: ScrabbleSeat
    waiting: Annotated[tuple[ScrabbleSeat, ...], Meta(min_length=1, max_length=MOST_PLAYERS)]
    """Who has yet to agree."""


class Rejection(Struct, frozen=True):
    """The host's latest refusal in this turn."""

    words: Spellings
    count: Count
    """How many plays the host has refused in this turn."""


class ScrabbleState(State, frozen=True, kw_only=True, dict=True):
    options: ScrabbleOptions = ScrabbleOptions()
    turns: Annotated[tuple[Turn, ...], Meta(max_length=MOST_TURNS)] = ()
    racks: Racks = ()
    """One for each player; None for someone who is out of the game."""
    pending: Turn | None = None
    """The play that the host is judging. Its tiles are still on the rack, not on ``board``."""
    rejection: Rejection | None = None
    declined: Annotated[tuple[Spelling, ...], Meta(max_length=REMEMBERED_WORDS)] = ()
    """The words that the host has refused in this game."""
    takeback: Takeback | None = None
    ending: ScrabbleEnding | None = None
    clock: Count = 0
    """Goes up whenever the turn clock starts afresh."""
    redeals: Count = 0
    """How often racks that nobody could read were replaced."""

    def __post_init__(self) -> None:
        if len(self.racks) != len(self.players):
            raise ValueError("each player has one rack")
        if (self.ending is None) == (self.phase is Phase.OVER):
            raise ValueError("a finished game has an ending, and no other does")
        active = self.tally.active
        if self.phase is Phase.PLAYING and not active:
            raise ValueError("nobody is playing")
        if self.takeback and not {self.takeback.seat, *self.takeback.waiting} <= set(active):
            raise ValueError("a takeback involves someone who is not playing")
        if self.pending and (
            (self.pending.seat, self.pending.kind) != (self.turn, "play")
            or any(letter_at(self.board, square) for square in self.pending.draft)
        ):
            raise ValueError("the play being judged does not fit the game")

    @cached_property
    def tally(self) -> SheetTotals:
        return tally(len(self.players), self.turns)

    @property
    def board(self) -> BoardRows:
        return self.tally.board

    @property
    def scores(self) -> tuple[int, ...]:
        return self.tally.scores

    @property
    def counts(self) -> tuple[int, ...]:
        """How many tiles each seat holds."""
        return self.tally.counts

    @property
    def bag_count(self) -> int:
        return self.tally.bag_count

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have neither resigned nor left."""
        return self.tally.active

    @property
    def turn(self) -> int | None:
        """The seat to move, or whose play is being judged."""
        return self.tally.to_move if self.phase is Phase.PLAYING else None

    @property
    def judge(self) -> Judge:
        """Who judges now: the host does not, for someone who plays alone."""
        alone = len(self.active) == 1
        return "dictionary" if alone and self.options.judge == "host" else self.options.judge

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase is not Phase.OVER:
            return ()
        best = max((self.scores[seat] for seat in self.active), default=0)
        return tuple(seat for seat in self.active if self.scores[seat] == best)

    @property
    def last_play(self) -> Turn | None:
        """The latest play, while its tiles are on the board."""
        last = next((turn for turn in reversed(self.turns) if turn.laid), None)
        return last if last and last.kind == "play" else None

    @property
    def leftovers(self) -> tuple[Turn, ...]:
        """The final adjustments, each with its ``seat``, ``tiles`` and ``points``."""
        return tuple(turn for turn in self.turns if turn.kind in ("leftover", "out"))

    def seat_of(self, key: Key) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def unseen(self, rack: str = "") -> str:
        """The bag and the other racks together, sorted, for someone who holds ``rack``."""
        return without(FULL_SET, as_tiles(self.board) + rack)
