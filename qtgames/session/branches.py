"""A turn-based game that goes two ways becomes two instances, which never merge.

A branch keeps the first digits of its instance. They name the *family*: a game, and all that grew
from it. Racks are sealed for a family, so every branch can be played on.
"""

from collections.abc import Sequence
from hashlib import sha256

from msgspec.structs import replace

from qtgames.session.state import SessionState, Stamp

_FAMILY_DIGITS = 10


def family(instance: str) -> str:
    return instance[:_FAMILY_DIGITS]


def branch(copy: SessionState, seed: int) -> SessionState:
    """The same game as a new instance. Those who are absent are not counted as its players."""
    digits = sha256(f"{copy.instance} {seed}".encode()).hexdigest()
    return replace(
        copy,
        instance=(family(copy.instance) + digits)[: len(copy.instance)],
        members=tuple(m if m.present else replace(m, elsewhere=True) for m in copy.members),
    )


def losing_branch(loser: SessionState, winner: Sequence[Stamp]) -> SessionState:
    """A copy that lost a merge, under the instance that everyone on its side works out alike."""
    kept = dict(winner)
    oldest = winner[0].changes if winner else 0
    lost = (s for s in loser.lineage if s.changes > kept.get(s.reign, oldest - 1))
    return branch(loser, next(lost, loser.stamp).reign)
