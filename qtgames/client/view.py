"""A session at one moment, as one member sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from qtgames.common.i18n import _
from qtgames.common.names import joined
from qtgames.games.attachments import Attachments
from qtgames.games.base import AnyGame
from qtgames.games.options import as_mapping
from qtgames.games.values import Key, Phase, Place
from qtgames.session.game_clock import seconds_left
from qtgames.session.messages import Choice
from qtgames.session.state import SessionState, away, paused
from qtgames.session.vault import unseal
from qtgames.storage.attachments import stored


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    seq: int
    """The number of the last event."""
    game: str
    options: dict[str, Any]
    board: tuple[str, ...]
    status: str
    last_move: str | None
    me: str
    host: str | None
    members: tuple[str, ...]
    seats: tuple[str, ...]
    """In playing order."""
    turn: str | None
    winners: tuple[str, ...]
    over: bool
    paused: bool
    away: tuple[str, ...] = ()
    """The players whom the game is waiting for."""
    scores: dict[str, int]
    rack: str
    positions: dict[str, Place]
    clocks: dict[str, float] = field(default_factory=dict)
    """Seconds left for the game, as of this event. Empty with no clock."""
    state: Any = field(repr=False, compare=False)
    """The game's own typed state. This and the fields below are for boards, and not public."""
    key: Key = field(repr=False, compare=False)
    """Who ``me`` is in ``state``."""
    hosting: bool = field(repr=False, compare=False)
    """The host is at this screen."""
    long_marks: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    attachments: Attachments = field(default=stored, repr=False, compare=False)
    """When one arrives there is a new view."""

    @property
    def cells(self) -> tuple[tuple[str, ...], ...]:
        """``board``, in which a cell can hold several letters."""
        marks = self.long_marks
        return tuple(tuple(marks.get(mark, mark) for mark in row) for row in self.board)

    @property
    def winner(self) -> str | None:
        return self.winners[0] if len(self.winners) == 1 else None


class Question(NamedTuple):
    """What a game is waiting for a member to answer. Each choice is made as a move."""

    text: str
    choices: tuple[Choice, ...]


def view_of(
    game: AnyGame,
    copy: SessionState,
    key: Key,
    seat_key: bytes | None,
    attachments: Attachments = stored,
) -> View:
    state, me, host = copy.state, copy.member(key), None if copy.fixture else copy.host
    summary = game.summary(state)
    order = {player.key: place for place, player in enumerate(state.players)}
    seated = sorted(copy.seated, key=lambda member: order.get(member.key, len(order)))
    return View(
        seq=copy.seq,
        game=copy.game,
        options=as_mapping(state.options),
        board=game.board(state),
        status=_awaited(copy) or summary.status,
        last_move=summary.last_move,
        me=me.name if me else "",
        host=host.name if host else None,
        members=tuple(member.name for member in copy.listed),
        seats=tuple(member.name for member in seated),
        turn=summary.turn,
        winners=summary.winners,
        over=state.phase is Phase.OVER,
        paused=paused(game, copy),
        away=tuple(member.name for member in away(game, copy)),
        scores=summary.scores,
        rack=rack_of(game, copy, key, seat_key) or "",
        positions=summary.positions,
        clocks=clocks_in(game, copy),
        long_marks=game.long_marks,
        attachments=attachments,
        state=state,
        key=key,
        hosting=host is not None and host.key == key,
    )


def _awaited(copy: SessionState) -> str:
    """Who is yet to come to a tournament's table."""
    if not copy.fixture or copy.state.phase is not Phase.WAITING:
        return ""
    here = {member.name for member in copy.seated}
    names = joined(name for name in copy.fixture.names if name not in here)
    return _("Waiting for {names}").format(names=names)


def clocks_in(game: AnyGame, copy: SessionState) -> dict[str, float]:
    return seconds_left(game, copy.state, (copy.running_ms or 0) / 1000)


def rack_of(game: AnyGame, copy: SessionState, key: Key, seat_key: bytes | None) -> str | None:
    """Empty for a member who has no rack; None for one that ``seat_key`` does not open."""
    sealed = game.rack(copy.state, key)
    return "" if sealed is None else unseal(sealed, seat_key)
