"""One game of a match between two players.

A *side* is an index into ``players``: 0 has the pieces that go first. The pieces are stored only as
the order of play, so the board, the turn and the lines cannot disagree with the move list.

Whose piece is next and who must act are separate, since in Gomoku's Swap2 a player places both
colours. If the two then choose the other way round, they change places in ``players``.
"""

import enum
from functools import cache
from typing import Annotated, Self

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from qtgames.games.clocks import Clocks, TimedState, check_clocks, clocks_of
from qtgames.games.lines import SquareLine, runs_through
from qtgames.games.squares import Square
from qtgames.games.values import Count, Key, Phase

LARGEST_BOARD = 20

DuelSide = Annotated[int, Meta(ge=0, le=1)]


class Ending(enum.Enum):
    LINE = "line"
    RESIGNED = "resigned"
    FORFEIT = "forfeit"
    TIME = "time"
    FOUL = "foul"
    """The loser made a forbidden move, or was left with no other."""
    AWARDED = "awarded"
    """A record names the winner but not the reason."""
    DRAW = "draw"
    STOPPED = "stopped"


class MatchWins(Struct, frozen=True, array_like=True):
    """Wins are kept by key, so that they do not pass to someone who is handed the seat."""

    key: Key
    wins: Count


class DuelState(TimedState, frozen=True, kw_only=True):
    size: int
    """Squares across. Each game gives it a default and bounds."""
    placed: Annotated[tuple[Square, ...], Meta(max_length=LARGEST_BOARD**2)] = ()
    """In order of play, so side 0 owns the even ones."""
    takeback: DuelSide | None = None
    """The side that has asked to take a move back, and awaits the answer."""
    ending: Ending | None = None
    winner: DuelSide | None = None
    tallies: Annotated[tuple[MatchWins, ...], Meta(max_length=2)] = ()

    def __post_init__(self) -> None:
        check_clocks(self)
        if self.phase is Phase.WAITING:
            if self.placed:
                raise ValueError("there are moves before the game has begun")
        elif len(self.players) != 2 or self.players[0].key == self.players[1].key:
            raise ValueError("a game has two different players")
        if len(_squares(self.size, self.row_count).intersection(self.placed)) != len(self.placed):
            raise ValueError("a move is off the board or on a taken square")
        if (self.ending is None) == (self.phase is Phase.OVER):
            raise ValueError("a game has an ending exactly when it is over")
        if (self.winner is None) != (self.ending in (None, Ending.DRAW, Ending.STOPPED)):
            raise ValueError("the winner does not fit the ending")
        if self.ending is Ending.LINE and (self.winner == self.to_move or not self.lines):
            raise ValueError("the winner's last move made no line")
        if self.phase is Phase.PLAYING and len(self.placed) == self.size * self.row_count:
            raise ValueError("a game on a full board is over")
        if self.takeback is not None and not self.can_take_back(self.takeback):
            raise ValueError("there is no move to take back")

    # What each game supplies

    def is_winning(self, run: int) -> bool:
        """Whether an unbroken run of this length wins."""
        raise NotImplementedError

    def mark(self, side: int) -> str:
        return "XO"[side]

    @property
    def row_count(self) -> int:
        """A subclass may simply assign it. It is no field, so it is neither sent nor stored."""
        return self.size

    def landing(self, square: Square) -> Square:
        """Where a piece played at ``square`` comes to rest. It may raise ``IllegalMove``."""
        return square

    # What a game with an opening of its own, or with unequal sides, replaces

    def wins_with(self, side: int, run: int) -> bool:
        return self.is_winning(run)

    @property
    def set_up_count(self) -> int:
        """How many of ``placed`` were there before the first move."""
        return 0

    @property
    def to_move(self) -> int:
        """The side whose piece is placed next."""
        return len(self.placed) % 2

    @property
    def acting_side(self) -> int:
        """The side whose turn it is."""
        return self.to_move

    def squares_of(self, side: int) -> tuple[Square, ...]:
        return self.placed[side::2]

    @property
    def moves_played(self) -> tuple[Square | str, ...]:
        """In order. One that places nothing is given as its text."""
        return self.placed[self.set_up_count :]

    def side_that_played(self, index: int) -> int:
        """Who made that one of ``moves_played``."""
        return index % 2

    def before_move(self, index: int) -> Self:
        """Without that one of ``moves_played``, and those after it."""
        return replace(self, placed=self.placed[: self.set_up_count + index], takeback=None)

    # Reading

    @property
    def last(self) -> Square | None:
        return self.placed[-1] if self.placed else None

    @property
    def pieces(self) -> dict[Square, str]:
        first, second = (dict.fromkeys(self.squares_of(side), self.mark(side)) for side in (0, 1))
        return first | second

    @property
    def lines(self) -> tuple[SquareLine, ...]:
        """Every winning line, from end to end. They all pass through the last move."""
        if self.ending is not Ending.LINE or self.last is None:
            return ()
        return self.lines_made(1 - self.to_move, self.last)

    def lines_made(self, side: int, square: Square) -> tuple[SquareLine, ...]:
        """The winning lines that this side has with a piece on ``square``."""
        runs = runs_through(set(self.squares_of(side)), square)
        return tuple(run for run in runs if self.wins_with(side, len(run)))

    @property
    def placing_sides(self) -> list[int]:
        """Who placed each piece that was not set up."""
        moves = enumerate(self.moves_played)
        return [self.side_that_played(index) for index, move in moves if not isinstance(move, str)]

    @property
    def wins(self) -> tuple[int, ...]:
        """Games won in this match by each of ``players``."""
        by_key = {tally.key: tally.wins for tally in self.tallies}
        return tuple(by_key.get(player.key, 0) for player in self.players)

    def side_of(self, key: Key) -> int | None:
        return next((side for side, player in enumerate(self.players) if player.key == key), None)

    def is_turn_of(self, key: Key) -> bool:
        return self.phase is Phase.PLAYING and self.players[self.acting_side].key == key

    def must_answer(self, key: Key) -> bool:
        """Whether this member's opponent is asking to take a move back."""
        return self.takeback is not None and self.players[1 - self.takeback].key == key

    def can_take_back(self, side: int) -> bool:
        return self.phase is Phase.PLAYING and self._last_move_of(side) is not None

    def _last_move_of(self, side: int) -> int | None:
        latest_first = reversed(range(len(self.moves_played)))
        return next((index for index in latest_first if self.side_that_played(index) == side), None)

    # Changing. These take the move to be legal.

    def after(self, square: Square) -> Self:
        placed = (*self.placed, square)
        if self.lines_made(self.to_move, square):
            return self._ended(placed, Ending.LINE, self.to_move)
        if len(placed) == self.size * self.row_count:
            return self._ended(placed, Ending.DRAW, None)
        return replace(self, placed=placed, takeback=None)

    def taken_back(self, side: int) -> Self:
        """Without this side's last move, or the reply to it."""
        return self.before_move(self._last_move_of(side) or 0)

    def with_sides_swapped(self) -> Self:
        """Each player takes their wins and their clock along."""
        clocks = self.clocks and replace(self.clocks, left_ms=self.clocks.left_ms[::-1], turn_ms=0)
        return replace(self, players=self.players[::-1], tallies=self.tallies[::-1], clocks=clocks)

    def ended(self, ending: Ending, winner: int | None = None) -> Self:
        return self._ended(self.placed, ending, winner)

    def rewound(self, moves: int) -> Self:
        """This game as it stood with fewer pieces played, when it was not yet won."""
        return replace(
            self,
            phase=Phase.PLAYING,
            placed=self.placed[: self.set_up_count + moves],
            clocks=self._clocks_after(moves),
            takeback=None,
            ending=None,
            winner=None,
            tallies=self._tallies(self.winner, -1),
        )

    def _clocks_after(self, moves: int) -> Clocks | UnsetType:
        """By the times of those moves, so without any that went on a move taken back."""
        if (clocks := clocks_of(self)) is None:
            return UNSET
        left_ms = [clocks.start_ms] * 2
        for side, spent_ms in zip(self.placing_sides, clocks.moves_ms[:moves], strict=False):
            left_ms[side] += clocks.increment_ms - spent_ms
        return replace(clocks.rewound(moves), left_ms=tuple(left_ms))

    def _ended(self, placed: tuple[Square, ...], ending: Ending, winner: int | None) -> Self:
        return replace(
            self,
            phase=Phase.OVER,
            placed=placed,
            takeback=None,
            ending=ending,
            winner=winner,
            tallies=self._tallies(winner, +1),
        )

    def _tallies(self, winner: int | None, change: int) -> tuple[MatchWins, ...]:
        return tuple(
            MatchWins(player.key, max(0, wins + change) if side == winner else wins)
            for side, (player, wins) in enumerate(zip(self.players, self.wins, strict=True))
        )


@cache
def _squares(size: int, rows: int) -> frozenset[Square]:
    return frozenset(Square(column, row) for column in range(size) for row in range(rows))
