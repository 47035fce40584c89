"""Two copies of a session become one: commutatively, associatively and idempotently.

The winner keeps its own roster and kicks. The loser's members then greet the referee as any
newcomer does, which puts them after the winner's.
"""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import UNSET
from msgspec.structs import replace

from qtgames.games.base import AnyGame
from qtgames.games.values import Pace
from qtgames.session import receipts
from qtgames.session.changes import REMEMBERED_REIGNS
from qtgames.session.codec import encode
from qtgames.session.state import GameState, SessionState, Stamp


def merge(game: AnyGame, one: SessionState, other: SessionState) -> SessionState:
    state = _shared_state(game, one, other)
    if state is not None:
        # One position, so both copies stand, with the later roster and the more generous clock.
        clocks = [copy.clock_ms for copy in (one, other) if copy.clock_ms is not None]
        running = [copy.running_ms for copy in (one, other) if copy.running_ms is not UNSET]
        winner = replace(
            max(one, other, key=_recency),
            state=state,
            clock_ms=max(clocks, default=None),
            running_ms=min(running) if running else UNSET,
            kicked=tuple(sorted({*one.kicked, *other.kicked})),
        )
    else:
        winner, loser = _ranked(game, one, other)
    if state is None and game.pace is Pace.TURNS:
        taken = receipts.voided(winner.taken, loser.taken)
    else:
        taken = receipts.combined(one.taken, other.taken)
    seq, progress = max(one.seq, other.seq), max(one.progress, other.progress)
    return replace(winner, seq=seq, progress=progress, taken=taken)


def _shared_state(game: AnyGame, one: SessionState, other: SessionState) -> GameState | None:
    if _seniority(game, one) != _seniority(game, other):
        return None
    blended: GameState | None = game.blend(one.state, other.state)
    return one.state if blended is None and one.state == other.state else blended


def _ranked(game: AnyGame, one: SessionState, other: SessionState) -> list[SessionState]:
    if _seniority(game, one) != _seniority(game, other):
        return sorted((one, other), key=lambda copy: _seniority(game, copy), reverse=True)
    return sorted((one, other), key=lambda copy: sha256(encode(copy.state)).digest())


def _seniority(game: AnyGame, copy: SessionState) -> tuple[int, int]:
    return game.seniority(copy.state, copy.started_ms, copy.progress)


def _recency(copy: SessionState) -> tuple[int, bytes]:
    return copy.edits, encode(
        (copy.members, copy.chat, copy.held, copy.instance, copy.lineage, copy.wins or {})
    )


def replaced(game: AnyGame, mine: SessionState, new: SessionState) -> bool:
    """Whether ``new`` lacks moves that ``mine`` showed, rather than carrying on from them."""
    if not mine.lineage or mine.state == new.state:
        return False
    if _seniority(game, mine) == _seniority(game, new):
        return game.blend(mine.state, new.state) is None
    return not leads_to(mine.stamp, new.lineage, one_instance=mine.instance == new.instance)


def leads_to(stamp: Stamp, lineage: Sequence[Stamp], *, one_instance: bool = True) -> bool:
    """Whether the position is in that lineage, or from before all that it remembers."""
    if any(one.reign == stamp.reign and one.changes >= stamp.changes for one in lineage):
        return True
    return one_instance and len(lineage) == REMEMBERED_REIGNS and stamp.changes < lineage[0].changes
