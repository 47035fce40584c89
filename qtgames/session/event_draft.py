"""An event in the making. If anything raises, the draft is dropped and nothing has happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from qtgames.games.base import AnyGame
from qtgames.games.values import Key, RefereeContext
from qtgames.session.changes import Change, Played, Rearranged, apply_change
from qtgames.session.state import GameState, SessionState, free_seats, paused
from qtgames.session.vault import SeatVault


@dataclass(slots=True)
class EventDraft:
    game: AnyGame
    copy: SessionState
    """With the changes so far applied."""
    reign: int
    max_members: int
    seat_keys: Mapping[Key, bytes]
    rng: Random
    changes: list[Change] = field(default_factory=list)
    audience: tuple[Key, ...] | None = None
    """Who may see the changes, if not everyone. Only for those that leave the copy as it is."""
    export: SessionState | None = None

    def add(self, change: Change) -> None:
        self.copy = apply_change(self.game, self.copy, change)
        self.changes.append(change)

    def play(self, events: Sequence[Any]) -> None:
        if events:
            self.add(Played(tuple(events), self.reign))

    def rearrange(self, state: GameState) -> None:
        if state != self.copy.state:
            self.add(Rearranged(state, self.reign))

    @property
    def free_seats(self) -> int:
        return free_seats(self.game, self.copy, self.max_members)

    @property
    def table(self) -> RefereeContext:
        host = self.copy.host
        host_key = host.key if host else ""
        return RefereeContext(
            seated=tuple(member.player for member in self.copy.members if member.seated),
            host=host_key,
            paused=host is None or paused(self.game, self.copy),
            vault=SeatVault(self.seat_keys, host_key, self.rng),
            rng=self.rng,
        )
