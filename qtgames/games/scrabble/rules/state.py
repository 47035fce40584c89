"""A game of Scrabble as everyone may see it.

A sealed rack's length tells only the tile count, which is public.
The bag is not stored: it is the full set less the board and the racks.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from qtgames.games.clocks import TimedState, check_clocks
from qtgames.games.scrabble.rules.board import BoardRows, letter_at
from qtgames.games.scrabble.rules.options import MOST_PLAYERS, Judge, ScrabbleOptions
from qtgames.games.scrabble.rules.score_sheet import (
    DEPARTURES,
    MOST_TURNS,
    ScrabbleSeat,
    SheetTotals,
    Spelling,
    Spellings,
    Turn,
    tally,
)
from qtgames.games.scrabble.rules.tiles import as_tiles, without
from qtgames.games.values import Count, Key, Phase, Sealed

REMEMBERED_WORDS = 500

ScrabbleEnding = Literal["out", "scoreless", "resigned", "stopped", "time"]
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


class ScrabbleState(TimedState, frozen=True, kw_only=True, dict=True):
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
    accepted: Annotated[tuple[ScrabbleSeat, ...], Meta(max_length=MOST_PLAYERS)] | UnsetType = UNSET
    """Who has let the play that went out stand."""

    def __post_init__(self) -> None:
        check_clocks(self)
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
            or any(tile.upper() not in self.options.tiles.values for _at, tile in self.pending.laid)
            or any(letter_at(self.board, square) for square in self.pending.draft)
        ):
            raise ValueError("the play being judged does not fit the game")

    @cached_property
    def tally(self) -> SheetTotals:
        return tally(len(self.players), self.turns, self.options)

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
        if self.phase is not Phase.PLAYING:
            return None
        following, seats = self.tally.to_move, len(self.players)
        if self.accepted and (asked := list(filter(self.can_challenge, self.active))):
            return min(asked, key=lambda seat: (seat - following) % seats)
        return following

    @property
    def judge(self) -> Judge:
        """Who judges a play as it is made. Someone alone has no host to ask, and no challenger."""
        alone, judge = len(self.active) == 1, self.options.judge
        if self.options.challenge != "none":
            return "dictionary" if alone else "none"
        return "dictionary" if alone and judge == "host" else judge

    @property
    def open_play(self) -> Turn | None:
        """The play that can still be challenged."""
        last = next((turn for turn in reversed(self.turns) if turn.kind not in DEPARTURES), None)
        is_open = last and last.kind == "play" and last.seat in self.active and not self.ending
        return last if is_open and self.options.challenge != "none" else None

    def can_challenge(self, seat: int | None) -> bool:
        play = self.open_play
        others = set(self.active) - {play.seat, *(self.accepted or ())} if play else ()
        return seat in others

    @property
    def gone_out(self) -> int | None:
        """Who has played their last tile, where that ends the game."""
        seats = () if self.options.endless else self.active
        return next((seat for seat in seats if not self.counts[seat]), None)

    @property
    def words_are_secret(self) -> bool:
        """Nobody may look a word up, since knowing the words is part of this game."""
        playing = self.phase is Phase.PLAYING and len(self.active) > 1
        return playing and self.options.challenge != "none"

    @property
    def sheet_full(self) -> bool:
        """Only a game that the host must end can last so long. There is room left to end it."""
        return len(self.turns) >= MOST_TURNS - 4 * MOST_PLAYERS

    @property
    def played_out(self) -> bool:
        """Only the host can end this game, and no more turns are coming.

        Bots would pass among themselves for ever, so they stop where another game would end.
        """
        if not self.options.endless:
            return self.sheet_full
        holders = [self.players[seat] for seat in self.active if self.counts[seat]]
        stuck = self.tally.stalled and all(player.bot for player in holders)
        return stuck or not holders or self.sheet_full

    @property
    def turn_is_held_up(self) -> bool:
        """Whoever is to move is waiting for someone else, which costs them no time.

        That includes others' answers to a takeback, which moving would cancel. With no clocks the
        time for a turn runs on through those, as it does in version 1.
        """
        asked = self.takeback if self.clocks else None
        bystander = asked is not None and self.turn not in (asked.seat, *asked.waiting)
        return bystander or self.pending is not None or self.played_out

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
        return without(self.options.tiles.full, as_tiles(self.board) + rack)
