"""Turns, take-backs, seats and the match: everything but the board's size and what wins."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from qtgames.common.errors import IllegalMove, Refused
from qtgames.common.i18n import _
from qtgames.games.base import Game
from qtgames.games.duel import wording
from qtgames.games.duel.state import DuelSide, DuelState, Ending, MatchWins
from qtgames.games.record import Record
from qtgames.games.squares import Square, draw, parse_square
from qtgames.games.values import RESIGN, Key, MoveLine, Pace, Phase, Player, RefereeContext, Summary

D = TypeVar("D", bound=DuelState)

TAKEBACK = "takeback"
ACCEPT = "accept"
DECLINE = "decline"
FORFEIT = f"{RESIGN} by forfeit"


class Placed(Struct, frozen=True, array_like=True, tag="place"):
    square: Square


class Resigned(Struct, frozen=True, array_like=True, tag="resign"):
    side: DuelSide
    forfeit: bool = False


class TimedOut(Struct, frozen=True, array_like=True, tag="time"):
    side: DuelSide


class TakebackAsked(Struct, frozen=True, array_like=True, tag="takeback"):
    side: DuelSide


class TakebackAnswered(Struct, frozen=True, array_like=True, tag="answer"):
    accepted: bool


DuelEvent = Placed | Resigned | TimedOut | TakebackAsked | TakebackAnswered


class Duel(Game[D, DuelEvent]):
    pace = Pace.TURNS
    keeps_tally = True
    event_type: ClassVar[Any] = DuelEvent

    # Playing

    def judge(
        self, state: D, table: RefereeContext, player: Player, move: str
    ) -> Sequence[DuelEvent]:
        if state.phase is Phase.WAITING:
            raise IllegalMove(_("The game begins when both seats are taken."))
        if state.phase is Phase.OVER:
            raise IllegalMove(_("This game is over. The host can start the next one."))
        side = state.side_of(player.key)
        if side is None:
            raise IllegalMove(_("You are watching this game."))
        word = move.strip().lower()
        if word in (RESIGN, FORFEIT):
            return [Resigned(side, forfeit=word == FORFEIT)]
        if word == TAKEBACK:
            return [_ask(state, side)]
        if word in (ACCEPT, DECLINE):
            if not state.must_answer(player.key):
                raise IllegalMove(_("Your opponent has not asked to take a move back."))
            return [TakebackAnswered(accepted=word == ACCEPT)]
        return [self._judge_turn(state, side, move)]

    def _judge_turn(self, state: D, side: int, move: str) -> Any:
        """The event of a move that can be made only in turn."""
        square = parse_square(move, state.size, state.row_count)
        require_turn(state, side)
        square = state.landing(square)
        if square in state.placed:
            raise IllegalMove(_("{square} is already taken.").format(square=square))
        return Placed(square)

    def awaited_answers(self, state: D, key: Key) -> Sequence[str]:
        return (ACCEPT, DECLINE) if state.must_answer(key) else ()

    def apply(self, state: D, event: DuelEvent) -> D:
        match event:
            case Placed(square):
                return state.after(square)
            case Resigned(side, forfeit):
                return state.ended(Ending.FORFEIT if forfeit else Ending.RESIGNED, winner=1 - side)
            case TimedOut(side):
                return state.ended(Ending.TIME, winner=1 - side)
            case TakebackAsked(side):
                return replace(state, takeback=side)
            case TakebackAnswered(accepted):
                if accepted and state.takeback is not None:
                    return state.taken_back(state.takeback)
                return replace(state, takeback=None)
        assert_never(event)

    def on_the_clock(self, state: D) -> int:
        return state.acting_side

    def move_count(self, state: D) -> int:
        return len(state.placed) - state.set_up_count

    def out_of_time(self, state: D, table: RefereeContext, seat: int) -> Sequence[DuelEvent]:
        return [TimedOut(seat)]

    # Seats and the match

    def capacity(self, state: D) -> int:
        return 2

    def reseat(self, state: D, table: RefereeContext) -> D:
        seated = {player.key for player in table.seated}
        if state.phase is Phase.PLAYING:
            left = [side for side, player in enumerate(state.players) if player.key in seated]
            if len(left) == 2:
                return state
            state = state.ended(Ending.FORFEIT, left[0]) if left else state.ended(Ending.STOPPED)
        elif len(seated) < 2 and self.rules_of(state) > self.rules_for(state.options):
            # Only the finished game would keep an older qtgames from the free seat.
            empty = self.setup(state.options, table.rng)
            return replace(empty, number=state.number, tallies=state.tallies)
        if len(seated) >= 2 and (state.phase is Phase.WAITING or not _same(state, table.seated)):
            return self.begin(state, table)
        return state

    def can_begin(self, state: D, seated: int) -> bool:
        return state.phase is not Phase.PLAYING and seated == 2

    def begin(self, state: D, table: RefereeContext) -> D:
        if state.phase is Phase.PLAYING:
            raise Refused(_("A game is being played. Finish it or stop it first."))
        if len(table.seated) < 2:
            raise Refused(_("This game needs two players. Wait for someone, or add a bot."))
        first, second = table.seated[:2]
        if _same(state, (first, second)):
            opener = state.side_that_played(0) if state.winner is None else 1 - state.winner
            if state.players[opener].key == second.key:
                first, second = second, first
        return self.next_game(state, first, second)

    def next_game(self, state: D, first: Player, second: Player) -> D:
        """An empty board with ``first`` to move. Wins carry over if the pair is the same."""
        kept = {tally.key: tally.wins for tally in state.tallies}
        if kept.keys() != {first.key, second.key}:
            kept = {}
        return replace(
            state,
            phase=Phase.PLAYING,
            players=(first, second),
            number=state.number + 1,
            placed=(),
            takeback=None,
            ending=None,
            winner=None,
            tallies=tuple(MatchWins(p.key, kept.get(p.key, 0)) for p in (first, second)),
        )

    def swap_sides(self, state: D) -> D:
        if state.phase is not Phase.PLAYING or state.placed:
            raise Refused(_("Sides can be chosen only before the first move."))
        return state.with_sides_swapped()

    def stop(self, state: D, table: RefereeContext) -> D:
        if state.phase is not Phase.PLAYING:
            raise Refused(_("No game is being played."))
        return state.ended(Ending.STOPPED)

    def restore(self, state: D, saved: D, table: RefereeContext) -> D:
        # Keys differ from session to session, so the saved wins go with the seats.
        seats = zip(saved.players, saved.tallies, strict=False)
        tallies = tuple(MatchWins(player.key, tally.wins) for player, tally in seats)
        return replace(super().restore(state, saved, table), tallies=tallies)

    # Showing

    def board(self, state: D) -> tuple[str, ...]:
        return draw(state.pieces, state.size, state.row_count)

    def summary(self, state: D) -> Summary:
        names = [player.name for player in state.players]
        return Summary(
            wording.status(state),
            last_move=None if state.last is None else str(state.last),
            turn=names[state.acting_side] if state.phase is Phase.PLAYING else None,
            winners=() if state.winner is None else (names[state.winner],),
            scores=dict(zip(names, state.wins, strict=True)),
        )

    def moves(self, state: D) -> Sequence[MoveLine]:
        return wording.move_lines(state)

    def notices(self, before: D, after: D) -> Sequence[str]:
        return wording.notices(before, after)

    def record(self, state: D) -> Record:
        drawn = state.ending is Ending.DRAW
        return Record(state, self.move_count(state), "draw" if drawn else state.winner)

    def replay(self, state: D) -> Sequence[D]:
        return [*map(state.rewound, range(self.move_count(state))), state]


def require_turn(state: DuelState, side: int) -> None:
    if side != state.acting_side:
        name = state.players[state.acting_side].name
        raise IllegalMove(_("It is not your turn: {name} is to move.").format(name=name))


def _ask(state: DuelState, side: int) -> TakebackAsked:
    if state.takeback == side:
        raise IllegalMove(_("You have already asked. Wait for the answer."))
    if state.takeback is not None:
        raise IllegalMove(_("Your opponent has asked first. Accept or decline that take-back."))
    if not state.can_take_back(side):
        raise IllegalMove(_("You have no move to take back."))
    return TakebackAsked(side)


def _same(state: DuelState, pair: Sequence[Player]) -> bool:
    return {player.key for player in state.players} == {player.key for player in pair[:2]}
